//! The five layers as tensor operations.

use tch::kind::Element;
use tch::{Device, Kind, Tensor};

use super::bags::upload;
use super::{Batch, MoveBatch};
use crate::desirability::{CENTIPAWN, STANDING_CENTIPAWN};
use crate::forest::LOGIT_UNIT;
use crate::motifs::{Gate, Logic, PATTERNS, TRUE, WIDTH};
use crate::net::{Net, Part};

/// The layers of a net in floating point: truths run to one, worths are in centipawns, and services are logits.
pub struct Weights([Tensor; Part::LAYERS.len()]);

impl Part {
    /// The integer in a net file that stands for one.
    pub fn unit(self) -> f64 {
        match self {
            Self::Evidence | Self::EvidenceBias | Self::Demand | Self::DemandBias => TRUE.into(),
            Self::Importance | Self::Worth | Self::StageBias => CENTIPAWN.into(),
            Self::Standing | Self::Material => STANDING_CENTIPAWN.into(),
            Self::Concepts => 1.0,
            _ => LOGIT_UNIT.into(),
        }
    }

    /// The largest weight that the integer kernels can add up without overflow in real positions.
    pub fn limit(self) -> f64 {
        match self {
            Self::Evidence | Self::EvidenceBias | Self::Demand | Self::Service | Self::Risk => 4.0,
            Self::DemandBias => 8.0,
            Self::Importance => 250.0,
            Self::Worth | Self::StageBias => 1000.0,
            Self::Standing | Self::Material => 4000.0,
            _ => f64::from(i16::MAX) / self.unit(),
        }
    }

    /// [`Part::shape`], as tch takes it.
    pub fn dimensions(self) -> Vec<i64> {
        self.shape().iter().map(|&length| length as i64).collect()
    }

    /// This table of `net`, on the CPU.
    pub fn of(self, net: &Net) -> Tensor {
        (Tensor::from_slice(net.values(self)).to_kind(Kind::Float) / self.unit()).reshape(self.dimensions())
    }

    /// `weights` as a net file will hold them, in its integers.
    pub fn rounded(self, weights: &Tensor) -> Tensor {
        (weights.detach() * self.unit()).clamp_(-self.limit() * self.unit(), self.limit() * self.unit()).round_()
    }
}

impl Net {
    /// A copy with another recipe, and with these tables in place of its own.
    #[doc(hidden)]
    pub fn with(&self, recipe: String, tables: &[(Part, &Tensor)]) -> Self {
        Self::assemble(recipe, |part, values| match tables.iter().find(|(replaced, _)| *replaced == part) {
            Some((_, table)) => {
                part.rounded(table).to_kind(Kind::Int16).to(Device::Cpu).contiguous().copy_data(values, values.len());
            }
            None => values.copy_from_slice(self.values(part)),
        })
    }
}

struct Tensors;

// Written with ReLU, whose gradient is cheaper than those of `minimum` and `maximum`.
impl Logic for Tensors {
    type Truth = Tensor;

    fn and(&self, p: &Tensor, q: &Tensor) -> Tensor {
        p - (p - q).relu_()
    }

    fn or(&self, p: &Tensor, q: &Tensor) -> Tensor {
        q + (p - q).relu_()
    }

    fn not(&self, p: &Tensor) -> Tensor {
        1.0 - p
    }

    fn xor(&self, p: &Tensor, q: &Tensor) -> Tensor {
        let sum = p + q;
        // The larger of the two, unless they add up to more than one.
        self.or(p, q) - (sum - 1.0).relu_()
    }
}

/// What layer 5 makes of a batch.
pub struct Scores {
    /// Centipawns for the mover.
    pub cp: Tensor,
    /// The sum of the sizes of the patterns' and the gates' terms.
    pub term_sizes: Tensor,
}

impl Weights {
    /// Takes each part from `make`, in the part's shape and all on one device.
    pub fn new(make: impl FnMut(Part) -> Tensor) -> Self {
        Self(Part::LAYERS.map(make))
    }

    /// The weights of `net`.
    pub fn of(net: &Net, device: Device) -> Self {
        Self::new(|part| part.of(net).to(device))
    }

    /// One table of [`Part::LAYERS`].
    pub fn part(&self, part: Part) -> &Tensor {
        &self.0[part as usize]
    }

