// Mesh particles drawn as procedural instances, each with its data in a buffer.
#ifndef UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED
#define UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED

#ifdef UNITY_PROCEDURAL_INSTANCING_ENABLED
#define UNITY_PARTICLE_INSTANCING_ENABLED

struct DefaultParticleInstanceData
{
    float3x4 transform;
    uint color; // a byte for each channel, red lowest
    float animFrame;
};

#ifndef UNITY_PARTICLE_INSTANCE_DATA
#define UNITY_PARTICLE_INSTANCE_DATA DefaultParticleInstanceData
#endif

StructuredBuffer<UNITY_PARTICLE_INSTANCE_DATA> unity_ParticleInstanceData;
float4 unity_ParticleUVShiftData; // x: there is a sheet, y: its columns, zw: the size of a cell
float unity_ParticleUseMeshColors;

void vertInstancingMatrices(out float4x4 objectToWorld, out float4x4 worldToObject)
{
    float3x4 transform = unity_ParticleInstanceData[unity_InstanceID].transform;
    objectToWorld = float4x4(transform[0], transform[1], transform[2], float4(0.0, 0.0, 0.0, 1.0));

    // The rows of the inverse are at right angles to two of the three axes.
    float4x3 axes = transpose(transform);
    float volume = dot(axes[0], cross(axes[1], axes[2]));
    float3x3 back = float3x3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) / volume;
    float3 origin = -mul(back, axes[3]);
    worldToObject = float4x4(back[0], origin.x, back[1], origin.y, back[2], origin.z, 0.0, 0.0, 0.0, 1.0);
}

void vertInstancingSetup()
{
    vertInstancingMatrices(unity_ObjectToWorld, unity_WorldToObject);
}

void vertInstancingColor(inout fixed4 color)
{
#ifndef UNITY_PARTICLE_INSTANCE_DATA_NO_COLOR
    float4 bytes = (unity_ParticleInstanceData[unity_InstanceID].color >> uint4(0, 8, 16, 24)) & 255;
    color = lerp(1.0, color, unity_ParticleUseMeshColors) * bytes / 255.0;
#endif
}

// Frames run along the sheet's rows from its top left.
float2 UnityParticleFrameUV(float2 uv, float frame)
{
    float row = floor(frame / unity_ParticleUVShiftData.y);
    float column = floor(frame - row * unity_ParticleUVShiftData.y);
    return (uv + float2(column, -1.0 - row)) * unity_ParticleUVShiftData.zw + float2(0.0, 1.0);
}

void vertInstancingUVs(float2 uv, out float2 current, out float3 nextAndBlend)
{
#ifdef UNITY_PARTICLE_INSTANCE_DATA_NO_ANIM_FRAME
    float frame = 0.0;
#else
    float frame = unity_ParticleInstanceData[unity_InstanceID].animFrame;
#endif
    bool hasSheet = unity_ParticleUVShiftData.x != 0.0;
    current = hasSheet ? UnityParticleFrameUV(uv, floor(frame)) : uv;
    nextAndBlend = float3(current, 0.0);
#ifdef _FLIPBOOK_BLENDING
    if (hasSheet)
        nextAndBlend = float3(UnityParticleFrameUV(uv, floor(frame) + 1.0), frac(frame));
#endif
}

#else

// Without instancing the mesh already holds each particle's place and colour.
void vertInstancingSetup() {}
void vertInstancingColor(inout fixed4 color) {}

void vertInstancingUVs(float2 uv, out float2 current, out float3 nextAndBlend)
{
    current = 0.0;
    nextAndBlend = 0.0;
}

#endif

void vertInstancingUVs(float2 uv, out float2 current)
{
    float3 nextAndBlend;
    vertInstancingUVs(uv, current, nextAndBlend);
}

#endif
