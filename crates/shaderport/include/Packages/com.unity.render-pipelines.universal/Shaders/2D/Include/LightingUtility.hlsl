// Declares one of the four screen-sized textures into which the 2D renderer gathers its lights.
#define SHAPE_LIGHT(style) \
    Texture2D _ShapeLightTexture##style; \
    SamplerState sampler_ShapeLightTexture##style; \
    float4 _ShapeLightMaskFilter##style, _ShapeLightInvertedFilter##style; \
    float2 _ShapeLightBlendFactors##style;
