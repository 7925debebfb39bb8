// Below target 3.0, Unity's Standard lighting reads its highlight from a table.
Shader "Tests/Old Standard"
{
    SubShader
    {
        CGPROGRAM
        #pragma surface surf Standard
        struct Input { float3 worldPos; };

        void surf(Input input, inout SurfaceOutputStandard surface)
        {
            surface.Albedo = input.worldPos + 0.5;
            surface.Metallic = 0.6;
            surface.Smoothness = 0.4;
        }
        ENDCG
    }
}
