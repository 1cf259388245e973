//! `flenn-train import`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use flenn_command::Common;
use flenn_formats::{Entry, FirstMove, Piece, ReadError, ReadOptions, Skipped};
use serde_json::json;

use crate::crew::{self, Threads};
use crate::lesson::Lesson;
use crate::progress;
use crate::shard::{self, Faults, Shard};

/// The text that becomes one shard. A change renames every shard, so that imported files would be stored again.
const PIECE_BYTES: usize = 2 << 20;
/// More skipped rows than this in one file are only counted.
const MAX_LISTED: usize = 1000;
const MAX_WARNINGS: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Text that the folder already holds is not read again, so a rerun resumes.\n\n\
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
}

impl ReadingArgs {
    pub fn options(&self, common: &Common) -> anyhow::Result<ReadOptions> {
        let rules = self.variant.as_deref().map(|spec| common.rules(spec)).transpose()?;
        Ok(ReadOptions { catalog: common.catalog()?, rules, first_move: self.first_move })
    }
}

#[derive(Default)]
pub struct Tally {
    games: usize,
    puzzles: usize,
    positions: usize,
    /// Those of `positions` that an earlier run had stored.
    kept: usize,
    skipped: Faults,
    shortened: Faults,
}

impl Tally {
    fn add(&mut self, part: Self) {
        self.games += part.games;
        self.puzzles += part.puzzles;
        self.positions += part.positions;
        self.kept += part.kept;
        for (all, more) in [(&mut self.skipped, part.skipped), (&mut self.shortened, part.shortened)] {
            all.first.extend(more.first);
            all.count += more.count;
        }
    }

