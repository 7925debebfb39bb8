// One cell of a sprite sheet. Cells count in reading order, and can advance with time.
Shader "Examples/Sprite Sheet"
{
    Properties
    {
        [NoScaleOffset] _MainTex ("Sheet", 2D) = "white" {}
        _Columns ("Columns", Int) = 4
        _Rows ("Rows", Int) = 2
        _Frame ("First cell", Int) = 0
        _FramesPerSecond ("Cells a second", Range(0, 30)) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        Blend SrcAlpha OneMinusSrcAlpha
        ZWrite Off

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            uint _Columns, _Rows, _Frame;
            float _FramesPerSecond;

            v2f_img vert (appdata_img v)
            {
                uint frame = (_Frame + (uint)(_Time.y * _FramesPerSecond)) % (_Columns * _Rows);
                // V runs upwards, so the first row is the highest.
                float2 cell = float2(frame % _Columns, _Rows - 1 - frame / _Columns);

                v2f_img o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = (cell + v.texcoord) / float2(_Columns, _Rows);
                return o;
            }

            fixed4 frag (v2f_img i) : SV_Target
            {
                return tex2D(_MainTex, i.uv);
            }
            ENDCG
        }
    }
}
