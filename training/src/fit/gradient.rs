//! The gradient of a step.
//!
//! Autograd handles the dense layers, and the sparse sums of rows have a hand-written backward pass. On a CPU the
//! patterns and gates have one too; there the chunks are small enough to stay in the cache, and are shared among
//! threads.

use flenn::layers::Part;
use flenn::torch::{Batch, Weights};
use rayon::prelude::*;
use tch::{Kind, Tensor};

use super::backprop::Rings;
use super::job::Plan;
use super::loss;
use super::samples::Chunk;

/// By `Part as usize`; `None` for a part that the step does not teach.
pub struct Gradients(pub [Option<Tensor>; Part::LAYERS.len()]);

impl Gradients {
    pub fn of(weights: &Weights, chunks: &[Chunk], plan: &Plan, threads: usize) -> Self {
        let threads = threads.min(chunks.len());
        let share = |thread: usize| (thread, Weights::new(|part| weights.part(part).detach().set_requires_grad(true)));
        let learn = |(thread, weights): (usize, Weights)| {
            let mut gradients = Self(Default::default());
            chunks.iter().skip(thread).step_by(threads).for_each(|chunk| gradients.learn(&weights, chunk, plan));
            let dense = Part::LAYERS.map(|part| Some(weights.part(part).grad()).filter(Tensor::defined));
            gradients.plus(Self(dense))
        };
        let shares: Vec<Self> = (0..threads).map(share).collect::<Vec<_>>().into_par_iter().map(learn).collect();
        shares.into_iter().fold(Self(Default::default()), Self::plus)
    }

    fn plus(mut self, other: Self) -> Self {
        for (sum, gradient) in self.0.iter_mut().zip(other.0) {
            match (sum, gradient) {
                (Some(sum), Some(gradient)) => *sum += gradient,
                (sum @ None, gradient) => *sum = gradient,
                _ => (),
            }
        }
        self
    }

    fn of_part(&mut self, weights: &Weights, part: Part) -> &mut Tensor {
        self.0[part as usize].get_or_insert_with(|| weights.part(part).zeros_like())
    }

    /// The three kinds of chunk teach different weights, so they need no weighting against each other.
    fn learn(&mut self, weights: &Weights, chunk: &Chunk, plan: &Plan) {
        let mean = |errors: Tensor, batch: usize| errors.sum(Kind::Float) / batch as f64;
        let (inputs, gradients) = match chunk {
            Chunk::Moves { moves, traits, best, weights: importance } => {
                let services = weights.services(moves).set_requires_grad(true);
                let errors = loss::of_moves(weights, &weights.logits(moves, &services), moves, best);
                mean(errors * weights.upload(importance), plan.move_batch).backward();
                return traits.backward(&services.grad(), self.of_part(weights, Part::Service));
            }
            Chunk::Scores { positions, inputs, targets } => {
                let gradients = self.through_motifs(weights, positions, |motifs| {
                    let scores = weights.scores(positions, motifs);
                    let (narrow, wide) = loss::of_scores(weights, &scores.cp, targets);
                    let errors = narrow + wide * loss::WIDE_CURVE_WEIGHT + scores.term_sizes * plan.recipe.sparsity;
                    mean(errors, plan.score_batch)
                });
                // A named pattern is trained only on its motif, so the score's gradient is zeroed for it.
                let _ = gradients.narrow(1, 0, plan.named.len() as i64).zero_();
                (inputs, gradients)
            }
            Chunk::Motifs { positions, inputs, present } => {
                let evidence = weights.evidence(positions).set_requires_grad(true);
                mean(loss::of_motifs(weights, &evidence, present), plan.motif_batch).backward();
                (inputs, evidence.grad())
            }
        };
        *self.of_part(weights, Part::EvidenceBias) += gradients.sum_dim_intlist(0, false, Kind::Float);
        inputs.backward(&gradients, self.of_part(weights, Part::Evidence));
    }

