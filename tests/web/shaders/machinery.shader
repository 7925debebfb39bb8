// What the examples leave out: state that follows properties, a stencil, script uniforms and every kind of stand-in.
Shader "Tests/Machinery"
{
    Properties
    {
        _MainTex ("Main", 2D) = "white" {}
        _Sky ("Sky", Cube) = "" {}
        _Volume ("Volume", 3D) = "" {}
        _Layers ("Layers", 2DArray) = "" {}
        _Count ("Count", Integer) = 1
        _Source ("Source", Float) = 1
        _Operation ("Operation", Float) = 0
        _Mask ("Mask", Float) = 15
        _Ref ("Ref", Float) = 1
    }
    SubShader
    {
        CGINCLUDE
        #include "UnityCG.cginc"
        ENDCG
        Pass
        {
            Stencil { Ref 3 Pass Replace }
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma target 3.5
            sampler2D _MainTex, _CameraDepthTexture;
            samplerCUBE _Sky;
            sampler3D _Volume;
            UNITY_DECLARE_TEX2DARRAY(_Layers);
            float4 _MainTex_TexelSize;

            float4 frag(v2f_img input) : SV_Target
            {
                float3 ray = float3(input.uv, 1);
                float plain = texCUBE(_Sky, -ray).a * tex3D(_Volume, ray).r + UNITY_SAMPLE_TEX2DARRAY(_Layers, ray).g;
                float3 small = tex2Dlod(_MainTex, float4(input.uv, 0, 3)) * plain;
                clip(input.uv.x - 0.25);
                return float4(small + tex2D(_CameraDepthTexture, input.uv).r + _MainTex_TexelSize.x * 8, 1);
            }
            ENDCG
        }
        Pass
        {
            Stencil { Ref [_Ref] Comp Equal }
            Blend [_Source] One
            BlendOp [_Operation]
            ColorMask [_Mask]
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            int _Count;
            bool _IsOn;
            float _Steps[3];
            float3x3 _Mix;
            float toString;

            float4 frag(v2f_img input) : SV_Target
            {
                float3 where = float3(input.pos.xy / _ScreenParams.xy, _Steps[_Count] + toString);
                return float4(_IsOn ? mul(_Mix, where) : where, 0.5);
            }
            ENDCG
        }
    }
}
