//! Which SubShader Unity would pick.

use std::rc::Rc;

use shaderport_effect::Role;
use shaderport_grammar::{Block, Language};

use crate::includes::URP;
use crate::job::Job;
use crate::shader::{Shader, Step, SubShader};
use crate::{library, pragmas, tags};

const URP_TAGS: [&str; 3] = ["UniversalPipeline", "UniversalRenderPipeline", "LightweightPipeline"];

/// What speaks against a SubShader, the gravest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Objections {
    is_glsl: bool,
    pipeline_is_unknown: bool,
    excludes_renderer: bool,
    lacks_packages: bool,
}

impl Job<'_> {
    /// The SubShaders that have passes and fit the LOD, Unity's choice first.
    pub fn ranked<'s>(&mut self, shader: &'s Rc<Shader>) -> Vec<SubShader<'s>> {
        let mut subshaders = shader.subshaders();
        subshaders.retain(|it| !it.block.items.is_empty() && self.options.max_lod.is_none_or(|max| it.lod() <= max));
        subshaders.sort_by_cached_key(|subshader| self.objections(subshader));
        subshaders
    }

    /// Whether each of `PackageRequirements` is on disk or built in. Versions are not compared.
    pub fn meets_requirements(&mut self, block: &Block) -> bool {
        block.required_packages.iter().all(|name| library::has_package(&name.text) || self.has_required(&name.text))
    }

    fn has_required(&mut self, package: &str) -> bool {
        package == "unity" || self.search.has_package(package)
    }

    fn objections(&mut self, subshader: &SubShader) -> Objections {
        let tags = subshader.tags();
        let pipelines = tags::value(&tags, "RenderPipeline").unwrap_or("").trim();
        let is_urp = pipelines.split(',').any(|tag| URP_TAGS.iter().any(|urp| urp.eq_ignore_ascii_case(tag.trim())));
        let passes: Vec<_> = subshader
            .steps()
            .filter_map(|step| match step {
                Step::Draw(pass, _) | Step::Program(pass) => Some(pass),
                Step::Grab(..) | Step::Use(_) => None,
            })
            .collect();
        let roles = Role::of_passes(passes.iter().map(|pass| pass.tag("LightMode")));
        let mut drawn = passes.iter().zip(roles).filter(|(_, role)| *role == Role::Base).map(|(pass, _)| pass);
        Objections {
            is_glsl: drawn.clone().any(|pass| pass.language == Language::Glsl),
            pipeline_is_unknown: !is_urp && !pipelines.is_empty(),
            excludes_renderer: drawn.any(|pass| !pragmas::allows_renderer(&self.pragmas(subshader.shader, pass))),
            lacks_packages: is_urp && !self.search.has_package(URP)
                || !subshader.block.required_packages.iter().all(|name| self.has_required(&name.text)),
        }
    }
}
