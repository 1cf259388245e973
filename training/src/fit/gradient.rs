//! The loss of a step, ready to be differentiated: by autograd on a GPU, and by the fused kernels on a CPU.

use std::ops::Range;

use flenn::torch::{Part, Tables, Weights};
use rayon::prelude::*;
use tch::{Device, Tensor};

use super::loss;
use super::samples::Step;

const SCORING_PARTS: [Part; 6] =
    [Part::Importance, Part::Evidence, Part::EvidenceBias, Part::Worth, Part::StageBias, Part::Standing];
const FOREST_PARTS: [Part; 3] = [Part::Demand, Part::DemandBias, Part::Service];
/// More threads spend longer adding up their slopes than they save.
const MOST_THREADS: usize = 16;

pub enum Gradient {
    Autograd,
    Fused { weights: Box<Tables>, slopes: Vec<Tables> },
}

impl Gradient {
    pub fn on(device: Device, threads: usize) -> Self {
        if device.is_cuda() {
            return Self::Autograd;
        }
        Self::Fused {
            weights: Box::default(),
            slopes: (0..threads.min(MOST_THREADS)).map(|_| Tables::default()).collect(),
        }
    }

    /// Only the gradient of the result has a meaning. `None` for an empty step.
    pub fn loss(&mut self, weights: &Weights, step: &Step) -> Option<Tensor> {
        let Self::Fused { weights: tables, slopes } = self else { return loss::of(weights, step) };
        tables.copy_from(weights);
        let (scored, moved, threads) = (step.positions.size(), step.best.len(), slopes.len());
        slopes.par_iter_mut().enumerate().for_each(|(thread, slopes)| {
            let share = |count: usize| -> Range<usize> { count * thread / threads..count * (thread + 1) / threads };
            let slope = |number: usize, score: f32| loss::score_slope(step, number, score) / scored as f32;
            tables.learn_scores(&step.positions, share(scored), slope, slopes);
            tables.learn_moves(&step.moves, share(moved), &step.best, 1.0 / moved as f32, slopes);
        });
        let scoring = SCORING_PARTS.into_iter().filter(|_| scored > 0);
        let parts: Vec<Part> = scoring.chain(FOREST_PARTS.into_iter().filter(|_| moved > 0)).collect();
        (!parts.is_empty()).then(|| Tables::drain_into_loss(slopes, weights, &parts))
    }
}

#[cfg(test)]
mod tests {
    use flenn_formats::Eval;
    use flenn_rules::testing::{random_game, random_rules};
    use tch::Kind;

    use super::super::samples::{MoveSample, ScoreSample};
    use super::*;
    use crate::lesson::Lesson;

    fn random_step() -> Step {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut scores, mut moves) = (Vec::new(), Vec::new());
        for _ in 0..40 {
            let game = random_game(random_rules(&mut rng), &mut rng, 40);
            let lesson = Lesson::of_game(&game, std::iter::repeat_with(|| Some(Eval::Cp(rng.i32(-500..500)))), None);
            let collect = |ply, position: &_| {
                scores.extend(ScoreSample::of(&lesson, ply, position, 0.0));
                moves.extend(MoveSample::of(&lesson, ply, position));
                Ok(())
            };
            lesson.replay(collect).unwrap();
        }
        Step::new(scores, moves)
    }

    #[test]
    fn the_fused_gradient_is_autograds() {
        let (step, shipped) = (random_step(), Weights::of(&flenn::Net::builtin(), Device::Cpu));
        tch::manual_seed(1);
        // Noise moves the weights off the grid of a net file, where gates would often tie.
        let noisy = Weights::new(|part| shipped.part(part) + shipped.part(part).randn_like() * 0.003);
        let [autograd, fused] = [Gradient::Autograd, Gradient::on(Device::Cpu, 3)].map(|mut gradient| {
            let weights = Weights::new(|part| noisy.part(part).copy().set_requires_grad(true));
            gradient.loss(&weights, &step).unwrap().backward();
            Part::ALL.map(|part| weights.part(part).grad())
        });
        let size = |tensor: &Tensor| tensor.abs().sum(Kind::Double).double_value(&[]);
        for (part, (expected, found)) in Part::ALL.into_iter().zip(autograd.iter().zip(&fused)) {
            assert!(size(expected) > 0.0, "{part:?} learns nothing");
            assert!(size(&(expected - found)) < size(expected) * 1e-3, "{part:?}");
        }
    }
}
