//! `shaderport.js` as users get it: one file without imports, joined from the modules in `web/loader`.

/// What the modules' own imports of types are replaced by.
const FORMATS: &str = "\
/** @import { Binding, Block, Effect, MaterialFile, Mesh, Pass, Sampler } from \"./formats.js\" */
/** @import { Scene, State, TextureBinding, Variant } from \"./formats.js\" */
";

const ENTRY: &str = include_str!("../../web/shaderport.js");

/// They end up in one scope, beside the scene files. Each of their imports takes one line.
const MODULES: &[&str] = &[
    include_str!("../../web/loader/material.js"),
    include_str!("../../web/loader/stage.js"),
    include_str!("../../web/loader/files.js"),
    include_str!("../../web/loader/state.js"),
    include_str!("../../web/loader/pipeline.js"),
    include_str!("../../web/loader/textures.js"),
    include_str!("../../web/loader/filters.js"),
    include_str!("../../web/loader/commands.js"),
    include_str!("../../web/loader/once.js"),
];

/// The entry's text and exports, then all that the modules declare.
pub fn text() -> String {
    let declared = MODULES.iter().flat_map(|module| [""].into_iter().chain(module.lines()));
    let lines = ENTRY.lines().chain(declared.map(|line| line.strip_prefix("export ").unwrap_or(line)));
    let mut lines: Vec<&str> =
        lines.filter(|line| !line.starts_with("import ") && !line.starts_with("/** @import ")).collect();
    lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
    lines.join("\n") + "\n\n" + FORMATS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_loader_needs_no_other_script_and_exports_its_four_names() {
        let text = text();
        let with = |word: &str| text.lines().filter(|line| line.contains(word)).collect::<Vec<_>>();
        assert_eq!(with(" from \""), FORMATS.lines().collect::<Vec<_>>());
        assert_eq!(with("export "), ["export { loadImage, loadScene, Material, Stage };"]);
    }
}
