//! The gradient of a step: by plain loops shared among threads on a CPU, and by autograd on a GPU.

use std::ops::{Deref, DerefMut};

use flenn::Net;
use flenn::layers::{Block, Part};
use flenn::torch::Weights;
use rayon::prelude::*;
use tch::{Device, Kind};

use super::backprop::{Errors, Pass};
use super::loss::{self, Scales};
use super::samples::Chunk;

/// By `Part as usize`.
pub struct Gradients(pub [Table; Part::LAYERS.len()]);

/// Numbers that start on a cache line, so that no vector straddles two.
pub struct Table(Vec<Block>, usize);

impl Deref for Table {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.0)[..self.1]
    }
}

impl DerefMut for Table {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.0)[..self.1]
    }
}

impl Default for Gradients {
    fn default() -> Self {
        Self(Part::LAYERS.map(|part| {
            Table(vec![Block::default(); (part.size() * size_of::<f32>()).div_ceil(size_of::<Block>())], part.size())
        }))
    }
}

impl Gradients {
    /// Leaves the gradient in the first of `shares`. There is one for each thread.
    pub fn by_loops(shares: &mut [Self], net: &Net, chunks: &[Chunk], scales: Scales) {
        let (pass, threads) = (Pass::new(net), shares.len().min(chunks.len()).max(1));
        shares[..threads].par_iter_mut().enumerate().for_each(|(thread, share)| {
            share.0.iter_mut().for_each(|gradient| gradient.fill(0.0));
            for chunk in chunks.iter().skip(thread).step_by(threads) {
                pass.run(chunk, &mut Errors::default(), Some((share, scales)));
            }
        });
        let (sum, others) = shares[..threads].split_at_mut(1);
        for (part, sums) in sum[0].0.iter_mut().enumerate().filter(|_| threads > 1) {
            const SPAN: usize = 1 << 14;
            sums.par_chunks_mut(SPAN).enumerate().for_each(|(span, sums)| {
                for other in &*others {
                    sums.iter_mut().zip(&other.0[part][span * SPAN..]).for_each(|(sum, value)| *sum += value);
                }
            });
        }
    }

    pub fn by_autograd(net: &Net, chunks: &[Chunk], scales: Scales, device: Device) -> Self {
        let weights = Weights::new(*net.wiring(), |part| part.tensor(net).to(device).set_requires_grad(true));
        let loss = |chunk: &Chunk| match chunk {
            Chunk::Scores { batch, targets } => {
                let scores = weights.scores(batch, &weights.gates(batch));
                let errors = loss::of_scores(&scores.cp, &weights.upload(targets.as_flattened()));
                (errors + scores.term_sizes * f64::from(scales.sparsity)).sum(Kind::Float) * f64::from(scales.score)
            }
            Chunk::Moves { batch, best, weights: importance } => {
                let gates = weights.gates(batch);
                let logits = weights.logits(batch, &gates.detach().lerp(&gates, f64::from(scales.moves_in_gates)));
                let best = weights.upload(&best.iter().map(|&at| at as i64).collect::<Vec<_>>());
                let errors = loss::cross_entropy(&logits, &weights.owners(batch), &best);
                (errors * weights.upload(importance)).sum(Kind::Float) * f64::from(scales.moves)
            }
        };
        chunks.iter().map(loss).sum::<tch::Tensor>().backward();
        let mut gradients = Self::default();
        for (part, values) in Part::LAYERS.into_iter().zip(&mut gradients.0) {
            if let Some(gradient) = Some(weights.part(part).grad()).filter(tch::Tensor::defined) {
                gradient.to(Device::Cpu).contiguous().copy_data(values, part.size());
            }
        }
        gradients
    }
}

#[cfg(test)]
mod tests {
    use flenn::layers::Wiring;
    use flenn_formats::Eval;
    use flenn_rules::Rules;
    use flenn_rules::testing::{random_game, random_rules};

    use super::super::ablation::LeftOut;
    use super::super::recipe::Recipe;
    use super::super::samples::{MoveSample, ScoreSample};
    use super::*;
    use crate::lesson::Lesson;

    fn random_chunks(rng: &mut fastrand::Rng) -> Vec<Chunk> {
        let (mut scores, mut moves, recipe) = (Vec::new(), Vec::new(), &Recipe::default());
        for _ in 0..24 {
            let game = random_game(if rng.bool() { Rules::chess() } else { random_rules(rng) }, rng, 40);
            let lesson = Lesson::of_game(&game, std::iter::repeat_with(|| Some(Eval::Cp(rng.i32(-500..500)))), None);
            let collect = |ply, position: &_| {
                scores.extend(ScoreSample::of(&lesson, ply, position, recipe));
                moves.extend(MoveSample::of(&lesson, ply, position, recipe));
                Ok(())
            };
            lesson.replay(collect).unwrap();
        }
        let scored = scores.chunks(300).map(|samples| Chunk::of_scores(samples, recipe, None));
        scored.chain(moves.chunks(300).map(Chunk::of_moves)).collect()
    }

    #[test]
    fn the_loops_give_the_gradient_that_autograd_does() {
        let (mut rng, device) = (fastrand::Rng::with_seed(1), flenn::torch::find_device(flenn::Device::Auto).unwrap());
        let scales = Scales { score: 1.0, moves: 0.1, sparsity: 1e-5, moves_in_gates: 0.3 };
        for left_out in [LeftOut::Forest, LeftOut::Gates, LeftOut::Topics] {
            let mut wiring = Wiring::default();
            left_out.rewire(&mut wiring);
            let net = Net::assemble(String::new(), wiring, |_, values| values.fill_with(|| rng.i16(-120..=130)));
            let (chunks, mut shares) = (random_chunks(&mut rng), [(); 3].map(|()| Gradients::default()));
            Gradients::by_loops(&mut shares, &net, &chunks, scales);
            let expected = Gradients::by_autograd(&net, &chunks, scales, device);
            for (part, (found, expected)) in Part::LAYERS.iter().zip(shares[0].0.iter().zip(&expected.0)) {
                let gap: f32 = found.iter().zip(expected.iter()).map(|(a, b)| (a - b).abs()).sum();
                let size: f32 = expected.iter().map(|slope| slope.abs()).sum();
                assert!(gap < size * 0.01, "{left_out:?}, {part:?}: a gap of {gap} in {size}");
            }
        }
    }
}
