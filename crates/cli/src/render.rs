//! `shaderport render`.

use crate::failure::{Failure, Result};
use crate::flags::CompileFlags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    compile: CompileFlags,
}

pub fn run(args: &Args) -> Result {
    args.compile.settings()?;
    Err(Failure::usage("`render` is not built yet"))
}
