//! The chances of a win, a draw and a loss that a score stands for.

use flenn_rules::Position;

use crate::Score;

/// The score that wins half of its games, and the width of the logistic curve about it, in centipawns. Each is given
/// for an empty and for a full board. `docs/engine.md` says how they were fitted.
const EVEN_ODDS: [f64; 2] = [134.0, 62.0];
const SPREAD: [f64; 2] = [44.0, 121.0];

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

impl Score {
    /// How tournament games of chess between people end from a position like this one with this score.
    pub fn chances(self, position: &Position) -> Chances {
        let fullness = position.occupied().count().min(32) as f64 / 32.0;
        let [even_odds, spread] = [EVEN_ODDS, SPREAD].map(|[empty, full]| empty + (full - empty) * fullness);
        let cp = match self {
            Self::Cp(cp) => cp.into(),
            Self::Mate(1..) => f64::INFINITY,
            Self::Mate(_) => f64::NEG_INFINITY,
        };
        let [win, loss] = [cp, -cp].map(|cp| (1000.0 / (1.0 + ((even_odds - cp) / spread).exp())).round() as u32);
        Chances { win, draw: 1000 - win - loss, loss }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_rise_with_the_score_and_mirror_each_other() {
        for position in crate::bench_positions() {
            let mut last_win = 0;
            for cp in (-21_000..21_000).step_by(7) {
                let [ours, theirs] = [cp, -cp].map(|cp| Score::Cp(cp).chances(&position));
                assert!(ours.win >= last_win && ours.win == theirs.loss, "{cp}");
                last_win = ours.win;
            }
            assert_eq!((Score::Mate(3).chances(&position).win, Score::Mate(0).chances(&position).loss), (1000, 1000));
        }
    }
}
