//! One run of training, from its data to a net file: the layers step by step, and then the heads.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::ensure;
use flenn::Net;
use flenn::layers::Part;
use serde::Serialize;
use serde_json::{Value, json};
use tch::Device;

use super::ablation::LeftOut;
use super::checkpoint::{Checkpoint, Restored};
use super::data::Data;
use super::distil::Distillation;
use super::held_out::HeldOutMetrics;
use super::loader::Loader;
use super::loss::Scales;
use super::metrics::{MetricsFiles, Row};
use super::model::Model;
use super::recipe::Recipe;
use super::stepper::Stepper;
use super::supply::Supply;
use super::{heads, priors};
use crate::net_file::NetFile;
use crate::progress;

const NEW_NET_RATE: f64 = 2e-3;
const TRAINED_NET_RATE: f64 = 1e-4;
const REPORTS: u64 = 10;
/// The positions that a thread takes at once.
const CPU_CHUNK: usize = 1024;
/// More threads spend longer adding up their gradients than they save.
const MOST_THREADS: usize = 16;
/// From fewer positions, the facts' frequencies are left as the parent has them.
const TELLING_CENSUS: usize = 10_000;
/// The weight of the policy's loss against the score's, in the patterns that they share.
const MOVES_IN_GATES: f32 = 0.002;

pub struct Job {
    pub supply: Supply,
    pub out: NetFile,
    pub parent: Option<Arc<Net>>,
    pub recipe: Recipe,
    pub device: Device,
    /// How many positions a GPU keeps and goes through again, if it keeps any.
    pub keep_positions: Option<u64>,
    pub threads: usize,
    pub resume: bool,
    pub checkpoint_every: Duration,
    /// For a parent or a checkpoint of an older net.
    pub distillation: Distillation,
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
pub struct Plan<'a> {
    pub recipe: Recipe,
    pub supply: &'a Supply,
    pub data: Data,
    pub parent: Option<Arc<Net>>,
    pub score_batch: usize,
    pub move_batch: usize,
    pub chunk: usize,
    pub kept_batches: Option<u64>,
}

impl<'a> Plan<'a> {
    fn new(job: &'a Job, recipe: Recipe, data: Data) -> Self {
        let Job { supply, parent, device, .. } = job;
        let (counts, teacher) = (&data.counts, supply.teacher(0));
        let score_batch =
            if teacher.is_some() && counts.scores > 0 { recipe.batch } else { recipe.batch.min(counts.scores) };
        // A stream must not make more positions for their moves than it needs for their scores.
        let most_moves =
            teacher.filter(|_| score_batch > 0).map_or(counts.moves, |teacher| score_batch / teacher.scores_a_move());
        // The search orders its moves by the policy, and training that on puzzles alone would make it favour
        // sacrifices.
        let teaches_policy =
            (parent.is_none() || counts.puzzles < counts.games) && !recipe.without.contains(&LeftOut::Forest);
        let move_batch = if teaches_policy { recipe.move_batch.min(most_moves) } else { 0 };
        Self {
            kept_batches: job.keep_positions.map(|kept| kept.div_ceil(score_batch.max(move_batch).max(1) as u64)),
            move_batch,
            chunk: if device.is_cuda() { usize::MAX } else { CPU_CHUNK },
            parent: parent.clone(),
            score_batch,
            recipe,
            supply,
            data,
        }
    }

    /// The steps from `first_step` on that need a new batch.
    pub fn loaded_steps(&self, first_step: u64) -> Range<u64> {
        first_step..self.recipe.steps.min(first_step.saturating_add(self.kept_batches.unwrap_or(u64::MAX)))
    }

    /// No more than the data has, or than a stream can make and not waste.
    pub fn rows_worth_opening(&self, first_step: u64) -> usize {
        let draws = self.loaded_steps(first_step).count().saturating_mul(self.score_batch.max(self.move_batch));
        match self.supply.is_streamed() {
            true => draws / (1 + usize::from(self.recipe.repeats)) / 8,
            false => self.data.counts.scores.max(self.data.counts.moves),
        }
    }

    pub fn teaches(&self, part: Part) -> bool {
        0 < if matches!(part, Part::Demand | Part::DemandBias | Part::Service) {
            self.move_batch
        } else {
            self.score_batch
        }
    }

    pub fn scales(&self) -> Scales {
        Scales {
            score: 1.0 / self.score_batch.max(1) as f32,
            moves: 1.0 / self.move_batch.max(1) as f32,
            sparsity: self.recipe.sparsity as f32,
            // Without scores to hold them, the patterns must not change.
            moves_in_gates: if self.score_batch > 0 { MOVES_IN_GATES } else { 0.0 },
        }
    }
}

/// A model in training, with the net that has its other parts.
pub struct Trainee {
    pub model: Model,
    start: Arc<Net>,
}

