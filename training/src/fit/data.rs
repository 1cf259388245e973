//! A first look at the shards: what they can teach, and the games held out.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use rayon::prelude::*;
use serde::Serialize;

use super::recipe::Recipe;
use super::samples::{MoveSample, ScoreSample, Step};
use crate::lesson::Lesson;
use crate::shard::{self, Shard};

const ONE_HELD_OUT_IN: u32 = 100;
/// About the most held-out positions that are kept to measure with.
const HELD_OUT_POSITIONS: usize = 1 << 17;

/// Whole games are held out, since the positions of one game give each other away.
pub fn is_held_out(lesson: &Lesson) -> bool {
    lesson.fingerprint().is_multiple_of(ONE_HELD_OUT_IN)
}

#[derive(Clone, Default, Serialize)]
pub struct Census {
    pub games: usize,
    /// Training positions that teach a score.
    pub scores: usize,
    /// Training positions that teach a move.
    pub moves: usize,
    pub teachers: BTreeSet<String>,
}

pub struct Data {
    pub shards: Vec<PathBuf>,
    pub census: Census,
    pub held_out: Vec<Step>,
}

impl Data {
    /// Reads every shard, so that a damaged one is found before the training and not during it.
    pub fn survey(shards: Vec<PathBuf>, recipe: &Recipe) -> anyhow::Result<Self> {
        let quota = HELD_OUT_POSITIONS.div_ceil(shards.len());
        let survey = |path: &PathBuf| {
            let shard = Shard::load(path)?;
            survey_shard(&shard, recipe, quota).with_context(|| shard::named(path))
        };
        let (mut census, mut held_out) = (Census::default(), Vec::new());
        for (part, step) in shards.par_iter().map(survey).collect::<anyhow::Result<Vec<_>>>()? {
            census.games += part.games;
            census.scores += part.scores;
            census.moves += part.moves;
            census.teachers.extend(part.teachers);
            held_out.push(step);
        }
        ensure!(
            census.scores * recipe.batch + census.moves * recipe.move_batch > 0,
            "nothing to learn from: the data has no scores, results or moves that the recipe uses (try flenn-train label)"
        );
        Ok(Self { shards, census, held_out })
    }
}

fn survey_shard(shard: &Shard, recipe: &Recipe, quota: usize) -> anyhow::Result<(Census, Step)> {
    let mut census =
        Census { games: shard.lessons.len(), teachers: shard.teacher.iter().cloned().collect(), ..Census::default() };
    let (mut scores, mut moves) = (Vec::new(), Vec::new());
    for lesson in &shard.lessons {
        let is_held_out = is_held_out(lesson);
        lesson.replay(|ply, position| {
            let score = ScoreSample::of(lesson, ply, position, recipe.result_share);
            let best = MoveSample::of(lesson, ply, position);
            if is_held_out {
                scores.extend(score);
                moves.extend(best);
            } else {
                census.scores += usize::from(score.is_some());
                census.moves += usize::from(best.is_some());
            }
            Ok(())
        })?;
    }
    Ok((census, Step::new(scores.into_iter().take(quota), moves.into_iter().take(quota))))
}
