//! `flenn puzzles`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::ensure;
use flenn_command::Common;
use flenn_formats::{Entry, FirstMove, Kind, ReadOptions, Record};
use flenn_rules::{Game, Move, Position};
use flenn_search::{Engine, Limits, Score};
use serde::Serialize;

use crate::limit::LimitArgs;

const USUAL_NODES: u64 = 100_000;
const RATING_BAND: u16 = 200;
const WARNINGS_SHOWN: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "A puzzle is solved if the engine finds each of the solver's moves, or wins on the spot. \
    Without a limit it searches 100,000 nodes a move.\n\nExample: flenn puzzles lichess.csv.zst --first 1000")]
pub struct Args {
    /// Lichess CSV, PGN or EPD; plain, .zst or .gz
    file: PathBuf,
    #[command(flatten)]
    limit: LimitArgs,
    /// Try only the first N puzzles
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    first: Option<u64>,
    /// The game of puzzles that name none [default: chess]
    #[arg(long, value_name = "SPEC")]
    variant: Option<String>,
    /// Who makes the first move of a puzzle's line: solver, opponent or auto
    #[arg(long, default_value = "auto", value_name = "WHO")]
    first_move: FirstMove,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Count {
    total: u64,
    solved: u64,
}

#[derive(Default, Serialize)]
struct Results {
    #[serde(flatten)]
    all: Count,
    by_theme: BTreeMap<String, Count>,
    /// By the lowest rating of each band.
    by_rating: BTreeMap<u16, Count>,
    /// The id, or else the line, of each puzzle that was not solved.
    missed: Vec<String>,
    skipped: usize,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let rules = args.variant.as_deref().map(|spec| common.rules(spec)).transpose()?;
    let options =
        ReadOptions { catalog: common.catalog()?, rules, first_move: args.first_move, ..ReadOptions::default() };
    let mut usual = Limits::nodes(USUAL_NODES);
    usual.broad = true;
    let (mut engine, limits) = (args.limit.engine()?, args.limit.limits_or(usual));
    let (mut results, mut faults) = (Results::default(), Vec::new());
    let bar = indicatif::ProgressBar::new_spinner();
    for entry in flenn_formats::read(&args.file, &options)? {
        let fault = match entry? {
            Entry::Skipped(skipped) => skipped.to_string(),
            Entry::Record(record) if !has_answer(&record) => {
                format!("{}:{}: not a puzzle: it gives no answer", args.file.display(), record.line)
            }
            Entry::Record(record) => {
                results.add(&record, solves(&mut engine, &limits, &record));
                bar.set_message(results.all.to_string());
                if Some(results.all.total) == args.first {
                    break;
                }
                continue;
            }
        };
        results.skipped += 1;
        faults.extend((faults.len() < WARNINGS_SHOWN).then_some(fault));
    }
    bar.finish_and_clear();
    let first_fault = faults.first().map_or(String::new(), |fault| format!("; the first fault: {fault}"));
    ensure!(results.all.total > 0, "no puzzle in {}{first_fault}", args.file.display());
    faults.iter().for_each(|fault| eprintln!("warning: skipped {fault}"));
    common.print(serde_json::to_value(&results)?, || results.to_string())
}

fn has_answer(record: &Record) -> bool {
    record.kind == Kind::Puzzle || !record.best.is_empty() || !record.avoid.is_empty() || record.mate_in > Some(0)
}

fn solves(engine: &mut Engine, limits: &Limits, record: &Record) -> bool {
    engine.clear();
    let mut game = Game::new(*record.game.start());
    let solver = game.position().turn();
    if record.kind != Kind::Puzzle {
        let report = engine.search(&game, limits);
        let Some(mv) = report.best() else { return false };
        let mates_in_time =
            |most: i32| matches!(report.lines[0].score, Score::Mate(turns) if (1..=most).contains(&turns));
        let is_right =
            if record.best.is_empty() { record.mate_in.is_none_or(mates_in_time) } else { record.best.contains(&mv) };
        return wins_at_once(game.position(), mv) || is_right && !record.avoid.contains(&mv);
    }
    for &expected in record.game.moves() {
        if game.position().turn() == solver {
            let found = engine.search(&game, limits).best();
            if found != Some(expected) {
                return found.is_some_and(|mv| wins_at_once(game.position(), mv));
            }
        }
        game.play(expected);
    }
    true
}

fn wins_at_once(position: &Position, mv: Move) -> bool {
    position.play(mv).outcome().is_some_and(|outcome| outcome.winner == Some(position.turn()))
}

impl Results {
    fn add(&mut self, record: &Record, solved: bool) {
        let count =
            |count: &mut Count| (count.total, count.solved) = (count.total + 1, count.solved + u64::from(solved));
        count(&mut self.all);
        record.themes.iter().for_each(|theme| count(self.by_theme.entry(theme.clone()).or_default()));
        if let Some(rating) = record.rating {
            count(self.by_rating.entry(rating / RATING_BAND * RATING_BAND).or_default());
        }
        if !solved {
            self.missed.push(record.id.clone().unwrap_or_else(|| format!("line {}", record.line)));
        }
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {} ({:.1}%)", self.solved, self.total, 100.0 * self.solved as f64 / self.total as f64)
    }
}

impl std::fmt::Display for Results {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (theme, count) in &self.by_theme {
            writeln!(f, "{:20} {count}", flenn_rules::excerpt(theme))?;
        }
        for (&band, count) in &self.by_rating {
            writeln!(f, "{:20} {count}", format!("rated {band}-{}", band.saturating_add(RATING_BAND - 1)))?;
        }
        write!(f, "solved {}", self.all)
    }
}
