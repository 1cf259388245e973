//! A first look at the data: what it can teach, and the games held out.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use flenn::layers::{Batch, FACTS};
use flenn_rules::{Position, Rules};
use rayon::prelude::*;
use serde::Serialize;

use super::recipe::Recipe;
use super::samples::{Chunk, MoveSample, ScoreSample};
use super::shuffle::Shuffle;
use super::supply::Supply;
use crate::lesson::Lesson;
use crate::shard::{self, Shard};

const ONE_HELD_OUT_IN: u32 = 100;
/// The most held-out scores, and moves, that are kept to measure with.
const HELD_OUT: [usize; 2] = [1 << 16, 1 << 14];
const HELD_OUT_CHUNK: usize = 1024;
/// The most positions and side lines that a stream makes before it starts: as many to hold out as for the heads.
const STREAM_SAMPLE: usize = 100_000;
const CENSUS_POSITIONS: usize = 50_000;

/// Whole games and puzzles are held out, since the positions of one are too alike to be split between training and
/// validation.
pub fn is_held_out(lesson: &Lesson) -> bool {
    lesson.fingerprint().is_multiple_of(ONE_HELD_OUT_IN)
}

/// Which of `shares` about equal shares a lesson belongs to.
pub fn share_of(lesson: &Lesson, shares: usize) -> usize {
    (lesson.fingerprint() / ONE_HELD_OUT_IN) as usize % shares
}

#[derive(Clone, Default, Serialize)]
pub struct DataCounts {
    /// Puzzles and lone positions included.
    pub games: usize,
    pub puzzles: usize,
    /// Training positions that teach a score, and side lines.
    pub scores: usize,
    /// Training positions that teach a move.
    pub moves: usize,
    pub teachers: BTreeSet<String>,
}

/// What a sample of the training positions holds.
pub struct Census {
    pub positions: usize,
    /// How many times each fact holds for one side of a position.
    pub frequencies: Vec<f32>,
    pub has_variants: bool,
    pub games: Vec<&'static Rules>,
}

pub struct Data {
    shards: Vec<PathBuf>,
    /// Stands in for the shards in a stream.
    sample: Vec<Lesson>,
    /// In a stream, of its sample.
    pub counts: DataCounts,
    pub held_out: Vec<Chunk>,
}

impl Data {
    /// Reads every shard, so that a damaged one is found before the training and not during it.
    pub fn scan(supply: &Supply, recipe: &Recipe) -> anyhow::Result<Self> {
        let count = |path: &PathBuf| DataCounts::of(&Shard::load(path)?, recipe).with_context(|| shard::named(path));
        let counts = supply.shards.par_iter().map(count).try_reduce(DataCounts::default, |a, b| Ok(a.plus(b)))?;
        let mut data = Self { shards: supply.shards.clone(), sample: Vec::new(), counts, held_out: Vec::new() };
        let mut streamed = None;
        if let Some(teacher) = supply.teacher(0).map(|teacher| teacher.name()) {
            let rows = (recipe.steps as usize).saturating_mul(recipe.batch).div_ceil(20).clamp(1000, STREAM_SAMPLE);
            let [sample, held_out] =
                [false, true].map(|held_out| supply.pass(0, !u64::from(held_out), held_out).take(rows));
            let sample = Shard { teacher: Some(teacher), lessons: sample?, ..Shard::default() };
            (data.counts, data.sample, streamed) = (DataCounts::of(&sample, recipe)?, sample.lessons, Some(held_out?));
        }
        ensure!(
            data.counts.scores * recipe.batch + data.counts.moves * (recipe.move_batch + recipe.forest_positions) > 0,
            "nothing to learn from: the data has no scores, results or moves that the recipe uses (try flenn-train label)"
        );
        let lessons = streamed.map_or_else(|| Shuffle::new(&data.shards, 0), |lessons| Shuffle::of(lessons, 0));
        data.held_out = held_out_chunks(lessons, supply.is_streamed(), recipe)?;
        Ok(data)
    }

    /// Up to `count` samples, spread over the lessons that are not held out.
    pub fn draw<T>(
        &self,
        count: usize,
        seed: u32,
        wants: impl Fn(&Lesson) -> bool,
        make: impl FnMut(&Lesson, usize, &Position) -> Option<T>,
    ) -> anyhow::Result<Vec<T>> {
        let each = (4 * count).div_ceil(self.counts.games.max(1)).max(2);
        let lessons = match self.sample.is_empty() {
            true => Shuffle::new(&self.shards, seed.into()),
            false => Shuffle::of(self.sample.clone(), seed.into()),
        };
        lessons.draw(count, each, |lesson| wants(lesson) && !is_held_out(lesson), make)
    }

    pub fn census(&self) -> anyhow::Result<Census> {
        let positions = self.draw(CENSUS_POSITIONS, 0, |_| true, |_, _, position| Some(*position))?;
        let (mut batch, mut frequencies, mut games) = (Batch::default(), vec![0.0; FACTS], Vec::<&Rules>::new());
        for position in &positions {
            batch.push(position, &[]);
            games.extend(Some(position.rules()).filter(|rules| games.iter().all(|game| game.spec() != rules.spec())));
        }
        batch.rows.iter().for_each(|&row| frequencies[usize::from(row / 2)] += 0.5 / positions.len() as f32);
        Ok(Census {
            positions: positions.len(),
            frequencies,
            has_variants: batch.entries.iter().any(|entry| !entry.is_chess),
            games,
        })
    }
}

/// The held-out metrics use the data's own labels, never a parent's scores.
fn held_out_chunks(mut lessons: Shuffle, takes_all: bool, recipe: &Recipe) -> anyhow::Result<Vec<Chunk>> {
    let (plain, mut scores, mut moves) = (Recipe { parent_share: 0.0, ..recipe.clone() }, Vec::new(), Vec::new());
    let mut has_more = true;
    while has_more && (scores.len() < HELD_OUT[0] || moves.len() < HELD_OUT[1]) {
        has_more = lessons.visit(|lesson| {
            if !takes_all && !is_held_out(&lesson) {
                return Ok(());
            }
            let is_scored = recipe.parent_share == 0.0 || lesson.labels.iter().any(|at| at.score.is_some());
            lesson.replay(|ply, position| {
                if is_scored && scores.len() < HELD_OUT[0] {
                    // Side lines outnumber the positions, and those of one position are much alike.
                    let lines = lesson.side_lines_at(ply).iter().skip(ply % 3).step_by(3);
                    scores.extend(ScoreSample::of(&lesson, ply, position, &plain));
                    scores.extend(lines.filter_map(|line| ScoreSample::of_line(line, position, &plain)));
                }
                moves.extend(MoveSample::of(&lesson, ply, position, &plain).filter(|_| moves.len() < HELD_OUT[1]));
                Ok(())
            })
        })?;
    }
    let scored = scores.chunks(HELD_OUT_CHUNK).map(|samples| Chunk::of_scores(samples, &plain, None));
    Ok(moves.chunks(HELD_OUT_CHUNK).map(Chunk::of_moves).chain(scored).collect())
}

impl DataCounts {
    fn of(shard: &Shard, recipe: &Recipe) -> anyhow::Result<Self> {
        let teachers = shard.teacher.iter().cloned().collect();
        let mut counts = Self { games: shard.lessons.len(), teachers, ..Self::default() };
        for lesson in &shard.lessons {
            let teaches = !is_held_out(lesson);
            counts.puzzles += usize::from(lesson.heading.puzzle);
            counts.scores += if teaches { lesson.side_lines.len() } else { 0 };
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
