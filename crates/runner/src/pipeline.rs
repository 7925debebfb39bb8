//! From a variant and its resolved state to a wgpu pipeline.

use rustc_hash::FxHashMap;
use shaderport_effect::{self as effect, Binding, Resource, SampleType, SamplerType, Stages, State, Variant};

use crate::error::guarded;
use crate::texture::view_dimension;
use crate::{Counters, Error, Result, Shader, mesh};

/// The attachments of the render pass that is drawn into.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// By location. In linear colour space, use a format that ends in `Srgb`, or a float one.
    pub colors: Vec<Option<wgpu::TextureFormat>>,
    pub depth: Option<wgpu::TextureFormat>,
    pub samples: u32,
}

impl Target {
    /// One colour attachment with one sample, and perhaps a depth buffer.
    pub fn new(color: wgpu::TextureFormat, depth: Option<wgpu::TextureFormat>) -> Self {
        Self { colors: vec![Some(color)], depth, samples: 1 }
    }
}

/// The position of a pass, and of one of its variants.
pub type VariantId = (usize, usize);

/// All of a pipeline that does not come from its variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fixed {
    primitive: wgpu::PrimitiveState,
    depth_stencil: Option<wgpu::DepthStencilState>,
    multisample: wgpu::MultisampleState,
    colors: Vec<Option<wgpu::ColorTargetState>>,
}

/// A pipeline, with the layout of each of its bind groups.
#[derive(Clone, Debug)]
pub struct Pipeline {
    pub pipeline: wgpu::RenderPipeline,
    pub groups: std::sync::Arc<[wgpu::BindGroupLayout]>,
}

/// What has been made for one shader.
#[derive(Debug, Default)]
pub struct Pipelines {
    device: Option<wgpu::Device>,
    modules: FxHashMap<(String, bool), wgpu::ShaderModule>,
    groups: FxHashMap<VariantId, std::sync::Arc<[wgpu::BindGroupLayout]>>,
    pipelines: FxHashMap<(VariantId, Fixed), Pipeline>,
}

impl Shader {
    pub(crate) fn pipeline(
        &self,
        device: &wgpu::Device,
        id: VariantId,
        fixed: Fixed,
        counters: &mut Counters,
    ) -> Result<Pipeline> {
        let mut cache = self.pipelines();
        if cache.device.as_ref() != Some(device) {
            *cache = Pipelines { device: Some(device.clone()), ..Pipelines::default() };
        }
        let key = (id, fixed);
        if let Some(pipeline) = cache.pipelines.get(&key) {
            return Ok(pipeline.clone());
        }
        let variant = &self.effect().passes[id.0].variants[id.1];
        let as_storage = binds_blocks_as_storage(device, variant);
        let module_key = (variant.module.clone(), as_storage);
        let module = match cache.modules.get(&module_key) {
            Some(module) => module.clone(),
            None => {
                let (name, wgsl) = (&variant.module, self.wgsl(&variant.module));
                // Uniform buffers have the stricter rules, so the module is always validated as it was written.
                let written = create_module(device, name, wgsl)?;
                if as_storage {
                    create_module(device, name, &wgsl.replace("var<uniform>", "var<storage>"))?
                } else {
                    written
                }
            }
        };
        cache.modules.insert(module_key, module.clone());
        let needs: String =
            variant.limits.iter().map(|(limit, value)| format!(" (it needs {limit} {value})")).collect();
        let pipeline = guarded(device, format_args!("the pipeline of pass {}{needs}", id.0), || {
            let groups =
                cache.groups.get(&id).cloned().unwrap_or_else(|| group_layouts(device, variant, as_storage).into());
            Ok(Pipeline { pipeline: create_pipeline(device, variant, &module, &groups, &key.1), groups })
        })?;
        counters.pipelines += 1;
        cache.groups.insert(id, pipeline.groups.clone());
        cache.pipelines.insert(key, pipeline.clone());
        Ok(pipeline)
    }
}

