//! `flenn explain`

use crate::common::Common;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &Common) -> anyhow::Result<()> {
    anyhow::bail!("this command is not built yet")
}
