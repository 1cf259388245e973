//! Sample files, and short ways to read bytes as a file.

use std::io::Write;

use flenn_formats::{Entry, ReadError, ReadOptions, Record, Skipped, VariantsError, read, read_variants};
use flenn_rules::Catalog;
use tempfile::NamedTempFile;

pub const GAMES: &str = include_str!("samples/games.pgn");
pub const PUZZLES: &str = include_str!("samples/puzzles.csv");
pub const SUITE: &str = include_str!("samples/suite.epd");
pub const SCORES_CSV: &str = include_str!("samples/scores.csv");
pub const SCORES_TEXT: &str = include_str!("samples/scores.txt");
pub const EVALS: &str = include_str!("samples/evals.jsonl");
pub const VARIANTS: &str = include_str!("samples/variants.toml");
pub const SAMPLES: [&str; 6] = [GAMES, PUZZLES, SUITE, SCORES_CSV, SCORES_TEXT, EVALS];

pub const PAWN_ENDING: &str = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";

/// All that a file yields.
#[derive(Debug, Default)]
pub struct Contents {
    pub records: Vec<Record>,
    pub skipped: Vec<Skipped>,
    pub error: Option<ReadError>,
}

pub fn file_of(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    file
}

pub fn contents_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Contents {
    let mut contents = Contents::default();
    let entries = match read(file_of(bytes).path(), options) {
        Ok(entries) => entries,
        Err(error) => return Contents { error: Some(error), ..contents },
    };
    for entry in entries {
        assert!(contents.error.is_none(), "an error must be the last item");
        match entry {
            Ok(Entry::Record(record)) => contents.records.push(record),
            Ok(Entry::Skipped(skipped)) => contents.skipped.push(skipped),
            Err(error) => contents.error = Some(error),
        }
    }
    contents
}

pub fn contents(bytes: impl AsRef<[u8]>) -> Contents {
    contents_with(bytes, &ReadOptions::default())
}

/// The records of a file that must have no fault.
#[track_caller]
pub fn records(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    let Contents { records, skipped, error } = contents(bytes);
    assert!(skipped.is_empty() && error.is_none(), "{skipped:?} {error:?}");
    records
}

#[track_caller]
pub fn only_record(bytes: impl AsRef<[u8]>) -> Record {
    let [record] = records(bytes).try_into().expect("one record");
    record
}

/// Checks that one entry is skipped, at `line` and for `cause`, and that `kept` records are still read.
#[track_caller]
pub fn assert_skips(text: &str, line: u64, cause: &str, kept: usize) {
    let Contents { records, skipped, error } = contents(text);
    assert!(matches!(&skipped[..], [only] if only.line == line && only.why.contains(cause)), "{cause}: {skipped:?}");
    assert_eq!(records.len(), kept, "{cause}: {error:?}");
}

pub fn catalog(bytes: impl AsRef<[u8]>) -> Result<Catalog, VariantsError> {
    read_variants(file_of(bytes).path())
}

pub fn san(record: &Record) -> String {
    record.game.replay().map(|(position, mv)| position.san(mv)).collect::<Vec<_>>().join(" ")
}

/// Everything that a file without faults says, apart from its line numbers.
#[track_caller]
pub fn meaning(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |record: &Record| {
        let Record { line: _, kind, game, evals, result, best, avoid, mate_in, id, rating, themes } = record;
        let labels = (kind, evals, result, best, avoid, mate_in, id, rating, themes);
        format!("{} {} {} {labels:?}", game.start().rules().spec(), game.start(), san(record))
    };
    records(bytes).iter().map(describe).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}
