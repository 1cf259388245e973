//! Settles the thresholds by SPSA: two sides, with every threshold moved in opposite directions, play a pair of games.

use fastrand::Rng;
use flenn_search::Thresholds;

use crate::threads;

/// The pairs that are played before the thresholds move. It is fixed, so that the result does not depend on the cores.
const PAIRS_AT_ONCE: u64 = 32;
/// Summed over a run, how many steps a threshold would move if one direction won every game.
const TRAVEL: f64 = 60.0;
/// The same for one pair, at most.
const FASTEST: f64 = 0.06;

/// `play` gives the first side's lead in a pair of games, from -1 to 1. Its number is a seed.
pub fn tune(
    start: Thresholds,
    pairs: u64,
    rng: &mut Rng,
    threads: usize,
    play: impl Fn([Thresholds; 2], u32) -> anyhow::Result<f64> + Sync,
) -> anyhow::Result<Thresholds> {
    let mut values: Vec<f64> = start.values().into_iter().map(f64::from).collect();
    let moved = |values: &[f64], shifts: &[f64], sign: f64| {
        Thresholds::from_fn(|at| (values[at] + sign * shifts[at]).round() as i32)
    };
    for first in (0..pairs).step_by(PAIRS_AT_ONCE as usize) {
        let (centre, left) = (values.clone(), 1.0 - first as f64 / pairs as f64);
        let rate = 2.0 * left * (TRAVEL / pairs as f64).min(FASTEST);
        let trials = (first..pairs.min(first + PAIRS_AT_ONCE)).map(|_| {
            let shifts =
                Thresholds::ALL.iter().map(|threshold| f64::from(threshold.step) * [-1.0, 1.0][rng.usize(..2)]);
            (shifts.collect::<Vec<f64>>(), rng.u32(..))
        });
        let work = |_: &mut (), (shifts, seed): (Vec<f64>, u32)| {
            Ok((play([1.0, -1.0].map(|sign| moved(&centre, &shifts, sign)), seed)?, shifts))
        };
        threads::in_order(&mut vec![(); threads], trials, work, |(lead, shifts)| {
            for ((value, shift), threshold) in values.iter_mut().zip(shifts).zip(Thresholds::ALL) {
                let (least, most) = threshold.range.clone().into_inner();
                *value = (*value + rate * lead * shift).clamp(least.into(), most.into());
            }
            Ok(std::ops::ControlFlow::Continue(()))
        })?;
    }
    Ok(Thresholds::from_fn(|at| values[at].round() as i32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_nears_the_best_thresholds_through_noise_on_any_number_of_threads() {
        let best = Thresholds::default().values();
        // In squared steps.
        let distance = |thresholds: Thresholds| -> f64 {
            let gaps = thresholds.values().into_iter().zip(&best).zip(Thresholds::ALL);
            gaps.map(|((value, best), threshold)| (f64::from(value - best) / f64::from(threshold.step)).powi(2)).sum()
        };
        let start = Thresholds::from_fn(|at| best[at] + 2 * Thresholds::ALL[at].step);
        let play = |[first, second]: [Thresholds; 2], seed: u32| {
            let edge = (distance(second) - distance(first)) / 100.0;
            Ok((edge + 2.0 * Rng::with_seed(seed.into()).f64() - 1.0).round().clamp(-1.0, 1.0))
        };
        let [alone, together] = [1, 3].map(|threads| tune(start, 2000, &mut Rng::with_seed(1), threads, play).unwrap());
        assert!(distance(alone) < distance(start) / 8.0, "{alone:?}");
        assert_eq!(alone, together);
    }
}
