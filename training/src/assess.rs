//! `flenn-train test`

use crate::common::Common;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _common: &Common) -> anyhow::Result<()> {
    anyhow::bail!("test is not built yet")
}
