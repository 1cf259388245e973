//! `flenn-train stream`: a teacher plays or labels while the net is fitted, and no position is stored.

use std::path::PathBuf;
use std::sync::Mutex;

use flenn::Net;
use flenn_command::Common;
use flenn_rules::Rules;

use super::RunArgs;
use super::recipe::Recipe;
use super::sources::{Sources, files_of};
use super::supply::Supply;
use crate::import::ReadingArgs;
use crate::selfplay::{Openings, read_starts};
use crate::teacher::TeacherArgs;

#[derive(clap::Args)]
#[command(
    after_help = "Example: flenn-train stream --engine stockfish --depth 1 --lines 10 --steps 20000 --out my.safetensors"
)]
pub struct Args {
    /// Games or positions for the teacher to label [default: it plays games of its own]
    data: Vec<PathBuf>,
    /// Positions or puzzles that most of its games start from
    #[arg(long, value_name = "FILE", conflicts_with = "data")]
    starts: Option<PathBuf>,
    /// End a game of any variant on its scores, which saves time once the teacher knows the game
    #[arg(long, conflicts_with = "data")]
    adjudicate: bool,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    teacher: TeacherArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let mut options = args.reading.options(common)?;
    options.scores.required = false;
    let inputs = [files_of(&args.data)?, Vec::from_iter(args.starts.clone())].concat();
    let mut job = args.run.job(&common.output_rule(&inputs), Recipe::default(), args.teacher.threads.count())?;
    let (sources, rules) =
        (Sources::open(&args.data, &options, &args.run.folder())?, options.rules.unwrap_or(Rules::chess()));
    let starts = args.starts.as_deref().map(|file| read_starts(file, &options)).transpose()?.unwrap_or_default();
    let plays = args.data.is_empty();
    job.parent = args.run.parent(|| if plays { Ok(Net::builtin_for(rules)) } else { sources.shipped_net() })?;
    job.supply = Supply {
        shards: sources.shards.clone(),
        teachers: args.teacher.start(u64::MAX)?.into_iter().map(Mutex::new).collect(),
        games: Vec::from_iter(plays.then_some(Openings { rules, starts })),
        trusts_scores: args.adjudicate,
    };
    super::report(&job.run()?, common)
}
