//! `flenn-train import`

mod known_lessons;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;
use flenn_command::Common;
use flenn_formats::{Entry, FirstMove, Piece, ReadError, ReadOptions, ScoreOptions, ScoreUnit, ScoreView, Skipped};
use serde_json::json;

use crate::lesson::Lesson;
use crate::progress;
use crate::shard::{self, Shard};
use crate::threads::{self, Threads};
use known_lessons::{Keys, KnownLessons};

/// The text that becomes one shard.
const PIECE_BYTES: usize = 2 << 20;
/// More skipped rows than this in one file are only counted.
const MAX_LISTED: usize = 1000;
const MAX_WARNINGS: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "What the folder already holds is not stored again, so a rerun resumes.\n\n\
    Example: flenn-train import games.pgn.zst puzzles.csv --out data")]
pub struct Args {
    /// PGN, EPD, puzzle CSV, evaluation JSONL or scored positions; plain, .zst or .gz
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for the shards
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
pub struct ReadingArgs {
    /// The game of records that name none [default: chess]
    #[arg(long, value_name = "SPEC")]
    variant: Option<String>,
    /// Who makes the first move of a puzzle's line: solver, opponent or auto
    #[arg(long, default_value = "auto", value_name = "WHO")]
    first_move: FirstMove,
    /// The unit of scores, where a file leaves it open: cp or pawns
    #[arg(long, value_name = "UNIT")]
    scores: Option<ScoreUnit>,
    /// The side that a table's scores are for, where it leaves that open: white or mover
    #[arg(long, value_name = "SIDE")]
    scores_for: Option<ScoreView>,
}

impl ReadingArgs {
    pub fn options(&self, common: &Common) -> anyhow::Result<ReadOptions> {
        let rules = self.variant.as_deref().map(|spec| common.rules(spec)).transpose()?;
        let scores = ScoreOptions { unit: self.scores, view: self.scores_for, required: true };
        Ok(ReadOptions { catalog: common.catalog()?, rules, first_move: self.first_move, scores, whole_games: false })
    }
}

#[derive(Default)]
struct Faults {
    first: Vec<Skipped>,
    count: usize,
}

impl Faults {
    fn add(&mut self, more: impl IntoIterator<Item = Skipped>) {
        for fault in more {
            self.count += 1;
            self.first.extend((self.count <= MAX_LISTED).then_some(fault));
        }
    }

    fn warn(&self, verb: &str, file: &Path) {
        self.first.iter().take(MAX_WARNINGS).for_each(|fault| eprintln!("warning: {verb} {fault}"));
        if let Some(more @ 1..) = self.count.checked_sub(MAX_WARNINGS) {
            eprintln!("warning: {verb} {more} more in {}; --json lists up to {MAX_LISTED}", file.display());
        }
    }
}

#[derive(Default)]
pub struct Imported {
    games: usize,
    puzzles: usize,
    positions: usize,
    /// The games, puzzles and lone positions that the folder held already.
    known: usize,
    skipped: Faults,
    shortened: Faults,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let Imported { games, puzzles, positions, known, skipped, shortened } =
        import(&args.files, &args.reading.options(common)?, &args.out, args.threads)?;
    let json = json!({"games": games, "puzzles": puzzles, "positions": positions, "known": known,
        "skipped": skipped.first, "skipped_count": skipped.count, "shortened": shortened.first});
    common.print(json, || {
        let stored = format!("stored {games} games and {puzzles} puzzles, {positions} positions in all");
        format!("{stored}; {known} already known, {} skipped", skipped.count)
    })
}

pub fn import(files: &[PathBuf], options: &ReadOptions, folder: &Path, threads: Threads) -> anyhow::Result<Imported> {
    // A misspelt name is found now, not after the files before it.
    for file in files {
        std::fs::metadata(file).map_err(|cause| ReadError::Open { file: file.display().to_string(), cause })?;
    }
    flenn_formats::sweep_unfinished_writes(folder);
    let (mut known_lessons, mut total) = (KnownLessons::of(folder)?, Imported::default());
    let bar = progress::bar(None, "positions");
    for file in files {
        known_lessons.begin_file();
        let (mut skipped, mut shortened, mut usable) = (Faults::default(), Faults::default(), 0);
        let pieces = flenn_formats::read_in_pieces(file, options, PIECE_BYTES)?;
        threads::in_order(
            &mut vec![(); threads.count()],
            pieces,
            |(), piece| read(piece?, options),
            |part| {
                usable += part.lessons.len();
                skipped.add(part.skipped);
                shortened.add(part.shortened);
                total.store(part.lessons, &mut known_lessons, folder)?;
                bar.set_position(total.positions as u64);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        if usable == 0 {
            return Err(match skipped.first.into_iter().next() {
                Some(first) => ReadError::NothingUsable { first, skipped: skipped.count as u64 }.into(),
                None => ReadError::NoRecords { file: file.display().to_string() }.into(),
            });
        }
        for (verb, faults, all) in
            [("skipped", skipped, &mut total.skipped), ("shortened", shortened, &mut total.shortened)]
        {
            bar.suspend(|| faults.warn(verb, file));
            all.first.extend(faults.first);
            all.count += faults.count;
        }
    }
    Ok(total)
}

impl Imported {
    /// Writes the lessons that are new as one shard, named after its contents.
    fn store(
        &mut self,
        lessons: Vec<(Keys, Lesson)>,
        known_lessons: &mut KnownLessons,
        folder: &Path,
    ) -> anyhow::Result<()> {
        let (count, mut shard) = (lessons.len(), Shard::default());
        shard
            .lessons
            .extend(lessons.into_iter().filter(|&(keys, _)| known_lessons.admit(keys)).map(|(_, lesson)| lesson));
        self.known += count - shard.lessons.len();
        if shard.lessons.is_empty() {
            return Ok(());
        }
        let (puzzles, others): (Vec<_>, Vec<_>) = shard.lessons.iter().partition(|lesson| lesson.heading.puzzle);
        self.games += others.iter().filter(|lesson| !lesson.moves.is_empty()).count();
        self.puzzles += puzzles.len();
        self.positions += shard.positions();

        shard::create_folder(folder)?;
        let bytes = shard.to_bytes()?;
        let (first_half, second_half) = bytes.split_at(bytes.len() / 2);
        let name = [first_half, second_half].map(|half| format!("{:08x}", crc32fast::hash(half))).concat();
        let mut paths = (0..u32::MAX).map(|copy| shard::path_in(folder, &format!("{name}-{copy}")));
        let path = paths.find(|path| !path.exists()).context("no free name for a shard")?;
        flenn_formats::write_atomically(&path, &bytes).with_context(|| format!("writing {}", shard::named(&path)))
    }
}

/// What one piece of a file holds.
#[derive(Default)]
struct Part {
    lessons: Vec<(Keys, Lesson)>,
    skipped: Vec<Skipped>,
    shortened: Vec<Skipped>,
}

fn read(piece: Piece, options: &ReadOptions) -> anyhow::Result<Part> {
    let (mut part, mut records) = (Part::default(), piece.records(options));
    while let Some(entry) = records.next() {
        match entry? {
            Entry::Record(record) => {
                let lesson = Lesson::of_record(record, records.annotations());
                part.lessons.push((Keys::of(&lesson), lesson));
                part.shortened.extend(records.annotations().shortened.clone());
            }
            Entry::Skipped(fault) => part.skipped.push(fault),
        }
    }
    Ok(part)
}
