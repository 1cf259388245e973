//! `flenn-train fit`, and what it shares with `stream` and `distil`.

mod ablation;
mod backprop;
mod checkpoint;
mod data;
pub mod distil;
mod families;
mod gpu;
mod gradient;
mod heads;
mod held_out;
mod hindsight;
mod job;
mod loader;
mod loss;
mod metrics;
mod model;
mod older_checkpoint;
mod optimiser;
mod priors;
mod recipe;
mod samples;
mod shuffle;
mod sources;
mod stepper;
pub mod stream;
mod supply;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use flenn::{Device, Net};
use flenn_command::Common;
use flenn_formats::output::OutputRule;

use crate::import::ReadingArgs;
use crate::net_file::{NetFile, kept_note};
use crate::threads::Threads;
pub use data::is_held_out;
pub use distil::Distillation;
pub use job::{Fitted, Job};
use metrics::MetricsFiles;
pub use recipe::Recipe;
pub use samples::{ScoreSample, is_rated_puzzle};
pub use shuffle::Shuffle;
pub use sources::{Sources, files_of};
pub use supply::Supply;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn-train fit data --out my.safetensors --steps 2000")]
pub struct Args {
    /// Folders of shards, shards, or files that import reads
    #[arg(required = true)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(clap::Args)]
struct RunArgs {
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
    /// auto, cpu or cuda
    #[arg(long, default_value = "auto")]
    device: Device,
    /// Prepare only this many positions, and keep them on the GPU for every pass (300 bytes each)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    keep_positions: Option<u64>,
    #[command(flatten)]
    distillation: Distillation,
}

impl RunArgs {
    /// A job that has claimed its files, but has no parent or data yet.
    fn job(&self, rule: &OutputRule, usual: Recipe, threads: usize) -> anyhow::Result<Job> {
        let device = flenn::torch::find_device(self.device)?;
        anyhow::ensure!(device.is_cuda() || self.keep_positions.is_none(), "--keep-positions needs a GPU");
        let mut recipe = self.recipe.as_deref().map_or(Ok(usual), Recipe::load)?;
        recipe.steps = self.steps.unwrap_or(recipe.steps);
        let (out, metrics) = (NetFile::claim(rule, &self.out)?, Some(MetricsFiles::claim(rule, &self.out)?));
        flenn_formats::sweep_unfinished_writes(&self.folder());
        let Self { resume, distillation, keep_positions, .. } = *self;
        let checkpoint_every = Duration::from_secs(self.checkpoint_every);
        let (supply, parent) = Default::default();
        Ok(Job {
            supply,
            out,
            parent,
            recipe,
            device,
            keep_positions,
            threads,
            resume,
            checkpoint_every,
            distillation,
            metrics,
        })
    }

    fn folder(&self) -> PathBuf {
        self.out.with_file_name(".")
    }

    fn parent(&self, shipped: impl FnOnce() -> anyhow::Result<Arc<Net>>) -> anyhow::Result<Option<Arc<Net>>> {
        match self.from.as_deref() {
            None => shipped().map(Some),
            Some(path) if path == Path::new("none") => Ok(None),
            Some(path) => Ok(Some(Arc::new(Net::load(path)?))),
        }
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let mut job = args.run.job(&common.output_rule(&files_of(&args.data)?), Recipe::default(), args.threads.count())?;
    let sources = Sources::open(&args.data, &args.reading.options(common)?, &args.run.folder())?;
    (job.parent, job.supply.shards) = (args.run.parent(|| sources.shipped_net())?, sources.shards.clone());
    report(&job.run()?, common)
}

fn report(fitted: &Fitted, common: &Common) -> anyhow::Result<()> {
    let Fitted { steps, seconds, held_out, .. } = fitted;
    let kept = kept_note(fitted.previous.as_deref());
    let text = || format!("wrote {} after {steps} steps in {seconds:.0} s: {held_out}{kept}", fitted.net);
    common.print(serde_json::to_value(fitted)?, text)
}
