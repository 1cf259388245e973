//! What a position teaches, and batches of such lessons.

use flenn::torch::{Batch, MoveBatch};
use flenn_rules::{Move, Position};

use crate::lesson::Lesson;

/// The centipawns that multiply the odds of winning by e.
pub const ODDS_CP: f32 = 170.0;
/// A second, flatter curve, on which a rook up and a queen up still differ.
pub const WIDE_ODDS_CP: f32 = 800.0;

#[derive(Clone, Copy)]
pub struct ScoreSample {
    position: Position,
    /// The expected points, then the same on the flatter curve.
    targets: [f32; 2],
    has_score: bool,
}

impl ScoreSample {
    /// Only a quiet position teaches its score: the search never trusts the net in the middle of an exchange.
    pub fn of(lesson: &Lesson, ply: usize, position: &Position, result_share: f32) -> Option<Self> {
        let label = lesson.labels[ply];
        let is_quiet = !position.in_check() && label.best.is_none_or(|best| !position.is_noisy(best));
        let is_unscored_end = label.score.is_none() && ply > 0 && ply == lesson.moves.len();
        if !is_quiet || is_unscored_end || position.verdict().is_some() {
            return None;
        }
        let expected = |odds_cp: f32| label.score.map(|cp| 1.0 / (1.0 + (-f32::from(cp) / odds_cp).exp()));
        let points = match (expected(ODDS_CP), lesson.points(position.turn())) {
            (Some(expected), Some(scored)) => expected + (scored - expected) * result_share,
            (expected, scored) => expected.or(scored)?,
        };
        let targets = [points, expected(WIDE_ODDS_CP).unwrap_or(0.5)];
        Some(Self { position: *position, targets, has_score: label.score.is_some() })
    }
}

#[derive(Clone, Copy)]
pub struct MoveSample {
    position: Position,
    best: Move,
}

impl MoveSample {
    pub fn of(lesson: &Lesson, ply: usize, position: &Position) -> Option<Self> {
        let best = lesson.labels[ply].best.filter(|&best| position.is_legal(best))?;
        Some(Self { position: *position, best })
    }
}

/// The data of one step. Either half may be empty.
#[derive(Default)]
pub struct Step {
    pub positions: Batch,
    /// For each position, its two targets and the weight of the second.
    pub targets: Vec<f32>,
    pub moves: MoveBatch,
    /// For each position of `moves`, the number of its best move in the whole batch.
    pub best: Vec<i64>,
}

impl Step {
    pub fn new(scores: impl IntoIterator<Item = ScoreSample>, moves: impl IntoIterator<Item = MoveSample>) -> Self {
        let mut step = Self::default();
        for sample in scores {
            step.positions.push(&sample.position);
            step.targets.extend([sample.targets[0], sample.targets[1], f32::from(sample.has_score)]);
        }
        for MoveSample { position, best } in moves {
            let legal = position.legal_moves();
            let place = legal.iter().position(|&mv| mv == best).unwrap_or(0);
            step.best.push((step.moves.owners().len() + place) as i64);
            step.moves.push(&position, legal.iter().copied());
        }
        step
    }
}
