//! AdamW. tch's own cannot save its state.

use tch::Tensor;

use super::recipe::Recipe;

const MEAN_DECAY: f64 = 0.9;
const SQUARE_DECAY: f64 = 0.999;
const EPSILON: f64 = 1e-9;

/// How hard weights are drawn towards zero.
#[derive(Clone, Copy)]
pub enum Decay {
    None,
    Usual,
    /// For corrections to shared weights, which have few examples each.
    Detail,
}

/// A table of weights with the optimiser's memory of its gradients.
pub struct Parameter {
    name: &'static str,
    pub value: Tensor,
    mean: Tensor,
    square: Tensor,
    /// Multiplies the learning rate, since tables are in different units.
    reach: f64,
    decay: Decay,
}

impl Parameter {
    pub fn new(name: &'static str, start: &Tensor, reach: f64, decay: Decay) -> Self {
        let value = start.detach().copy().set_requires_grad(true);
        Self { name, value, mean: start.zeros_like(), square: start.zeros_like(), reach, decay }
    }

    /// Applies and clears the gradient, if the loss gave one. `step` counts from zero.
    pub fn update(&mut self, step: u64, rate: f64, recipe: &Recipe) {
        let gradient = self.value.grad();
        if !gradient.defined() {
            return;
        }
        let unbias = |decay: f64| 1.0 - decay.powf((step + 1) as f64);
        tch::no_grad(|| {
            let _ = self.mean.lerp_(&gradient, 1.0 - MEAN_DECAY);
            // The floor also keeps out the tiny numbers on which processors are slow.
            let floor = (EPSILON / self.reach).powi(2);
            let mut scratch = gradient.square();
            scratch += floor;
            let _ = self.square.lerp_(&scratch, 1.0 - SQUARE_DECAY);
            let mut stride = self.square.rsqrt_out(&scratch);
            stride *= &self.mean;
            stride *= rate * self.reach * unbias(SQUARE_DECAY).sqrt() / unbias(MEAN_DECAY);
            self.value *= match self.decay {
                Decay::None => 1.0,
                Decay::Usual => 1.0 - rate * recipe.weight_decay,
                Decay::Detail => 1.0 - rate * recipe.detail_decay,
            };
            self.value -= stride;
        });
        self.value.zero_grad();
    }

    /// Everything that a checkpoint must hold, by name.
    pub fn state(&self) -> [(String, Tensor); 3] {
        [("value", &self.value), ("mean", &self.mean), ("square", &self.square)]
            .map(|(kind, tensor)| (format!("{}.{kind}", self.name), tensor.detach()))
    }
}
