//! The words that commands and properties take.

use crate::{
    BlendFactor, BlendOp, ColorMaterial, Compare, Cull, Faces, FogMode, Source, StencilOp, TexGen, TextureDimension,
};

/// Where a table is in the order of Unity's enum, a number may stand for a word.
pub(super) type Table<T> = &'static [(&'static str, T)];

pub(super) fn find<T: Copy>(word: &str, table: Table<T>) -> Option<T> {
    table.iter().find(|(known, _)| word.eq_ignore_ascii_case(known)).map(|&(_, meaning)| meaning)
}

/// A table whose words are the names of an enum's variants, and then their synonyms.
macro_rules! table {
    ($kind:ident: $($variant:ident)* $(, $word:literal => $same:ident)*) => {
        &[$((stringify!($variant), $kind::$variant),)* $(($word, $kind::$same),)*]
    };
}

#[derive(Clone, Copy)]
pub(super) enum PropertyType {
    Float,
    Int,
    Integer,
    Range,
    Color,
    Vector,
    Texture(TextureDimension),
}

pub(super) const PROPERTY_TYPES: Table<PropertyType> = &[
    ("2D", PropertyType::Texture(TextureDimension::D2)),
    ("Color", PropertyType::Color),
    ("Range", PropertyType::Range),
    ("Float", PropertyType::Float),
    ("Vector", PropertyType::Vector),
    ("Int", PropertyType::Int),
    ("Integer", PropertyType::Integer),
    ("Cube", PropertyType::Texture(TextureDimension::Cube)),
    ("3D", PropertyType::Texture(TextureDimension::D3)),
    ("2DArray", PropertyType::Texture(TextureDimension::D2Array)),
    ("CubeArray", PropertyType::Texture(TextureDimension::CubeArray)),
    ("Any", PropertyType::Texture(TextureDimension::Any)),
    ("Rect", PropertyType::Texture(TextureDimension::D2)),
];

pub(super) const SWITCHES: Table<bool> = &[("Off", false), ("On", true), ("False", false), ("True", true)];

pub(super) const CULLS: Table<Cull> =
    table!(Cull: Off Front Back, "False" => Off, "None" => Off, "On" => Back, "True" => Back);

pub(super) const COMPARES: Table<Compare> = table!(
    Compare: Disabled Never Less Equal LEqual Greater NotEqual GEqual Always,
    "Off" => Disabled, "False" => Disabled, "On" => LEqual, "True" => LEqual
);

pub(super) const BLEND_FACTORS: Table<BlendFactor> = table!(
    BlendFactor: Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha OneMinusDstAlpha
    SrcAlphaSaturate OneMinusSrcAlpha
);

pub(super) const BLEND_OPS: Table<BlendOp> = table!(BlendOp: Add Sub RevSub Min Max);

/// Besides those that begin with `Logical` or `HSL`.
pub(super) const ADVANCED_BLEND_OPS: [&str; 11] = [
    "Multiply",
    "Screen",
    "Overlay",
    "Darken",
    "Lighten",
    "ColorDodge",
    "ColorBurn",
    "HardLight",
    "SoftLight",
    "Difference",
    "Exclusion",
];

pub(super) const STENCIL_OPS: Table<StencilOp> =
    table!(StencilOp: Keep Zero Replace IncrSat DecrSat Invert IncrWrap DecrWrap);

#[derive(Clone, Copy)]
pub(super) enum StencilKey {
    Ref,
    ReadMask,
    WriteMask,
    Comp(Faces),
    Pass(Faces),
    Fail(Faces),
    ZFail(Faces),
}

pub(super) const STENCIL_KEYS: Table<StencilKey> = &[
    ("Ref", StencilKey::Ref),
    ("ReadMask", StencilKey::ReadMask),
    ("WriteMask", StencilKey::WriteMask),
    ("Comp", StencilKey::Comp(Faces::Both)),
    ("Pass", StencilKey::Pass(Faces::Both)),
    ("Fail", StencilKey::Fail(Faces::Both)),
    ("ZFail", StencilKey::ZFail(Faces::Both)),
    ("CompFront", StencilKey::Comp(Faces::Front)),
    ("PassFront", StencilKey::Pass(Faces::Front)),
    ("FailFront", StencilKey::Fail(Faces::Front)),
    ("ZFailFront", StencilKey::ZFail(Faces::Front)),
    ("CompBack", StencilKey::Comp(Faces::Back)),
    ("PassBack", StencilKey::Pass(Faces::Back)),
    ("FailBack", StencilKey::Fail(Faces::Back)),
    ("ZFailBack", StencilKey::ZFail(Faces::Back)),
];

#[derive(Clone, Copy)]
pub(super) enum MaterialKey {
    Diffuse,
    Ambient,
    Specular,
    Emission,
    Shininess,
}

#[derive(Clone, Copy)]
pub(super) enum FogKey {
    Mode,
    Color,
    Density,
}

pub(super) const MATERIAL_KEYS: Table<MaterialKey> = table!(MaterialKey: Diffuse Ambient Specular Emission Shininess);
pub(super) const FOG_KEYS: Table<FogKey> = table!(FogKey: Mode Color Density);
pub(super) const FOG_MODES: Table<FogMode> = table!(FogMode: Off Global Linear Exp Exp2, "False" => Off);
pub(super) const COLOR_MATERIALS: Table<ColorMaterial> = table!(ColorMaterial: AmbientAndDiffuse Emission);
pub(super) const SOURCES: Table<Source> = table!(Source: Texture Previous Primary Constant);
pub(super) const TEX_GENS: Table<TexGen> = table!(TexGen: ObjectLinear EyeLinear SphereMap CubeReflect CubeNormal);
