//! Asks this machine's GPU to create every pipeline of the effects that are named on standard input.
//!
//! ```sh
//! find out -name effect.json | cargo run --release --example check_pipelines
//! ```

use std::error::Error;

use shaderport_runner::Shader;
use shaderport_runner::stage::Stage;

fn main() -> Result<(), Box<dyn Error>> {
    let stage = Stage::new()?;
    let (mut checked, mut failed) = (0, 0);
    for path in std::io::stdin().lines() {
        let path = path?;
        checked += 1;
        if let Err(error) = Shader::open(&path).and_then(|shader| stage.check(&shader)) {
            println!("{path}: {error}");
            failed += 1;
        }
    }
    println!("{} of {checked} effects create all their pipelines", checked - failed);
    if failed == 0 { Ok(()) } else { Err("some pipelines were refused".into()) }
}
