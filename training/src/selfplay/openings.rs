//! Where self-play games start.

use std::path::Path;

use anyhow::ensure;
use fastrand::Rng;
use flenn_formats::ReadOptions;
use flenn_rules::{Position, Rules};
use flenn_tournament::openings::{random_line, random_start, sample_positions};

/// A larger file of starts is sampled down to this.
const MAX_STARTS: usize = 1 << 20;
const FROM_FILE_SHARE: f32 = 0.75;

pub struct Openings {
    pub rules: &'static Rules,
    pub starts: Vec<Position>,
}

impl Openings {
    /// A position in which the game is not over.
    pub fn draw(&self, rng: &mut Rng) -> Position {
        let (start, plies) = match rng.choice(&self.starts) {
            Some(&start) if rng.f32() < FROM_FILE_SHARE => (start, rng.u8(0..=2)),
            _ => (random_start(self.rules, rng), rng.u8(6..=11)),
        };
        *random_line(start, plies.into(), rng).position()
    }
}

pub fn read_starts(file: &Path, options: &ReadOptions) -> anyhow::Result<Vec<Position>> {
    let warn = |skipped| eprintln!("warning: skipped {skipped}");
    let starts = sample_positions(file, options, MAX_STARTS, &mut Rng::with_seed(0), warn)?;
    ensure!(!starts.is_empty(), "no position to start from in {}", file.display());
    Ok(starts)
}
