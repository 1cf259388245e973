//! `flenn-train fit`

mod checkpoint;
mod data;
mod gradient;
mod loader;
mod loss;
mod model;
mod optimiser;
mod recipe;
mod samples;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use flenn::{Device, Net};
use serde_json::json;

use crate::common::Common;
use crate::import::{self, ReadingArgs};
use crate::{progress, shard};
use checkpoint::Checkpoint;
use data::Data;
use gradient::Gradient;
use loader::Loader;
pub use loss::Marks;
use model::Model;
pub use recipe::Recipe;

const NEW_NET_RATE: f64 = 2e-3;
const TRAINED_NET_RATE: f64 = 1e-4;
const REPORTS: u64 = 10;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn-train fit data --out my.safetensors --steps 2000")]
pub struct Args {
    /// Folders of shards, shards, or files that import reads
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The net file to write
    #[arg(long, value_name = "NET")]
    out: PathBuf,
    /// The net to start from, or `none` [default: the shipped net]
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
    let parent = match args.from.as_deref() {
        None => Some(Net::builtin()),
        Some(path) if path == Path::new("none") => None,
        Some(path) => Some(Arc::new(Net::load(path)?)),
    };
    let mut recipe = args.recipe.as_deref().map(Recipe::load).transpose()?.unwrap_or_default();
    recipe.steps = args.steps.unwrap_or(recipe.steps);

    // Made beside the net, so that a path that cannot be written is found now.
    ensure!(!args.out.is_dir(), "--out {} is a folder: name a file", args.out.display());
    let folder = args.out.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let scratch = tempfile::tempdir_in(folder).with_context(|| format!("cannot write {}", args.out.display()))?;
    let job = Job {
        data: find_shards(args, common, scratch.path())?,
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
    common.print(json!(fitted), || format!("wrote {} after {steps} steps in {seconds:.0} s: {held_out}", fitted.net))
}

/// One run of training, from shards to a net file.
pub struct Job {
    /// Shard files.
    pub data: Vec<PathBuf>,
    pub out: PathBuf,
    pub parent: Option<Arc<Net>>,
    pub recipe: Recipe,
    pub device: tch::Device,
    pub threads: usize,
    pub resume: bool,
    pub checkpoint_every: Duration,
    /// Whether to report as it goes, on standard error and in files beside the net.
    pub reports: bool,
}

#[derive(serde::Serialize)]
pub struct Fitted {
    pub net: String,
    pub steps: u64,
    pub first_step: u64,
    pub device: &'static str,
    pub seconds: f64,
    pub before: Marks,
    pub held_out: Marks,
}

impl Job {
    pub fn run(self) -> anyhow::Result<Fitted> {
        // The threads of libtorch would spin while they wait, taking the cores from the others.
        tch::set_num_threads(1);
        rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?.install(|| self.fit())
    }

    fn fit(self) -> anyhow::Result<Fitted> {
        let Self { out, parent, mut recipe, device, threads, .. } = self;
        let rate = *recipe.learning_rate.get_or_insert(if parent.is_some() { TRAINED_NET_RATE } else { NEW_NET_RATE });
        let data = Data::survey(self.data, &recipe)?;
        let device_name = if device.is_cuda() { "cuda" } else { "cpu" };
        if self.reports {
            eprintln!("training on {device_name}: {} scores and {} moves", data.census.scores, data.census.moves);
        }

        let parent_recipe =
            parent.as_ref().and_then(|net| serde_json::from_str::<serde_json::Value>(net.recipe()).ok());
        let mut record = json!({"settings": recipe, "data": data.census, "parent": parent_recipe});
        let checkpoint = Checkpoint::beside(&out, record.to_string());
        ensure!(
            self.resume || !checkpoint.exists(),
            "{checkpoint} holds an unfinished run: add --resume, or delete it"
        );
        let model = Model::new(parent.as_deref(), device, recipe.seed);
        let first_step = if checkpoint.exists() { checkpoint.restore(&model)? } else { 0 };
        let before = Marks::of(&model.weights(), &data.held_out);

        // A GPU needs many loaders to feed it; on the CPU the arithmetic needs the cores.
        let loaders = if device.is_cuda() { threads - 1 } else { threads / 2 }.clamp(1, 16);
        let mut run = Run {
            model,
            gradient: Gradient::on(device, threads),
            data: &data,
            recipe: &recipe,
            rate,
            checkpoint: &checkpoint,
            interval: self.checkpoint_every,
            reports: self.reports,
        };
        let started = Instant::now();
        run.train(first_step, loaders)?;
        let seconds = started.elapsed().as_secs_f64();

        let weights = run.model.weights();
        ensure!(weights.is_finite(), "the training diverged: lower learning_rate");
        let held_out = Marks::of(&weights, &data.held_out);
        record["held_out"] = json!(held_out);
        record["device"] = json!(device_name);
        let net = weights.to_net(record.to_string());
        flenn_formats::write_atomically(&out, &net.to_bytes()).with_context(|| format!("writing {}", out.display()))?;
        checkpoint.discard()?;
        let net = out.to_string_lossy().into_owned();
        Ok(Fitted { net, steps: recipe.steps, first_step, device: device_name, seconds, before, held_out })
    }
}

/// Files that are not shards are imported into `scratch`.
fn find_shards(args: &Args, common: &Common, scratch: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let (mut shards, mut files) = (Vec::new(), Vec::new());
    for path in &args.data {
        if path.is_dir() {
            shards.extend(shard::list(path)?);
        } else {
            if shard::is_shard(path) { &mut shards } else { &mut files }.push(path.clone());
        }
    }
    if !files.is_empty() {
        import::import(&files, &args.reading.options(common)?, scratch)?;
        shards.extend(shard::list(scratch)?);
    }
    Ok(shards)
}

struct Run<'a> {
    model: Model,
    gradient: Gradient,
    data: &'a Data,
    recipe: &'a Recipe,
    rate: f64,
    checkpoint: &'a Checkpoint,
    interval: Duration,
    reports: bool,
}

impl Run<'_> {
    fn train(&mut self, first_step: u64, loaders: usize) -> anyhow::Result<()> {
        let Self { data, recipe, .. } = *self;
        let bar = progress::bar(Some(recipe.steps), "steps").with_position(first_step);
        let mut saved = Instant::now();
        std::thread::scope(|scope| {
            let mut loader = Loader::start(scope, data, recipe, loaders, u64::from(recipe.seed) << 32 ^ first_step);
            for step in first_step..recipe.steps {
                if let Some(loss) = self.gradient.loss(&self.model.weights(), &loader.next()?) {
                    loss.backward();
                }
                for parameter in &mut self.model.parameters {
                    parameter.update(step, self.rate * recipe.pace(step), recipe);
                }
                let done = step + 1;
                bar.inc(1);
                if self.reports && done < recipe.steps && done.is_multiple_of(recipe.steps.div_ceil(REPORTS)) {
                    let marks = Marks::of(&self.model.weights(), &data.held_out);
                    bar.suspend(|| eprintln!("step {done}: {marks}"));
                }
                if saved.elapsed() >= self.interval {
                    self.checkpoint.save(&self.model, done)?;
                    saved = Instant::now();
                }
            }
            bar.finish_and_clear();
            Ok(())
        })
    }
}
