//! The shard file. docs/training.md gives its layout.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use flenn_rules::Move;
use serde::{Deserialize, Serialize};

use crate::lesson::{Heading, Label, Lesson, SideLine};

const EXTENSION: &str = "shard";
const MAGIC: &[u8; 8] = b"FLENNSHD";
/// Version 1 is the same without side lines and long moves.
const FORMAT_VERSION: u32 = 2;
const MAX_BYTES: u64 = 256 << 20;
const ZSTD_LEVEL: i32 = 3;
const NO_SCORE: i16 = i16::MIN;
/// A move, a best move and a score.
const WORDS: usize = 3;
/// A ply, a score and the moves.
const LINE_WORDS: usize = 2 + SideLine::MAX_MOVES;

/// One file of training data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shard {
    /// The engine and limit that gave the labels, if one did.
    pub teacher: Option<String>,
    /// Its games, puzzles and positions.
    pub lessons: Vec<Lesson>,
    /// What a command that was interrupted left for its next run.
    pub notes: Notes,
}

/// What lets an interrupted command go on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// A teacher that has not finished, and how many positions it has passed.
    pub labelling: Option<(String, usize)>,
}

impl Notes {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Serialize, Deserialize)]
struct Contents {
    teacher: Option<String>,
    games: Vec<Heading>,
    /// How many each game has.
    #[serde(default)]
    side_lines: Vec<usize>,
    /// Whether some move needs more than two bytes. Both tables then come again, with the high halves of their words.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    long_moves: bool,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    notes: Notes,
}

impl Shard {
    /// The number of positions in all its lessons.
    pub fn positions(&self) -> usize {
        self.lessons.iter().map(|lesson| lesson.labels.len()).sum()
    }

    /// Reads a shard file.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
        read.map_err(Into::into).and_then(|_| Self::from_bytes(&bytes)).with_context(|| named(path))
    }

    /// What an earlier run stored at `path`, if anything.
    pub(crate) fn kept(path: &Path) -> anyhow::Result<Option<Self>> {
        let load =
            || Self::load(path).map_err(|error| anyhow!("{error:#} (delete it, and this command makes it again)"));
        path.exists().then(load).transpose()
    }

    /// Writes a shard file in one step.
    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        flenn_formats::write_atomically(path, &self.to_bytes()?).with_context(|| format!("writing {}", named(path)))
    }

    fn payload(&self) -> anyhow::Result<Vec<u8>> {
        let games = self.lessons.iter().map(|lesson| lesson.heading.clone()).collect();
        let side_lines = self.lessons.iter().map(|lesson| lesson.side_lines.len()).collect();
        let plies: Vec<_> = self.lessons.iter().flat_map(ply_rows).collect();
        let lines = line_rows(self.lessons.iter().flat_map(|lesson| &lesson.side_lines));
        let long_moves = plies.as_flattened().iter().chain(lines.as_flattened()).any(|word| word >> 16 > 0);
        let (teacher, notes) = (self.teacher.clone(), self.notes.clone());
        let mut payload = serde_json::to_vec(&Contents { teacher, games, side_lines, long_moves, notes })?;
        payload.push(b'\n');
        for half in 0..=usize::from(long_moves) {
            payload.extend(columns(&plies, half).chain(columns(&lines, half)));
        }
        Ok(payload)
    }

    pub(crate) fn to_bytes(&self) -> anyhow::Result<Vec<u8>> {
        let mut compressor = zstd::bulk::Compressor::new(ZSTD_LEVEL)?;
        compressor.include_checksum(true)?;
        Ok([&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &compressor.compress(&self.payload()?)?].concat())
    }

    /// Reads the contents of a shard file.
    pub fn from_bytes(bytes: &[u8]) -> anyhow::Result<Self> {
        let (version, compressed) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).context("not a shard")?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            (1..=FORMAT_VERSION).contains(&version),
            "format version {version}, but this release reads versions 1 and {FORMAT_VERSION}"
        );
        let mut payload = Vec::new();
        zstd::Decoder::with_buffer(compressed)?.take(MAX_BYTES).read_to_end(&mut payload).context("damaged")?;
        let text_end =
            payload.iter().position(|&byte| byte == b'\n').context("damaged: it has no table of contents")?;
        let contents: Contents = serde_json::from_slice(&payload[..text_end]).context("damaged")?;
        let rows = contents.games.iter().fold(0usize, |rows, game| rows.saturating_add(game.plies).saturating_add(1));
        let line_rows = contents.side_lines.iter().fold(0usize, |rows, &lines| rows.saturating_add(lines));
        let half = rows.saturating_mul(2 * WORDS).saturating_add(line_rows.saturating_mul(2 * LINE_WORDS));
        let tables = &payload[text_end + 1..];
        let is_whole = tables.len() == half.saturating_mul(1 + usize::from(contents.long_moves));
        ensure!(is_whole, "damaged: its moves do not match its games");
        let (low, high) = tables.split_at(half);
        let (plies, lines) =
            (Table { low, high, start: 0, rows }, Table { low, high, start: 2 * WORDS * rows, rows: line_rows });
        let (mut lines, mut line_counts) = (read_lines(lines), contents.side_lines.into_iter());

        let word = |column, row| plies.word(column, row);
        let mut next_row = 0;
        let lessons = contents.games.into_iter().map(|heading| {
            let span = next_row..next_row + heading.plies + 1;
            next_row = span.end;
            let moves: Vec<Move> = span.clone().map_while(|row| Move::from_bits(word(0, row))).collect();
            ensure!(moves.len() == heading.plies, "damaged: its moves do not match its games");
            let mut score = 0i16;
            let labels = span.map(|row| {
                score = unfold_sign(word(2, row) as u16).wrapping_sub(score);
                Label {
                    score: (score != NO_SCORE).then_some(score),
                    best: Move::from_bits(word(0, row) ^ word(1, row)),
                }
            });
            let side_lines = lines.by_ref().take(line_counts.next().unwrap_or(0)).collect();
            Ok(Lesson { heading, moves, labels: labels.collect(), side_lines })
        });
        Ok(Self { teacher: contents.teacher, notes: contents.notes, lessons: lessons.collect::<anyhow::Result<_>>()? })
    }
}

