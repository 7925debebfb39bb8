// Part of UnityCG.cginc: a light probe proxy volume is a 3D texture with four blocks side by side in X.
// They hold the first two harmonic bands of red, green and blue, then occlusion.

float4 UnityProbeVolumeBlock(float3 worldPos, float block)
{
    float3 objectPos = mul(unity_ProbeVolumeWorldToObject, float4(worldPos, 1.0)).xyz;
    float3 position = unity_ProbeVolumeParams.y == 1.0 ? objectPos : worldPos;
    float3 uvw = (position - unity_ProbeVolumeMin) * unity_ProbeVolumeSizeInv;
    // Half a texel from the edge, filtering cannot reach the next block.
    float margin = 0.5 * unity_ProbeVolumeParams.z;
    float u = clamp(0.25 * uvw.x, margin, 0.25 - margin) + 0.25 * block;
    return UNITY_SAMPLE_TEX3D(unity_ProbeVolumeSH, float3(u, uvw.yz));
}

half3 SHEvalLinearL0L1_SampleProbeVolume(half4 normal, float3 worldPos)
{
    return float3(
        dot(UnityProbeVolumeBlock(worldPos, 0.0), normal),
        dot(UnityProbeVolumeBlock(worldPos, 1.0), normal),
        dot(UnityProbeVolumeBlock(worldPos, 2.0), normal));
}

half4 LPPV_SampleProbeOcclusion(float3 worldPos)
{
    return UnityProbeVolumeBlock(worldPos, 3.0);
}
