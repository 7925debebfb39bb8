//! A parsed shader, and its SubShaders with all that they inherit.

use std::rc::Rc;
use std::sync::Arc;

use shaderport_grammar::{self as grammar, Block, Code, Item, Language, Tag, Text};
use shaderport_source::{Diagnostic, SourceFile, Sources, Span};

use crate::codes;
use crate::pass::Pass;

/// The most SubShaders and passes in one file, and the most passes in an effect. Real shaders have a few dozen.
pub(crate) const MAX_PASSES: usize = 1024;

pub(crate) struct Shader {
    pub file: Arc<SourceFile>,
    pub tree: grammar::Shader,
}

/// A SubShader with the blocks around it.
pub(crate) struct SubShader<'a> {
    pub shader: &'a Rc<Shader>,
    /// Its position in the file.
    pub index: usize,
    pub block: &'a Block,
    /// Outermost first, ending with `block`.
    scopes: Vec<&'a Block>,
    includes: Vec<Code>,
}

/// What a SubShader does, in order.
pub(crate) enum Step<'a> {
    /// With no parts it is a fixed-function pass.
    Draw(Pass, &'a Block),
    /// A program outside any Pass, which is usually a surface shader.
    Program(Pass),
    Grab(Pass, &'a str),
    Use(&'a Text),
}

impl Shader {
    pub fn parse(file: Arc<SourceFile>, sources: &mut Sources) -> Result<Rc<Self>, Vec<Diagnostic>> {
        let tree = grammar::parse(file.text(), sources.add_passing(&file).file)?;
        if count_items(&tree.body) > MAX_PASSES {
            return Err(vec![too_many_passes(tree.body.span)]);
        }
        Ok(Rc::new(Self { file, tree }))
    }

    pub fn subshaders(self: &Rc<Self>) -> Vec<SubShader<'_>> {
        let mut found = Vec::new();
        self.collect(vec![&self.tree.body], &mut found);
        found
    }

    fn collect<'a>(self: &'a Rc<Self>, outer: Vec<&'a Block>, found: &mut Vec<SubShader<'a>>) {
        for item in outer.last().into_iter().flat_map(|&block| &block.items) {
            let (Item::Category(block) | Item::SubShader(block)) = item else { continue };
            let scopes = [&outer[..], &[block]].concat();
            if matches!(item, Item::Category(_)) {
                self.collect(scopes, found);
                continue;
            }
            // An include block reaches all programs of its SubShader, wherever it stands.
            let passes =
                block.items.iter().filter_map(|item| if let Item::Pass(pass) = item { Some(pass) } else { None });
            let mut includes: Vec<Code> =
                scopes.iter().copied().chain(passes).flat_map(|it| it.includes.clone()).collect();
            if let Some(earlier) = found.last().filter(|_| includes.is_empty()) {
                includes.clone_from(&earlier.includes);
            }
            found.push(SubShader { shader: self, index: found.len(), block, scopes, includes });
        }
    }
}

fn count_items(block: &Block) -> usize {
    let inner =
        |item: &Item| if let Item::Category(block) | Item::SubShader(block) = item { count_items(block) } else { 0 };
    block.items.iter().map(|item| 1 + inner(item)).sum()
}

pub(crate) fn too_many_passes(at: Span) -> Diagnostic {
    Diagnostic::error(codes::TOO_MANY_PASSES, at, format!("this shader has more than the limit of {MAX_PASSES} passes"))
}

impl<'a> SubShader<'a> {
    /// Outermost first.
    pub fn tags(&self) -> Vec<Tag> {
        self.scopes.iter().flat_map(|block| &block.tags).cloned().collect()
    }

    pub fn lod(&self) -> i32 {
        self.scopes.iter().rev().find_map(|block| block.lod).unwrap_or(0)
    }

    pub fn steps(&self) -> impl Iterator<Item = Step<'a>> {
        self.block.items.iter().filter_map(|item| match item {
            Item::Pass(block) => {
                let programs = block
                    .items
                    .iter()
                    .filter_map(|item| if let Item::Program(code) = item { Some(code) } else { None });
                Some(Step::Draw(
                    self.pass(Some(block), programs.min_by_key(|code| code.language == Language::Glsl)),
                    block,
                ))
            }
            Item::Program(code) => Some(Step::Program(self.pass(None, Some(code)))),
            Item::GrabPass { texture, body } => Some(Step::Grab(
                self.pass(Some(body), None),
                texture.as_ref().map_or("_GrabTexture", |name| &name.text),
            )),
            Item::UsePass(name) => Some(Step::Use(name)),
            Item::Category(_) | Item::SubShader(_) => None,
        })
    }

    fn pass(&self, block: Option<&Block>, program: Option<&Code>) -> Pass {
        let scopes = self.scopes.iter().copied().chain(block);
        let includes = self.includes.iter().filter(|code| code.language != Language::Glsl);
        Pass {
            name: scopes.clone().rev().find_map(|block| block.name.as_ref()).map(|name| name.text.clone()),
            tags: scopes.clone().flat_map(|block| &block.tags).cloned().collect(),
            commands: scopes.flat_map(|block| &block.commands).cloned().collect(),
            language: program.map_or(Language::Cg, |code| code.language),
            parts: program.map(|program| includes.chain([program]).map(|code| code.body).collect()).unwrap_or_default(),
            span: program.map_or(block.unwrap_or(self.block).span, |code| code.marker),
        }
    }
}