fn ply_rows(lesson: &Lesson) -> impl Iterator<Item = [u32; WORDS]> {
    let mut previous = 0i16;
    lesson.labels.iter().enumerate().map(move |(ply, label)| {
        let (played, score) = (lesson.moves.get(ply).map_or(0, |mv| mv.to_bits()), label.score.unwrap_or(NO_SCORE));
        // The best move is mostly the one played, and the score mostly the last one negated.
        let change = fold_sign(score.wrapping_add(std::mem::replace(&mut previous, score)));
        [played, played ^ label.best.map_or(0, Move::to_bits), change.into()]
    })
}

/// Each ply and score is stored as its difference from the one before.
fn line_rows<'a>(lines: impl Iterator<Item = &'a SideLine>) -> Vec<[u32; LINE_WORDS]> {
    let (mut ply, mut score) = (0u16, 0i16);
    let row = |line: &SideLine| {
        let changes = [line.ply.wrapping_sub(ply), fold_sign(line.score.wrapping_sub(score))];
        (ply, score) = (line.ply, line.score);
        std::array::from_fn(|at| if at < 2 { changes[at].into() } else { line.moves[at - 2].map_or(0, Move::to_bits) })
    };
    lines.map(row).collect()
}

/// The low or the high half of each word, with like bytes together, since they compress better so.
fn columns<const N: usize>(rows: &[[u32; N]], half: usize) -> impl Iterator<Item = u8> {
    (0..2 * N).flat_map(move |column| rows.iter().map(move |row| row[column / 2].to_le_bytes()[2 * half + column % 2]))
}

/// What [`columns`] wrote from `start` in each half. `high` may be empty.
#[derive(Clone, Copy)]
struct Table<'a> {
    low: &'a [u8],
    high: &'a [u8],
    start: usize,
    rows: usize,
}

impl Table<'_> {
    fn word(self, column: usize, row: usize) -> u32 {
        let at = self.start + 2 * column * self.rows + row;
        let high = |at: usize| self.high.get(at).copied().unwrap_or(0);
        u32::from_le_bytes([self.low[at], self.low[at + self.rows], high(at), high(at + self.rows)])
    }
}

