//! `flenn-train selfplay`

mod game;
mod novelty;
mod openings;
mod random_lines;
mod shaping;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flenn::Net;
use flenn_command::Common;
use flenn_rules::Rules;
use serde_json::json;

use crate::import::ReadingArgs;
use crate::progress;
use crate::shard::{self, Shard};
use crate::teacher::{Teacher, TeacherArgs};
use crate::threads::{self, Interval};
pub use game::{Adjudicate, MAX_PLIES, Style};
use novelty::Novelty;
pub use openings::{Openings, read_starts};

const GAMES_A_SHARD: u64 = 1000;

#[derive(clap::Args)]
#[command(after_help = "Games of this seed that are in the folder already are kept, so a rerun resumes.\n\n\
    Example: flenn-train selfplay --out data --games 10000 --variant atomic --nodes 2000")]
pub struct Args {
    /// The folder for the shards
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Games to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    games: u64,
    /// Runs with different seeds can share a folder
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u32,
    /// Positions or puzzles that most games start from
    #[arg(long, value_name = "FILE")]
    starts: Option<PathBuf>,
    /// Never end a game on its scores, not even one of chess
    #[arg(long)]
    play_out: bool,
    /// End a game of any variant on its scores, which saves time once the engine knows the game
    #[arg(long, conflicts_with = "play_out")]
    adjudicate: bool,
    /// Also try this many lines of random moves from each position, and store the quiet ends with their scores
    #[arg(long, default_value_t = 0, value_name = "N", conflicts_with = "lines")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=64))]
    random_lines: u8,
    #[command(flatten)]
    incentives: Incentives,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    teacher: TeacherArgs,
    #[command(flatten)]
    interval: Interval,
}

/// docs/training.md gives the measurements behind the defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::Args)]
pub struct Incentives {
    /// What a move may lose, and still be played because it fires gates that seldom fire
    #[arg(long, default_value_t = 0, value_name = "CP", value_parser = clap::value_parser!(u16).range(..=1000))]
    pub exploration: u16,
    /// What a position's score gains for each motif that its side is about to make
    #[arg(long, default_value_t = 0, value_name = "CP", value_parser = clap::value_parser!(u16).range(..=1000))]
    pub shaping: u16,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let mut options = args.reading.options(common)?;
    options.scores.required = false;
    let starts = args.starts.as_deref().map(|file| openings::read_starts(file, &options)).transpose()?;
    let openings = Openings { rules: options.rules.unwrap_or(Rules::chess()), starts: starts.unwrap_or_default() };
    let mut teachers = args.teacher.start(args.games)?;
    let Args { games, seed, incentives, random_lines, interval, .. } = *args;
    let adjudicate = match (args.play_out, args.adjudicate) {
        (true, _) => Adjudicate::Never,
        (_, true) => Adjudicate::Always,
        _ => Adjudicate::InChess,
    };
    let net = args.teacher.net(openings.rules)?;
    let series = Series {
        folder: &args.out,
        games,
        seed,
        openings: &openings,
        adjudicate,
        incentives,
        random_lines,
        net: &net,
        interval,
    };
    let bar = progress::bar(Some(games), "games");
    let Stored { games, positions, kept } = series.play(&mut teachers, |stored| {
        bar.set_position(stored.games);
        if stored.games == stored.kept + 1 {
            bar.reset_eta();
        }
        Ok(ControlFlow::Continue(()))
    })?;
    bar.finish_and_clear();
    common.print(json!({"games": games, "positions": positions, "already_played": kept}), || {
        format!("{games} games, {positions} positions")
    })
}

/// Games that depend on their seed and number alone.
pub struct Series<'a> {
    pub folder: &'a Path,
    pub games: u64,
    pub seed: u32,
    pub openings: &'a Openings,
    pub adjudicate: Adjudicate,
    pub incentives: Incentives,
    pub random_lines: u8,
    /// Whose gates the exploration counts.
    pub net: &'a Arc<Net>,
    pub interval: Interval,
}

#[derive(Clone, Copy, Default)]
pub struct Stored {
    pub games: u64,
    pub positions: usize,
    /// Those of `games` that an earlier run had played.
    pub kept: u64,
}

impl Series<'_> {
    /// Plays the games that the folder lacks, until `watch` breaks.
    pub fn play(
        &self,
        teachers: &mut [Teacher],
        mut watch: impl FnMut(Stored) -> anyhow::Result<ControlFlow<()>>,
    ) -> anyhow::Result<Stored> {
        shard::create_folder(self.folder)?;
        flenn_formats::sweep_unfinished_writes(self.folder);
        let Incentives { exploration, shaping } = self.incentives;
        let novelty = (exploration > 0).then(|| Novelty::survey(self.net, self.openings, exploration));
        let Self { openings, adjudicate, random_lines, .. } = *self;
        let style = Style { openings, adjudicate, novelty, shaping, random_lines };
        let play =
            |teacher: &mut Teacher, number: u64| style.play(teacher, &mut threads::rng_of_job(self.seed, number));
        let mut teacher = teachers[0].name();
        teacher.extend((shaping > 0).then(|| format!(", shaping {shaping}")));
        teacher.extend((random_lines > 0).then(|| format!(", {random_lines} random lines")));
        let (name, mut stored, mut flow) = (self.name(&teacher), Stored::default(), ControlFlow::Continue(()));
        for number in 0..self.games.div_ceil(GAMES_A_SHARD) {
            let path = shard::path_in(self.folder, &format!("{name}-{number:06}"));
            let mut shard = Shard::kept(&path)?.unwrap_or_default();
            let first = number * GAMES_A_SHARD;
            let wanted = (self.games - first).min(GAMES_A_SHARD);
            let (kept, mut saved) = (wanted.min(shard.lessons.len() as u64), shard.lessons.len());
            stored.kept += kept;
            stored.games += kept;
            stored.positions += shard.lessons.iter().take(kept as usize).map(|game| game.labels.len()).sum::<usize>();
            shard.teacher = Some(teacher.clone());
            let mut save = |shard: &Shard| {
                let has_news = std::mem::replace(&mut saved, shard.lessons.len()) < shard.lessons.len();
                if has_news { shard.save(&path) } else { Ok(()) }
            };
            let mut save_timer = self.interval.start();
            let outcome = threads::in_order(teachers, first + kept..first + wanted, play, |lesson| {
                stored.games += 1;
                stored.positions += lesson.labels.len();
                shard.lessons.push(lesson);
                if save_timer.is_due() {
                    save(&shard)?;
                }
                flow = watch(stored)?;
                Ok(flow)
            });
            outcome.and(save(&shard))?;
            if flow.is_break() {
                break;
            }
        }
        Ok(stored)
    }

    /// Runs that would play other games have other names.
    fn name(&self, teacher: &str) -> String {
        let Openings { rules, starts } = self.openings;
        // These words are part of the names of stored shards.
        let adjudicate = match self.adjudicate {
            Adjudicate::Never => "true",
            Adjudicate::InChess => "false",
            Adjudicate::Always => "adjudicated",
        };
        let setting =
            format!("{} {} {teacher} {adjudicate} {}", rules.spec(), rules.start(), self.incentives.exploration);
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(setting.as_bytes());
        starts.iter().for_each(|start| hasher.update(&start.hash().to_le_bytes()));
        format!("selfplay-{:08x}-{}", hasher.finalize(), self.seed)
    }
}
