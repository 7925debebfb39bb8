//! Snapshot tests of the same shaders, with insta.

use shaderport_project::{Porter, Settings};

#[test]
fn shaders() -> Result<(), Box<dyn std::error::Error>> {
    let porter = Porter::new(&["shaders"], Settings::default())?;
    porter.generate(&mut porter.plan()?, |shader| {
        let diagnostics: String = shader.diagnostics.iter().map(|report| format!("\n{report}")).collect();
        insta::assert_snapshot!(format!("{}/status", shader.place), shader.status.name().to_owned() + &diagnostics);
        for file in shader.files {
            insta::assert_snapshot!(file.path, String::from_utf8(file.bytes)?);
        }
        Ok(())
    })
}
