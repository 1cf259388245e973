//! The worths of the patterns and gates, as the optimiser sees them.
//!
//! A gate is mostly a weighted sum of its two inputs. Learned as they are, its worth and theirs chase the same errors, and
//! what only the gate can say is lost in the noise. So each gate is learned with that sum, its shadow, taken off.

use flenn::torch::{PATTERNS, Part, gate_shadows};
use tch::{Device, Tensor};

/// How fast each stage's own worth of a gate learns, against the worth that all stages share.
const STAGE_PACE: f64 = 0.2;
const GATES: i64 = Part::Worth.shape()[1] as i64 - PATTERNS as i64;

/// What the learned worths stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// Themselves, as in checkpoints before version 4.
    Plain,
    Unshadowed,
}

pub struct Worths {
    /// For each gate, the weight of each pattern in its shadow.
    shadows: Tensor,
    /// The constant in each gate's shadow.
    offsets: Tensor,
    stage_pace: f64,
    pub basis: Basis,
}

fn patterns_and_gates(table: &Tensor) -> (Tensor, Tensor) {
    (table.narrow(1, 0, PATTERNS as i64), table.narrow(1, PATTERNS as i64, GATES))
}

impl Worths {
    pub fn new(basis: Basis, device: Device) -> Self {
        let (shadows, offsets) = gate_shadows();
        let (share, stage_pace) = if basis == Basis::Plain { (0.0, 1.0) } else { (1.0, STAGE_PACE) };
        Self { shadows: shadows.to(device) * share, offsets: offsets.to(device) * share, stage_pace, basis }
    }

    /// How far a worth moves for one step of the optimiser. In the plain basis a pattern's also grows through its gates.
    pub fn reach(&self) -> f64 {
        if self.basis == Basis::Plain { 100.0 } else { 300.0 }
    }

    /// A new net's shared worths: noise for the patterns, and gates that begin silent.
    pub fn first_shared(noise: Tensor) -> Tensor {
        let _ = patterns_and_gates(&noise).1.zero_();
        noise
    }

    /// Each stage's own learned worths and biases, for a net that shares none yet.
    pub fn learned(&self, worths: &Tensor, biases: &Tensor) -> (Tensor, Tensor) {
        let (patterns, gates) = patterns_and_gates(worths);
        let own = Tensor::cat(&[patterns + gates.matmul(&self.shadows), &gates / self.stage_pace], 1);
        (own, biases + gates.mv(&self.offsets))
    }

    /// Each stage's own learned worths, in the units of the shared ones.
    pub fn paced(&self, own: &Tensor) -> Tensor {
        let (patterns, gates) = patterns_and_gates(own);
        Tensor::cat(&[patterns, gates * self.stage_pace], 1)
    }

    /// The net's worths and biases. `learned` is the sum of the paced and the shared worths.
    pub fn actual(&self, learned: &Tensor, biases: &Tensor) -> (Tensor, Tensor) {
        let (patterns, gates) = patterns_and_gates(learned);
        (Tensor::cat(&[&(patterns - gates.matmul(&self.shadows)), &gates], 1), biases - gates.mv(&self.offsets))
    }

    /// The slopes along `learned` that follow from those along the results of [`Worths::actual`].
    pub fn slopes(&self, worths: &Tensor, biases: &Tensor) -> Tensor {
        let (patterns, gates) = patterns_and_gates(worths);
        Tensor::cat(&[&patterns, &(gates - patterns.matmul(&self.shadows.tr()) - biases.outer(&self.offsets))], 1)
    }
}

#[cfg(test)]
mod tests {
    use tch::Kind;

    use super::*;

    #[test]
    fn the_slopes_are_those_of_autograd() {
        let worths = Worths::new(Basis::Unshadowed, Device::Cpu);
        let table = |part: Part| {
            let count = part.dimensions().iter().product::<i64>();
            Tensor::arange(count, (Kind::Float, Device::Cpu)).sin().view(&*part.dimensions())
        };
        let (learned, slopes) = (table(Part::Worth).set_requires_grad(true), [Part::Worth, Part::StageBias].map(table));
        let (actual, biases) = worths.actual(&learned, &table(Part::StageBias));
        ((actual * &slopes[0]).sum(Kind::Float) + biases.dot(&slopes[1])).backward();
        assert!(worths.slopes(&slopes[0], &slopes[1]).allclose(&learned.grad(), 0.0, 1e-4, false));
    }
}
