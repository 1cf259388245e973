//! A random sample of a file's positions.

use std::path::Path;

use fastrand::Rng;
use flenn_formats::{Entry, Kind, ReadError, ReadOptions, Skipped};
use flenn_rules::Position;

/// Up to `limit` positions to play on from: the ends of the file's games, and the starts of its puzzles. No more are
/// ever held, so the file may be of any size.
pub fn sample_positions(
    path: &Path,
    options: &ReadOptions,
    limit: usize,
    rng: &mut Rng,
    mut on_skip: impl FnMut(Skipped),
) -> Result<Vec<Position>, ReadError> {
    let (mut sample, mut seen) = (Vec::new(), 0u64);
    for entry in flenn_formats::read(path, options)? {
        let record = match entry? {
            Entry::Record(record) => record,
            Entry::Skipped(skipped) => {
                on_skip(skipped);
                continue;
            }
        };
        let position = *if record.kind == Kind::Game { record.game.position() } else { record.game.start() };
        if position.outcome().is_some() {
            let why = "the game is already over".to_owned();
            on_skip(Skipped { file: path.display().to_string(), line: record.line, why });
            continue;
        }
        seen += 1;
        if sample.len() < limit {
            sample.push(position);
        } else if let Some(replaced) = sample.get_mut(rng.u64(..seen) as usize) {
            *replaced = position;
        }
    }
    Ok(sample)
}
