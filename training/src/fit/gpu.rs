//! The steps of training as tensor operations. The weights and the optimiser's memory stay on the GPU, and so can the
//! batches.

use flenn::Net;
use flenn::layers::{FACTS, Part, STAGES};
use flenn::torch::{Inputs, Weights};
use tch::{Device, Kind, Tensor};

use super::families::ROW;
use super::loss::{self, Scales};
use super::model::{EVERY_STAGE, FAMILIES, Model, source_of};
use super::optimiser::{MEAN_DECAY, Parameter, SQUARE_DECAY, unbiased};
use super::recipe::Recipe;
use super::samples::Chunk;

/// A [`Chunk`] on the GPU.
pub enum GpuChunk {
    Scores { inputs: Inputs, targets: Tensor },
    Moves { inputs: Inputs, best: Tensor, weights: Tensor },
}

impl GpuChunk {
    pub fn new(chunk: &Chunk, device: Device) -> Self {
        let (inputs, upload) = (Inputs::new(chunk.batch(), device), |values| Tensor::from_slice(values).to(device));
        match chunk {
            Chunk::Scores { targets, .. } => Self::Scores { inputs, targets: upload(targets.as_flattened()) },
            Chunk::Moves { best, weights, .. } => {
                let best = Tensor::from_slice(&best.iter().map(|&at| at as i64).collect::<Vec<_>>()).to(device);
                Self::Moves { inputs, best, weights: upload(weights) }
            }
        }
    }

    fn loss(&self, net: &Weights, scales: Scales) -> Tensor {
        match self {
            Self::Scores { inputs, targets } => {
                let gates = net.gates(inputs);
                let mut errors = loss::of_scores(&net.scores(inputs, &gates), targets);
                if scales.sparsity > 0.0 {
                    errors += net.term_sizes(inputs, &gates) * f64::from(scales.sparsity);
                }
                errors.sum(Kind::Float) * f64::from(scales.score)
            }
            Self::Moves { inputs, best, weights } => {
                let gates = net.gates(inputs);
                let logits = net.logits(inputs, &gates.detach().lerp(&gates, f64::from(scales.moves_in_gates)));
                (loss::cross_entropy(&logits, &inputs.owners, best) * weights).sum(Kind::Float)
                    * f64::from(scales.moves)
            }
        }
    }
}

/// A [`Model`] on the GPU. Its parameters lie end to end, so that one operation updates all of them.
pub struct GpuModel {
    /// The values, and the means of their gradients and of the gradients' squares.
    state: [Tensor; 3],
    sizes: Vec<i64>,
    updates: u64,
    // The optimiser's settings for each value.
    rate_scales: Tensor,
    decays: Tensor,
    floors: Tensor,
    // How each weight of the layers is rounded. The limit is zero for one that is left out.
    units: Tensor,
    limits: Tensor,
    /// For each fact and family, whether the fact belongs to it.
    membership: Tensor,
    wired: Weights,
}

impl GpuModel {
    /// Only the parts that `is_taught` will change.
    pub fn new(
        model: &mut Model,
        net: &Net,
        is_taught: impl Fn(Part) -> bool,
        recipe: &Recipe,
        device: Device,
    ) -> Self {
        let upload = |values: Vec<f32>| Tensor::from_slice(&values).to(device);
        let state = [0, 1, 2].map(|kind| {
            upload(model.parameters.iter_mut().flat_map(|parameter| parameter.state()[kind].1.to_vec()).collect())
        });
        let for_each_value = |setting: &dyn Fn(&Parameter) -> f32, untaught: f32| {
            let of = |(at, parameter): (usize, &Parameter)| {
                vec![if is_taught(source_of(at)) { setting(parameter) } else { untaught }; parameter.value.len()]
            };
            upload(model.parameters.iter().enumerate().flat_map(of).collect())
        };
        let limits = |part: Part| {
            let mut limits = vec![part.limit(); part.size()];
            recipe.without.iter().flat_map(|left_out| left_out.zeros(part)).for_each(|span| limits[span].fill(0.0));
            limits
        };
        let [values, mean, square] = state;
        Self {
            state: [values.set_requires_grad(true), mean, square],
            sizes: model.parameters.iter().map(|parameter| parameter.value.len() as i64).collect(),
            updates: model.updates,
            rate_scales: for_each_value(&|parameter| parameter.rate_scale, 0.0),
            decays: for_each_value(&|parameter| parameter.decay(recipe) as f32, 0.0),
            floors: for_each_value(&Parameter::floor, 1.0),
            units: upload(Part::LAYERS.into_iter().flat_map(|part| vec![part.unit(); part.size()]).collect()),
            limits: upload(Part::LAYERS.into_iter().flat_map(limits).collect()),
            membership: upload(model.families.membership()).view([FACTS as i64, -1]),
            wired: Weights::of(net, device),
        }
    }

