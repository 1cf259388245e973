//! Fits a few tables on the CPU, holding each near the values that it had.

use fastrand::Rng;
use flenn::Net;
use flenn::layers::{CUES, Cues, Part};
use tch::{Kind, Tensor};

use super::super::optimiser::{Decay, Parameter};
use super::super::recipe::Recipe;
use super::Tables;

const STEPS: u64 = 400;
const BATCH: usize = 512;
const RATE: f64 = 0.08;

/// `loss` gives the mean loss of some samples, from tables in the order of `parts`.
pub fn fit<S>(net: &Net, parts: &[Part], samples: &[S], loss: impl Fn(&[Tensor], &[&S]) -> Tensor) -> Tables {
    if samples.is_empty() {
        return Vec::new();
    }
    let schedule = Recipe { steps: STEPS, learning_rate: Some(RATE), ..Recipe::default() };
    let priors: Vec<(Tensor, Tensor)> = parts.iter().map(|&part| (part.tensor(net), prior_scale(part))).collect();
    let mut offsets: Vec<Parameter> =
        parts.iter().map(|part| Parameter::new("", vec![0.0; part.size()], 1.0, Decay::None)).collect();
    // Offsets are in units of the prior's scale, so that one learning rate and one penalty suit every weight.
    let tables = |offsets: &[Tensor]| -> Vec<Tensor> {
        priors
            .iter()
            .zip(offsets)
            .map(|((start, prior_scale), offset)| start + (offset * prior_scale).view_as(start))
            .collect()
    };
    let leaves = |offsets: &[Parameter]| -> Vec<Tensor> {
        offsets.iter().map(|offset| Tensor::from_slice(&offset.value).set_requires_grad(true)).collect()
    };
    let mut rng = Rng::with_seed(1);
    for step in 0..STEPS {
        let batch: Vec<&S> = (0..BATCH.min(samples.len())).map(|_| &samples[rng.usize(..samples.len())]).collect();
        let leaves = leaves(&offsets);
        let penalty: Tensor = leaves.iter().map(|offset| offset.square().sum(Kind::Float)).sum();
        (loss(&tables(&leaves), &batch) + penalty / (2 * samples.len()) as f64).backward();
        for (offset, leaf) in offsets.iter_mut().zip(&leaves) {
            offset.update(&values(&leaf.grad()), step, schedule.rate(step), &schedule);
        }
    }
    parts.iter().copied().zip(tables(&leaves(&offsets)).iter().map(values)).collect()
}

fn values(tensor: &Tensor) -> Vec<f32> {
    let mut values = vec![0.0; tensor.numel()];
    tensor.detach().contiguous().copy_data(&mut values, tensor.numel());
    values
}

/// How far each weight is expected to move.
fn prior_scale(part: Part) -> Tensor {
    let mut prior_scale = Tensor::ones([part.size() as i64], (Kind::Float, tch::Device::Cpu));
    if matches!(part, Part::Foresight | Part::Difficulty) {
        // A trait is seen far less often than a cue.
        prior_scale *= 0.12;
        let _ = prior_scale.narrow(0, 0, CUES as i64).fill_(1.0);
    } else if part == Part::Risk {
        // Many gates say much the same.
        prior_scale *= 0.25;
    }
    prior_scale
}

/// The weighted sum of each move's cues and traits.
pub fn weigh<'a>(table: &Tensor, moves: impl Iterator<Item = &'a Cues>) -> Tensor {
    let (mut truths, mut traits) = (Vec::new(), Vec::new());
    for cues in moves {
        truths.extend(cues.truths);
        traits.extend(cues.traits.map(|row| (CUES + usize::from(row)) as i64));
    }
    let truths = Tensor::from_slice(&truths).view([-1, CUES as i64]);
    let of_traits = table.gather(0, &Tensor::from_slice(&traits), false).view([truths.size()[0], -1]);
    truths.mv(&table.narrow(0, 0, CUES as i64)) + of_traits.sum_dim_intlist(1, false, Kind::Float)
}
