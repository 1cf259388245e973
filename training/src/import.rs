//! `flenn-train import`

use std::path::{Path, PathBuf};

use flenn_formats::{Entry, FirstMove, Kind, ReadOptions, Skipped};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use crate::common::Common;
use crate::lesson::Lesson;
use crate::progress;
use crate::shard::{self, Shard};

const POSITIONS_A_SHARD: usize = 1 << 17;
/// More skipped rows than this in one file are only counted.
const MAX_LISTED: usize = 1000;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn-train import games.pgn.zst puzzles.csv --out data")]
pub struct Args {
    /// PGN, EPD, puzzle CSV or scored positions; plain, .zst or .gz
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for the shards
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(clap::Args)]
pub struct ReadingArgs {
    /// The game of records that name none [default: chess]
    #[arg(long, value_name = "SPEC")]
    variant: Option<String>,
    /// Who makes the first move of a puzzle's line: solver, opponent or auto
    #[arg(long, default_value = "auto", value_name = "WHO")]
    first_move: FirstMove,
}

impl ReadingArgs {
    pub fn options(&self, common: &Common) -> anyhow::Result<ReadOptions> {
        let rules = self.variant.as_deref().map(|spec| common.rules(spec)).transpose()?;
        Ok(ReadOptions { catalog: common.catalog()?, rules, first_move: self.first_move })
    }
}

#[derive(Default, Serialize)]
pub struct Tally {
    games: usize,
    puzzles: usize,
    positions: usize,
    skipped: Vec<Skipped>,
    skipped_count: usize,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let tally = import(&args.files, &args.reading.options(common)?, &args.out)?;
    common.print(serde_json::to_value(&tally)?, || {
        let Tally { games, puzzles, positions, skipped_count, .. } = tally;
        format!("{games} games, {puzzles} puzzles, {positions} positions in all; {skipped_count} skipped")
    })
}

pub fn import(files: &[PathBuf], options: &ReadOptions, folder: &Path) -> anyhow::Result<Tally> {
    let bar = progress::bar(None, "positions");
    let tallies: Vec<Tally> =
        files.par_iter().map(|file| import_file(file, options, folder, &bar)).collect::<anyhow::Result<_>>()?;
    bar.finish_and_clear();
    let mut total = Tally::default();
    for tally in tallies {
        tally.skipped.iter().take(10).for_each(|skipped| eprintln!("warning: skipped {skipped}"));
        total.games += tally.games;
        total.puzzles += tally.puzzles;
        total.positions += tally.positions;
        total.skipped.extend(tally.skipped);
        total.skipped_count += tally.skipped_count;
    }
    Ok(total)
}

fn import_file(file: &Path, options: &ReadOptions, folder: &Path, bar: &ProgressBar) -> anyhow::Result<Tally> {
    let (mut tally, mut shard, mut stored) = (Tally::default(), Shard::default(), 0);
    let store = |shard: Shard| {
        bar.inc(shard.positions() as u64);
        shard::create_folder(folder).and_then(|()| shard.add_to(folder))
    };
    let mut records = flenn_formats::read(file, options)?;
    while let Some(entry) = records.next() {
        match entry? {
            Entry::Record(record) => {
                tally.games += usize::from(record.kind == Kind::Game);
                tally.puzzles += usize::from(record.kind == Kind::Puzzle);
                tally.positions += record.game.moves().len() + 1;
                shard.lessons.push(Lesson::of_record(record, records.annotations()));
            }
            Entry::Skipped(skipped) => {
                tally.skipped_count += 1;
                tally.skipped.extend((tally.skipped_count <= MAX_LISTED).then_some(skipped));
            }
        }
        if tally.positions - stored >= POSITIONS_A_SHARD {
            store(std::mem::take(&mut shard))?;
            stored = tally.positions;
        }
    }
    if !shard.lessons.is_empty() {
        store(shard)?;
    }
    Ok(tally)
}
