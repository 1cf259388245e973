//! The lessons of many shards in a seeded order, in bounded memory.

use std::path::{Path, PathBuf};

use anyhow::Context;
use fastrand::Rng;

use crate::lesson::Lesson;
use crate::shard::{self, Shard};

/// Enough that games, puzzles and self-play arrive mixed.
const OPEN_SHARDS: usize = 24;
/// No more are opened once they began with this many positions and side lines.
const OPEN_ROWS: usize = 32 << 20;

/// One pass over the shards.
pub struct Shuffle<'a> {
    waiting: Vec<&'a Path>,
    open: Vec<Open<'a>>,
    rng: Rng,
}

struct Open<'a> {
    path: &'a Path,
    lessons: Vec<Lesson>,
    /// How many lessons it began with. Shards are drawn in proportion to this, so that all run out at about the same
    /// time.
    size: usize,
    rows: usize,
}

impl<'a> Shuffle<'a> {
    pub fn new(shards: &'a [PathBuf], seed: u64) -> Self {
        let (mut rng, mut waiting) = (Rng::with_seed(seed), shards.iter().map(PathBuf::as_path).collect::<Vec<_>>());
        rng.shuffle(&mut waiting);
        Self { waiting, open: Vec::new(), rng }
    }

    /// One pass over lessons that no shard holds.
    pub fn of(lessons: Vec<Lesson>, seed: u64) -> Self {
        let mut shuffle = Self::new(&[], seed);
        shuffle.add(Path::new("in memory"), lessons);
        shuffle
    }

    fn add(&mut self, path: &'a Path, mut lessons: Vec<Lesson>) {
        self.rng.shuffle(&mut lessons);
        let (size, rows) = (lessons.len(), lessons.iter().map(Lesson::rows).sum());
        self.open.extend((size > 0).then_some(Open { path, lessons, size, rows }));
    }

    /// Shows `visit` the next lesson. `false` at the end of the pass.
    pub fn visit(&mut self, visit: impl FnOnce(Lesson) -> anyhow::Result<()>) -> anyhow::Result<bool> {
        self.open.retain(|open| !open.lessons.is_empty());
        while self.open.len() < OPEN_SHARDS
            && self.open.iter().map(|open| open.rows).sum::<usize>() < OPEN_ROWS
            && let Some(path) = self.waiting.pop()
        {
            self.add(path, Shard::load(path)?.lessons);
        }
        let mut ticket = self.rng.usize(..self.open.iter().map(|open| open.size).sum::<usize>().max(1));
        let holds_ticket = |open: &&mut Open| ticket.checked_sub(open.size).map(|rest| ticket = rest).is_none();
        let Some(open) = self.open.iter_mut().find(holds_ticket) else { return Ok(false) };
        open.lessons.pop().map_or(Ok(()), visit).with_context(|| shard::named(open.path))?;
        Ok(true)
    }

    /// Up to `count` things from as many lessons as possible. `make` is offered `each` random plies of a lesson.
    pub fn draw<T>(
        mut self,
        count: usize,
        each: usize,
        wants: impl Fn(&Lesson) -> bool,
        mut make: impl FnMut(&Lesson, usize, &flenn_rules::Position) -> Option<T>,
    ) -> anyhow::Result<Vec<T>> {
        let (mut drawn, mut rng) = (Vec::new(), self.rng.fork());
        while drawn.len() < count {
            let take = |lesson: Lesson| {
                if !wants(&lesson) {
                    return Ok(());
                }
                let first = drawn.len();
                lesson.replay(|ply, position| {
                    drawn.extend(make(&lesson, ply, position));
                    Ok(())
                })?;
                rng.shuffle(&mut drawn[first..]);
                drawn.truncate(count.min(first + each));
                Ok(())
            };
            if !self.visit(take)? {
                break;
            }
        }
        Ok(drawn)
    }
}
