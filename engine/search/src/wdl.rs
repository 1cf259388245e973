//! The chances of a win, a draw and a loss that a score stands for.

use flenn_rules::Position;

use crate::Score;

/// In thousandths, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chances {
    /// Of winning.
    pub win: u32,
    /// Of drawing.
    pub draw: u32,
    /// Of losing.
    pub loss: u32,
}

/// A logistic curve from scores to wins, fitted to a net's games against itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinModel([i16; 4]);

impl Default for WinModel {
    fn default() -> Self {
        Self([100; 4])
    }
}

impl WinModel {
    /// The numbers are centipawns: the score that wins half of its games, on an empty board and on a full one, and
    /// then the width of the curve on each.
    pub fn new(numbers: [i16; 4]) -> Self {
        Self(numbers.map(|number| number.max(1)))
    }

    /// Those of [`WinModel::new`].
    pub fn numbers(self) -> [i16; 4] {
        self.0
    }

    /// The share of the game's starting pieces that are on the board.
    pub fn fullness(position: &Position) -> f64 {
        let at_the_start = position.rules().start().occupied().count().max(1);
        (position.occupied().count() as f64 / at_the_start as f64).min(1.0)
    }

    /// The chance that a score wins, at a [`WinModel::fullness`].
    pub fn chance_of_winning(self, cp: f64, fullness: f64) -> f64 {
        let [even_odds, width] =
            [0, 2].map(|at| f64::from(self.0[at]) * (1.0 - fullness) + f64::from(self.0[at + 1]) * fullness);
        1.0 / (1.0 + ((even_odds - cp) / width).exp())
    }

    /// How games end from a position like this one with this score.
    pub fn chances(self, score: Score, position: &Position) -> Chances {
        let cp = match score {
            Score::Cp(cp) => cp.into(),
            Score::Mate(1..) => f64::INFINITY,
            Score::Mate(_) => f64::NEG_INFINITY,
        };
        let fullness = Self::fullness(position);
        let [win, loss] = [cp, -cp].map(|cp| (1000.0 * self.chance_of_winning(cp, fullness)).round() as u32);
        Chances { win, draw: 1000u32.saturating_sub(win + loss), loss }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_rise_with_the_score_and_mirror_each_other() {
        for (position, numbers) in crate::bench_positions().zip([[130, 60, 40, 120], [0, -5, 900, 0]].iter().cycle()) {
            let (model, mut last_win) = (WinModel::new(*numbers), 0);
            for cp in (-21_000..21_000).step_by(7) {
                let [ours, theirs] = [cp, -cp].map(|cp| model.chances(Score::Cp(cp), &position));
                assert!(ours.win >= last_win && ours.win == theirs.loss, "{cp}");
                assert_eq!(ours.win + ours.draw + ours.loss, 1000);
                last_win = ours.win;
            }
            let [mating, mated] = [3, 0].map(|turns| model.chances(Score::Mate(turns), &position));
            assert_eq!((mating.win, mated.loss), (1000, 1000));
        }
    }
}
