//! `flenn-train motifs`

use crate::common::Common;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _common: &Common) -> anyhow::Result<()> {
    anyhow::bail!("motifs is not built yet")
}