fn read_lines(table: Table) -> impl Iterator<Item = SideLine> {
    let (mut ply, mut score) = (0u16, 0i16);
    (0..table.rows).map(move |row| {
        let word = |column| table.word(column, row);
        (ply, score) = (ply.wrapping_add(word(0) as u16), score.wrapping_add(unfold_sign(word(1) as u16)));
        SideLine { ply, score, moves: std::array::from_fn(|at| Move::from_bits(word(2 + at))) }
    })
}

/// Numbers 0, -1, 1, -2 ... as 0, 1, 2, 3 ..., so that small ones have a high byte of zero.
fn fold_sign(value: i16) -> u16 {
    (value << 1 ^ value >> 15) as u16
}

fn unfold_sign(folded: u16) -> i16 {
    (folded >> 1) as i16 ^ -((folded & 1) as i16)
}

/// How an error names a shard.
pub fn named(path: &Path) -> String {
    format!("shard {}", path.display())
}

pub fn path_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.{EXTENSION}"))
}

pub fn is_shard(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION)
}

/// The shards of a folder, by name. There is at least one.
pub fn list(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let paths = list_any(folder)?;
    ensure!(!paths.is_empty(), "folder {} holds no shards: make some with import or selfplay", folder.display());
    Ok(paths)
}

/// The shards of a folder, by name, if it has any.
pub fn list_any(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.with_context(|| format!("folder {}", folder.display()))?;
    paths.retain(|path| is_shard(path));
    paths.sort();
    Ok(paths)
}

pub fn create_folder(folder: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("creating folder {}", folder.display()))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use flenn_formats::{Eval, GameResult};
    use flenn_rules::testing::{random_fairy_rules, random_game, random_rules};

    use super::*;

    fn random_shard(rng: &mut Rng) -> Shard {
        let mut lesson = |_| {
            let plies = rng.usize(..40);
            let rules = if rng.bool() { random_rules(rng) } else { random_fairy_rules(rng) };
            let game = random_game(rules, rng, plies);
            let mut score = || [None, Some(Eval::Cp(rng.i32(..))), Some(Eval::Mate(rng.i32(-9..9)))][rng.usize(..3)];
            let mut lesson = Lesson::of_game(&game, std::iter::repeat_with(&mut score), Some(GameResult::Draw));
            for (ply, (position, _)) in game.replay().enumerate().step_by(7) {
                lesson.side_lines.extend(SideLine::of(ply, &position, Eval::Cp(rng.i32(..)), &game.moves()[ply..]));
            }
            lesson
        };
        Shard {
            teacher: Some("a \"teacher\"\n".to_owned()),
            lessons: (0..60).map(&mut lesson).collect(),
            ..Shard::default()
        }
    }

    #[test]
    fn games_of_any_rules_come_back_whole_and_replay() {
        let shard = random_shard(&mut Rng::with_seed(1));
        let read = Shard::from_bytes(&shard.to_bytes().unwrap()).unwrap();
        assert_eq!(read, shard);
        let mut visited = 0;
        for lesson in &read.lessons {
            let count = |_, _: &_| {
                visited += 1;
                Ok(())
            };
            lesson.replay(count).unwrap();
        }
        assert_eq!(visited, shard.positions());
    }

    #[test]
    fn a_shard_of_the_first_release_opens() {
        let shard = Shard::from_bytes(include_bytes!("../tests/fixtures/shard-1.shard")).unwrap();
        let [game, puzzle] = &shard.lessons[..] else { panic!("{shard:?}") };
        assert_eq!((game.moves.len(), game.labels[1].score, game.heading.result), (7, Some(-30), Some(2)));
        assert_eq!((game.rating_of(flenn_rules::Color::Black), game.judgement(5)), (Some(1700), None));
        assert!(puzzle.heading.puzzle && puzzle.replay(|_, _| Ok(())).is_ok());
    }

    #[test]
    fn damage_is_never_read_as_other_games() {
        let mut rng = Rng::with_seed(2);
        let shard = random_shard(&mut rng);
        let bytes = shard.to_bytes().unwrap();
        for _ in 0..300 {
            let mut damaged = bytes.clone();
            damaged[rng.usize(..bytes.len())] ^= 1 << rng.u8(..8);
            assert!(Shard::from_bytes(&damaged).ok().is_none_or(|read| read == shard));
            assert!(Shard::from_bytes(&bytes[..rng.usize(..bytes.len())]).is_err());
        }
    }
}
