//! From a pass and its keywords to the typed IR.

use shaderport_effect::KeywordSet;
use shaderport_grammar::Language;
use shaderport_hlsl::{Entry, Input, Program, ir};
use shaderport_source::Span;

use crate::pass::{Context, Pass};
use crate::platform::AUTOMATIC_INCLUDES;
use crate::pragmas::{Directives, INSTANCING};

const VERTEX: &str = "SHADER_STAGE_VERTEX";
const FRAGMENT: &str = "SHADER_STAGE_FRAGMENT";

/// Checks the vertex and the fragment function of one variant, whose keywords are `cx.keywords`, sorted.
/// Also gives the keywords, on or off, that had a say in the result.
pub(crate) fn check<'d>(
    cx: &mut Context,
    pass: &Pass,
    directives: &'d Directives,
) -> Option<(ir::Module, Vec<&'d str>)> {
    let mut consulted = Vec::new();
    let mut stage = |cx: &mut Context, stage| {
        let program = preprocess(cx, pass, directives, cx.keywords, stage)?;
        consulted.extend(directives.keywords().filter(|name| cx.session.consulted(name) || INSTANCING.contains(name)));
        Some(program)
    };
    let fragment = stage(cx, FRAGMENT)?;
    let depends_on_stage = cx.session.consulted(VERTEX) || cx.session.consulted(FRAGMENT);
    let vertex = if depends_on_stage { Some(stage(cx, VERTEX)?) } else { None };
    let entries = [
        (vertex.as_ref().unwrap_or(&fragment), directives.vertex.as_ref()?),
        (&fragment, directives.fragment.as_ref()?),
    ];
    let entries = entries.map(|(program, entry)| Entry { program, name: &entry.name, at: entry.at });
    Some((cx.session.check(&entries, cx.diagnostics)?, consulted))
}

/// The fragment stage's text, with the keywords that `cx.keywords` select.
pub(crate) fn preprocess_default(cx: &mut Context, pass: &Pass) -> Option<Program> {
    let directives = Directives::new(&cx.session.pragmas(&pass.parts, cx.includes));
    let keywords = KeywordSet::choose_all(&directives.keyword_sets, cx.keywords);
    preprocess(cx, pass, &directives, &keywords, FRAGMENT)
}

fn preprocess(
    cx: &mut Context,
    pass: &Pass,
    directives: &Directives,
    keywords: &[&str],
    stage: &str,
) -> Option<Program> {
    let mut defines = cx.platform.defines(pass, directives.target(keywords));
    defines.extend(directives.instancing.iter().map(|(name, value)| (*name, value.as_str())));
    defines.extend(keywords.iter().chain([&stage]).map(|&name| (name, "1")));
    let off: Vec<&str> = directives.keywords().filter(|name| keywords.binary_search(name).is_err()).collect();
    let is_cg = pass.language == Language::Cg;
    let mut parts = if is_cg { automatic_includes(cx, pass.span)? } else { Vec::new() };
    parts.extend(&pass.parts);
    let input = Input { parts: &parts, defines: &defines, false_names: &off, rewrite: is_cg };
    cx.session.preprocess(&input, cx.includes, cx.diagnostics)
}

fn automatic_includes(cx: &mut Context, at: Span) -> Option<Vec<Span>> {
    let shader = cx.session.sources.get(at.file).clone();
    let add = |name| Ok(cx.session.sources.add_whole(&cx.includes.find(name, &shader, at)?));
    let parts: Result<_, _> = AUTOMATIC_INCLUDES.into_iter().map(add).collect();
    parts.map_err(|error| cx.diagnostics.push(error)).ok()
}
