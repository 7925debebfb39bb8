//! Edits that keep most of a shader valid, so that mutants get past the parser. The fuzzer uses them too.

use fastrand::Rng;

/// Tokens that can often stand in for one another.
const KIN: &[&str] = &[
    "float float2 float3 float4 half fixed4 int int2 int3 int4 uint uint3 bool bool2 bool4 float1 float2x2 float3x3 \
     float4x4 float3x4 float1x3 float4x1 int2x2 bool2x2 float1x1",
    "0 1 2 3 -1 0.0 1.0 0.5 1e38 1e-40 32 33 4294967295 2147483647 7u true false",
    "+ - * / % & | ^ < > <= >= == != && || << >> ,",
    "= += -= *= /= %= |= <<=",
    "x y z w xy yx zw xyz rgb a xxx wzyx xyzw _m00 _11_22",
    "abs sin sqrt log normalize length saturate floor frac sign all any ddx fwidth transpose determinant rcp asuint \
     asfloat isnan countbits firstbithigh f32tof16 exp2 acos rsqrt clip",
    "pow min max dot mul step fmod atan2 distance cross reflect ldexp modf frexp",
    "lerp clamp smoothstep mad refract faceforward sincos lit",
    "tex2D tex2Dlod tex2Dproj tex2Dbias tex1D tex3D texCUBE texCUBElod",
    "sampler2D sampler3D samplerCUBE sampler1D sampler Texture2D Texture2DArray TextureCube Texture2DMS SamplerState \
     SamplerComparisonState",
    "Sample SampleLevel SampleBias SampleCmp SampleCmpLevelZero Gather GatherCmp Load GetDimensions",
    "POSITION SV_POSITION TEXCOORD0 TEXCOORD1 TEXCOORD15 COLOR NORMAL TANGENT SV_Target SV_Target3 SV_Depth VFACE VPOS \
     SV_VertexID SV_InstanceID SV_IsFrontFace SV_Coverage SV_SampleIndex SV_ClipDistance PSIZE",
    "in out inout const static uniform inline nointerpolation centroid sample noperspective",
    "break continue discard return",
    "if while switch",
];

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Words, operators, blanks and single other characters.
fn tokens(text: &str) -> Vec<&str> {
    let class = |character: char| match character {
        _ if is_word(character) => 1,
        _ if "+-*/%&|^<>=!".contains(character) => 2,
        ' ' => 3,
        _ => 0,
    };
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|next| class(first) == 0 || class(next) != class(first)).unwrap_or(rest.len());
        let (token, after) = rest.split_at(length.max(first.len_utf8()));
        tokens.push(token);
        rest = after;
    }
    tokens
}

/// `text` with one edit.
pub fn mutate(text: &str, random: &mut Rng) -> String {
    let by_line = random.u8(..4) == 0;
    let mut parts = if by_line { text.split_inclusive('\n').collect() } else { tokens(text) };
    for _ in 0..parts.len() {
        let (at, other) = (random.usize(..parts.len()), parts[random.usize(..parts.len())]);
        let kin = KIN.iter().find(|kin| kin.split_whitespace().any(|token| token == parts[at]));
        match (kin, random.u8(..16)) {
            (_, 0..8) if by_line => parts.insert(at, other),
            (_, 0..) if by_line => drop(parts.remove(at)),
            (Some(kin), _) => parts[at] = random.choice(kin.split_whitespace().collect::<Vec<_>>()).unwrap_or(other),
            (None, 0..8) if parts[at].starts_with(is_word) && other.starts_with(is_word) => parts[at] = other,
            _ => continue,
        }
        break;
    }
    parts.concat()
}