impl Trainee {
    pub fn net(&self, recipe: &Recipe) -> Net {
        self.model.net(&self.start, String::new(), recipe)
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
        let plan = Plan::new(self, recipe.clone(), Data::scan(&self.supply, &recipe)?);
        let (device, counts) = (if self.device.is_cuda() { "cuda" } else { "cpu" }, &plan.data.counts);
        let data = if self.supply.is_streamed() {
            self.say(format!(
                "training on {device}, on positions from {}",
                Vec::from_iter(counts.teachers.clone()).join(", ")
            ));
            let games: Vec<&str> = self.supply.games.iter().map(|game| game.rules.spec()).collect();
            json!({"teachers": counts.teachers, "streamed": true, "played": games, "shards": self.supply.shards.len()})
        } else {
            self.say(format!("training on {device}: {} scores and {} moves", counts.scores, counts.moves));
            json!(counts)
        };
        let lineage = self.parent.as_ref().and_then(|net| serde_json::from_str::<Value>(net.recipe()).ok());
        let mut record = json!({"settings": recipe, "data": data, "parent": lineage});
        let checkpoint = Checkpoint::beside(self.out.path(), record.clone());
        ensure!(
            self.resume || !checkpoint.exists(),
            "{checkpoint} holds an unfinished run: add --resume, or delete it"
        );
        let (mut trainee, first_step) = self.start(&plan, &checkpoint)?;

        let before = HeldOutMetrics::of(&trainee.net(&recipe), &plan.data.held_out);
        let started = Instant::now();
        let held_out = self.train(&mut trainee, &plan, &checkpoint, first_step, before)?;
        let seconds = started.elapsed().as_secs_f64();

        record["held_out"] = json!(held_out);
        record["device"] = json!(device);
        let layers = trainee.model.net(&trainee.start, record.to_string(), &recipe).calibrated_like(&trainee.start);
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

    /// The model before the first step that is left to do, and that step.
    fn start(&self, plan: &Plan, checkpoint: &Checkpoint) -> anyhow::Result<(Trainee, u64)> {
        let (census, recipe) = (plan.data.census()?, &plan.recipe);
        let mut start = self.parent.clone().unwrap_or_else(|| priors::blank().into());
        let mut model = Model::new(&start, recipe);
        let restored =
            checkpoint.exists().then(|| checkpoint.restore(&mut model, self.parent.as_deref())).transpose()?;
        let Restored { steps_done, older_net } = restored.unwrap_or_default();
        let is_fresh = model.updates == 0;
        if let Some(older) = older_net.map(Arc::new).or_else(|| Some(Arc::clone(&start)).filter(|net| net.is_older())) {
            start = self.distillation.run(&older, &census.games, self.device, self.threads)?;
            if is_fresh {
                model = Model::new(&start, recipe);
            }
        }
        if plan.score_batch > 0 || self.parent.is_none() {
            if census.positions >= TELLING_CENSUS || self.parent.is_none() {
                start = start.with(String::new(), &[(Part::Frequency, &census.frequencies)]).into();
            }
            if is_fresh {
                model.wake(&census, recipe.seed);
            }
        }
        Ok((Trainee { model, start }, steps_done.min(recipe.steps)))
    }

    /// Returns the held-out metrics at the end.
    fn train(
        &self,
        trainee: &mut Trainee,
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
        let loaders = if self.device.is_cuda() { self.threads - 1 } else { self.threads / 2 };
        let loaders =
            if self.supply.is_streamed() { self.supply.teachers.len() } else { loaders.clamp(1, MOST_THREADS) };
        let mut stepper = Stepper::new(trainee, plan, self.device, self.threads.min(MOST_THREADS));
        std::thread::scope(|scope| {
            let mut loader = Loader::start(scope, plan, loaders, first_step);
            for step in first_step..recipe.steps {
                stepper.step(trainee, plan, &mut loader, step)?;
                let done = step + 1;
                bar.inc(1);
                if done == recipe.steps || self.metrics.is_some() && done.is_multiple_of(recipe.steps.div_ceil(REPORTS))
                {
                    stepper.settle(trainee);
                    ensure!(
                        trainee.model.parameters.iter().all(|p| p.is_finite()),
                        "the training diverged: lower learning_rate"
                    );
                    held_out = HeldOutMetrics::of(&trainee.net(recipe), &plan.data.held_out);
                    report(done, held_out)?;
                }
                if saved.elapsed() >= self.checkpoint_every || done == recipe.steps && checkpoint.exists() {
                    stepper.settle(trainee);
                    checkpoint.save(&mut trainee.model, done)?;
                    saved = Instant::now();
                }
            }
            bar.finish_and_clear();
            Ok(held_out)
        })
    }
}