    /// Backpropagates a loss that depends on [`Weights::motifs`], and returns the gradient of the evidence.
    fn through_motifs(&mut self, weights: &Weights, positions: &Batch, loss: impl FnOnce(&Tensor) -> Tensor) -> Tensor {
        let evidence = weights.evidence(positions).set_requires_grad(true);
        if evidence.device().is_cuda() {
            loss(&weights.motifs(positions, &evidence)).backward();
            return evidence.grad();
        }
        let rings = Rings::new(weights, positions, &evidence);
        let motifs = rings.motifs().set_requires_grad(true);
        loss(&motifs).backward();
        let (evidence_gradients, worth_gradients) = rings.backward(&motifs.grad());
        *self.of_part(weights, Part::Worth) += worth_gradients;
        evidence_gradients
    }
}

#[cfg(test)]
mod tests {
    use flenn_formats::Eval;
    use flenn_rules::testing::{random_game, random_rules};
    use tch::Device;

    use super::super::data::{Data, DataCounts};
    use super::super::recipe::Recipe;
    use super::super::samples::{MoveSample, ScoreSample};
    use super::*;
    use crate::lesson::Lesson;

    fn random_samples(recipe: &Recipe) -> (Vec<ScoreSample>, Vec<MoveSample>) {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut scores, mut moves) = (Vec::new(), Vec::new());
        for _ in 0..40 {
            let game = random_game(random_rules(&mut rng), &mut rng, 40);
            let lesson = Lesson::of_game(&game, std::iter::repeat_with(|| Some(Eval::Cp(rng.i32(-500..500)))), None);
            let collect = |ply, position: &_| {
                scores.extend(ScoreSample::of(&lesson, ply, position, recipe));
                moves.extend(MoveSample::of(&lesson, ply, position, recipe));
                Ok(())
            };
            lesson.replay(collect).unwrap();
        }
        (scores, moves)
    }

    fn total_loss(weights: &Weights, chunks: &[Chunk]) -> f64 {
        let errors = |chunk: &Chunk| match chunk {
            Chunk::Scores { positions, targets, .. } => {
                let (narrow, wide) = loss::of_scores(weights, &weights.cp(positions), targets);
                narrow + wide * loss::WIDE_CURVE_WEIGHT
            }
            Chunk::Moves { moves, best, .. } => {
                loss::of_moves(weights, &weights.logits(moves, &weights.services(moves)), moves, best)
            }
            Chunk::Motifs { .. } => unreachable!("the test makes none"),
        };
        chunks.iter().map(|chunk| errors(chunk).sum(Kind::Double).double_value(&[])).sum()
    }

    #[test]
    fn each_gradient_predicts_the_change_in_the_loss() {
        let recipe = Recipe { sparsity: 0.0, ..Recipe::default() };
        let (scores, moves) = random_samples(&recipe);
        let scored: Vec<Chunk> = scores.chunks(300).map(|samples| Chunk::of_scores(samples, &recipe, None)).collect();
        let moved: Vec<Chunk> = moves.chunks(300).map(Chunk::of_moves).collect();
        let data = Data { shards: Vec::new(), counts: DataCounts::default(), held_out: Vec::new() };
        let plan = Plan { score_batch: 1, move_batch: 1, ..Plan::new(recipe, data, None, Vec::new(), Device::Cpu) };
        let weights = Weights::of(&flenn::Net::builtin(), Device::Cpu);
        for part in Part::LAYERS {
            let chunks = if matches!(part, Part::Demand | Part::DemandBias | Part::Service) { &moved } else { &scored };
            let gradient = Gradients::of(&weights, chunks, &plan, 3).0[part as usize].take().unwrap();
            // A stride along the slope that should change the loss by this much.
            let expected = total_loss(&weights, chunks) * 1e-4;
            let stride = &gradient * expected / gradient.square().sum(Kind::Float);
            let moved_by = |sign: f64| {
                Weights::new(|other| {
                    if other == part { weights.part(part) + &stride * sign } else { weights.part(other).copy() }
                })
            };
            let found = (total_loss(&moved_by(1.0), chunks) - total_loss(&moved_by(-1.0), chunks)) / 2.0;
            assert!((found / expected - 1.0).abs() < 0.1, "{part:?}: {found} against {expected}");
        }
    }
}
