//! `flenn-train selfplay`

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use fastrand::Rng;
use flenn_formats::{Entry, Eval, GameResult, ReadOptions};
use flenn_rules::{Game, Position};
use serde_json::json;

use crate::common::Common;
use crate::import::ReadingArgs;
use crate::lesson::{Lesson, stored_score};
use crate::progress;
use crate::shard::{self, Shard};
use crate::teacher::{Teacher, TeacherArgs};

const GAMES_A_SHARD: u64 = 1000;
/// A larger file of starts is sampled down to this.
const MAX_STARTS: usize = 1 << 20;
const FROM_FILE_SHARE: f32 = 0.75;
/// These games may start lopsided and go on long after they are won, which teaches how to finish.
const PATIENT_SHARE: f32 = 0.15;
const LOPSIDED_CP: i32 = 700;
const WON_CP: i32 = 900;
const DRAWN_CP: i32 = 8;
const MAX_PLIES: usize = 300;
const MAX_QUIET_PLIES: u16 = 60;

#[derive(clap::Args)]
#[command(after_help = "Shards of this seed that are in the folder already are kept, so a rerun resumes.\n\n\
    Example: flenn-train selfplay --out data --games 10000 --engine stockfish --depth 4")]
pub struct Args {
    /// The folder for the shards
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Games to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Runs with different seeds can share a folder
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u32,
    /// Positions or puzzles that most games start from
    #[arg(long, value_name = "FILE")]
    starts: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    teacher: TeacherArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let options = args.reading.options(common)?;
    let rules = options.rules.unwrap_or(flenn_rules::Rules::chess());
    let starts = args.starts.as_deref().map(|file| read_starts(file, &options)).transpose()?.unwrap_or_default();
    let openings = Openings { usual: rules.start(), starts };
    shard::create_folder(&args.out)?;

    let bar = progress::bar(Some(args.games), "games");
    let positions = std::sync::atomic::AtomicUsize::new(0);
    args.teacher.share_out(0..args.games.div_ceil(GAMES_A_SHARD), |teacher, number| {
        let run = crc32fast::hash(format!("{} {}", rules.spec(), teacher.name()).as_bytes());
        let path = shard::path_in(&args.out, &format!("selfplay-{run:08x}-{}-{number:06}", args.seed));
        let mut shard = if path.exists() { Shard::load(&path)? } else { Shard::default() };
        let (first, wanted) = (number * GAMES_A_SHARD, (args.games - number * GAMES_A_SHARD).min(GAMES_A_SHARD));
        let kept = (shard.lessons.len() as u64).min(wanted);
        bar.inc(kept);
        for game in first + kept..first + wanted {
            let mut rng = Rng::with_seed(u64::from(args.seed) << 32 ^ game).fork();
            shard.lessons.push(play_one(teacher, &openings, &mut rng)?);
            bar.inc(1);
        }
        positions.fetch_add(shard.positions(), std::sync::atomic::Ordering::Relaxed);
        shard.teacher = Some(teacher.name());
        if kept < wanted { shard.save(&path) } else { Ok(()) }
    })?;
    bar.finish_and_clear();
    let positions = positions.into_inner();
    common.print(json!({"games": args.games, "positions": positions}), || {
        format!("{} games, {positions} positions", args.games)
    })
}

fn read_starts(file: &Path, options: &ReadOptions) -> anyhow::Result<Vec<Position>> {
    let (mut starts, mut seen, mut rng) = (Vec::new(), 0, Rng::with_seed(0));
    for entry in flenn_formats::read(file, options)? {
        let Entry::Record(record) = entry? else { continue };
        let is_opening_line = record.kind == flenn_formats::Kind::Game;
        let start = *if is_opening_line { record.game.position() } else { record.game.start() };
        seen += 1;
        if starts.len() < MAX_STARTS {
            starts.push(start);
        } else if let Some(replaced) = starts.get_mut(rng.usize(..seen)) {
            *replaced = start;
        }
    }
    ensure!(!starts.is_empty(), "no position to start from in {}", file.display());
    Ok(starts)
}

struct Openings {
    usual: Position,
    starts: Vec<Position>,
}

impl Openings {
    /// `None` if the random moves ended the game.
    fn draw(&self, rng: &mut Rng) -> Option<Position> {
        let (mut position, random_plies) = match rng.choice(&self.starts) {
            Some(&start) if rng.f32() < FROM_FILE_SHARE => (start, rng.u8(0..=2)),
            _ => (self.usual, rng.u8(6..=11)),
        };
        for _ in 0..random_plies {
            position = position.play(*rng.choice(&position.legal_moves()[..])?);
        }
        position.outcome().is_none().then_some(position)
    }
}

fn play_one(teacher: &mut Teacher, openings: &Openings, rng: &mut Rng) -> anyhow::Result<Lesson> {
    teacher.new_game()?;
    for _ in 0..10_000 {
        let Some(start) = openings.draw(rng) else { continue };
        if let Some(lesson) = play_from(teacher, start, rng.f32() < PATIENT_SHARE)? {
            return Ok(lesson);
        }
    }
    bail!("every random opening of {} ends the game", openings.usual.rules().spec())
}

/// `None` if the start is too lopsided.
fn play_from(teacher: &mut Teacher, start: Position, patient: bool) -> anyhow::Result<Option<Lesson>> {
    let (mut game, mut evals) = (Game::new(start), Vec::<Option<Eval>>::new());
    let (mut won_plies, mut drawn_plies) = (0, 0);
    let winner = loop {
        let position = *game.position();
        if let Some(outcome) = position.outcome() {
            break outcome.winner;
        }
        // The engine is not told the game's past, so it would repeat for ever.
        let repeats = game.repeatable().contains(&position.hash());
        if repeats || position.quiet_half_moves() >= MAX_QUIET_PLIES || evals.len() >= MAX_PLIES {
            break None;
        }
        let (best, eval) = teacher.judge(&position)?;
        let score = i32::from(eval.map_or(0, stored_score));
        if evals.is_empty() && !patient && score.abs() > LOPSIDED_CP {
            return Ok(None);
        }
        game.play(best);
        evals.push(eval);
        won_plies = if score.abs() >= WON_CP { won_plies + 1 } else { 0 };
        drawn_plies = if eval.is_some() && score.abs() <= DRAWN_CP { drawn_plies + 1 } else { 0 };
        if won_plies >= if patient { 40 } else { 4 } {
            break Some(position.turn() ^ (score < 0));
        }
        if drawn_plies >= 12 && evals.len() >= 30 {
            break None;
        }
    };
    Ok(Some(Lesson::of_game(&game, evals, Some(GameResult::from_winner(winner)))))
}
