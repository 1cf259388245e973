//! `flenn-train fit`

mod backprop;
mod checkpoint;
mod data;
mod gradient;
mod heads;
mod held_out;
mod hindsight;
mod job;
mod loader;
mod loss;
mod metrics;
mod model;
mod optimiser;
mod priors;
mod recipe;
mod samples;
mod shuffle;
mod sources;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use flenn::{Device, Net};
use flenn_command::Common;

use crate::import::ReadingArgs;
use crate::net_file::NetFile;
use crate::threads::Threads;
pub use data::is_held_out;
pub use job::{Fitted, Job};
use metrics::MetricsFiles;
pub use recipe::Recipe;
pub use samples::{ScoreSample, is_rated_puzzle};
pub use shuffle::Shuffle;
pub use sources::{Sources, files_of};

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
    #[command(flatten)]
    threads: Threads,
    /// auto, cpu or cuda
    #[arg(long, default_value = "auto")]
    device: Device,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let device = flenn::torch::find_device(args.device)?;
    let chosen = match args.from.as_deref() {
        None => None,
        Some(path) if path == Path::new("none") => Some(None),
        Some(path) => Some(Some(Arc::new(Net::load(path)?))),
    };
    let mut recipe = args.recipe.as_deref().map(Recipe::load).transpose()?.unwrap_or_default();
    recipe.steps = args.steps.unwrap_or(recipe.steps);

    let rule = common.output_rule(&files_of(&args.data)?);
    let (out, metrics) = (NetFile::claim(&rule, &args.out)?, MetricsFiles::claim(&rule, &args.out)?);
    let folder = args.out.with_file_name(".");
    flenn_formats::sweep_unfinished_writes(&folder);
    let sources = Sources::open(&args.data, &args.reading.options(common)?, &folder)?;
    let parent = chosen.map_or_else(|| sources.shipped_net().map(Some), Ok)?;
    let job = Job {
        data: sources.shards.clone(),
        out,
        parent,
        recipe,
        device,
        threads: args.threads.count(),
        resume: args.resume,
        checkpoint_every: Duration::from_secs(args.checkpoint_every),
        metrics: Some(metrics),
    };
    let fitted = job.run()?;
    let Fitted { steps, seconds, held_out, .. } = fitted;
    let text = || {
        let kept = fitted.previous.as_ref().map(|path| format!("\nThe net that it replaced is kept as {path}."));
        format!("wrote {} after {steps} steps in {seconds:.0} s: {held_out}{}", fitted.net, kept.unwrap_or_default())
    };
    common.print(serde_json::to_value(&fitted)?, text)
}
