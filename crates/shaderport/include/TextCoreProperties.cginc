// The material properties of TextCore's distance field fonts.

// The atlas
sampler2D _MainTex;
float _TextureWidth, _TextureHeight, _GradientScale, _Sharpness, _PerspectiveFilter, _ShaderFlags;
float _ScaleX, _ScaleY, _ScaleRatioA, _ScaleRatioB, _ScaleRatioC, _VertexOffsetX, _VertexOffsetY;

// The face and its outline
sampler2D _FaceTex, _OutlineTex;
fixed4 _FaceColor, _OutlineColor;
float _FaceDilate, _FaceUVSpeedX, _FaceUVSpeedY, _WeightNormal, _WeightBold;
float _OutlineWidth, _OutlineSoftness, _OutlineUVSpeedX, _OutlineUVSpeedY;

// The shadow and the glow
fixed4 _UnderlayColor, _GlowColor;
float _UnderlayDilate, _UnderlaySoftness, _UnderlayOffsetX, _UnderlayOffsetY;
float _GlowInner, _GlowOuter, _GlowOffset, _GlowPower;

// Relief and its lighting
sampler2D _BumpMap;
samplerCUBE _Cube;
float _Bevel, _BevelClamp, _BevelOffset, _BevelRoundness, _BevelWidth, _BumpFace, _BumpOutline;
float _Ambient, _Diffuse, _LightAngle, _Reflectivity, _SpecularPower;
fixed4 _ReflectFaceColor, _ReflectOutlineColor, _SpecularColor;
float3 _EnvMatrixRotation;
float4x4 _EnvMatrix;

// Masking
sampler2D _MaskTex;
float4 _ClipRect, _MaskCoord;
float _MaskID, _MaskSoftnessX, _MaskSoftnessY;