    /// As [`Model::net`] gives them, with gradients that ignore the rounding.
    fn weights(&self) -> Weights {
        let mut parts = self.state[0].split_with_sizes(&self.sizes, 0);
        let inherited = self.membership.matmul(&parts[FAMILIES].view([-1, ROW as i64])).view(-1);
        parts[Part::Evidence as usize] = &parts[Part::Evidence as usize] + inherited;
        parts[Part::Worth as usize] = &parts[Part::Worth as usize] + parts[EVERY_STAGE].repeat(STAGES as i64);
        let exact = Tensor::cat(&parts[..FAMILIES], 0);
        let limited = exact.detach().clamp_tensor(Some(-&self.limits), Some(self.limits.shallow_clone()));
        let rounded = (limited * &self.units).round() / &self.units + (&exact - exact.detach());
        let parts = rounded.split_with_sizes(&self.sizes[..FAMILIES], 0);
        self.wired.with(|part| parts[part as usize].shallow_clone())
    }

    /// One step of [`Model::update`], on the gradient of these chunks.
    pub fn step(&mut self, chunks: &[GpuChunk], scales: Scales, rate: f64) {
        let weights = self.weights();
        chunks.iter().map(|chunk| chunk.loss(&weights, scales)).sum::<Tensor>().backward();

        let _no_gradients = tch::no_grad_guard();
        let [values, mean, square] = &mut self.state;
        let gradient = values.grad();
        _ = mean.lerp_(&gradient, f64::from(1.0 - MEAN_DECAY));
        _ = square.lerp_(&self.floors.addcmul(&gradient, &gradient), f64::from(1.0 - SQUARE_DECAY));
        let strides = &self.rate_scales * f64::from(unbiased(rate, self.updates));
        *values -= &*values * &self.decays * rate + strides * &*mean * square.rsqrt();
        values.zero_grad();
        self.updates += 1;
    }

    /// Brings `model` up to date.
    pub fn copy_to(&self, model: &mut Model) {
        for (kind, state) in self.state.iter().enumerate() {
            let tables = state.detach().to(Device::Cpu).split_with_sizes(&self.sizes, 0);
            for (parameter, table) in model.parameters.iter_mut().zip(tables) {
                table.copy_data(parameter.state()[kind].1, table.numel());
            }
        }
        model.updates = self.updates;
    }
}

#[cfg(test)]
mod tests {
    use flenn::layers::Wiring;
    use flenn_formats::Eval;
    use flenn_rules::Rules;
    use flenn_rules::testing::{random_game, random_rules};

    use super::super::ablation::LeftOut;
    use super::super::gradient::Gradients;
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

    /// The first mean of a gradient is a tenth of it, so comparing the whole state compares the gradients too.
    #[test]
    fn autograd_takes_the_steps_that_the_loops_do() {
        let (mut rng, device) = (fastrand::Rng::with_seed(1), flenn::torch::find_device(flenn::Device::Auto).unwrap());
        let scales = Scales { score: 1.0, moves: 0.1, sparsity: 1e-5, moves_in_gates: 0.3 };
        for left_out in [LeftOut::Squares, LeftOut::Gates, LeftOut::Topics] {
            let recipe = Recipe { without: vec![left_out], ..Recipe::default() };
            let start = Net::assemble(String::new(), Wiring::default(), |_, at| at.fill_with(|| rng.i16(-120..=130)));
            let mut models = [(); 3].map(|()| Model::new(&start, &recipe));
            // Without some memory, Adam takes a whole step on a gradient that is only an error of rounding.
            models.iter_mut().flat_map(|model| &mut model.parameters).for_each(|table| table.state()[2].1.fill(1e-12));
            let [before, by_loops, by_autograd] = &mut models;
            let (net, chunks) = (before.net(&start, String::new(), &recipe), random_chunks(&mut rng));
            let (mut shares, is_taught) = ([(); 3].map(|()| Gradients::default()), |part| part != Part::StageBias);
            Gradients::by_loops(&mut shares, &net, &chunks, scales);
            by_loops.update(&shares[0], is_taught, 0.01, &recipe);

            let mut gpu = GpuModel::new(by_autograd, &net, is_taught, &recipe, device);
            gpu.step(&chunks.iter().map(|chunk| GpuChunk::new(chunk, device)).collect::<Vec<_>>(), scales, 0.01);
            gpu.copy_to(by_autograd);

            assert_eq!(by_autograd.parameters[Part::StageBias as usize].value, start.weights(Part::StageBias));
            for at in (0..=EVERY_STAGE).filter(|&at| is_taught(source_of(at))) {
                let [before, found, expected] = models.each_mut().map(|model| model.parameters[at].state());
                for (((name, before), (_, found)), (_, expected)) in before.iter().zip(&found).zip(&expected) {
                    let distance = |a: &[f32]| a.iter().zip(&**expected).map(|(a, b)| (a - b).abs()).sum::<f32>();
                    let (gap, size) = (distance(found), distance(before));
                    assert!(gap < size * 0.02, "{left_out:?}, {name}: a gap of {gap} in {size}");
                }
            }
        }
    }
}
