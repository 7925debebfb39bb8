// A pass with no program: vertex lighting, a texture, a decal blended by its alpha, and a highlight on top.
Shader "Examples/Fixed Combiner"
{
    Properties
    {
        _Color ("Colour", Color) = (0.8, 0.2, 0.3, 1)
        _SpecColor ("Highlight", Color) = (1, 1, 1, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.25
        _MainTex ("Texture", 2D) = "white" {}
        _Decal ("Decal", 2D) = "black" {}
    }
    SubShader
    {
        Pass
        {
            Tags { "LightMode" = "Vertex" }
            Lighting On
            SeparateSpecular On
            Material
            {
                Diffuse [_Color]
                Ambient [_Color]
                Specular [_SpecColor]
                Shininess [_Shininess]
            }
            SetTexture [_MainTex] { combine texture * primary double, primary }
            SetTexture [_Decal] { combine texture lerp(texture) previous, previous }
        }
    }
}
