//! One run of training, from shards to a net file: the layers step by step, and then the heads.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::ensure;
use flenn::Net;
use flenn::layers::Part;
use flenn_tactics::Motif;
use serde::Serialize;
use serde_json::{Value, json};
use tch::Device;

use super::checkpoint::Checkpoint;
use super::data::Data;
use super::gradient::Gradients;
use super::heads;
use super::held_out::HeldOutMetrics;
use super::loader::Loader;
use super::metrics::{MetricsFiles, Row};
use super::model::{self, Model};
use super::recipe::{LeftOut, Recipe};
use crate::net_file::NetFile;
use crate::progress;

const NEW_NET_RATE: f64 = 2e-3;
const TRAINED_NET_RATE: f64 = 1e-4;
const REPORTS: u64 = 10;
/// The positions whose tensors fit in a processor's cache.
const CPU_CHUNK: usize = 1024;
/// More threads spend longer adding up their gradients than they save.
const MOST_THREADS: usize = 16;
/// The motifs that the facts of layer 2 show well enough for one pattern to learn.
const NAMED: [Motif; 11] = [
    Motif::Fork,
    Motif::Hanging,
    Motif::Trapped,
    Motif::AbsolutePin,
    Motif::DiscoveredCheck,
    Motif::OverloadedDefender,
    Motif::BackRankWeakness,
    Motif::MateThreat,
    Motif::PassedPawn,
    Motif::PawnRace,
    Motif::ExposedKing,
];

pub struct Job {
    /// Shard files.
    pub data: Vec<PathBuf>,
    pub out: NetFile,
    pub parent: Option<Arc<Net>>,
    pub recipe: Recipe,
    pub device: Device,
    pub threads: usize,
    pub resume: bool,
    pub checkpoint_every: Duration,
    /// With these files, it reports as it goes, in them and on standard error.
    pub metrics: Option<MetricsFiles>,
}

#[derive(Serialize)]
pub struct Fitted {
    pub net: String,
    /// Where the net that it replaced is kept.
    pub previous: Option<String>,
    pub steps: u64,
    pub first_step: u64,
    pub device: &'static str,
    /// Of the steps, with their loading and their reports.
    pub seconds: f64,
    pub before: HeldOutMetrics,
    pub held_out: HeldOutMetrics,
}

/// What each step consists of, given what the data can teach.
pub struct Plan {
    pub recipe: Recipe,
    pub data: Data,
    pub parent: Option<Arc<Net>>,
    /// What the first patterns mean.
    pub named: Vec<Motif>,
    pub score_batch: usize,
    pub move_batch: usize,
    pub motif_batch: usize,
    pub chunk: usize,
}

impl Plan {
    pub fn new(recipe: Recipe, data: Data, parent: Option<Arc<Net>>, named: Vec<Motif>, device: Device) -> Self {
        let (counts, score_batch) = (&data.counts, recipe.batch.min(data.counts.scores));
        // The search orders its moves by the policy, and training that on puzzles alone would make it favour
        // sacrifices.
        let teaches_policy =
            (parent.is_none() || counts.puzzles < counts.games) && !recipe.without.contains(&LeftOut::Forest);
        Self {
            move_batch: if teaches_policy { recipe.move_batch.min(counts.moves) } else { 0 },
            // The score depends on the named patterns, so they are trained only when the score is too.
            motif_batch: if named.is_empty() { 0 } else { recipe.motif_batch.min(score_batch) },
            chunk: if device.is_cuda() { usize::MAX } else { CPU_CHUNK },
            score_batch,
            recipe,
            data,
            parent,
            named,
        }
    }
}

impl Job {
    pub fn run(self) -> anyhow::Result<Fitted> {
        flenn::torch::keep_freed_memory();
        // The threads of libtorch would spin while they wait, taking the cores from the others.
        let one_thread_each = |_| tch::set_num_threads(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).start_handler(one_thread_each).build()?;
        pool.install(|| self.fit())
    }

