// Material parameters. Perceptual roughness is 1 - smoothness; roughness is its square.
#ifndef UNITY_COMMON_MATERIAL_INCLUDED
#define UNITY_COMMON_MATERIAL_INCLUDED

#define DEFAULT_SPECULAR_VALUE 0.04
#define CLEAR_COAT_F0 0.04
#define CLEAR_COAT_IOR 1.5
#define CLEAR_COAT_IETA (1.0 / CLEAR_COAT_IOR)
#define CLEAR_COAT_ROUGHNESS 0.01
#define CLEAR_COAT_PERCEPTUAL_ROUGHNESS 0.1
#define CLEAR_COAT_PERCEPTUAL_SMOOTHNESS 0.9

float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1.0 - smoothness; }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1.0 - smoothness); }
float PerceptualRoughnessToPerceptualSmoothness(float perceptual) { return 1.0 - perceptual; }
float PerceptualRoughnessToRoughness(float perceptual) { return Sq(perceptual); }
float RoughnessToPerceptualRoughness(float alpha) { return sqrt(alpha); }
float RoughnessToPerceptualSmoothness(float alpha) { return 1.0 - sqrt(alpha); }
float ClampRoughnessForAnalyticalLights(float alpha) { return max(alpha, exp2(-10.0)); }

// "Variance" here is the equivalent Blinn-Phong exponent.
float RoughnessToVariance(float alpha) { return 2.0 * (1.0 / Sq(alpha) - 1.0); }
float VarianceToRoughness(float exponent) { return rsqrt(1.0 + 0.5 * exponent); }

void ConvertAnisotropyToRoughness(float perceptual, float anisotropy, out float alongTangent, out float alongBitangent)
{
    alongTangent = Sq(perceptual) * (1.0 + anisotropy);
    alongBitangent = Sq(perceptual) * (1.0 - anisotropy);
}

// Specular anti-aliasing: normals that vary within a pixel count as roughness.
float NormalFiltering(float smoothness, float variance, float threshold)
{
    return 1.0 - pow(saturate(Pow4(1.0 - smoothness) + min(2.0 * variance, Sq(threshold))), 0.25);
}

float GeometricNormalVariance(float3 normal, float pixelVariance)
{
    return pixelVariance * (Length2(ddx(normal)) + Length2(ddy(normal)));
}

float GeometricNormalFiltering(float smoothness, float3 normal, float pixelVariance, float threshold)
{
    return NormalFiltering(smoothness, GeometricNormalVariance(normal, pixelVariance), threshold);
}

float3 ComputeDiffuseColor(float3 albedo, float metallic) { return albedo - albedo * metallic; }
float3 ComputeFresnel0(float3 albedo, float metallic, float dielectric) { return lerp(dielectric, albedo, metallic); }
float LerpWhiteTo(float value, float amount) { return lerp(1.0, value, amount); }
float3 LerpWhiteTo(float3 color, float amount) { return lerp(1.0, color, amount); }

// Blending normals

// Adds their slopes.
float3 BlendNormal(float3 a, float3 b) { return normalize(b.z * a + a.z * float3(b.xy, 0.0)); }

// Reoriented normal mapping: turns `detail` by the shortest rotation from `up` to `base`.
float3 BlendNormalWorldspaceRNM(float3 detail, float3 base, float3 up)
{
    float3 between = base + up;
    return detail - between * dot(between, detail) / dot(between, up) + 2.0 * dot(up, detail) * base;
}

float3 BlendNormalRNM(float3 base, float3 detail) { return BlendNormalWorldspaceRNM(detail, base, float3(0, 0, 1)); }

float3 ComputeTriplanarWeights(float3 normal)
{
    float3 facing = max(abs(normal) - 0.2, 0.0);
    float3 weights = facing * facing * facing;
    return weights / (weights.x + weights.y + weights.z);
}

#endif
