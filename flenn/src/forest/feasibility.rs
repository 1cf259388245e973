//! Whether a player of some rating will find a move.
//!
//! A move's difficulty is the rating at which half the solvers of a puzzle find it. A player in a game is not told that
//! there is something to find, so three more weights turn a rating and a difficulty into the odds of finding it there.

use flenn_rules::{Move, Position};

use super::cues::{Cues, analyse_moves};
use super::{LOGIT_UNIT, sigmoid};
use crate::net::Part;
use crate::{Evaluator, Net};

/// The rating at a difficulty of zero.
pub const MIDDLE_RATING: f32 = 1500.0;
/// The rating points that multiply the odds of solving by e, as in Elo's formula.
pub const RATING_STEP: f32 = 173.7;

/// The chance that a player of this rating finds the move with these cues.
pub fn chance_of_finding(net: &Net, cues: &Cues, rating: u32) -> f64 {
    let terms = [(rating as f32 - MIDDLE_RATING) / RATING_STEP, -cues.weighed(net, Part::Difficulty), 1.0];
    let logit: f32 = terms.iter().zip(net.values(Part::Skill)).map(|(term, &weight)| term * f32::from(weight)).sum();
    sigmoid(logit / LOGIT_UNIT as f32).into()
}

impl Evaluator {
    /// The chance that a player of this rating plays `mv` in a game, where it is clearly best. Zero if it is illegal.
    pub fn chance_of_finding(&mut self, position: &Position, mv: Move, rating: u32) -> f64 {
        self.cues_of(position, mv).map_or(0.0, |cues| chance_of_finding(self.net(), &cues, rating))
    }

    /// The rating of the puzzle with this solution, in which the solver moves first. `None` unless it is a legal line.
    pub fn puzzle_rating(&mut self, start: &Position, solution: &[Move]) -> Option<f64> {
        // Every move must be found, so the odds against add up.
        let (mut position, mut odds_against) = (*start, 0.0);
        for &mv in solution {
            if position.turn() == start.turn() {
                odds_against += self.cues_of(&position, mv)?.weighed(self.net(), Part::Difficulty).min(30.0).exp();
            }
            position = position.is_legal(mv).then(|| position.play(mv))?;
        }
        (odds_against > 0.0).then(|| (MIDDLE_RATING + RATING_STEP * odds_against.ln()).into())
    }

    fn cues_of(&mut self, position: &Position, mv: Move) -> Option<Cues> {
        analyse_moves(self, position).1.into_iter().find(|cues| cues.mv == mv)
    }
}
