//! What a run depends on, for build tools.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::paths::portable;
use crate::{Disk, Plan, ShaderResult};

/// The files behind a run's outputs.
#[derive(Debug, Default)]
pub struct Dependencies {
    /// The absolute path of each file that was read.
    pub read: BTreeSet<PathBuf>,
    /// The absolute path of each file that was looked for in vain.
    pub missing: BTreeSet<PathBuf>,
    /// The absolute path of each folder that was searched for shaders.
    pub folders: Vec<PathBuf>,
    /// Each shader's outputs, and the files that it read.
    rules: Vec<(Vec<PathBuf>, BTreeSet<PathBuf>)>,
}

impl Dependencies {
    /// What a plan alone depends on.
    pub fn new(plan: &Plan, disk: &Disk) -> Self {
        let read = plan.lost_materials.iter().map(|material| disk.absolute(&material.path)).collect();
        Self { read, folders: plan.folders.clone(), ..Self::default() }
    }

    /// Adds one shader, whose outputs are in the folder `out`.
    pub fn add(&mut self, result: &ShaderResult, out: &Path) {
        self.read.extend(result.files_read.iter().cloned());
        self.missing.extend(result.files_missing.iter().cloned());
        if !result.outputs.is_empty() {
            let materials = result.materials.iter().filter_map(|material| Some(out.join(material.output.as_ref()?)));
            self.rules.push((
                result.outputs.iter().cloned().chain(materials).collect(),
                result.files_read.iter().cloned().collect(),
            ));
        }
    }

    /// Rules for Make and Ninja: one for each shader's outputs, or else one for `target` that also covers new files.
    pub fn depfile(&self, disk: &Disk, target: Option<&Path>) -> String {
        let mut text = String::new();
        let mut rule = |targets: &[PathBuf], inputs: &mut dyn Iterator<Item = &PathBuf>| {
            text += &targets.iter().map(|target| escape(target).replace('%', "\\%")).collect::<Vec<_>>().join(" ");
            text += ":";
            inputs.for_each(|input| text.extend([" \\\n  ", &escape(&disk.shown(input))]));
            text += "\n";
        };
        let folders = if target.is_some() { &self.folders[..] } else { &[] };
        match target {
            Some(target) => rule(&[target.to_owned()], &mut self.read.iter().chain(folders)),
            None => self.rules.iter().for_each(|(outputs, read)| rule(outputs, &mut read.iter())),
        }
        // Without a rule of its own, a file that is deleted would stop Make.
        self.read.iter().chain(folders).for_each(|input| rule(&[disk.shown(input)], &mut [].iter()));
        text
    }
}

/// A path as Make and Ninja both read it.
///
/// What neither can escape becomes a wildcard. Make matches it; Ninja finds no such file, and so runs the rule.
fn escape(path: &Path) -> String {
    let mut text = portable(path).replace(|c: char| c.is_control() || ";=|\\\u{fffd}".contains(c), "?");
    if text.contains('?') {
        text = text.replace(['[', ']'], "?");
    }
    // Both tools know the colon of a drive letter.
    let (drive, rest) = text.split_at(if cfg!(windows) && path.is_absolute() { 2 } else { 0 });
    drive.to_owned() + &rest.replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#").replace(':', "\\:")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_start_a_rule_or_a_recipe() {
        assert_eq!(escape(Path::new("a b/$(x)#:.hlsl")), r"a\ b/$$(x)\#\:.hlsl");
        assert_eq!(escape(Path::new("a\n\tb;[c=d]")), "a??b??c?d?");
    }
}
