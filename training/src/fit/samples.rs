//! What a position teaches, and batches of such lessons.

use flenn::layers::Batch;
use flenn::{Evaluator, ODDS_CP};
use flenn_formats::Judgement;
use flenn_rules::{Move, Position};

use super::loss::WIDE_ODDS_CP;
use super::recipe::Recipe;
use crate::lesson::{Lesson, SideLine};
use crate::quiet::{is_calm, is_tense};

pub fn is_rated_puzzle(lesson: &Lesson) -> bool {
    lesson.heading.puzzle && lesson.heading.rating.is_some()
}

#[derive(Clone, Copy)]
pub struct ScoreSample {
    pub position: Position,
    cp: Option<f32>,
    points: Option<f32>,
}

impl ScoreSample {
    /// Only a quiet position teaches its score: the search never trusts the net in the middle of an exchange.
    pub fn of(lesson: &Lesson, ply: usize, position: &Position, recipe: &Recipe) -> Option<Self> {
        let label = lesson.labels[ply];
        let is_quiet = label.best.is_none_or(|best| !position.is_noisy(best)) && is_calm(position);
        let is_unscored_end = label.score.is_none() && ply > 0 && ply == lesson.moves.len();
        let (cp, points) =
            (label.score.map(|cp| f32::from(cp) - f32::from(recipe.mover_bias)), lesson.points(position.turn()));
        let is_labelled = cp.is_some() || points.is_some() || recipe.parent_share > 0.0;
        // The end of the best line teaches the same with less noise, unless a tempting capture was declined.
        let has_best_line = lesson.side_lines_at(ply).iter().any(|line| line.moves[0] == label.best);
        let adds_to_lines = !has_best_line || is_tense(position, false);
        (is_quiet && !is_unscored_end && is_labelled && adds_to_lines).then_some(Self {
            position: *position,
            cp,
            points,
        })
    }

    /// The end of a line from `start`. The game's result says nothing about it. An engine's hash table often cuts a line
    /// short before a capture, so an end at which the mover seems to win material teaches nothing.
    pub fn of_line(line: &SideLine, start: &Position, recipe: &Recipe) -> Option<Self> {
        let (position, cp) = SideLine { score: line.score.saturating_sub(recipe.mover_bias), ..*line }.end(start)?;
        (is_calm(&position) && !is_tense(&position, recipe.tense_lines)).then_some(Self {
            position,
            cp: Some(cp.into()),
            points: None,
        })
    }

    /// The expected points, the same on the flatter curve, and the weight of that. A parent's score stands in for a
    /// missing one.
    pub fn targets(&self, recipe: &Recipe, parent: Option<&mut Evaluator>) -> [f32; 3] {
        let parents = parent.filter(|_| recipe.parent_share > 0.0).map(|parent| parent.score(&self.position) as f32);
        let blend = |first: Option<f32>, second: Option<f32>, share: f32| match (first, second) {
            (Some(first), Some(second)) => Some(first + (second - first) * share),
            _ => first.or(second),
        };
        let expected = |odds_cp: f32| {
            let curve = |cp: f32| 1.0 / (1.0 + (-cp / odds_cp).exp());
            blend(self.cp.map(curve), parents.map(curve), recipe.parent_share)
        };
        let (points, wide) = (blend(expected(ODDS_CP), self.points, recipe.result_share), expected(WIDE_ODDS_CP));
        [points.unwrap_or(0.5), wide.unwrap_or(0.5), wide.is_some().into()]
    }
}

#[derive(Clone, Copy)]
pub struct MoveSample {
    pub position: Position,
    pub best: Move,
    /// More for a move that an annotator praised.
    pub weight: f32,
}

impl MoveSample {
    pub fn of(lesson: &Lesson, ply: usize, position: &Position, recipe: &Recipe) -> Option<Self> {
        let is_sound = || lesson.judgement(ply).is_none_or(|judgement| !judgement.is_error());
        let played = lesson.moves.get(ply).copied().filter(|_| recipe.played_moves && is_sound());
        let best = played.or(lesson.labels[ply].best).filter(|&best| position.is_legal(best))?;
        let is_played = lesson.moves.get(ply) == Some(&best);
        let is_weak = lesson.rating_of(position.turn()).is_some_and(|rating| rating < recipe.least_rating);
        let weight = match lesson.judgement(ply).filter(|_| is_played) {
            Some(Judgement::Brilliant) => 4.0,
            Some(Judgement::Good) => 2.0,
            Some(Judgement::Dubious) => 0.5,
            _ => 1.0,
        };
        (!is_played || !is_weak).then_some(Self { position: *position, best, weight })
    }
}

/// As much of a step as one thread works on at once.
pub enum Chunk {
    Scores {
        batch: Batch,
        targets: Vec<[f32; 3]>,
    },
    Moves {
        batch: Batch,
        /// For each position, the number of its best move in the whole chunk.
        best: Vec<usize>,
        weights: Vec<f32>,
    },
}

impl Chunk {
    pub fn of_scores(samples: &[ScoreSample], recipe: &Recipe, mut parent: Option<&mut Evaluator>) -> Self {
        let mut batch = Batch::default();
        samples.iter().for_each(|sample| batch.push(&sample.position, &[]));
        Self::Scores {
            batch,
            targets: samples.iter().map(|sample| sample.targets(recipe, parent.as_deref_mut())).collect(),
        }
    }

    pub fn of_moves(samples: &[MoveSample]) -> Self {
        let (mut batch, mut best) = (Batch::default(), Vec::new());
        for sample in samples {
            let legal = sample.position.legal_moves();
            best.push(batch.traits.len() + legal.iter().position(|&mv| mv == sample.best).unwrap_or(0));
            batch.push(&sample.position, &legal);
        }
        Self::Moves { batch, best, weights: samples.iter().map(|sample| sample.weight).collect() }
    }

    pub fn batch(&self) -> &Batch {
        let (Self::Scores { batch, .. } | Self::Moves { batch, .. }) = self;
        batch
    }
}

#[cfg(test)]
mod tests {
    use flenn_formats::Eval;
    use flenn_rules::{Game, Rules};

    use super::*;

    #[test]
    fn only_the_best_line_replaces_its_position() {
        let start = Rules::chess().start();
        let [best, other] = ["e4", "a3"].map(|text| {
            let mut game = Game::new(start);
            game.play_text(text).unwrap();
            game
        });
        let mut lesson = Lesson::of_game(&best, [Some(Eval::Cp(30))], None);
        for (game, is_taught) in [(&other, true), (&best, false)] {
            lesson.side_lines.extend(SideLine::of(0, &start, Eval::Cp(0), game.moves()));
            assert_eq!(ScoreSample::of(&lesson, 0, &start, &Recipe::default()).is_some(), is_taught);
        }
    }
}
