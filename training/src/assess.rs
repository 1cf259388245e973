//! `flenn-train test`

mod measures;

use std::path::PathBuf;
use std::sync::Arc;

use flenn::Net;
use flenn_command::Common;
use serde_json::json;

use crate::fit::{Sources, is_held_out};
use crate::import::ReadingArgs;
use measures::Measures;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn-train test my.safetensors puzzles.csv games.pgn")]
pub struct Args {
    /// The net file
    net: PathBuf,
    /// Folders of shards, shards, or files that import reads
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The most positions that each measure looks at
    #[arg(long, default_value_t = 10_000, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    positions: u32,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let net = Arc::new(Net::load(&args.net)?);
    let sources = Sources::open(&args.data, &args.reading.options(common)?, &std::env::temp_dir())?;
    let count = args.positions as usize;
    let all = Measures::take(&net, &sources.shards, count, &|_| true)?;
    let held_out = Measures::take(&net, &sources.shards, count, &is_held_out)?;
    common.print(json!({"all": all, "held_out": held_out}), || {
        let mut text = format!("{:34}{:>20}{:>20}\n", "", "all the data", "held out of any fit");
        let others = held_out.rows();
        for (name, mean) in all.rows() {
            let other = others.iter().find(|(other, _)| *other == name).map_or("-", |(_, mean)| mean);
            text += &format!("{name:34}{mean:>20}{other:>20}\n");
        }
        text + "Each figure is followed by the number of cases."
    })
}
