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
    rate_scale: f64,
    decay: Decay,
}

impl Parameter {
    pub fn new(name: &'static str, start: &Tensor, rate_scale: f64, decay: Decay) -> Self {
        Self {
            name,
            value: start.detach().copy(),
            mean: start.zeros_like(),
            square: start.zeros_like(),
            rate_scale,
            decay,
        }
    }

    /// `step` counts from zero.
    pub fn update(&mut self, gradient: &Tensor, step: u64, rate: f64, recipe: &Recipe) {
        let unbias = |decay: f64| 1.0 - decay.powf((step + 1) as f64);
        let _ = self.mean.lerp_(gradient, 1.0 - MEAN_DECAY);
        // The floor also avoids denormal numbers, on which processors are slow.
        let floor = (EPSILON / self.rate_scale).powi(2);
        let mut scratch = gradient.square();
        scratch += floor;
        let _ = self.square.lerp_(&scratch, 1.0 - SQUARE_DECAY);
        let mut delta = self.square.rsqrt_out(&scratch);
        delta *= &self.mean;
        delta *= rate * self.rate_scale * unbias(SQUARE_DECAY).sqrt() / unbias(MEAN_DECAY);
        self.value *= match self.decay {
            Decay::None => 1.0,
            Decay::Usual => 1.0 - rate * recipe.weight_decay,
            Decay::Detail => 1.0 - rate * recipe.detail_decay,
        };
        self.value -= delta;
    }

    pub fn is_finite(&self) -> bool {
        self.value.isfinite().all().int64_value(&[]) == 1
    }

    /// Everything that a checkpoint must hold, by name.
    pub fn state(&self) -> [(String, Tensor); 3] {
        [("value", &self.value), ("mean", &self.mean), ("square", &self.square)]
            .map(|(kind, tensor)| (format!("{}.{kind}", self.name), tensor.detach()))
    }
}
