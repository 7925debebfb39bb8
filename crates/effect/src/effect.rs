//! `effect.json`: a shader's properties and passes.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Binding, Block, KeywordSet, Property, Scalar, State, StateLink, is_default};

/// A ported shader: with its WGSL files, all that it takes to create its pipelines and fill its buffers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    /// The version of the format.
    pub version: u32,
    /// The name after `Shader`.
    pub name: String,
    /// The colour space that the shader was compiled for.
    pub color_space: ColorSpace,
    /// Whether the shader expects images and mesh UVs that start at the top row, unlike Unity's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip_v: bool,
    /// Where the engine's include files came from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub libraries: Vec<Library>,
    /// The position of the SubShader that was ported, from 0.
    #[serde(default)]
    pub subshader: u32,
    /// The SubShader's tags, as written.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub tags: IndexMap<String, String>,
    /// The render queue: 2000 is Geometry, 3000 Transparent.
    pub queue: i32,
    /// In the order of the inspector.
    #[serde(default)]
    pub properties: Vec<Property>,
    /// The layout of the `material` block, and of each engine block that a variant binds.
    #[serde(default)]
    pub blocks: IndexMap<String, Block>,
    /// In the order of the source.
    pub passes: Vec<Pass>,
}

/// The colour space of a Unity project.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ColorSpace {
    /// Nothing is converted.
    #[default]
    Gamma,
    /// Colours and colour textures are decoded from sRGB, and the target encodes.
    Linear,
}

/// A source of the engine's include files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Library {
    /// shaderport's own, for the built-in pipeline.
    BuiltIn,
    /// The user's `CGIncludes` folder.
    UnityIncludes,
    /// shaderport's own, in place of a package.
    BuiltInPackages,
    /// The user's packages.
    Packages,
}

/// A `Pass` or a `GrabPass`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Pass {
    pub kind: PassKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The `LightMode` tag, as written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub light_mode: Option<String>,
    /// When a forward camera runs this pass.
    pub role: Role,
    /// The pass's own tags, as written.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub tags: IndexMap<String, String>,
    /// The texture that a grab pass copies the target into: `_GrabTexture` unless the source names another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grab_texture: Option<String>,
    /// The render state of a draw pass, with every property at its default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    /// The parts of `state` that follow a property.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub state_links: Vec<StateLink>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keyword_sets: Vec<KeywordSet>,
    /// The variants that were written, the default first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<Variant>,
}

/// What a pass does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PassKind {
    /// Draws the mesh.
    #[default]
    Draw,
    /// Copies the target, as it stands, into a texture.
    Grab,
}

/// When a forward camera runs a pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Once, with the main light.
    #[default]
    Base,
    /// Once for each further light.
    Add,
    /// Into a shadow map.
    Shadow,
    /// Never: deferred, meta and the like.
    Other,
}

/// A pass compiled for one choice of keywords.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Variant {
    /// The pass's keywords that are on, sorted.
    pub keywords: Vec<String>,
    /// The WGSL file, beside `effect.json`.
    pub module: String,
    /// The vertex entry point.
    pub vertex: String,
    /// The fragment entry point.
    pub fragment: String,
    pub inputs: Vec<VertexInput>,
    pub outputs: Vec<ColorOutput>,
    /// Whether the fragment stage writes depth, and so needs a depth buffer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub writes_depth: bool,
    pub bindings: Vec<Binding>,
    /// The layout of the `script` block: the uniforms that are neither properties nor in an engine block.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<Block>,
    /// Each WebGPU limit whose default is too low, with the value needed.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub limits: IndexMap<String, u32>,
    /// The optional WebGPU features needed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<String>,
}

/// A vertex attribute. A buffer may give fewer components: the rest come from (0, 0, 0, 1).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct VertexInput {
    /// In capitals and with its index: `POSITION0`, `TEXCOORD1`.
    pub semantic: String,
    pub location: u32,
    pub scalar: Scalar,
    pub components: u8,
}

/// A colour target that the fragment stage writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ColorOutput {
    pub location: u32,
    pub scalar: Scalar,
    /// How many channels the source writes. Leave the others out of the write mask.
    pub components: u8,
}

impl ColorSpace {
    /// A colour channel, as picked in Unity, as a shader in this space receives it.
    pub fn convert(self, picked: f64) -> f64 {
        match self {
            ColorSpace::Gamma => picked,
            ColorSpace::Linear => crate::to_linear(picked),
        }
    }
}

impl Effect {
    /// The property of this name.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// The layout of the block that a binding of `variant` names.
    pub fn block<'a>(&'a self, variant: &'a Variant, name: &str) -> Option<&'a Block> {
        if name == Block::SCRIPT { variant.script.as_ref() } else { self.blocks.get(name) }
    }
}

impl Pass {
    /// Whether the `LightMode` tag is `mode`, in any letter case.
    pub fn has_light_mode(&self, mode: &str) -> bool {
        self.light_mode.as_deref().unwrap_or("Always").eq_ignore_ascii_case(mode)
    }
}
