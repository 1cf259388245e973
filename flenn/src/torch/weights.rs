//! The five layers as tensor operations, which autograd can follow.

use tch::{Device, Kind, Tensor};

use super::Inputs;
use crate::forest::policy::{PLANS, TRAITS};
use crate::lanes::LANES;
use crate::net::{Net, Part};
use crate::patterns::{CHESS_PAIRS, GROUPS, PAIRS, floor};

/// The layers of a net in floating point: truths run to one, worths are in centipawns, and services are logits.
pub struct Weights {
    parts: [Tensor; Part::LAYERS.len()],
    /// [`Part::Evidence`] with a row for each fact of each side.
    evidence: Tensor,
    /// The first block of patterns of each block of gates, and in a second row the other.
    wires: Tensor,
    is_merged: bool,
    /// The least value of each lane's patterns.
    floors: Tensor,
}

impl Part {
    /// This table of `net`, on the CPU.
    pub fn tensor(self, net: &Net) -> Tensor {
        let shape: Vec<i64> = self.shape().iter().map(|&length| length as i64).collect();
        (Tensor::from_slice(net.values(self)).to_kind(Kind::Float) / f64::from(self.unit())).reshape(shape)
    }
}

impl Weights {
    /// The weights of `net`.
    pub fn of(net: &Net, device: Device) -> Self {
        let parts = Part::LAYERS.map(|part| part.tensor(net).to(device));
        let wires = [0, 1].map(|input| net.wiring.inputs.map(|pair| pair[input] as i64));
        Self {
            evidence: by_side(&parts[Part::Evidence as usize]),
            parts,
            wires: Tensor::from_slice2(&wires).to(device),
            is_merged: net.wiring.is_merged,
            floors: Tensor::from_slice(&std::array::from_fn::<_, LANES, _>(floor)).to(device),
        }
    }

    /// Other weights with the same wiring. `make` gives each part's, on the same device.
    pub fn with(&self, mut make: impl FnMut(Part) -> Tensor) -> Self {
        let parts = Part::LAYERS.map(|part| make(part).view_as(self.part(part)));
        let (wires, floors) = (self.wires.shallow_clone(), self.floors.shallow_clone());
        Self { evidence: by_side(&parts[Part::Evidence as usize]), parts, wires, is_merged: self.is_merged, floors }
    }

    /// One table of [`Part::LAYERS`].
    pub fn part(&self, part: Part) -> &Tensor {
        &self.parts[part as usize]
    }

    /// Where they are.
    pub fn device(&self) -> Device {
        self.wires.device()
    }

    /// Layer 3: for each position, the product of each gate. The variants' gates are left out if all is chess.
    pub fn gates(&self, inputs: &Inputs) -> Tensor {
        let (pairs, lanes) = (if inputs.variants.is_some() { PAIRS } else { CHESS_PAIRS } as i64, LANES as i64);
        let (mut sums, wires) = (sum_facts(inputs, &self.evidence), self.wires.narrow(1, 0, pairs).flatten(0, 1));
        if self.is_merged {
            sums = sums.sum_dim_intlist(1, true, Kind::Float);
        }
        let sums = sums.view([sums.size()[0], -1, 2, lanes]).index_select(1, &wires);
        let biases = (self.part(Part::PatternBias).view([-1, 1, lanes]) - &self.floors).index_select(0, &wires);
        let patterns = ((sums + biases).hardtanh().relu() + &self.floors).chunk(2, 1);
        let gates = &patterns[0] * &patterns[1];
        let Some(variants) = &inputs.variants else { return gates.flatten(1, -1) };
        let of_chess = Tensor::arange(pairs, (Kind::Int64, self.device())).lt(CHESS_PAIRS as i64);
        (gates * of_chess.logical_or(&variants.unsqueeze(1)).view([-1, pairs, 1, 1])).flatten(1, -1)
    }

    /// The columns of `part` that weigh these gates.
    fn over(&self, part: Part, gates: &Tensor) -> Tensor {
        self.part(part).flatten(1, -1).narrow(1, 0, gates.size()[1])
    }

    /// Layer 5: centipawns for the mover, given [`Weights::gates`].
    pub fn scores(&self, inputs: &Inputs, gates: &Tensor) -> Tensor {
        // On a GPU it is faster to score every stage than to look up each position's weights.
        let by_stage = gates.linear(&self.over(Part::Worth, gates), Some(self.part(Part::StageBias)))
            + inputs.material.matmul(&self.part(Part::Material).tr());
        let board = by_stage.gather(1, &inputs.stages, false).view(-1) * &inputs.signs;
        if inputs.variants.is_none() {
            return board;
        }
        let standing = self.part(Part::Standing);
        let standing = Tensor::stack(&[standing, &-standing], 1).view([-1, 1]);
        board + sum_facts(inputs, &standing).select(1, GROUPS as i64 - 1).view(-1)
    }

    /// The sum of the sizes of the gates' terms in each score.
    pub fn term_sizes(&self, inputs: &Inputs, gates: &Tensor) -> Tensor {
        gates.abs().matmul(&self.over(Part::Worth, gates).abs().tr()).gather(1, &inputs.stages, false).view(-1)
    }

    /// Layer 4: the policy's logit for each move, given [`Weights::gates`].
    pub fn logits(&self, inputs: &Inputs, gates: &Tensor) -> Tensor {
        let demand = gates.linear(&self.over(Part::Demand, gates), Some(self.part(Part::DemandBias))).clamp(0.0, 1.0);
        let services = self.part(Part::Service).index_select(0, &inputs.traits.to_kind(Kind::Int));
        let services = services.view([-1, TRAITS as i64, PLANS as i64]).sum_dim_intlist(1, false, Kind::Float);
        (services * demand.index_select(0, &inputs.owners)).sum_dim_intlist(1, false, Kind::Float)
    }
}

fn by_side(evidence: &Tensor) -> Tensor {
    Tensor::stack(&[evidence, &evidence.flip(2)], 1).flatten(0, 1).flatten(1, -1)
}

/// For each position and group, the sum of `table`'s rows.
fn sum_facts(inputs: &Inputs, table: &Tensor) -> Tensor {
    const SUM: i64 = 0;
    let rows = inputs.rows.to_kind(Kind::Int);
    let sums = Tensor::embedding_bag(table, &rows, &inputs.starts, false, SUM, false, None::<Tensor>, false).0;
    sums.view([-1, GROUPS as i64, table.size()[1]])
}