/// Mesa's software driver (seen in 22.3) crashes on a branch that depends on a stage's fourth uniform buffer, or a
/// later one. It leaves read-only storage buffers alone, and they have the same layout.
fn binds_blocks_as_storage(device: &wgpu::Device, variant: &Variant) -> bool {
    let blocks = variant.bindings.iter().filter(|binding| binding.resource == Resource::Uniforms);
    blocks.count() > 3 && is_lavapipe(device)
}

/// Whether the device is Mesa's software driver for Vulkan.
pub fn is_lavapipe(device: &wgpu::Device) -> bool {
    let adapter = device.adapter_info();
    adapter.backend == wgpu::Backend::Vulkan && adapter.name.starts_with("llvmpipe")
}

fn create_module(device: &wgpu::Device, name: &str, wgsl: &str) -> Result<wgpu::ShaderModule> {
    guarded(device, format_args!("the module `{name}`"), || {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(name), source });
        let messages = pollster::block_on(module.get_compilation_info()).messages;
        match messages.into_iter().find(|message| message.message_type == wgpu::CompilationMessageType::Error) {
            Some(error) => {
                Err(Error::Gpu { what: format!("the module `{name}`"), reason: error.message.trim().into() })
            }
            None => Ok(module),
        }
    })
}

fn create_pipeline(
    device: &wgpu::Device,
    variant: &Variant,
    module: &wgpu::ShaderModule,
    groups: &[wgpu::BindGroupLayout],
    fixed: &Fixed,
) -> wgpu::RenderPipeline {
    let bind_group_layouts: Vec<_> = groups.iter().map(Some).collect();
    let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &bind_group_layouts, ..Default::default() };
    let attributes: Vec<_> = variant.inputs.iter().map(mesh::attribute).collect();
    let buffer = wgpu::VertexBufferLayout {
        array_stride: mesh::STRIDE,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &attributes,
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(&variant.module),
        layout: Some(&device.create_pipeline_layout(&layout)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(&variant.vertex),
            compilation_options: Default::default(),
            buffers: &[Some(buffer)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(&variant.fragment),
            compilation_options: Default::default(),
            targets: &fixed.colors,
        }),
        primitive: fixed.primitive,
        depth_stencil: fixed.depth_stencil.clone(),
        multisample: fixed.multisample,
        multiview_mask: None,
        cache: None,
    })
}

fn group_layouts(device: &wgpu::Device, variant: &Variant, as_storage: bool) -> Vec<wgpu::BindGroupLayout> {
    let count = variant.bindings.iter().map(|binding| binding.group + 1).max().unwrap_or(0);
    let layout = |group| {
        let entries: Vec<_> = variant
            .bindings
            .iter()
            .filter(|binding| binding.group == group)
            .map(|binding| layout_entry(binding, as_storage))
            .collect();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    };
    (0..count).map(layout).collect()
}

fn layout_entry(binding: &Binding, as_storage: bool) -> wgpu::BindGroupLayoutEntry {
    let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let ty = match &binding.resource {
        Resource::Uniforms if !as_storage => buffer(wgpu::BufferBindingType::Uniform),
        Resource::Uniforms | Resource::Storage { .. } => buffer(wgpu::BufferBindingType::Storage { read_only: true }),
        Resource::Sampler(sampler) => wgpu::BindingType::Sampler(match sampler.ty {
            SamplerType::Filtering => wgpu::SamplerBindingType::Filtering,
            SamplerType::NonFiltering => wgpu::SamplerBindingType::NonFiltering,
            SamplerType::Comparison => wgpu::SamplerBindingType::Comparison,
        }),
        Resource::Texture(texture) => wgpu::BindingType::Texture {
            sample_type: match texture.sample_type {
                SampleType::Float => wgpu::TextureSampleType::Float { filterable: !texture.multisampled },
                SampleType::UnfilterableFloat => wgpu::TextureSampleType::Float { filterable: false },
                SampleType::Depth => wgpu::TextureSampleType::Depth,
                SampleType::Sint => wgpu::TextureSampleType::Sint,
                SampleType::Uint => wgpu::TextureSampleType::Uint,
            },
            view_dimension: view_dimension(texture.view_dimension),
            multisampled: texture.multisampled,
        },
    };
    let visibility = match binding.stages {
        Stages::Vertex => wgpu::ShaderStages::VERTEX,
        Stages::Fragment => wgpu::ShaderStages::FRAGMENT,
        Stages::Both => wgpu::ShaderStages::VERTEX_FRAGMENT,
    };
    wgpu::BindGroupLayoutEntry { binding: binding.binding, visibility, ty, count: None }
}

