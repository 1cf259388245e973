//! Fits the rules' weights to samples of the search: logistic regression by Newton's method.

use flenn::LOGIT_UNIT;
use flenn::layers::sigmoid;
use flenn_search::{DEEPEST_FITTED, FITTED_DEPTHS, RULES, Sample, depth_shares};

const DEPTHS: usize = FITTED_DEPTHS.len();
const WEIGHTS: usize = RULES * DEPTHS;
/// How firmly a weight is held to its old value, and its change to that at the next depth, as a precision in logits.
const PRIOR: f64 = 4.0;
/// Where there are no old weights, this only keeps the new ones finite.
const FIRST_PRIOR: f64 = 0.25;
const SMOOTHNESS: f64 = 12.0;
/// A rule that explains less of the samples than this, in nats, gets a weight of zero.
const LEAST_EVIDENCE: f64 = 8.0;
const MOST_STEPS: usize = 20;
/// In logits: a longer step could overshoot, and a shorter one has converged.
const STEP_RANGE: [f64; 2] = [0.02, 2.0];

pub type Weights = [[i16; DEPTHS]; RULES];

/// Where the samples say little, a weight stays near that in `old`.
pub fn fit(samples: &[Sample], old: &Weights) -> Weights {
    let prior: Vec<f64> = old.as_flattened().iter().map(|&weight| f64::from(weight) / f64::from(LOGIT_UNIT)).collect();
    let firmness = if prior.iter().all(|&weight| weight == 0.0) { FIRST_PRIOR } else { PRIOR };
    let (mut weights, mut is_kept) = (prior.clone(), [true; RULES]);
    let curvature = descend(samples, (&prior, firmness), &is_kept, &mut weights);
    for (rule, is_kept) in is_kept.iter_mut().enumerate() {
        let own = rule * DEPTHS..(rule + 1) * DEPTHS;
        let pairs = own.clone().flat_map(|row| own.clone().map(move |column| (row, column)));
        let evidence: f64 = pairs.map(|(row, column)| weights[row] * curvature[row][column] * weights[column]).sum();
        // A large old weight is evidence too, unless the rule is never true in this game.
        let of_prior: f64 = weights[own.clone()].iter().map(|weight| firmness * weight * weight).sum();
        *is_kept = evidence > 0.0 && (evidence + of_prior) / 2.0 >= LEAST_EVIDENCE;
        if !*is_kept {
            weights[own].fill(0.0);
        }
    }
    descend(samples, (&prior, firmness), &is_kept, &mut weights);
    let stored = |at: usize| (weights[at] * f64::from(LOGIT_UNIT)).round() as i16;
    std::array::from_fn(|rule| std::array::from_fn(|depth| stored(rule * DEPTHS + depth)))
}

/// Moves the weights of the rules that are kept to their best values, and returns the samples' curvature there.
fn descend(
    samples: &[Sample],
    (prior, firmness): (&[f64], f64),
    is_kept: &[bool; RULES],
    weights: &mut [f64],
) -> Vec<Vec<f64>> {
    let mut of_samples = Vec::new();
    for _ in 0..MOST_STEPS {
        let mut slope;
        (slope, of_samples) = slope_and_curvature(samples, weights);
        let mut curvature = of_samples.clone();
        let change = |at: usize| weights[at] - prior[at];
        for at in 0..WEIGHTS {
            slope[at] += firmness * change(at);
            curvature[at][at] += firmness;
            for other in [at.wrapping_sub(1), at + 1].into_iter().filter(|other| other / DEPTHS == at / DEPTHS) {
                slope[at] += SMOOTHNESS * (change(at) - change(other));
                curvature[at][at] += SMOOTHNESS;
                curvature[at][other] -= SMOOTHNESS;
            }
            if !is_kept[at / DEPTHS] {
                (slope[at], curvature[at]) = (0.0, (0..WEIGHTS).map(|other| f64::from(other == at)).collect());
            }
        }
        let step = solve(curvature, slope);
        let length = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        let scale = (STEP_RANGE[1] / length).min(1.0);
        weights.iter_mut().zip(step).for_each(|(weight, part)| *weight -= scale * part);
        if length < STEP_RANGE[0] {
            break;
        }
    }
    of_samples
}

/// The first and second derivatives of the samples' cross-entropy.
fn slope_and_curvature(samples: &[Sample], weights: &[f64]) -> (Vec<f64>, Vec<Vec<f64>>) {
    // Samples of one depth share their weights, so they are summed by rule and only then spread over the fitted depths.
    let shares: [[f64; DEPTHS]; DEEPEST_FITTED] = std::array::from_fn(|at| depth_shares(at as i32 + 1).map(f64::from));
    let at_depth = shares.map(|shares| {
        weights
            .chunks(DEPTHS)
            .map(|own| own.iter().zip(shares).map(|(weight, share)| weight * share).sum::<f64>() as f32)
            .collect::<Vec<_>>()
    });
    let (mut slopes, mut curvatures) =
        (vec![[0.0; RULES]; DEEPEST_FITTED], vec![[[0.0; RULES]; RULES]; DEEPEST_FITTED]);
    let mut truths = Vec::new();
    for sample in samples {
        let depth = (sample.depth as usize).clamp(1, DEEPEST_FITTED) - 1;
        truths.clear();
        truths.extend(sample.truths());
        let chance = sigmoid(truths.iter().map(|&(rule, truth)| at_depth[depth][rule] * truth).sum());
        for &(rule, truth) in &truths {
            slopes[depth][rule] += f64::from((chance - f32::from(sample.changed)) * truth);
            let (row, scale) = (&mut curvatures[depth][rule], chance * (1.0 - chance) * truth);
            truths.iter().for_each(|&(other, truth)| row[other] += f64::from(scale * truth));
        }
    }
    let share = |depth: usize, at: usize| shares[depth][at % DEPTHS];
    let slope = |at: usize| (0..DEEPEST_FITTED).map(|depth| share(depth, at) * slopes[depth][at / DEPTHS]).sum();
    let curvature = |row: usize, column: usize| {
        let parts = (0..DEEPEST_FITTED)
            .map(|depth| share(depth, row) * share(depth, column) * curvatures[depth][row / DEPTHS][column / DEPTHS]);
        parts.sum()
    };
    (
        (0..WEIGHTS).map(slope).collect(),
        (0..WEIGHTS).map(|row| (0..WEIGHTS).map(|column| curvature(row, column)).collect()).collect(),
    )
}

/// Gauss-Jordan elimination. The prior keeps every pivot positive.
fn solve(mut matrix: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for pivot in 0..values.len() {
        let (pivot_row, pivot_value) = (matrix[pivot].clone(), values[pivot]);
        for (row, (cells, value)) in matrix.iter_mut().zip(&mut values).enumerate() {
            let factor = if row == pivot { 0.0 } else { cells[pivot] / pivot_row[pivot] };
            cells.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
            *value -= factor * pivot_value;
        }
    }
    values.iter().enumerate().map(|(at, value)| value / matrix[at][at]).collect()
}
