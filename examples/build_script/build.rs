use shaderport_project::{BuildError, Settings};

fn main() -> Result<(), BuildError> {
    shaderport_project::build(&["shaders"], Settings::default())?;
    Ok(())
}
