//! Checks the counts in perft files.
//!
//! ```text
//! cargo run --release -p flenn-rules --example perft_suite -- [--max-nodes N] [--variant SPEC] FILE...
//! ```
//!
//! A flag applies to the files after it. Counts above the cap, a million by default, are skipped. The forms read are:
//!
//! - `SPEC ; FEN ; 20 400 8902`, with a count for each depth from 1;
//! - `FEN; D1 20; D2 400`;
//! - `epd FEN` followed by lines of `perft DEPTH COUNT`.
//!
//! The last two name no game, so they are played as `--variant`, or else as the file's name (`atomic.perft`), or
//! else as chess. A file that mixes in Chess960 castling needs `--variant chess960` or `--variant chess960+atomic`.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use flenn_rules::{MAX_PERFT_DEPTH, Position, Rules};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: perft_suite [--max-nodes N] [--variant SPEC] FILE...";

struct Suite {
    rules: &'static Rules,
    max_nodes: u64,
    /// `None` after a position that was refused, whose counts are then skipped.
    position: Option<Position>,
    positions: u64,
    checked: u64,
    skipped: u64,
    leaves: u64,
}

impl Suite {
    fn set_up(&mut self, rules: &'static Rules, fen: &str) -> Result<()> {
        self.position = None;
        self.position = Some(rules.position(fen)?);
        self.positions += 1;
        Ok(())
    }

    fn check(&mut self, depth: u32, count: &str) -> Result<()> {
        let expected: u64 = count.parse()?;
        let Some(position) = self.position.filter(|_| expected <= self.max_nodes && depth <= MAX_PERFT_DEPTH) else {
            self.skipped += 1;
            return Ok(());
        };
        let found = position.perft(depth);
        self.checked += 1;
        self.leaves += found;
        if found == expected { Ok(()) } else { Err(format!("depth {depth} gives {found}, not {expected}").into()) }
    }

    fn check_pair(&mut self, pair: &str) -> Result<()> {
        let (depth, count) = pair.split_once(' ').ok_or("a depth needs a count")?;
        self.check(depth.parse()?, count.trim())
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        let fields: Vec<&str> = line.split(';').map(str::trim).collect();
        match (line.split_once(' ').unwrap_or((line, "")), &fields[..]) {
            (("" | "id", _), _) => Ok(()),
            ((word, _), _) if word.starts_with('#') => Ok(()),
            (("epd", fen), _) => self.set_up(self.rules, fen),
            (("perft", pair), _) => self.check_pair(pair),
            (_, [fen, pairs @ ..]) if pairs.first().is_some_and(|pair| pair.starts_with('D')) => {
                self.set_up(self.rules, fen)?;
                let mut pairs = pairs.iter().filter(|pair| !pair.is_empty());
                pairs.try_for_each(|pair| self.check_pair(pair.trim_start_matches('D')))
            }
            (_, [spec, fen, counts]) => {
                self.set_up(Rules::parse(spec)?, fen)?;
                (1..).zip(counts.split_whitespace()).try_for_each(|(depth, count)| self.check(depth, count))
            }
            _ => Err("not a line of a perft file".into()),
        }
    }
}

/// Prints each failure and a summary, and says whether all was well.
fn check_file(file: &str, variant: Option<&'static Rules>, max_nodes: u64) -> Result<bool> {
    let text = std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
    let named = || Rules::parse(Path::new(file).file_stem()?.to_str()?).ok();
    let rules = variant.or_else(named).unwrap_or_else(Rules::chess);
    let mut suite = Suite { rules, max_nodes, position: None, positions: 0, checked: 0, skipped: 0, leaves: 0 };
    let mut failures = 0;
    for (number, line) in (1..).zip(text.lines()) {
        if let Err(error) = suite.read_line(line.trim()) {
            println!("{file}:{number}: {error}");
            failures += 1;
        }
    }
    let Suite { positions, checked, skipped, leaves, .. } = suite;
    println!("{file}: {positions} positions, {checked} counts ({leaves} leaves), {skipped} skipped, {failures} failed");
    Ok(failures == 0 && checked > 0)
}

fn run() -> Result<bool> {
    let (mut variant, mut max_nodes, mut passed) = (None, 1_000_000, Vec::new());
    let mut args = std::env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--max-nodes" => max_nodes = args.next().and_then(|number| number.parse().ok()).ok_or(USAGE)?,
            "--variant" => variant = Some(Rules::parse(&args.next().ok_or(USAGE)?)?),
            flag if flag.starts_with('-') => return Err(USAGE.into()),
            file => passed.push(check_file(file, variant, max_nodes)?),
        }
    }
    if passed.is_empty() { Err(USAGE.into()) } else { Ok(!passed.contains(&false)) }
}

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
