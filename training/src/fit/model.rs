//! The net as it is trained: each table of weights is its own values plus, for some, values that its rows share.

use flenn::Net;
use flenn::layers::{Part, motif_code};
use flenn::torch::Weights;
use flenn_tactics::Motif;
use tch::{Device, Kind, Tensor};

use super::gradient::Gradients;
use super::optimiser::{Decay, Parameter};
use super::priors::{FAMILIES, Factoriser, MATERIAL_PRIORS, standing_priors};
use super::recipe::{LeftOut, Recipe};

/// The parts with shared values: by family of inputs, for every stage, and for every king bucket.
const SHARING: [Part; 3] = [Part::Evidence, Part::Worth, Part::Importance];

pub struct Model {
    /// One for each of [`Part::LAYERS`], then for each of [`SHARING`].
    pub parameters: Vec<Parameter>,
    factoriser: Factoriser,
    /// For a part with weights that the recipe leaves out: which they are.
    left_out: Vec<(Part, Tensor)>,
}

/// The multiplier of a part's learning rate.
fn rate_scale(part: Part, recipe: &Recipe) -> f64 {
    match part {
        // Without gates the patterns' weights must learn faster, or the ablation would overstate what the gates are
        // worth.
        Part::Worth if recipe.without.contains(&LeftOut::Gates) => 300.0,
        Part::Evidence | Part::Demand => 0.5,
        Part::Importance => 20.0,
        Part::Worth | Part::StageBias => 100.0,
        Part::Standing | Part::Material => 400.0,
        _ => 1.0,
    }
}

fn decay(part: Part) -> Decay {
    match part {
        // No decay, or training on chess would erase the priors that only variants use.
        Part::Standing | Part::Material => Decay::None,
        _ if SHARING.contains(&part) => Decay::Detail,
        _ => Decay::Usual,
    }
}

impl Model {
    /// A new net has noise in its shared values; its inputs start at zero, so those that the data never shows stay silent.
    pub fn new(start: &Net, is_new: bool, device: Device, recipe: &Recipe) -> Self {
        tch::manual_seed(recipe.seed.into());
        // Drawn on the CPU, so that a seed means the same on every device.
        let noise = |shape: &[i64], deviation: f64| {
            Tensor::randn(shape, (Kind::Float, Device::Cpu)) * deviation * f64::from(is_new)
        };
        let own = Part::LAYERS.map(|part| {
            let values = part.of(start) + noise(&part.dimensions(), if part == Part::Demand { 0.03 } else { 0.0 });
            Parameter::new(part.name(), &values.to(device), rate_scale(part, recipe), decay(part))
        });
        let shared = |name, part: Part, rows: usize, deviation: f64, rate_scale: f64| {
            Parameter::new(
                name,
                &noise(&[rows as i64, part.dimensions()[1]], deviation).to(device),
                rate_scale,
                Decay::Usual,
            )
        };
        let shared = [
            shared("families", Part::Evidence, FAMILIES, 0.015, 0.15),
            shared("every_stage", Part::Worth, 1, 4.0, rate_scale(Part::Worth, recipe)),
            shared("every_outlook", Part::Importance, 1, 0.0, 20.0),
        ];
        let mask = |left_out: &LeftOut| {
            let (part, weights) = (left_out.layer().part(), left_out.layer().weights().collect::<Vec<bool>>());
            (part, Tensor::from_slice(&weights).reshape(part.dimensions()).to(device))
        };
        Self {
            parameters: own.into_iter().chain(shared).collect(),
            factoriser: Factoriser::default(),
            left_out: recipe.without.iter().map(mask).collect(),
        }
    }

    fn leave_out(&self, part: Part, table: &mut Tensor) {
        for (_, mask) in self.left_out.iter().filter(|(masked, _)| *masked == part) {
            let _ = table.masked_fill_(mask, 0.0);
        }
    }

    fn shared_number(part: Part) -> Option<usize> {
        SHARING.iter().position(|&sharing| sharing == part).map(|at| Part::LAYERS.len() + at)
    }

    /// The weights rounded as in a net file, so that training compensates for the rounding (quantisation-aware
    /// training).
    pub fn weights(&self) -> Weights {
        Weights::new(|part| {
            let own = &self.parameters[part as usize].value;
            let mut rounded = match Self::shared_number(part).map(|number| &self.parameters[number].value) {
                Some(shared) if part == Part::Evidence => part.rounded(&(self.factoriser.inherit(shared) + own)),
                Some(shared) => part.rounded(&(own + shared)),
                None => part.rounded(own),
            };
            rounded /= part.unit();
            self.leave_out(part, &mut rounded);
            rounded
        })
    }

    /// The gradients ignore the rounding (a straight-through estimator).
    pub fn update(&mut self, gradients: Gradients, step: u64, rate: f64, recipe: &Recipe) {
        for (part, gradient) in Part::LAYERS.into_iter().zip(gradients.0) {
            let Some(mut gradient) = gradient else { continue };
            self.leave_out(part, &mut gradient);
            self.parameters[part as usize].update(&gradient, step, rate, recipe);
            let Some(number) = Self::shared_number(part) else { continue };
            let mut shared = self.parameters[number].value.zeros_like();
            match part {
                Part::Evidence => self.factoriser.backward(&gradient, &mut shared),
                _ => shared += gradient.sum_dim_intlist(0, true, Kind::Float),
            }
            self.parameters[number].update(&shared, step, rate, recipe);
        }
    }
}

/// What a net starts from when it has no parent.
pub fn blank() -> Net {
    let level = |part: Part, value: f64| Tensor::full(part.dimensions(), value, (Kind::Float, Device::Cpu));
    let tables = [
        (Part::EvidenceBias, &level(Part::EvidenceBias, 0.4)),
        (Part::DemandBias, &level(Part::DemandBias, 0.3)),
        (Part::Standing, &Tensor::from_slice(&standing_priors())),
    ];
    with_material(&Net::untaught().with(String::new(), &tables))
}

/// `net` with the usual values of the pieces.
pub fn with_material(net: &Net) -> Net {
    let material = Tensor::from_slice(&MATERIAL_PRIORS).expand(Part::Material.dimensions(), false);
    net.with(net.recipe().to_owned(), &[(Part::Material, &material)])
}

/// A copy whose first patterns are to mean `motifs`, and whose others have no concept yet.
pub fn with_names(net: &Net, motifs: &[Motif]) -> Net {
    Net::assemble(net.recipe().to_owned(), |part, values| match part {
        Part::Concepts => values.chunks_mut(2).zip(motifs).for_each(|(codes, &motif)| codes.fill(motif_code(motif))),
        _ => values.copy_from_slice(net.values(part)),
    })
}
