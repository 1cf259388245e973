//! Fits the curve from scores to wins, draws and losses.

use flenn_search::WinModel;

/// How firmly each number is held to its old value. A game's positions all share one result, so this is worth few games.
const PRIOR: f64 = 100.0;

/// A scored position, and how its game ended for the side to move.
pub struct Outcome {
    pub cp: f64,
    pub fullness: f64,
    pub points: f32,
}

/// The likeliest model, found by trying each of its numbers larger and smaller by ever finer factors.
pub fn fit(outcomes: &[Outcome], old: WinModel) -> WinModel {
    let surprise = |model: WinModel| {
        let of_outcome = |outcome: &Outcome| {
            let [win, loss] = [outcome.cp, -outcome.cp].map(|cp| model.chance_of_winning(cp, outcome.fullness));
            -[loss, 1.0 - win - loss, win][(2.0 * outcome.points) as usize].max(1e-4).ln()
        };
        let pairs = model.numbers().into_iter().zip(old.numbers());
        let change: f64 = pairs.map(|(new, old)| (f64::from(new) / f64::from(old)).ln().powi(2)).sum();
        outcomes.iter().map(of_outcome).sum::<f64>() + PRIOR * change
    };
    let (mut best, mut least) = (old, surprise(old));
    for factor in [2.0, 1.4, 1.15, 1.05] {
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for (at, factor) in (0..4).flat_map(|at| [(at, factor), (at, 1.0 / factor)]) {
                let mut numbers = best.numbers();
                numbers[at] = (f64::from(numbers[at]) * factor).round() as i16;
                let (model, surprise) = (WinModel::new(numbers), surprise(WinModel::new(numbers)));
                if surprise < least {
                    (best, least, has_improved) = (model, surprise, true);
                }
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_model_that_made_the_results() {
        let (truth, mut rng) = (WinModel::new([240, 60, 70, 200]), fastrand::Rng::with_seed(1));
        let outcome = |_| {
            let (cp, fullness, luck) = (f64::from(rng.i32(-600..600)), rng.f64(), rng.f64());
            let [win, loss] = [cp, -cp].map(|cp| truth.chance_of_winning(cp, fullness));
            Outcome { cp, fullness, points: (f32::from(luck < win) + f32::from(luck < 1.0 - loss)) / 2.0 }
        };
        let found = fit(&(0..30_000).map(outcome).collect::<Vec<_>>(), WinModel::default());
        let mut pairs = found.numbers().into_iter().zip(truth.numbers());
        assert!(pairs.all(|(found, truth)| (found - truth).abs() <= truth / 5), "{found:?}");
    }
}
