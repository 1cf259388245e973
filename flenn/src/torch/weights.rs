//! The five layers as tensor operations.

use tch::kind::Element;
use tch::{Device, Kind, Tensor};

use super::{Batch, MoveBatch};
use crate::desirability::{CENTIPAWN, STANDING_CENTIPAWN};
use crate::forest::{LOGIT_UNIT, TRAITS};
use crate::motifs::{Gate, Logic, PATTERNS, TRUE, WIDTH};
use crate::net::{Net, Part};

/// A net in floating point: truths run to one, worths are in centipawns, and services are logits.
pub struct Weights([Tensor; Part::ALL.len()]);

impl Part {
    /// The integer in a net file that stands for one.
    fn unit(self) -> f64 {
        match self {
            Self::Evidence | Self::EvidenceBias | Self::Demand | Self::DemandBias => TRUE.into(),
            Self::Service => LOGIT_UNIT.into(),
            Self::Importance | Self::Worth | Self::StageBias => CENTIPAWN.into(),
            Self::Standing => STANDING_CENTIPAWN.into(),
        }
    }

    /// The largest weight that the integer kernels can add up without overflow in real positions.
    pub fn limit(self) -> f64 {
        match self {
            Self::Evidence | Self::EvidenceBias | Self::Demand | Self::Service => 4.0,
            Self::DemandBias => 8.0,
            Self::Importance => 250.0,
            Self::Worth | Self::StageBias => 1000.0,
            Self::Standing => 4000.0,
        }
    }

    /// [`Part::shape`], as tch takes it.
    pub fn dimensions(self) -> Vec<i64> {
        self.shape().iter().map(|&length| length as i64).collect()
    }
}

struct Tensors;

// As rectifiers, which have a cheaper gradient than `minimum` and `maximum`.
impl Logic for Tensors {
    type Truth = Tensor;

    fn and(&self, p: &Tensor, q: &Tensor) -> Tensor {
        p - (p - q).relu()
    }

    fn or(&self, p: &Tensor, q: &Tensor) -> Tensor {
        q + (p - q).relu()
    }

    fn not(&self, p: &Tensor) -> Tensor {
        1.0 - p
    }
}

impl Weights {
    /// Takes each part from `make`, in the part's shape and all on one device.
    pub fn new(make: impl FnMut(Part) -> Tensor) -> Self {
        Self(Part::ALL.map(make))
    }

    /// The weights of `net`.
    pub fn of(net: &Net, device: Device) -> Self {
        Self::new(|part| {
            (Tensor::from_slice(net.values(part)).to_kind(Kind::Float) / part.unit())
                .reshape(part.dimensions())
                .to(device)
        })
    }

    /// Rounds the weights to the integers of a net.
    pub fn to_net(&self, recipe: String) -> Net {
        Net::assemble(recipe, |part, values| {
            let held = self.part(part).detach().clamp(-part.limit(), part.limit());
            let rounded = (held * part.unit()).round().to_kind(Kind::Int16).to(Device::Cpu).contiguous();
            rounded.copy_data(values, values.len());
        })
    }

    /// Whether every weight is a number.
    pub fn is_finite(&self) -> bool {
        self.0.iter().all(|part| part.isfinite().all().int64_value(&[]) == 1)
    }

    /// One table.
    pub fn part(&self, part: Part) -> &Tensor {
        &self.0[part as usize]
    }

    fn upload<T: Element>(&self, values: &[T]) -> Tensor {
        Tensor::from_slice(values).to(self.0[0].device())
    }

    /// The truths of the patterns, a ring for each position.
    pub fn patterns(&self, batch: &Batch) -> Tensor {
        let evidence = sum_rows(self.part(Part::Evidence), &self.upload(&batch.rows), &self.upload(&batch.offsets));
        (evidence + self.part(Part::EvidenceBias)).clamp(0.0, 1.0).square().view([-1, 2 * WIDTH as i64])
    }

    /// Centipawns for the mover in each position.
    pub fn scores(&self, batch: &Batch) -> Tensor {
        let patterns = self.patterns(batch);
        let worth = self.part(Part::Worth).split(PATTERNS as i64, 1);
        let mut by_stage = patterns.linear(&worth[0], Some(self.part(Part::StageBias)));
        for (gate, worth) in Gate::ALL.into_iter().zip(&worth[1..]) {
            let seconds = patterns.roll([-(gate.reach() as i64)], [1]);
            by_stage += gate.apply(&Tensors, &patterns, &seconds).matmul(&worth.tr());
        }
        let motifs = by_stage.gather(1, &self.upload(&batch.stages).unsqueeze(1), false).squeeze_dim(1);

        let importance = self.part(Part::Importance).index_select(0, &self.upload(&batch.outlooks)).view([-1, 128]);
        let squares = (importance * self.upload(&batch.control).view([-1, 128])).sum_dim_intlist(1, false, Kind::Float);

        let counts = self.upload(&batch.standing).view([-1, 64]).to_kind(Kind::Float);
        (motifs + squares) * self.upload(&batch.tastes) + counts.mv(self.part(Part::Standing))
    }

    /// The logit of each move. No gradient reaches the patterns, so lessons about moves cannot spoil the scores.
    pub fn logits(&self, batch: &MoveBatch) -> Tensor {
        let patterns = tch::no_grad(|| self.patterns(&batch.positions));
        let demand = patterns.linear(self.part(Part::Demand), Some(self.part(Part::DemandBias))).clamp(0.0, 1.0);
        let options = (Kind::Int, demand.device());
        let offsets = Tensor::arange_start_step(0, batch.traits.len() as i64, TRAITS as i64, options);
        let service = sum_rows(self.part(Part::Service), &self.upload(&batch.traits), &offsets);
        (service * demand.index_select(0, &self.upload(&batch.owners))).sum_dim_intlist(1, false, Kind::Float)
    }
}

/// For each offset, the sum of the table's rows that are listed from there to the next.
pub fn sum_rows(table: &Tensor, rows: &Tensor, offsets: &Tensor) -> Tensor {
    const SUM: i64 = 0;
    Tensor::embedding_bag(table, rows, offsets, false, SUM, false, None::<Tensor>, false).0
}
