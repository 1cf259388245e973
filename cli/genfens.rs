//! `flenn genfens`, with the arguments and output that OpenBench expects.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use fastrand::Rng;
use flenn_command::Common;
use flenn_formats::ReadOptions;
use flenn_rules::{Position, Rules};
use flenn_search::{Engine, Limits, Score};
use flenn_tournament::openings::{random_line, random_start, sample_positions};

/// A larger book is sampled down to this.
const MAX_BOOK_POSITIONS: usize = 1 << 16;
const ATTEMPTS: i32 = 1000;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn genfens 100 seed 7 book None")]
pub struct Args {
    /// How many openings to print
    count: u64,
    /// Any of: seed N, book FILE (or None), plies N (random half-moves to add, 8 unless told), variant SPEC,
    /// nodes N (the search that judges an opening, 1000) and within CP (how level it must be, 200)
    #[arg(value_name = "NAME VALUE")]
    settings: Vec<String>,
}

/// OpenBench passes the whole command as one argument, and `quit` as the next.
pub fn split_into_words(arguments: Vec<OsString>) -> Vec<OsString> {
    match arguments.get(1).and_then(|command| command.to_str()).filter(|command| command.starts_with("genfens ")) {
        Some(command) => arguments[..1].iter().cloned().chain(command.split_whitespace().map(Into::into)).collect(),
        None => arguments,
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let (mut seed, mut book, mut rules) = (0, None, None);
    let (mut plies, mut nodes, mut within) = (8, 1000, 200u16);
    for setting in args.settings.chunks(2) {
        match setting {
            [name, value] if name == "seed" => seed = value.parse().context("seed needs a whole number")?,
            [name, value] if name == "plies" => plies = value.parse::<u8>().context("plies needs 0 to 255")?.into(),
            [name, value] if name == "book" => book = (value != "None").then(|| PathBuf::from(value)),
            [name, value] if name == "variant" => rules = Some(common.rules(value)?),
            [name, value] if name == "nodes" => nodes = value.parse().context("nodes needs a whole number")?,
            [name, value] if name == "within" => within = value.parse().context("within needs 0 to 65535")?,
            _ => bail!(
                "genfens takes seed, book, plies, variant, nodes and within, each with a value, not '{}'",
                setting.join(" ")
            ),
        }
    }
    let (mut rng, mut engine) = (Rng::with_seed(seed), Engine::default());
    let starts = book.map(|book| read_book(&book, rules, &mut rng)).transpose()?.unwrap_or_default();
    for _ in 0..args.count {
        let attempt = |failures: i32| {
            let start = rng.choice(&starts).copied();
            let start = start.unwrap_or_else(|| random_start(rules.unwrap_or(Rules::chess()), &mut rng));
            let game = random_line(start, plies, &mut rng);
            // The bound widens with each failure, so that an unbalanced book cannot stall the run.
            let bound = i32::from(within) * (10 + failures) / 10;
            let score = engine.search(&game, &Limits::nodes(nodes)).lines[0].score;
            matches!(score, Score::Cp(cp) if cp.abs() <= bound).then(|| *game.position())
        };
        let opening = (0..ATTEMPTS).find_map(attempt).context("the book leads to no playable opening")?;
        if writeln!(std::io::stdout(), "info string genfens {opening}").is_err() {
            break;
        }
    }
    Ok(())
}

fn read_book(path: &Path, rules: Option<&'static Rules>, rng: &mut Rng) -> anyhow::Result<Vec<Position>> {
    // OpenBench recognises a Chess960 book by its file name.
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let is_chess960 = ["FRC", "960", "FISCHER"].iter().any(|word| name.contains(word));
    let rules = rules.map_or_else(|| Rules::parse(if is_chess960 { "chess960" } else { "chess" }), Ok)?;
    let options = ReadOptions { rules: Some(rules), ..ReadOptions::default() };
    let starts = sample_positions(path, &options, MAX_BOOK_POSITIONS, rng, |skipped| eprintln!("skipped {skipped}"))?;
    ensure!(!starts.is_empty(), "{} holds no position", path.display());
    Ok(starts)
}
