//! `flenn-train fit`

mod checkpoint;
mod data;
mod gradient;
mod heads;
mod hindsight;
mod job;
mod loader;
mod loss;
mod marks;
mod metrics;
mod model;
mod optimiser;
mod recipe;
mod samples;
mod shuffle;
mod sources;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use flenn::{Device, Net};
use flenn_command::Common;

use crate::import::ReadingArgs;
pub use data::is_held_out;
pub use job::{Fitted, Job};
pub use recipe::Recipe;
pub use samples::{ScoreSample, is_rated_puzzle};
pub use shuffle::Shuffle;
pub use sources::Sources;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn-train fit data --out my.safetensors --steps 2000")]
pub struct Args {
    /// Folders of shards, shards, or files that import reads
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The net file to write
    #[arg(long, value_name = "NET")]
    out: PathBuf,
    /// The net to start from, or `none` [default: the shipped net for the data's game]
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// Batches to train on, whatever the recipe says
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    steps: Option<u64>,
    /// A TOML file of settings
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// Go on from the checkpoint of the same run, if it left one
    #[arg(long)]
    resume: bool,
    /// Seconds between checkpoints
    #[arg(long, default_value_t = 60, value_name = "SECONDS")]
    checkpoint_every: u64,
    /// Cores to use [default: all]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// auto, cpu or cuda
    #[arg(long, default_value = "auto")]
    device: Device,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let device = flenn::torch::find_device(args.device)?;
    let threads = args.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    let chosen = match args.from.as_deref() {
        None => None,
        Some(path) if path == Path::new("none") => Some(None),
        Some(path) => Some(Some(Arc::new(Net::load(path)?))),
    };
    let mut recipe = args.recipe.as_deref().map(Recipe::load).transpose()?.unwrap_or_default();
    recipe.steps = args.steps.unwrap_or(recipe.steps);

    ensure!(!args.out.is_dir(), "--out {} is a folder: name a file", args.out.display());
    let sources = Sources::beside(&args.out, &args.data, &args.reading.options(common)?)?;
    let parent = chosen.map_or_else(|| sources.shipped_net().map(Some), Ok)?;
    let job = Job {
        data: sources.shards.clone(),
        out: args.out.clone(),
        parent,
        recipe,
        device,
        threads,
        resume: args.resume,
        checkpoint_every: Duration::from_secs(args.checkpoint_every),
        reports: true,
    };
    let fitted = job.run()?;
    let Fitted { steps, seconds, held_out, .. } = fitted;
    let text = || format!("wrote {} after {steps} steps in {seconds:.0} s: {held_out}", fitted.net);
    common.print(serde_json::to_value(&fitted)?, text)
}