    fn fit(&self) -> anyhow::Result<Fitted> {
        let mut recipe = self.recipe.clone();
        ensure!(self.parent.is_some() || recipe.parent_share == 0.0, "parent_share needs a net to start from");
        recipe.learning_rate.get_or_insert(if self.parent.is_some() { TRAINED_NET_RATE } else { NEW_NET_RATE });
        let data = Data::scan(self.data.clone(), &recipe)?;
        let device = if self.device.is_cuda() { "cuda" } else { "cpu" };
        self.say(format!("training on {device}: {} scores and {} moves", data.counts.scores, data.counts.moves));

        let lineage = self.parent.as_ref().and_then(|net| serde_json::from_str::<Value>(net.recipe()).ok());
        let mut record = json!({"settings": recipe, "data": data.counts, "parent": lineage});
        let checkpoint = Checkpoint::beside(self.out.path(), record.clone());
        ensure!(
            self.resume || !checkpoint.exists(),
            "{checkpoint} holds an unfinished run: add --resume, or delete it"
        );
        let start = self.start(data.counts.scores * recipe.batch > 0);
        let mut model = Model::new(&start, self.parent.is_none(), self.device, &recipe);
        let first_step = if checkpoint.exists() { checkpoint.restore(&model)? } else { 0 };
        let named = start.named_patterns().map(|(_, motif)| motif).collect();
        let plan = Plan::new(recipe, data, self.parent.clone(), named, self.device);

        let before = HeldOutMetrics::of(&model.weights(), &plan.data.held_out);
        let started = Instant::now();
        let held_out = self.train(&mut model, &plan, &checkpoint, first_step, before)?;
        let seconds = started.elapsed().as_secs_f64();

        record["held_out"] = json!(held_out);
        record["device"] = json!(device);
        let weights = model.weights();
        let layers = start.with(record.to_string(), &Part::LAYERS.map(|part| (part, weights.part(part))));
        let net = heads::fit(layers, &plan, |stage| self.say(stage.to_owned()))?;
        let previous = self.out.replace(&net)?.map(|path| path.display().to_string());
        let path = self.out.path().display().to_string();
        checkpoint.discard()?;
        Ok(Fitted { net: path, previous, steps: plan.recipe.steps, first_step, device, seconds, before, held_out })
    }

    fn say(&self, news: String) {
        if self.metrics.is_some() {
            eprintln!("{news}");
        }
    }

    /// The net before the first step.
    fn start(&self, teaches_scores: bool) -> Arc<Net> {
        let named = |net: &Net| Arc::new(model::with_names(net, &NAMED));
        match &self.parent {
            // A pattern that sees no relations could not learn its motif, and would be lost to the score.
            None if self.recipe.without.contains(&LeftOut::Relations) => Arc::new(model::blank()),
            None => named(&model::blank()),
            Some(parent) if self.recipe.upgrade && teaches_scores && parent.named_patterns().next().is_none() => {
                named(&model::with_material(parent))
            }
            Some(parent) => Arc::clone(parent),
        }
    }

    /// Returns the held-out metrics at the end.
    fn train(
        &self,
        model: &mut Model,
        plan: &Plan,
        checkpoint: &Checkpoint,
        first_step: u64,
        mut held_out: HeldOutMetrics,
    ) -> anyhow::Result<HeldOutMetrics> {
        let recipe = &plan.recipe;
        let mut rows = self.metrics.as_ref().map_or(Vec::new(), |metrics| metrics.rows_before(first_step));
        let bar = if self.metrics.is_some() {
            progress::bar(Some(recipe.steps), "steps")
        } else {
            indicatif::ProgressBar::hidden()
        };
        let (started, mut saved, bar) = (Instant::now(), Instant::now(), bar.with_position(first_step));
        let mut report = |done: u64, held_out: HeldOutMetrics| {
            let left = started.elapsed().as_secs() * (recipe.steps - done) / (done - first_step).max(1);
            let left = if left > 0 { format!("; {left} s left") } else { String::new() };
            bar.suspend(|| self.say(format!("step {done}: {held_out}{left}")));
            rows.push(Row { step: done, held_out });
            self.metrics.as_ref().map_or(Ok(()), |metrics| metrics.write(&rows))
        };
        report(first_step, held_out)?;
        if plan.score_batch + plan.move_batch == 0 {
            return Ok(held_out);
        }
        // A GPU needs many loaders to feed it; on the CPU the arithmetic needs the cores.
        let (loaders, workers) =
            if self.device.is_cuda() { (self.threads - 1, 1) } else { (self.threads / 2, self.threads) };
        std::thread::scope(|scope| {
            let mut loader = Loader::start(scope, plan, loaders.clamp(1, MOST_THREADS), first_step);
            for step in first_step..recipe.steps {
                let gradients = Gradients::of(&model.weights(), &loader.next()?, plan, workers.min(MOST_THREADS));
                model.update(gradients, step, recipe.rate(step), recipe);
                let done = step + 1;
                bar.inc(1);
                if done == recipe.steps || self.metrics.is_some() && done.is_multiple_of(recipe.steps.div_ceil(REPORTS))
                {
                    ensure!(
                        model.parameters.iter().all(|p| p.is_finite()),
                        "the training diverged: lower learning_rate"
                    );
                    held_out = HeldOutMetrics::of(&model.weights(), &plan.data.held_out);
                    report(done, held_out)?;
                }
                if saved.elapsed() >= self.checkpoint_every || done == recipe.steps && checkpoint.exists() {
                    checkpoint.save(model, done)?;
                    saved = Instant::now();
                }
            }
            bar.finish_and_clear();
            Ok(held_out)
        })
    }
}
