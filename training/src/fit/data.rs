//! A first look at the shards: what they can teach, and the games held out.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use rayon::prelude::*;
use serde::Serialize;

use super::recipe::Recipe;
use super::samples::{Chunk, MoveSample, ScoreSample};
use super::shuffle::Shuffle;
use crate::lesson::Lesson;
use crate::shard::{self, Shard};

const ONE_HELD_OUT_IN: u32 = 100;
/// The most held-out scores, and moves, that are kept to measure with.
const HELD_OUT: [usize; 2] = [1 << 16, 1 << 14];
const HELD_OUT_CHUNK: usize = 1024;

/// Whole games and puzzles are held out, since the positions of one are too alike to be split between training and
/// validation.
pub fn is_held_out(lesson: &Lesson) -> bool {
    lesson.fingerprint().is_multiple_of(ONE_HELD_OUT_IN)
}

#[derive(Clone, Default, Serialize)]
pub struct DataCounts {
    /// Puzzles and lone positions included.
    pub games: usize,
    pub puzzles: usize,
    /// Training positions that teach a score.
    pub scores: usize,
    /// Training positions that teach a move.
    pub moves: usize,
    pub teachers: BTreeSet<String>,
}

pub struct Data {
    pub shards: Vec<PathBuf>,
    pub counts: DataCounts,
    pub held_out: Vec<Chunk>,
}

impl Data {
    /// Reads every shard, so that a damaged one is found before the training and not during it.
    pub fn scan(shards: Vec<PathBuf>, recipe: &Recipe) -> anyhow::Result<Self> {
        let count = |path: &PathBuf| DataCounts::of(&Shard::load(path)?, recipe).with_context(|| shard::named(path));
        let counts = shards.par_iter().map(count).try_reduce(DataCounts::default, |a, b| Ok(a.plus(b)))?;
        ensure!(
            counts.scores * recipe.batch + counts.moves * (recipe.move_batch + recipe.forest_positions) > 0,
            "nothing to learn from: the data has no scores, results or moves that the recipe uses (try flenn-train label)"
        );
        // The held-out metrics use the data's own labels, never a parent's scores.
        let plain = Recipe { parent_share: 0.0, ..recipe.clone() };
        let is_scored =
            |lesson: &Lesson| recipe.parent_share == 0.0 || lesson.labels.iter().any(|at| at.score.is_some());
        let (scores, moves) = rayon::join(
            || {
                let sample = |lesson: &Lesson, ply, position: &_| ScoreSample::of(lesson, ply, position, &plain);
                Shuffle::new(&shards, 0).draw(HELD_OUT[0], HELD_OUT[0], |l| is_held_out(l) && is_scored(l), sample)
            },
            || {
                let sample = |lesson: &Lesson, ply, position: &_| MoveSample::of(lesson, ply, position, &plain);
                Shuffle::new(&shards, 0).draw(HELD_OUT[1], HELD_OUT[1], is_held_out, sample)
            },
        );
        let mut held_out: Vec<Chunk> = moves?.chunks(HELD_OUT_CHUNK).map(Chunk::of_moves).collect();
        held_out.extend(scores?.chunks(HELD_OUT_CHUNK).map(|samples| Chunk::of_scores(samples, &plain, None)));
        Ok(Self { shards, counts, held_out })
    }
}

impl DataCounts {
    fn of(shard: &Shard, recipe: &Recipe) -> anyhow::Result<Self> {
        let teachers = shard.teacher.iter().cloned().collect();
        let mut counts = Self { games: shard.lessons.len(), teachers, ..Self::default() };
        for lesson in &shard.lessons {
            let teaches = !is_held_out(lesson);
            counts.puzzles += usize::from(lesson.heading.puzzle);
            lesson.replay(|ply, position| {
                counts.scores += usize::from(teaches && ScoreSample::of(lesson, ply, position, recipe).is_some());
                counts.moves += usize::from(teaches && MoveSample::of(lesson, ply, position, recipe).is_some());
                Ok(())
            })?;
        }
        Ok(counts)
    }

    fn plus(mut self, other: Self) -> Self {
        self.games += other.games;
        self.puzzles += other.puzzles;
        self.scores += other.scores;
        self.moves += other.moves;
        self.teachers.extend(other.teachers);
        self
    }
}
