//! AdamW, in one pass over each table.

use flenn::layers::with_wide_vectors;

use super::recipe::Recipe;

pub const MEAN_DECAY: f32 = 0.9;
pub const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-9;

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
    pub value: Vec<f32>,
    mean: Vec<f32>,
    square: Vec<f32>,
    /// Multiplies the learning rate, since tables are in different units.
    pub rate_scale: f32,
    decay: Decay,
}

/// The rate, corrected for means that began at zero `updates` ago.
pub fn unbiased(rate: f64, updates: u64) -> f32 {
    let weight = |decay: f32| 1.0 - decay.powf((updates + 1) as f32);
    rate as f32 * weight(SQUARE_DECAY).sqrt() / weight(MEAN_DECAY)
}

impl Parameter {
    pub fn new(name: &'static str, value: Vec<f32>, rate_scale: f32, decay: Decay) -> Self {
        Self { name, mean: vec![0.0; value.len()], square: vec![0.0; value.len()], value, rate_scale, decay }
    }

    /// The share of each weight that a step at a rate of one takes away.
    pub fn decay(&self, recipe: &Recipe) -> f64 {
        match self.decay {
            Decay::None => 0.0,
            Decay::Usual => recipe.weight_decay,
            Decay::Detail => recipe.detail_decay,
        }
    }

    /// What is added to the square of each gradient.
    pub fn floor(&self) -> f32 {
        (EPSILON / self.rate_scale).powi(2)
    }

    /// `updates` counts the earlier ones.
    pub fn update(&mut self, gradient: &[f32], updates: u64, rate: f64, recipe: &Recipe) {
        let (stride, floor) = (unbiased(rate, updates) * self.rate_scale, self.floor());
        let kept = (1.0 - rate * self.decay(recipe)) as f32;
        let entries = self.value.iter_mut().zip(&mut self.mean).zip(&mut self.square).zip(gradient);
        with_wide_vectors(
            #[inline(always)]
            || {
                for (((value, mean), square), gradient) in entries {
                    // Both are kept from becoming denormal numbers, on which processors are slow.
                    let next = *mean + (gradient - *mean) * (1.0 - MEAN_DECAY);
                    *mean = if next.abs() < floor { 0.0 } else { next };
                    *square += (gradient * gradient + floor - *square) * (1.0 - SQUARE_DECAY);
                    *value = *value * kept - stride * *mean / square.sqrt();
                }
            },
        );
    }

    pub fn is_finite(&self) -> bool {
        self.value.iter().all(|value| value.is_finite())
    }

    /// Everything that a checkpoint must hold, by name.
    pub fn state(&mut self) -> [(String, &mut [f32]); 3] {
        [("value", &mut self.value), ("mean", &mut self.mean), ("square", &mut self.square)]
            .map(|(kind, values)| (format!("{}.{kind}", self.name), &mut values[..]))
    }
}
