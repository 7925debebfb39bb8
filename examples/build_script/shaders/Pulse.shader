Shader "Examples/Pulse"
{
    Properties
    {
        _Color ("Color", Color) = (1, 0.5, 0, 1)
        _Rate ("Pulses a second", Float) = 1
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            #include "Wave.cginc"

            fixed4 _Color;
            float _Rate;

            fixed4 frag(v2f_img i) : SV_Target
            {
                return _Color * Wave(_Time.y, _Rate);
            }
            ENDCG
        }
    }
}
