//! The five layers as tensor operations, which autograd can follow.

use tch::kind::Element;
use tch::{Device, Kind, Tensor};

use crate::batch::{Batch, Entry};
use crate::forest::policy::{PLANS, TRAITS};
use crate::lanes::LANES;
use crate::net::{Net, Part};
use crate::patterns::{CHESS_PAIRS, GROUPS, PAIRS, WIDTH, Wiring, floor};

/// The layers of a net in floating point: truths run to one, worths are in centipawns, and services are logits.
pub struct Weights {
    parts: [Tensor; Part::LAYERS.len()],
    pub wiring: Wiring,
    /// [`Part::Evidence`] and [`Part::Standing`] with a row for each fact of each side.
    by_side: [Tensor; 2],
}

/// What layer 5 makes of a batch.
pub struct Scores {
    /// Centipawns for the mover.
    pub cp: Tensor,
    /// The sum of the sizes of the gates' terms.
    pub term_sizes: Tensor,
}

impl Part {
    /// This table of `net`, on the CPU.
    pub fn tensor(self, net: &Net) -> Tensor {
        let shape: Vec<i64> = self.shape().iter().map(|&length| length as i64).collect();
        (Tensor::from_slice(net.values(self)).to_kind(Kind::Float) / f64::from(self.unit())).reshape(shape)
    }
}

impl Weights {
    /// Takes each part from `make`, in the part's shape and all on one device.
    pub fn new(wiring: Wiring, make: impl FnMut(Part) -> Tensor) -> Self {
        let parts = Part::LAYERS.map(make);
        let (evidence, standing) = (&parts[Part::Evidence as usize], &parts[Part::Standing as usize]);
        let evidence = Tensor::stack(&[evidence, &evidence.flip(2)], 1).flatten(0, 1).flatten(1, -1);
        let standing = Tensor::stack(&[standing, &-standing], 1).view([-1, 1]);
        Self { parts, wiring, by_side: [evidence, standing] }
    }

    /// The weights of `net`.
    pub fn of(net: &Net, device: Device) -> Self {
        Self::new(net.wiring, |part| part.tensor(net).to(device))
    }

    /// One table of [`Part::LAYERS`].
    pub fn part(&self, part: Part) -> &Tensor {
        &self.parts[part as usize]
    }

    /// `values`, on the device of the weights.
    pub fn upload<T: Element>(&self, values: &[T]) -> Tensor {
        Tensor::from_slice(values).to(self.parts[0].device())
    }

    fn column<T: Element>(&self, batch: &Batch, value: impl Fn(&Entry) -> T) -> Tensor {
        self.upload(&batch.entries.iter().map(value).collect::<Vec<_>>())
    }

    /// For each position and group, the sum of `table`'s rows.
    fn sum_facts(&self, batch: &Batch, table: &Tensor) -> Tensor {
        const SUM: i64 = 0;
        let rows = self.upload::<i16>(bytemuck::cast_slice(&batch.rows)).to_kind(Kind::Int64);
        let starts: Vec<i64> =
            batch.entries.iter().flat_map(|entry| &entry.starts[..GROUPS]).map(|&at| at.into()).collect();
        Tensor::embedding_bag(table, &rows, &self.upload(&starts), false, SUM, false, None::<Tensor>, false).0
    }

    /// Layer 3: for each position, the product of each gate.
    pub fn gates(&self, batch: &Batch) -> Tensor {
        let mut sums = self.sum_facts(batch, &self.by_side[0]).view([-1, GROUPS as i64, WIDTH as i64, 2, LANES as i64]);
        if self.wiring.is_merged {
            sums = sums.sum_dim_intlist(1, true, Kind::Float);
        }
        let low = self.upload(&std::array::from_fn::<_, LANES, _>(floor));
        let sums = (sums + self.part(Part::PatternBias).unsqueeze(2)).flatten(1, 2);
        let patterns = (sums - &low).hardtanh().relu() + low;
        let input = |at: usize| patterns.index_select(1, &self.upload(&self.wiring.inputs.map(|pair| pair[at] as i64)));
        let pairs = self.column(batch, |entry| if entry.is_chess { CHESS_PAIRS } else { PAIRS } as i64);
        let is_used = Tensor::arange(PAIRS as i64, (Kind::Int64, pairs.device())).lt_tensor(&pairs.unsqueeze(1));
        (input(0) * input(1) * is_used.view([-1, PAIRS as i64, 1, 1])).flatten(1, -1)
    }

    /// Layer 5, given [`Weights::gates`].
    pub fn scores(&self, batch: &Batch, gates: &Tensor) -> Scores {
        let (stages, total) = (self.column(batch, |entry| entry.stage as i64), |terms: Tensor| {
            terms.sum_dim_intlist(1, false, Kind::Float)
        });
        let in_stage = |part: Part| self.part(part).index_select(0, &stages);
        let terms = gates * in_stage(Part::Worth).flatten(1, -1);
        let material =
            self.upload(&batch.entries.iter().flat_map(|entry| entry.material).collect::<Vec<_>>()).view([-1, 6]);
        let term_sizes = total(terms.abs());
        let board = total(terms) + total(material * in_stage(Part::Material)) + in_stage(Part::StageBias);
        let standing = self.sum_facts(batch, &self.by_side[1]).view([-1, GROUPS as i64]).select(1, GROUPS as i64 - 1);
        Scores { cp: board * self.column(batch, |entry| entry.sign) + standing, term_sizes }
    }

    /// For each move, the number of its position.
    pub fn owners(&self, batch: &Batch) -> Tensor {
        let owners = (0i64..).zip(&batch.entries).flat_map(|(number, entry)| entry.moves.clone().map(move |_| number));
        self.upload(&owners.collect::<Vec<_>>())
    }

    /// Layer 4: the policy's logit for each move, given [`Weights::gates`].
    pub fn logits(&self, batch: &Batch, gates: &Tensor) -> Tensor {
        let demand =
            gates.linear(&self.part(Part::Demand).flatten(1, -1), Some(self.part(Part::DemandBias))).clamp(0.0, 1.0);
        let traits = self.upload::<i16>(bytemuck::cast_slice(&batch.traits)).to_kind(Kind::Int64);
        let services = self.part(Part::Service).index_select(0, &traits).view([-1, TRAITS as i64, PLANS as i64]);
        let services = services.sum_dim_intlist(1, false, Kind::Float);
        (services * demand.index_select(0, &self.owners(batch))).sum_dim_intlist(1, false, Kind::Float)
    }
}
