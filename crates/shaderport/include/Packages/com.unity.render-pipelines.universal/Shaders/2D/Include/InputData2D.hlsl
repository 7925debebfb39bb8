// Where a sprite's pixel lies, in its texture and on the screen.
#ifndef INPUT_DATA_2D_INCLUDED
#define INPUT_DATA_2D_INCLUDED

struct InputData2D
{
    float2 uv;
    float2 lightingUV;
};

void InitializeInputData(float2 uv, float2 screenUV, out InputData2D input)
{
    input.uv = uv;
    input.lightingUV = screenUV;
}

void InitializeInputData(float2 uv, out InputData2D input) { InitializeInputData(uv, float2(0, 0), input); }

#endif
