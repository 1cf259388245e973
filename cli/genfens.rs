//! `flenn genfens`, in the words of OpenBench.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use flenn_formats::{Entry, ReadOptions};
use flenn_rules::{Position, Rules};

const RANDOM_PLIES: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn genfens 100 seed 7 book None")]
pub struct Args {
    /// How many openings to print
    count: u64,
    /// Any of: seed N, book FILE (or None), plies N (random half-moves to add, 8 unless told)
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

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut seed, mut book, mut plies) = (0, None, RANDOM_PLIES);
    for setting in args.settings.chunks(2) {
        match setting {
            [name, value] if name == "seed" => seed = value.parse().context("seed needs a whole number")?,
            [name, value] if name == "plies" => plies = value.parse::<u8>().context("plies needs 0 to 255")?.into(),
            [name, value] if name == "book" => book = (value != "None").then(|| PathBuf::from(value)),
            _ => bail!("genfens takes 'seed N', 'book FILE' and 'plies N', not '{}'", setting.join(" ")),
        }
    }
    let starts = book.as_deref().map_or_else(|| Ok(vec![Rules::chess().start()]), read_book)?;
    let mut openings = flenn_uci::genfens::openings(&starts, plies, seed);
    for _ in 0..args.count {
        let opening = openings.next().context("the book leads to no playable opening")?;
        if writeln!(std::io::stdout(), "info string genfens {opening}").is_err() {
            break;
        }
    }
    Ok(())
}

fn read_book(path: &Path) -> anyhow::Result<Vec<Position>> {
    // As OpenBench tells a book of Chess960.
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let is_chess960 = ["FRC", "960", "FISCHER"].iter().any(|word| name.contains(word));
    let rules = Rules::parse(if is_chess960 { "chess960" } else { "chess" })?;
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
