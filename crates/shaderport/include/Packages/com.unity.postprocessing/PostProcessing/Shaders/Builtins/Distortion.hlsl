// Barrel and pincushion lens distortion.
#ifndef UNITY_POSTFX_DISTORTION
#define UNITY_POSTFX_DISTORTION

float4 _Distortion_Amount;      // xy: the lens; z: zoom; w: positive for a barrel
float4 _Distortion_CenterScale; // xy: the centre's offset; zw: how much each axis takes part

float2 Distort(float2 uv)
{
#ifdef DISTORT
    float4 lens = _Distortion_Amount;
    float2 zoomed = lens.z * (uv - 0.5);
    float2 arm = (zoomed - _Distortion_CenterScale.xy) * _Distortion_CenterScale.zw;
    float radius = length(arm);
    float bent = lens.w > 0.0 ? tan(radius * lens.x) / lens.y : atan(radius * lens.y) * lens.x;
    return 0.5 + zoomed + arm * (bent / radius - 1.0);
#else
    return uv;
#endif
}

#endif
