//! The net as it is trained: each table of weights is its own values plus, for some, values that its rows share.

use fastrand::Rng;
use flenn::Net;
use flenn::layers::{CHESS_PAIRS, GROUPS, LANES, PAIRS, Part, STAGES, WIDTH, Wiring, floor};

use super::data::Census;
use super::families::{Families, ROW};
use super::gradient::Gradients;
use super::optimiser::{Decay, Parameter};
use super::recipe::Recipe;

/// The numbers of the two parameters after those of [`Part::LAYERS`].
pub const FAMILIES: usize = Part::LAYERS.len();
pub const EVERY_STAGE: usize = FAMILIES + 1;
const GATES: usize = Part::Worth.size() / STAGES;

pub struct Model {
    pub parameters: Vec<Parameter>,
    /// The steps that the optimiser remembers.
    pub updates: u64,
    pub families: Families,
    wiring: Wiring,
}

/// The part that the parameter with this number adds to.
pub fn source_of(parameter: usize) -> Part {
    match parameter {
        FAMILIES => Part::Evidence,
        EVERY_STAGE => Part::Worth,
        own => Part::LAYERS[own],
    }
}

/// The multiplier of a part's learning rate.
fn rate_scale(part: Part) -> f32 {
    match part {
        Part::Evidence | Part::PatternBias => 0.5,
        Part::Demand => 0.15,
        Part::Worth | Part::StageBias => 100.0,
        Part::Standing | Part::Material => 400.0,
        _ => 1.0,
    }
}

fn decay(part: Part) -> Decay {
    match part {
        // No decay, or training on chess would erase the priors that only variants use.
        Part::Standing | Part::Material | Part::PatternBias => Decay::None,
        Part::Evidence | Part::Worth => Decay::Detail,
        _ => Decay::Usual,
    }
}

impl Model {
    pub fn new(start: &Net, recipe: &Recipe) -> Self {
        let (families, mut wiring) = (Families::default(), *start.wiring());
        recipe.without.iter().for_each(|left_out| left_out.rewire(&mut wiring));
        let own = Part::LAYERS.map(|part| {
            let slowed = recipe.detail_rate.filter(|_| matches!(decay(part), Decay::Detail)).unwrap_or(1.0);
            Parameter::new(part.name(), start.weights(part), slowed * rate_scale(part), decay(part))
        });
        let shared = [
            Parameter::new("families", vec![0.0; families.count * ROW], 0.15, Decay::Usual),
            Parameter::new("every_stage", vec![0.0; GATES], rate_scale(Part::Worth), Decay::Usual),
        ];
        Self { parameters: own.into_iter().chain(shared).collect(), updates: 0, families, wiring }
    }

    /// Gives random weights to the patterns of the gates that are worth nothing yet, which changes no score. Facts and
    /// gates that the data never shows stay silent.
    pub fn wake(&mut self, census: &Census, seed: u32) {
        const NOISE: f32 = 0.025;
        let mut rng = Rng::with_seed(seed.into());
        let mut noise = |weight: &mut f32| *weight += NOISE * (2.0 * rng.f32() - 1.0);
        let mut is_idle = [[false; LANES]; GROUPS * WIDTH];
        let worth = self.parameters[Part::Worth as usize].value.as_chunks::<LANES>().0;
        for (pair, inputs) in
            self.wiring.inputs.iter().enumerate().take(if census.has_variants { PAIRS } else { CHESS_PAIRS })
        {
            for lane in 0..LANES {
                let is_unused = worth.chunks(2).skip(pair).step_by(PAIRS).flatten().all(|weights| weights[lane] == 0.0);
                inputs.iter().for_each(|&input| is_idle[input][lane] = is_unused);
            }
        }
        let biases = self.parameters[Part::PatternBias as usize].value.iter_mut().enumerate();
        biases.filter(|(at, _)| is_idle.as_flattened()[*at]).for_each(|(at, bias)| *bias = floor(at % LANES) + 0.5);

        let mut is_woken = vec![false; self.families.count];
        for fact in flenn::layers::Fact::all().filter(|fact| census.frequencies[fact.number()] > 0.0) {
            let (telling, group) =
                (self.families.telling(fact.number()), self.wiring.seen_by(fact.kind.topic().group()));
            let families = telling.iter().filter(|&&family| !std::mem::replace(&mut is_woken[family], true));
            let own = telling.is_empty().then_some((Part::Evidence as usize, fact.number()));
            for (parameter, row) in families.map(|&family| (FAMILIES, family)).chain(own) {
                let weights = self.parameters[parameter].value[row * ROW..][..ROW].iter_mut().enumerate();
                weights
                    .filter(|(at, _)| is_idle[group * WIDTH + at / (2 * LANES)][at % LANES])
                    .for_each(|(_, at)| noise(at));
            }
        }
        let demand = &mut self.parameters[Part::Demand as usize].value;
        if demand.iter().all(|&weight| weight == 0.0) {
            let used = |at: usize| census.has_variants || at % GATES < CHESS_PAIRS * 2 * LANES;
            demand.iter_mut().enumerate().filter(|(at, _)| used(*at)).for_each(|(_, weight)| noise(weight));
        }
    }

    /// The weights rounded as in a net file, so that training compensates for the rounding (quantisation-aware
    /// training). The other parts are `start`'s.
    pub fn net(&self, start: &Net, record: String, recipe: &Recipe) -> Net {
        Net::assemble(record, self.wiring, |part, values| {
            let Some(own) = self.parameters[..FAMILIES].get(part as usize).map(|parameter| &parameter.value) else {
                return values.copy_from_slice(start.values(part));
            };
            match part {
                Part::Evidence => self.families.inherit(own, &self.parameters[FAMILIES].value, values),
                Part::Worth => {
                    let sums = own.iter().zip(self.parameters[EVERY_STAGE].value.iter().cycle());
                    values.iter_mut().zip(sums).for_each(|(value, (own, shared))| *value = part.rounded(own + shared));
                }
                _ => values.iter_mut().zip(own).for_each(|(value, &own)| *value = part.rounded(own)),
            }
            recipe.without.iter().flat_map(|left_out| left_out.zeros(part)).for_each(|span| values[span].fill(0));
        })
    }

    /// Updates the parts that `is_taught`. The gradients ignore the rounding (a straight-through estimator).
    pub fn update(&mut self, gradients: &Gradients, is_taught: impl Fn(Part) -> bool, rate: f64, recipe: &Recipe) {
        for part in Part::LAYERS.into_iter().filter(|&part| is_taught(part)) {
            let gradient = &gradients.0[part as usize];
            self.parameters[part as usize].update(gradient, self.updates, rate, recipe);
            let (shared, gradient) = match part {
                Part::Evidence => (FAMILIES, self.families.gradient(gradient)),
                Part::Worth => (EVERY_STAGE, (0..GATES).map(|at| gradient[at..].iter().step_by(GATES).sum()).collect()),
                _ => continue,
            };
            self.parameters[shared].update(&gradient, self.updates, rate, recipe);
        }
        self.updates += 1;
    }
}
