//! Checks a discovery against the results of games, without the net.
//!
//! A logistic regression predicts White's points from the material, the ratings, who is to move, and each of the two
//! features. The question is whether the two together add to that.

use std::array::from_fn;
use std::collections::BTreeMap;

use flenn_rules::{Color, Role};
use serde::Serialize;

use super::Sample;
use super::pairs::{Features, Pair};

/// A constant, the mover, the ratings, five roles, the two features, and both together.
const TERMS: usize = 11;
const NEWTON_STEPS: usize = 6;
/// Keeps the weight of a term that never varies at zero.
const RIDGE: f64 = 0.1;
const FEWEST_GAMES: usize = 100;

type Vector = [f64; TERMS];

/// What the results of games say of a pair of features.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct ResultsCheck {
    /// The games in which the pair occurs.
    pub games: usize,
    /// The points in a hundred even games that the two add together, beyond what each adds.
    pub points: f64,
    /// Half the width of its 95% interval.
    pub error: f64,
}

impl ResultsCheck {
    /// `None` if too few games with a result have the pair.
    pub(super) fn of(pair: Pair, samples: &[Sample], features: &[Features]) -> Option<Self> {
        Self::against(samples.iter().map(|sample| sample.white_points), pair, samples, features)
    }

    /// The same with other `white_points` for the samples.
    pub(super) fn against(
        white_points: impl Iterator<Item = Option<f32>>,
        pair: Pair,
        samples: &[Sample],
        features: &[Features],
    ) -> Option<Self> {
        let case = |((sample, &features), points): ((&Sample, &Features), Option<f32>)| {
            Some((terms(pair, sample, features), f64::from(points?), sample.game))
        };
        let cases: Vec<(Vector, f64, u32)> = samples.iter().zip(features).zip(white_points).filter_map(case).collect();
        let mut games: Vec<u32> = cases.iter().filter(|case| case.0[TERMS - 1] != 0.0).map(|case| case.2).collect();
        games.sort_unstable();
        games.dedup();
        if games.len() < FEWEST_GAMES {
            return None;
        }
        let (mut weights, mut curvature) = ([0.0; TERMS], [[0.0; TERMS]; TERMS]);
        let expected = |weights: &Vector, terms: &Vector| 1.0 / (1.0 + (-dot(weights, terms)).exp());
        for _ in 0..NEWTON_STEPS {
            let mut slope = weights.map(|weight| -RIDGE * weight);
            curvature = from_fn(|row| from_fn(|column| RIDGE * f64::from(row == column)));
            for (terms, points, _) in &cases {
                let expected = expected(&weights, terms);
                add(&mut slope, terms, points - expected);
                curvature
                    .iter_mut()
                    .zip(terms)
                    .for_each(|(row, term)| add(row, terms, term * expected * (1.0 - expected)));
            }
            add(&mut weights, &solve(curvature, slope), 1.0);
        }
        // The positions of one game share its result, so the errors are added up by game before they are squared.
        let (influence, mut by_game) =
            (solve(curvature, from_fn(|at| f64::from(at == TERMS - 1))), BTreeMap::<u32, f64>::new());
        for (terms, points, game) in &cases {
            *by_game.entry(*game).or_default() += dot(&influence, terms) * (points - expected(&weights, terms));
        }
        let deviation = by_game.values().map(|error| error * error).sum::<f64>().sqrt();
        // In an even game a logit is worth a quarter of a point.
        Some(Self { games: games.len(), points: 25.0 * weights[TERMS - 1], error: 25.0 * 1.96 * deviation })
    }

    /// Whether the results clearly lean the way of the net's `cp`.
    pub fn confirms(&self, cp: f64) -> bool {
        self.points * cp.signum() > self.error
    }
}

/// Each but the constant is White's less Black's.
fn terms(pair: Pair, Sample { position, rating_lead, .. }: &Sample, features: Features) -> Vector {
    let of_side = |color: Color| -> Vector {
        let (count, [a, b]) = (|role| position.pieces(color, role).count() as f64, pair.in_position(features, color));
        let [p, n, bishops, r, q] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(count);
        let (is_white, moves) = (f64::from(color.is_white()), f64::from(color == position.turn()));
        [
            is_white,
            moves,
            is_white * f64::from(*rating_lead) / 400.0,
            p,
            n,
            bishops,
            r,
            q,
            a.into(),
            b.into(),
            (a && b).into(),
        ]
    };
    let mut terms = of_side(Color::White);
    add(&mut terms, &of_side(Color::Black), -1.0);
    terms
}

fn dot(a: &Vector, b: &Vector) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sums: &mut Vector, values: &Vector, scale: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * scale);
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: [Vector; TERMS], mut right: Vector) -> Vector {
    for pivot in 0..TERMS {
        let row = matrix[pivot];
        for other in (0..TERMS).filter(|&other| other != pivot) {
            let factor = matrix[other][pivot] / row[pivot];
            add(&mut matrix[other], &row, -factor);
            right[other] -= factor * right[pivot];
        }
    }
    from_fn(|at| right[at] / matrix[at][at])
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;

    use super::*;

    #[test]
    fn an_interaction_is_confirmed_and_two_separate_effects_are_not() {
        let (mut rng, pair) = (fastrand::Rng::with_seed(1), Pair { features: [0, 1], is_second_enemys: true });
        let [separate, joint] = [0.0, 0.8].map(|together: f64| {
            let game = |game: u32| {
                let features = [rng.u64(..4), rng.u64(..4)];
                let logit = |color| match pair.in_position(features, color) {
                    [true, true] => 1.0 + together,
                    [a, b] => 0.5 * f64::from(a || b),
                };
                let wins = rng.f64() < 1.0 / (1.0 + (logit(Color::Black) - logit(Color::White)).exp());
                (Sample { game, white_points: Some(wins.into()), ..Sample::of(Rules::chess().start()) }, features)
            };
            let (samples, features): (Vec<_>, Vec<_>) = (0..8000).map(game).unzip();
            ResultsCheck::of(pair, &samples, &features).unwrap()
        });
        assert!(separate.points.abs() < separate.error && !separate.confirms(1.0), "{separate:?}");
        assert!((joint.points - 20.0).abs() < joint.error && joint.confirms(1.0) && !joint.confirms(-1.0), "{joint:?}");
    }
}
