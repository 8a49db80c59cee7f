//! `quadrille planet`.

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &crate::output::Output) -> quadrille::Result<()> {
    Err(quadrille::Error::Invalid("this command is not built yet".into()))
}
