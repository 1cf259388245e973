//! Takes the steps of a run on its device.

use fastrand::Rng;
use tch::Device;

use super::gpu::{GpuChunk, GpuModel};
use super::gradient::Gradients;
use super::job::{Plan, Trainee};
use super::loader::Loader;

pub enum Stepper {
    /// With a share of the gradient for each thread.
    Cpu(Vec<Gradients>),
    Gpu(Box<GpuModel>, Device, Kept),
}

/// The batches that stay on a GPU. Once there are enough, they are used again and again, each time in a new order.
pub struct Kept {
    batches: Vec<Vec<GpuChunk>>,
    wanted: Option<u64>,
    /// Those that this pass has yet to use come first.
    unused: usize,
    rng: Rng,
}

impl Kept {
    fn next(&mut self, load: impl FnOnce() -> anyhow::Result<Vec<GpuChunk>>) -> anyhow::Result<&[GpuChunk]> {
        if self.wanted.is_none() {
            self.batches.clear();
        }
        if self.wanted.is_none_or(|wanted| (self.batches.len() as u64) < wanted) {
            self.batches.push(load()?);
            return Ok(&self.batches[self.batches.len() - 1]);
        }
        self.unused = self.unused.checked_sub(1).unwrap_or(self.batches.len() - 1);
        self.batches.swap(self.rng.usize(..=self.unused), self.unused);
        Ok(&self.batches[self.unused])
    }
}

impl Stepper {
    pub fn new(trainee: &mut Trainee, plan: &Plan, device: Device, threads: usize) -> Self {
        if device == Device::Cpu {
            return Self::Cpu((0..threads).map(|_| Gradients::default()).collect());
        }
        let (net, recipe) = (trainee.net(&plan.recipe), &plan.recipe);
        let model = GpuModel::new(&mut trainee.model, &net, |part| plan.teaches(part), recipe, device);
        let rng = Rng::with_seed(recipe.seed.into());
        Self::Gpu(Box::new(model), device, Kept { batches: Vec::new(), wanted: plan.kept_batches, unused: 0, rng })
    }

    pub fn step(&mut self, trainee: &mut Trainee, plan: &Plan, loader: &mut Loader, step: u64) -> anyhow::Result<()> {
        let (recipe, rate) = (&plan.recipe, plan.recipe.rate(step));
        match self {
            Self::Cpu(shares) => {
                Gradients::by_loops(shares, &trainee.net(recipe), &loader.next()?, plan.scales());
                trainee.model.update(&shares[0], |part| plan.teaches(part), rate, recipe);
            }
            Self::Gpu(model, device, kept) => {
                let load = || Ok(loader.next()?.iter().map(|chunk| GpuChunk::new(chunk, *device)).collect());
                model.step(kept.next(load)?, plan.scales(), rate);
            }
        }
        Ok(())
    }

    /// Brings the trainee up to date, which on a GPU it is not after each step.
    pub fn settle(&self, trainee: &mut Trainee) {
        if let Self::Gpu(model, ..) = self {
            model.copy_to(&mut trainee.model);
        }
    }
}

#[cfg(test)]
mod tests {
    use flenn::layers::Batch;

    use super::super::samples::Chunk;
    use super::*;

    #[test]
    fn kept_batches_are_loaded_once_and_used_once_in_each_pass() {
        let chunk = Chunk::Scores { batch: Batch::default(), targets: Vec::new() };
        let mut kept = Kept { batches: Vec::new(), wanted: Some(5), unused: 0, rng: Rng::with_seed(1) };
        // A batch is known by its number of chunks.
        let mut loaded = 0;
        let mut load = || {
            loaded += 1;
            Ok((0..loaded).map(|_| GpuChunk::new(&chunk, Device::Cpu)).collect())
        };
        let mut passes = [[0; 5]; 3].map(|pass| pass.map(|_| kept.next(&mut load).unwrap().len()));
        assert_ne!(passes[1], passes[2]);
        passes.iter_mut().for_each(|pass| pass.sort_unstable());
        assert_eq!(passes, [[1, 2, 3, 4, 5]; 3]);
    }
}
