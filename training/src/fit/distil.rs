//! `flenn-train distil`: teaches a net the scores that another gives, which brings an older net into the present form.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use flenn::Net;
use flenn::layers::Part;
use flenn_command::Common;
use flenn_formats::output::OutputRule;
use flenn_rules::Rules;
use tch::Device;

use super::job::Job;
use super::recipe::Recipe;
use super::supply::Supply;
use super::{RunArgs, priors};
use crate::net_file::NetFile;
use crate::selfplay::Openings;
use crate::teacher::Teacher;
use crate::threads::Threads;

const LINES: usize = 4;
const BATCH: usize = 4096;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn-train distil old.safetensors --variant atomic --out new.safetensors")]
pub struct Args {
    /// The net to learn from, of any version
    net: PathBuf,
    /// Its game; name several to get one net for all of them
    #[arg(long, default_value = "chess", value_name = "SPEC")]
    variant: Vec<String>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Distillation {
    /// Positions to distil a net of format 2 or 3 on
    #[arg(long, default_value_t = 3_000_000, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    distil_positions: u32,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let games = args.variant.iter().map(|spec| common.rules(spec)).collect::<Result<Vec<_>, _>>()?;
    let (teacher, threads) = (Arc::new(Net::load(&args.net)?), args.threads.count());
    let mut job = args.run.job(&common.output_rule(&[]), args.run.distillation.recipe(), threads)?;
    let start = args.run.parent(|| Ok(Net::builtin_for(games[0])))?;
    (job.parent, job.supply) = (Some(student(start, &teacher)), supply(&teacher, &games, threads));
    super::report(&job.run()?, common)
}

/// `start` with the teacher's ratings of moves, which every format shares.
fn student(start: Option<Arc<Net>>, teacher: &Net) -> Arc<Net> {
    let start = start.filter(|net| !net.is_older()).unwrap_or_else(|| priors::blank().into());
    let tables =
        [Part::Service, Part::Foresight, Part::Difficulty, Part::Skill].map(|part| (part, teacher.weights(part)));
    let taught: Vec<_> =
        tables.into_iter().filter(|(_, weights)| weights.iter().any(|&weight| weight != 0.0)).collect();
    start.with(start.recipe().to_owned(), &taught).into()
}

fn supply(teacher: &Arc<Net>, games: &[&'static Rules], threads: usize) -> Supply {
    let teachers = (0..threads).map(|_| Mutex::new(Teacher::unsearched(teacher, LINES)));
    let games = games.iter().map(|&rules| Openings { rules, starts: Vec::new() });
    Supply { shards: Vec::new(), teachers: teachers.collect(), games: games.collect(), trusts_scores: true }
}

impl Distillation {
    fn recipe(self) -> Recipe {
        Recipe {
            steps: u64::from(self.distil_positions).div_ceil(BATCH as u64),
            batch: BATCH,
            move_batch: BATCH / 32,
            learning_rate: Some(0.005),
            result_share: 0.0,
            tense_lines: true,
            forest_positions: 0,
            ..Recipe::default()
        }
    }

    /// A net of the present form that scores the positions of `games` as `older` does.
    pub fn run(
        self,
        older: &Arc<Net>,
        games: &[&'static Rules],
        device: Device,
        threads: usize,
    ) -> anyhow::Result<Arc<Net>> {
        eprintln!("distilling a net of an older format into the present one, on {} positions", self.distil_positions);
        let folder = tempfile::tempdir()?;
        let (path, games) = (folder.path().join("distilled"), if games.is_empty() { &[Rules::chess()] } else { games });
        let job = Job {
            supply: supply(older, games, threads),
            out: NetFile::claim(&OutputRule::default(), &path)?,
            parent: Some(student(Some(Net::builtin_for(games[0])), older)),
            recipe: self.recipe(),
            device,
            keep_positions: None,
            threads,
            resume: false,
            checkpoint_every: Duration::MAX,
            distillation: self,
            metrics: None,
        };
        job.run()?;
        Ok(Net::load(&path)?.into())
    }
}
