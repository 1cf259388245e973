//! Where self-play games start.

use std::path::Path;

use anyhow::{Context, ensure};
use fastrand::Rng;
use flenn_formats::{Entry, ReadOptions};
use flenn_rules::{Position, Rules};

/// A larger file of starts is sampled down to this.
const MAX_STARTS: usize = 1 << 20;
const FROM_FILE_SHARE: f32 = 0.75;
const ATTEMPTS: usize = 1000;
/// The array that Chess960 has when its spec names none.
const UNNAMED_ARRAY: usize = 518;

pub struct Openings {
    pub rules: &'static Rules,
    pub starts: Vec<Position>,
}

impl Openings {
    /// A position in which the game is not over.
    pub fn draw(&self, rng: &mut Rng) -> anyhow::Result<Position> {
        let drawn = (0..ATTEMPTS).find_map(|_| self.attempt(rng));
        drawn.with_context(|| format!("every random opening of {} ends the game", self.rules.spec()))
    }

    fn attempt(&self, rng: &mut Rng) -> Option<Position> {
        let (mut position, random_plies) = match rng.choice(&self.starts) {
            Some(&start) if rng.f32() < FROM_FILE_SHARE => (start, rng.u8(0..=2)),
            _ => (self.array(rng), rng.u8(6..=11)),
        };
        for _ in 0..random_plies {
            position = position.play(*rng.choice(&position.legal_moves()[..])?);
        }
        position.outcome().is_none().then_some(position)
    }

    fn array(&self, rng: &mut Rng) -> Position {
        let on = |array| self.rules.is_chess960().then(|| self.rules.on_chess960_array(array)).flatten();
        let is_open = on(UNNAMED_ARRAY).is_some_and(|rules| std::ptr::eq(rules, self.rules));
        is_open.then(|| on(rng.u32(..960) as usize)).flatten().unwrap_or(self.rules).start()
    }
}

pub fn read_starts(file: &Path, options: &ReadOptions) -> anyhow::Result<Vec<Position>> {
    let (mut starts, mut seen, mut rng) = (Vec::new(), 0, Rng::with_seed(0));
    for entry in flenn_formats::read(file, options)? {
        let record = match entry? {
            Entry::Record(record) => record,
            Entry::Skipped(skipped) => {
                eprintln!("warning: skipped {skipped}");
                continue;
            }
        };
        let is_opening_line = record.kind == flenn_formats::Kind::Game;
        let start = *if is_opening_line { record.game.position() } else { record.game.start() };
        seen += 1;
        if starts.len() < MAX_STARTS {
            starts.push(start);
        } else if let Some(replaced) = starts.get_mut(rng.usize(..seen)) {
            *replaced = start;
        }
    }
    ensure!(!starts.is_empty(), "no position to start from in {}", file.display());
    Ok(starts)
}
