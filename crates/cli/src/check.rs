//! `shaderport check`.

use std::path::Path;

use shaderport_project::Dependencies;

use crate::batch::{BatchFlags, OutputFlags};
use crate::failure::Result;
use crate::flags::CompileFlags;
use crate::reporter::Reporter;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shaderport check Glow.shader
  shaderport check MyGame                       which shaders would port, and what stops the rest
  shaderport check MyGame --json                the same, one line of JSON a shader")]
pub struct Args {
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    written: OutputFlags,
    #[command(flatten)]
    compile: CompileFlags,
}

pub fn run(args: &Args) -> Result {
    args.batch.repeat(args.written.settings(&args.compile)?, false, |round| {
        let porter = round.porter;
        let mut plan = porter.plan()?;
        let mut reporter = Reporter::start(&args.batch, round, &plan);
        if let Some(dependencies) = &mut round.dependencies {
            *dependencies = Dependencies::new(&plan, porter.disk());
        }
        porter.check(&mut plan, |result| {
            if let Some(dependencies) = &mut round.dependencies {
                dependencies.add(&result, Path::new(""));
            }
            reporter.shader(&result, None)
        })?;
        reporter.finish()
    })
}
