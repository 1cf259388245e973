//! `flenn genfens`, in the words of OpenBench.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use flenn_command::Common;
use flenn_formats::{Entry, ReadOptions};
use flenn_rules::{Position, Rules};
use flenn_uci::genfens::{Balance, level_openings};

const RANDOM_PLIES: usize = 8;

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
    let (mut seed, mut book, mut plies) = (0, None, RANDOM_PLIES);
    let (mut rules, mut balance) = (None, Balance::default());
    for setting in args.settings.chunks(2) {
        match setting {
            [name, value] if name == "seed" => seed = value.parse().context("seed needs a whole number")?,
            [name, value] if name == "plies" => plies = value.parse::<u8>().context("plies needs 0 to 255")?.into(),
            [name, value] if name == "book" => book = (value != "None").then(|| PathBuf::from(value)),
            [name, value] if name == "variant" => rules = Some(common.rules(value)?),
            [name, value] if name == "nodes" => balance.nodes = value.parse().context("nodes needs a whole number")?,
            [name, value] if name == "within" => balance.within = value.parse().context("within needs 0 to 65535")?,
            _ => bail!(
                "genfens takes seed, book, plies, variant, nodes and within, each with a value, not '{}'",
                setting.join(" ")
            ),
        }
    }
    let starts =
        book.map_or_else(|| Ok(vec![rules.unwrap_or(Rules::chess()).start()]), |book| read_book(&book, rules))?;
    let mut openings = level_openings(&starts, plies, seed, balance);
    for _ in 0..args.count {
        let opening = openings.next().context("the book leads to no playable opening")?;
        if writeln!(std::io::stdout(), "info string genfens {opening}").is_err() {
            break;
        }
    }
    Ok(())
}

fn read_book(path: &Path, rules: Option<&'static Rules>) -> anyhow::Result<Vec<Position>> {
    // As OpenBench tells a book of Chess960.
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let is_chess960 = ["FRC", "960", "FISCHER"].iter().any(|word| name.contains(word));
    let rules = rules.map_or_else(|| Rules::parse(if is_chess960 { "chess960" } else { "chess" }), Ok)?;
    let options = ReadOptions { rules: Some(rules), ..ReadOptions::default() };
    let mut starts = Vec::new();
    for entry in flenn_formats::read(path, &options)? {
        match entry? {
            Entry::Record(record) => starts.push(*record.game.position()),
            Entry::Skipped(skipped) => eprintln!("{skipped}"),
        }
    }
    ensure!(!starts.is_empty(), "{} holds no position", path.display());
    Ok(starts)
}
