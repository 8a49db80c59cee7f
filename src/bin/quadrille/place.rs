//! `quadrille place`.

use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &Output) -> quadrille::Result<()> {
    Err(quadrille::Error::Invalid("this command is not built yet".into()))
}
