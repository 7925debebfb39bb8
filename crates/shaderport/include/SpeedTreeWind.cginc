// SpeedTree's wind. The tree sways, its branches swing, and its leaves and fronds ripple.
// Positions are in the tree's own space with Y up, and so is `wind`, the direction that it blows in.
#ifndef SPEEDTREE_WIND_INCLUDED
#define SPEEDTREE_WIND_INCLUDED

#include "Internal/TriangleWave.cginc"

float4 _ST_WindVector; // w: strength
float4 _ST_WindGlobal; // time, distance, one over the tree's height, exponent of height
float4 _ST_WindBranch; // time, distance
float4 _ST_WindBranchTwitch; // amount, frequency
float4 _ST_WindBranchWhip, _ST_WindBranchAnchor, _ST_WindBranchAdherences, _ST_WindTurbulences;
float4 _ST_WindLeaf1Ripple, _ST_WindLeaf2Ripple; // time, distance
float4 _ST_WindLeaf1Tumble, _ST_WindLeaf2Tumble; // time, flip, twist, adherence
float4 _ST_WindLeaf1Twitch, _ST_WindLeaf2Twitch; // throw, sharpness, time
float4 _ST_WindFrondRipple; // time, distance, tiling
float4 _ST_WindAnimation;

// Three hexadecimal digits around the point, one for each axis.
float3 UnpackNormalFromFloat(float digits)
{
    return 2.0 * frac(digits * float3(0.0625, 1.0, 16.0)) - 1.0;
}

float4 CubicSmooth(float4 t)
{
    return (3.0 - 2.0 * t) * t * t;
}

// Close to -cos(2 pi phase).
float4 TrigApproximate(float4 phase)
{
    return 2.0 * CubicSmooth(TriangleWave(phase)) - 1.0;
}

float UnityWindWave(float phase)
{
    return TrigApproximate(phase.xxxx).x;
}

// Rodrigues' formula.
float3 UnityTurnAbout(float3 position, float3 axis, float angle)
{
    return position * cos(angle) + cross(axis, position) * sin(angle) + axis * dot(axis, position) * (1.0 - cos(angle));
}

float3x3 RotationMatrix(float3 axis, float angle)
{
    return transpose(float3x3(
        UnityTurnAbout(float3(1.0, 0.0, 0.0), axis, angle),
        UnityTurnAbout(float3(0.0, 1.0, 0.0), axis, angle),
        UnityTurnAbout(float3(0.0, 0.0, 1.0), axis, angle)));
}

// The whole tree. Its lowest quarter stands still.
float3 GlobalWind(float3 position, float3 treePos, bool keepsLength, float3 wind, float time)
{
    float height = max(position.y * _ST_WindGlobal.z - 0.25, 0.0);
    float give = height > 0.0 ? pow(height, _ST_WindGlobal.w) : 0.0;
    float gust = UnityWindWave(treePos.y + 0.8 * time);
    float sway = _ST_WindGlobal.y * (UnityWindWave(treePos.x + time) + gust * gust);
    float lean = _ST_WindBranchAdherences.x / _ST_WindGlobal.z;
    float3 moved = position + float3(wind.x, 0.0, wind.z) * (sway + lean) * give;
    return keepsLength ? normalize(moved) * length(position) : moved;
}

// `branch` holds the vertex's weight, and a number that is both its phase and its packed direction.
// A palm's fronds also whip, and stream towards `anchor`.
float3 BranchWind(bool isPalm, float3 position, float3 treePos, float4 branch, float3 wind, float3 anchor)
{
    float weight = branch.x;
    float time = _ST_WindBranch.x + treePos.x + treePos.y;
    float phase = time + branch.y;
    float rate = _ST_WindBranchTwitch.y;
    float4 waves = TrigApproximate(float4(phase, time * rate + branch.y, 0.5 * rate * phase, phase + 1.0 - weight));

    // The twitch is a slow wave, squared off by two pulls towards its sign.
    float slow = waves.y * waves.z;
    float slack = 1.0 - abs(slow);
    float twitch = sign(slow) * (1.0 - slack * slack * slack) * (1.0 - _ST_WindVector.w);
    float whip = isPalm ? waves.w * _ST_WindBranchWhip.x : 0.0;
    float swing = lerp(waves.x, twitch, _ST_WindBranchTwitch.x) * (1.0 + whip);
    position += UnpackNormalFromFloat(branch.y) * weight * swing * _ST_WindBranch.y;
    if (!isPalm)
        return position;

    float turbulence = _ST_WindTurbulences.x;
    float lull = UnityWindWave(0.1 * time + branch.y) * UnityWindWave(0.1 * _ST_WindAnimation.x * turbulence + branch.y);
    float pull = 1.0 - lull * lull * turbulence + whip * _ST_WindVector.w;
    return lerp(position, anchor, _ST_WindBranchAdherences.y * pull * weight);
}

// A leaf ripples along one direction and, in the best quality, tumbles about `anchor`.
float3 LeafWind(
    bool tumbles, bool isSecondKind, float3 position, inout float3 normal, float weight, float3 anchor,
    float packedGrowth, float packedRipple, float phase, float3 wind)
{
    float4 ripple = isSecondKind ? _ST_WindLeaf2Ripple : _ST_WindLeaf1Ripple;
    position += UnpackNormalFromFloat(packedRipple) * weight * ripple.y * UnityWindWave(ripple.x + phase);
    if (!tumbles)
        return position;

    float4 tumble = isSecondKind ? _ST_WindLeaf2Tumble : _ST_WindLeaf1Tumble;
    float4 twitch = isSecondKind ? _ST_WindLeaf2Twitch : _ST_WindLeaf1Twitch;
    float seed = dot(frac(30.3 * (anchor + packedGrowth)), 1.0);
    float first = UnityWindWave(tumble.x + seed);
    float second = UnityWindWave(0.75 * tumble.x - seed);

    float twitchTime = twitch.z + seed;
    float slow = UnityWindWave(0.87 * twitchTime + anchor.y);
    float jerk = twitch.x * pow(saturate(0.5 + 0.5 * slow * slow * UnityWindWave(twitchTime + anchor.x + anchor.z)), twitch.y);

    // It lifts into the wind, then twists about the way it grows.
    float3 growth = UnpackNormalFromFloat(packedGrowth);
    float along = clamp(dot(wind, growth), -1.0, 1.0);
    float3 hinge = normalize(cross(growth, wind) + float3(0.0, along, 0.0));
    float lift = weight * (acos(along) * tumble.w + (second - first * first) * tumble.y + jerk);
    float twist = weight * tumble.z * (first + second * second);

    float3 stem = position - anchor;
    normal = UnityTurnAbout(UnityTurnAbout(normal, hinge, lift), growth, twist);
    return anchor + length(stem) * normalize(UnityTurnAbout(UnityTurnAbout(stem, hinge, lift), growth, twist));
}

// A wave runs along a frond, with its two sides out of step.
float3 RippleFrond(float3 position, inout float3 normal, float u, float v, float packedRipple, float weight, float along)
{
    float phase = (_ST_WindFrondRipple.x + v) * _ST_WindFrondRipple.z + (u < 0.5 ? 0.75 : 0.0);
    return position + normal * weight * _ST_WindFrondRipple.y * UnityWindWave(phase);
}

#endif
