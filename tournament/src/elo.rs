//! Elo differences and their errors.

use std::f64::consts::LN_10;

/// The normal quantile of a two-sided 95% interval.
const Z_95: f64 = 1.959_964;

/// Pairs of games, counted by the half points won in both: 0 to 4.
///
/// The two games of a pair share an opening and so are not independent; the pairs are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// Each result, as a share of the points, with its count.
    pub(crate) fn results(&self) -> [(f64, f64); 5] {
        std::array::from_fn(|half_points| (half_points as f64 / 4.0, self.0[half_points] as f64))
    }

    /// The logistic Elo difference, given a pair.
    pub fn elo(&self) -> Option<f64> {
        self.score().map(elo_of)
    }

    /// Half the width of the 95% interval around the Elo difference, given a pair.
    pub fn error(&self) -> Option<f64> {
        let (score, pairs) = (self.score()?, self.pairs());
        let mean = self.points() / pairs;
        let squares: f64 = self.results().iter().map(|(result, count)| count * (result - mean).powi(2)).sum();
        // If every pair had the same result the variance would be zero, so one pair is counted as half a point off.
        let squares = if squares == 0.0 { 0.25f64.powi(2) } else { squares };
        let elo_per_score = 400.0 / (LN_10 * score * (1.0 - score));
        Some(Z_95 * squares.sqrt() / pairs * elo_per_score)
    }

    fn pairs(&self) -> f64 {
        self.results().iter().map(|(_, count)| count).sum()
    }

    /// The points won, where a pair is worth one.
    pub fn points(&self) -> f64 {
        self.results().iter().map(|(result, count)| result * count).sum()
    }

    fn score(&self) -> Option<f64> {
        finite_score(2.0 * self.points(), 2.0 * self.pairs())
    }
}

/// The share of the points won. A clean sweep counts as one draw short of it, so that its Elo is finite.
pub(crate) fn finite_score(points: f64, games: f64) -> Option<f64> {
    (games >= 2.0).then(|| points.clamp(0.5, games - 0.5) / games)
}

pub(crate) fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub(crate) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}