impl Fixed {
    /// `clockwise` is the winding of front faces in the target.
    pub fn new(state: &State, variant: &Variant, target: &Target, clockwise: bool) -> Self {
        let primitive = wgpu::PrimitiveState {
            front_face: if clockwise { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: match state.cull_mode {
                effect::CullMode::None => None,
                effect::CullMode::Front => Some(wgpu::Face::Front),
                effect::CullMode::Back => Some(wgpu::Face::Back),
            },
            unclipped_depth: state.unclipped_depth,
            ..Default::default()
        };
        let depth_stencil = target.depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(state.depth_write_enabled),
            depth_compare: Some(compare(state.depth_compare)),
            stencil: state.stencil.filter(|_| format.has_stencil_aspect()).map_or_else(Default::default, |stencil| {
                wgpu::StencilState {
                    front: stencil_face(stencil.front),
                    back: stencil_face(stencil.back),
                    read_mask: stencil.read_mask.into(),
                    write_mask: stencil.write_mask.into(),
                }
            }),
            bias: wgpu::DepthBiasState {
                constant: state.depth_bias,
                slope_scale: state.depth_bias_slope_scale,
                clamp: 0.0,
            },
        });
        let color = |(location, format): (usize, &Option<wgpu::TextureFormat>)| {
            let output = variant.outputs.iter().find(|output| output.location as usize == location);
            let written = output.map_or(0, |output| (1 << output.components.min(4)) - 1);
            let effect::Target { blend, write_mask } = state.target(location);
            let blend = blend.filter(|_| output.is_some_and(|output| output.scalar == effect::Scalar::F32));
            format.map(|format| wgpu::ColorTargetState {
                format,
                blend: blend.map(|blend| wgpu::BlendState {
                    color: blend_component(blend.color),
                    alpha: blend_component(blend.alpha),
                }),
                write_mask: wgpu::ColorWrites::from_bits_truncate(u32::from(write_mask & written)),
            })
        };
        let alpha_to_coverage_enabled = state.alpha_to_coverage_enabled && target.samples > 1;
        let multisample = wgpu::MultisampleState { count: target.samples, mask: !0, alpha_to_coverage_enabled };
        Self { primitive, depth_stencil, multisample, colors: target.colors.iter().enumerate().map(color).collect() }
    }
}

/// Between two enums whose members have the same names.
macro_rules! same_name {
    ($value:expr, $from:ident => $to:ident: $($member:ident)*) => {
        match $value { $(effect::$from::$member => wgpu::$to::$member),* }
    };
}

fn compare(compare: effect::Compare) -> wgpu::CompareFunction {
    same_name!(compare, Compare => CompareFunction: Never Less Equal LessEqual Greater NotEqual GreaterEqual Always)
}

fn stencil_face(face: effect::StencilFace) -> wgpu::StencilFaceState {
    let [pass_op, fail_op, depth_fail_op] = [face.pass_op, face.fail_op, face.depth_fail_op].map(|operation| {
        same_name!(operation, StencilOperation => StencilOperation:
            Keep Zero Replace IncrementClamp DecrementClamp Invert IncrementWrap DecrementWrap)
    });
    wgpu::StencilFaceState { compare: compare(face.compare), pass_op, fail_op, depth_fail_op }
}

fn blend_component(blend: effect::BlendComponent) -> wgpu::BlendComponent {
    let [src_factor, dst_factor] = [blend.src_factor, blend.dst_factor].map(|factor| {
        same_name!(factor, BlendFactor => BlendFactor:
            Zero One Dst Src OneMinusDst SrcAlpha OneMinusSrc DstAlpha OneMinusDstAlpha SrcAlphaSaturated OneMinusSrcAlpha)
    });
    let operation = same_name!(blend.operation, BlendOperation => BlendOperation: Add Subtract ReverseSubtract Min Max);
    wgpu::BlendComponent { src_factor, dst_factor, operation }
}