    /// Warns of a whole file's faults, and fails if they are all that it holds.
    fn close(self, file: &Path) -> Result<Self, ReadError> {
        if self.positions == 0 {
            return Err(match self.skipped.first.into_iter().next() {
                Some(first) => ReadError::NothingUsable { first, skipped: self.skipped.count as u64 },
                None => ReadError::NoRecords { file: file.display().to_string() },
            });
        }
        for (verb, faults) in [("skipped", &self.skipped), ("shortened", &self.shortened)] {
            faults.first.iter().take(MAX_WARNINGS).for_each(|fault| eprintln!("warning: {verb} {fault}"));
            if let Some(more @ 1..) = faults.count.checked_sub(MAX_WARNINGS) {
                eprintln!("warning: {verb} {more} more in {}; --json lists up to {MAX_LISTED}", file.display());
            }
        }
        Ok(self)
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let Tally { games, puzzles, positions, kept, skipped, shortened } =
        import_on(args.threads, &args.files, &args.reading.options(common)?, &args.out)?;
    let json = json!({"games": games, "puzzles": puzzles, "positions": positions, "already_stored": kept,
        "skipped": skipped.first, "skipped_count": skipped.count, "shortened": shortened.first});
    common.print(json, || {
        format!("{games} games, {puzzles} puzzles, {positions} positions in all; {} skipped", skipped.count)
    })
}

pub fn import(files: &[PathBuf], options: &ReadOptions, folder: &Path) -> anyhow::Result<Tally> {
    import_on(Threads::default(), files, options, folder)
}

fn import_on(threads: Threads, files: &[PathBuf], options: &ReadOptions, folder: &Path) -> anyhow::Result<Tally> {
    // A misspelt name is found now, not after the files before it.
    for file in files {
        std::fs::metadata(file).map_err(|cause| ReadError::Open { file: file.display().to_string(), cause })?;
    }
    flenn_formats::sweep_unfinished_writes(folder);
    let pieces = files.iter().enumerate().flat_map(|(number, file)| {
        let (pieces, error) = match flenn_formats::read_in_pieces(file, options, PIECE_BYTES) {
            Ok(pieces) => (Some(pieces), None),
            Err(error) => (None, Some(Err(error))),
        };
        // `None` ends a file.
        pieces.into_iter().flatten().chain(error).map(Some).chain([None]).map(move |piece| (number, piece))
    });
    let work = |_: &mut (), (number, piece): (usize, Option<Result<Piece, ReadError>>)| {
        let file = &files[number];
        Ok((file, piece.map(|piece| store(piece?, file, options, folder)).transpose()?))
    };
    let bar = progress::bar(None, "positions");
    let (mut total, mut current) = (Tally::default(), Tally::default());
    crew::in_order(&mut vec![(); threads.count()], pieces, work, |done| {
        match done {
            Some((_, Some(part))) => {
                bar.inc(part.positions as u64);
                current.add(part);
                current.skipped.first.truncate(MAX_LISTED);
                current.shortened.first.truncate(MAX_LISTED);
            }
            Some((file, None)) => total.add(bar.suspend(|| std::mem::take(&mut current).close(file))?),
            None => {}
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(total)
}

/// A shard that is there already is left alone, with any labels that it has since been given.
fn store(piece: Piece, file: &Path, options: &ReadOptions, folder: &Path) -> anyhow::Result<Tally> {
    let (path, first_line) = (shard::path_in(folder, &name(&piece, options)), piece.first_line());
    let kept = Shard::kept(&path)?;
    let is_new = kept.is_none();
    let shard = kept.map_or_else(|| read(piece, options), Ok)?;
    if is_new && !shard.lessons.is_empty() {
        shard::create_folder(folder)?;
        shard.save(&path)?;
    }
    let (puzzles, others): (Vec<_>, Vec<_>) = shard.lessons.iter().partition(|lesson| lesson.heading.puzzle);
    let positions = shard.positions();
    let placed = |mut faults: Faults| {
        for fault in &mut faults.first {
            (fault.file, fault.line) = (file.display().to_string(), fault.line + first_line);
        }
        faults
    };
    Ok(Tally {
        games: others.iter().filter(|lesson| !lesson.moves.is_empty()).count(),
        puzzles: puzzles.len(),
        positions,
        kept: if is_new { 0 } else { positions },
        skipped: placed(shard.notes.skipped),
        shortened: placed(shard.notes.shortened),
    })
}

/// A digest of all that decides a piece's lessons, so that its shard is known before the piece is read.
fn name(piece: &Piece, options: &ReadOptions) -> String {
    let own_variants = options.catalog.variants().iter().skip(flenn_rules::Catalog::default().variants().len());
    let games = own_variants.filter_map(|variant| Some((&*variant.name, options.catalog.rules(&variant.name).ok()?)));
    let games = games.chain(options.rules.map(|rules| ("", rules)));
    let games: String = games.map(|(name, rules)| format!("{name} {} {}\n", rules.spec(), rules.start())).collect();
    let setting = format!("{games}{:?}\n{}", options.first_move, piece.header());
    let (first, second) = piece.text().as_bytes().split_at(piece.text().len() / 2);
    [setting.as_bytes(), first, second].map(|bytes| format!("{:08x}", crc32fast::hash(bytes))).concat()
}

fn read(piece: Piece, options: &ReadOptions) -> anyhow::Result<Shard> {
    let (mut shard, first_line) = (Shard::default(), piece.first_line());
    let note = |faults: &mut Faults, Skipped { line, why, .. }| {
        faults.count += 1;
        faults.first.extend((faults.count <= MAX_LISTED).then(|| Skipped {
            file: String::new(),
            line: line - first_line,
            why,
        }));
    };
    let mut records = piece.records(options);
    while let Some(entry) = records.next() {
        match entry? {
            Entry::Record(record) => {
                shard.lessons.push(Lesson::of_record(record, records.annotations()));
                if let Some(fault) = records.annotations().shortened.clone() {
                    note(&mut shard.notes.shortened, fault);
                }
            }
            Entry::Skipped(fault) => note(&mut shard.notes.skipped, fault),
        }
    }
    Ok(shard)
}
