//! The lines that `--json` prints.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;
use shaderport::Report;
use shaderport_project::ShaderResult;

#[derive(Serialize)]
struct Shader<'a> {
    path: Cow<'a, str>,
    name: Option<&'a str>,
    status: &'a str,
    passes: usize,
    outputs: Vec<Cow<'a, str>>,
    diagnostics: Vec<Diagnostic<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    materials: Vec<Material<'a>>,
}

#[derive(Serialize)]
struct Material<'a> {
    path: Cow<'a, str>,
    converted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    diagnostics: Vec<Diagnostic<'a>>,
}

#[derive(Serialize)]
struct Diagnostic<'a> {
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    file: Cow<'a, str>,
    line: u32,
    column: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
}

fn diagnostics(reports: &[Report]) -> Vec<Diagnostic<'_>> {
    let diagnostics = reports.iter().map(|report| Diagnostic {
        severity: report.severity.name(),
        code: report.code.name,
        message: &report.message,
        file: report.location.file.path().to_string_lossy(),
        line: report.location.line(),
        column: report.location.column(),
        help: report.help.as_deref(),
    });
    diagnostics.collect()
}

/// One shader's line. `out` is the output folder, if the run writes.
pub fn line(result: &ShaderResult, out: Option<&Path>) -> String {
    let materials = result.materials.iter().map(|material| Material {
        path: material.path.to_string_lossy(),
        converted: material.output.is_some(),
        output: out.zip(material.output.as_ref()).map(|(out, file)| out.join(file).to_string_lossy().into_owned()),
        diagnostics: diagnostics(&material.diagnostics),
    });
    let shader = Shader {
        path: result.path.to_string_lossy(),
        name: result.name.as_deref(),
        status: result.status.name(),
        passes: result.passes,
        outputs: result.outputs.iter().map(|output| output.to_string_lossy()).collect(),
        diagnostics: diagnostics(&result.diagnostics),
        materials: materials.collect(),
    };
    let mut line = serde_json::to_string(&shader).expect("a line holds text and numbers only");
    // JSON allows these in a string as they are, but terminals obey them and some readers end a line at them.
    let is_special = |c: char| matches!(c, '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if line.contains(is_special) {
        line =
            line.chars().map(|c| if is_special(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect();
    }
    line + "\n"
}