    /// `values`, on the device of the weights.
    pub fn upload<T: Element>(&self, values: &[T]) -> Tensor {
        upload(values, self.0[0].device())
    }

    /// Each viewer's evidence for each pattern, two rows for each position. Autograd does not follow it back.
    pub fn evidence(&self, batch: &Batch) -> Tensor {
        let mut evidence = batch.inputs.sum(self.part(Part::Evidence));
        evidence += self.part(Part::EvidenceBias).detach();
        evidence
    }

    /// The truths of the patterns, a ring for each position.
    pub fn patterns(evidence: &Tensor) -> Tensor {
        evidence.hardtanh().relu().square().view([-1, 2 * WIDTH as i64])
    }

    /// Layer 3, two numbers for each position: the sum of the patterns' and the gates' terms, and of their sizes.
    pub fn motifs(&self, batch: &Batch, evidence: &Tensor) -> Tensor {
        let (patterns, worth) = (Self::patterns(evidence), self.part(Part::Worth));
        let stages = Part::StageBias.dimensions()[0];
        // Each stage's sum, then each stage's sum of sizes, from one product.
        let tables = Tensor::cat(&[worth, &worth.abs()], 0).split(PATTERNS as i64, 1);
        let mut sums = patterns.matmul(&tables[0].tr());
        let twice_round = Tensor::cat(&[&patterns, &patterns], 1);
        for (gate, table) in Gate::ALL.into_iter().zip(&tables[1..]) {
            let seconds = twice_round.narrow(1, gate.offset() as i64, PATTERNS as i64);
            sums += if gate == Gate::Implies {
                // It is true at rest, so its term is how far it falls short of that.
                let table = Tensor::cat(&[-table.narrow(0, 0, stages), table.narrow(0, stages, stages)], 0);
                Gate::AndNot.apply(&Tensors, &patterns, &seconds).matmul(&table.tr())
            } else {
                gate.apply(&Tensors, &patterns, &seconds).matmul(&table.tr())
            };
        }
        let implications = tables[1 + Gate::Implies as usize].narrow(0, 0, stages);
        let terms = sums.narrow(1, 0, stages) + implications.sum_dim_intlist(1, false, Kind::Float);
        Tensor::stack(&[self.in_stage(batch, &terms), self.in_stage(batch, &sums.narrow(1, stages, stages))], 1)
    }

    fn in_stage(&self, batch: &Batch, by_stage: &Tensor) -> Tensor {
        by_stage.gather(1, &self.upload(&batch.stages).unsqueeze(1), false).squeeze_dim(1)
    }

    /// Centipawns for the mover.
    pub fn cp(&self, batch: &Batch) -> Tensor {
        self.scores(batch, &self.motifs(batch, &self.evidence(batch))).cp
    }

    /// Layer 5, given [`Weights::motifs`].
    pub fn scores(&self, batch: &Batch, motifs: &Tensor) -> Scores {
        let floats = |values: Tensor| values.view([batch.size() as i64, -1]).to_kind(Kind::Float);
        let material_difference = floats(self.upload(&batch.material_difference));
        let material = material_difference.linear(self.part(Part::Material), Some(self.part(Part::StageBias)));
        let importance = self.part(Part::Importance).index_select(0, &self.upload(&batch.king_buckets)).view([-1, 128]);
        let squares = (importance * floats(self.upload(&batch.control))).sum_dim_intlist(1, false, Kind::Float);
        let board = motifs.select(1, 0) + self.in_stage(batch, &material) + squares;
        let standing = floats(self.upload(&batch.standing)).mv(self.part(Part::Standing));
        Scores { cp: board * self.upload(&batch.material_signs) + standing, term_sizes: motifs.select(1, 1) }
    }

    /// How far each move serves each plan. Autograd does not follow it back.
    pub fn services(&self, batch: &MoveBatch) -> Tensor {
        batch.traits.sum(self.part(Part::Service))
    }

    /// The policy's logit for each move. No gradient reaches the patterns, so training on moves cannot harm the scores.
    pub fn logits(&self, batch: &MoveBatch, services: &Tensor) -> Tensor {
        let patterns = Self::patterns(&self.evidence(&batch.positions));
        let demand = patterns.linear(self.part(Part::Demand), Some(self.part(Part::DemandBias))).clamp(0.0, 1.0);
        (services * demand.index_select(0, &self.upload(&batch.owners))).sum_dim_intlist(1, false, Kind::Float)
    }
}
