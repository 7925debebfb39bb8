//! A module in the languages of naga's other back ends.

use shaderport_lower::Naga;

use crate::Target;

/// A file's extension and content.
type Written = Result<Vec<(&'static str, Vec<u8>)>, String>;

impl Target {
    /// Its name on the command line, which is also that of its Cargo feature.
    pub fn name(self) -> &'static str {
        match self {
            Target::SpirV => "spirv",
            Target::Msl => "msl",
            Target::Glsl => "glsl",
        }
    }
}

#[cfg_attr(not(any(feature = "spirv", feature = "msl", feature = "glsl")), expect(unused_variables))]
pub(crate) fn write(target: Target, naga: &Naga) -> Written {
    match target {
        #[cfg(feature = "spirv")]
        Target::SpirV => spirv(naga),
        #[cfg(feature = "msl")]
        Target::Msl => msl(naga),
        #[cfg(feature = "glsl")]
        Target::Glsl => glsl(naga),
        #[cfg(not(all(feature = "spirv", feature = "msl", feature = "glsl")))]
        _ => Err(format!("shaderport was built without the feature `{}`", target.name())),
    }
}

/// Descriptor sets and bindings are those of the WGSL.
#[cfg(feature = "spirv")]
fn spirv(Naga { module, info }: &Naga) -> Written {
    use naga::back::spv::{Options, WriterFlags, write_vec};
    // The default flags differ between debug and release builds.
    let flags = WriterFlags::ADJUST_COORDINATE_SPACE | WriterFlags::LABEL_VARYINGS | WriterFlags::CLAMP_FRAG_DEPTH;
    // A 64-bit counter in each loop prevents no hang, and keeps the driver from unrolling.
    let options = Options { flags, force_loop_bounding: false, ..Options::default() };
    let words = write_vec(module, info, &options, None).map_err(|error| error.to_string())?;
    Ok(vec![("spv", words.into_iter().flat_map(u32::to_le_bytes).collect())])
}

/// Metal and OpenGL have no groups, and number each of these apart.
#[cfg(any(feature = "msl", feature = "glsl"))]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Buffer,
    Texture,
    Sampler,
}

/// Each binding with its place among those of its kind, in order of group and binding.
#[cfg(any(feature = "msl", feature = "glsl"))]
fn numbered(module: &naga::Module) -> Result<Vec<(naga::ResourceBinding, Kind, u8)>, String> {
    let kind = |global: &naga::GlobalVariable| match module.types[global.ty].inner {
        naga::TypeInner::Image { .. } => Kind::Texture,
        naga::TypeInner::Sampler { .. } => Kind::Sampler,
        _ => Kind::Buffer,
    };
    let mut bindings: Vec<_> =
        module.global_variables.iter().filter_map(|(_, it)| Some((it.binding?, kind(it)))).collect();
    bindings.sort_unstable();
    let mut counts = [0_u8; 3];
    let place = |(binding, kind): (_, Kind)| {
        let count = &mut counts[kind as usize];
        *count = count.checked_add(1).ok_or("it has more than 255 bindings of one kind")?;
        Ok((binding, kind, *count - 1))
    };
    bindings.into_iter().map(place).collect()
}

#[cfg(feature = "msl")]
fn msl(Naga { module, info }: &Naga) -> Written {
    use naga::back::msl::{BindSamplerTarget, BindTarget, EntryPointResources, Options, write_string};
    let bindings = numbered(module)?;
    let target = |kind, place| match kind {
        Kind::Buffer => BindTarget { buffer: Some(place), ..BindTarget::default() },
        Kind::Texture => BindTarget { texture: Some(place), ..BindTarget::default() },
        Kind::Sampler => BindTarget { sampler: Some(BindSamplerTarget::Resource(place)), ..BindTarget::default() },
    };
    let resources = EntryPointResources {
        sizes_buffer: Some(bindings.iter().filter(|(_, kind, _)| *kind == Kind::Buffer).count() as u8),
        resources: bindings.into_iter().map(|(binding, kind, place)| (binding, target(kind, place))).collect(),
        ..EntryPointResources::default()
    };
    let per_entry_point_map = module.entry_points.iter().map(|entry| (entry.name.clone(), resources.clone())).collect();
    let options =
        Options { lang_version: (2, 2), per_entry_point_map, fake_missing_bindings: false, ..Options::default() };
    let (text, written) =
        write_string(module, info, &options, &Default::default()).map_err(|error| error.to_string())?;
    match written.entry_point_names.into_iter().find_map(Result::err) {
        Some(error) => Err(error.to_string()),
        None => Ok(vec![("metal", text.into_bytes())]),
    }
}

/// GLSL ES 3.00, which WebGL 2 takes, or the first later version that has what the module needs.
#[cfg(feature = "glsl")]
fn glsl(Naga { module, info }: &Naga) -> Written {
    use naga::back::glsl::{BindingMap, Error, Options, PipelineOptions, Version, Writer};
    let binding_map: BindingMap = numbered(module)?.into_iter().map(|(binding, _, place)| (binding, place)).collect();
    let in_version = |version| {
        let options =
            Options { version: Version::new_gles(version), binding_map: binding_map.clone(), ..Options::default() };
        let stage = |(entry, extension): (&naga::EntryPoint, _)| {
            let pipeline =
                PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
            let mut text = String::new();
            Writer::new(&mut text, module, info, &options, &pipeline, Default::default())?.write()?;
            Ok((extension, text.into_bytes()))
        };
        module.entry_points.iter().zip(["vert", "frag"]).map(stage).collect::<Result<_, Error>>()
    };
    in_version(300).or_else(|_| in_version(310)).or_else(|_| in_version(320)).map_err(|error| error.to_string())
}
