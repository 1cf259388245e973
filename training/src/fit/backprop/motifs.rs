//! [`Weights::motifs`] and its gradient on a CPU. Tensor operations would walk through memory several times for each
//! kind of gate, while these loops finish a position within the cache.

use flenn::layers::{Gate, Logic, NODES, PATTERNS, Part, with_widest_vectors};
use flenn::torch::{Batch, Weights};
use tch::Tensor;

/// A number for each pattern, or for each gate of one kind.
type Row = [f32; PATTERNS];
/// The same twice round the ring, so that the second inputs of a kind of gate lie side by side.
type TwoRows = [f32; 2 * PATTERNS];
type Stage = [Row; NODES / PATTERNS];

/// The patterns and gates of a batch.
pub struct Rings<'a> {
    stages: &'a [i64],
    evidence: Vec<Row>,
    worths: Vec<Stage>,
}

/// Runs `$body` for the patterns (`None`) and each kind of gate. Unrolled, so that each loop is vectorised for its kind.
macro_rules! for_each_kind {
    (|$kind:ident, $gate:ident| $body:block) => {
        for_each_kind!($kind, $gate, $body, 0 1 2 3 4 5)
    };
    ($kind:ident, $gate:ident, $body:block, $($number:literal)*) => {
        const { assert!([$($number),*].len() == NODES / PATTERNS) };
        $(
            let $kind: usize = $number;
            let $gate = $kind.checked_sub(1).map(|gate| Gate::ALL[gate]);
            $body
        )*
    };
}

impl<'a> Rings<'a> {
    /// `evidence` is [`Weights::evidence`].
    pub fn new(weights: &Weights, batch: &'a Batch, evidence: &Tensor) -> Self {
        Self { stages: &batch.stages, evidence: rows_of(evidence), worths: rows_of(weights.part(Part::Worth)) }
    }

    /// [`Weights::motifs`], which autograd does not follow back: see [`Rings::backward`].
    pub fn motifs(&self) -> Tensor {
        let sums = self.evidence.iter().zip(self.stages).map(|(evidence, &stage)| {
            with_widest_vectors(
                #[inline(always)]
                || weigh(evidence, &self.worths[stage as usize]),
            )
        });
        Tensor::from_slice(sums.collect::<Vec<_>>().as_flattened()).view([-1, 2])
    }

    /// The backward pass: the gradients of the evidence and of [`Part::Worth`], given those of [`Rings::motifs`].
    pub fn backward(mut self, gradients: &Tensor) -> (Tensor, Tensor) {
        let mut worth_gradients = vec![[[0.0; PATTERNS]; NODES / PATTERNS]; self.worths.len()];
        for ((evidence, &stage), gradients) in self.evidence.iter_mut().zip(self.stages).zip(rows_of(gradients)) {
            *evidence = with_widest_vectors(
                #[inline(always)]
                || backward(evidence, &self.worths[stage as usize], gradients, &mut worth_gradients[stage as usize]),
            );
        }
        (
            Tensor::from_slice(self.evidence.as_flattened()).view([-1, PATTERNS as i64 / 2]),
            Tensor::from_slice(worth_gradients.as_flattened().as_flattened()).view([-1, NODES as i64]),
        )
    }
}

fn rows_of<T: bytemuck::Pod>(table: &Tensor) -> Vec<T> {
    let mut rows = vec![T::zeroed(); table.numel() * size_of::<f32>() / size_of::<T>()];
    table.contiguous().copy_data::<f32>(bytemuck::cast_slice_mut(&mut rows), table.numel());
    rows
}

/// The sum of the terms, and of their sizes.
#[inline(always)]
fn weigh(evidence: &Row, worths: &Stage) -> [f32; 2] {
    let (truths, mut terms, mut sizes) = (patterns(evidence), [0.0; PATTERNS], [0.0; PATTERNS]);
    for_each_kind!(|kind, gate| {
        for at in 0..PATTERNS {
            let (truth, worth) = (node(gate, &truths, at).truth, worths[kind][at]);
            terms[at] += worth * truth;
            sizes[at] += worth.abs() * direction(gate) * (truth - at_rest(gate));
        }
    });
    [total(&terms), total(&sizes)]
}

/// Adds to `worth_gradients`, and returns the gradients of the evidence.
#[inline(always)]
fn backward(evidence: &Row, worths: &Stage, [by_term, by_size]: [f32; 2], worth_gradients: &mut Stage) -> Row {
    let (truths, mut firsts, mut seconds) = (patterns(evidence), [0.0; PATTERNS], [0.0; 2 * PATTERNS]);
    for_each_kind!(|kind, gate| {
        for at in 0..PATTERNS {
            let (node, worth) = (node(gate, &truths, at), worths[kind][at]);
            let by_size = by_size * direction(gate) * (f32::from(worth > 0.0) - f32::from(worth < 0.0));
            worth_gradients[kind][at] += by_term * node.truth + by_size * (node.truth - at_rest(gate));
            let by_truth = (by_term + by_size) * worth;
            firsts[at] += by_truth * node.by_first;
            seconds[at + gate.map_or(0, Gate::offset)] += by_truth * node.by_second;
        }
    });
    for at in 0..PATTERNS {
        let growth = if evidence[at] < 1.0 { 2.0 * evidence[at].max(0.0) } else { 0.0 };
        firsts[at] = (firsts[at] + seconds[at] + seconds[at + PATTERNS]) * growth;
    }
    firsts
}

#[inline(always)]
fn patterns(evidence: &Row) -> TwoRows {
    let mut truths = [0.0; 2 * PATTERNS];
    for at in 0..PATTERNS {
        let held = evidence[at].clamp(0.0, 1.0);
        (truths[at], truths[at + PATTERNS]) = (held * held, held * held);
    }
    truths
}

/// Pattern `at`, or the gate whose first input it is.
#[inline(always)]
fn node(gate: Option<Gate>, truths: &TwoRows, at: usize) -> Dual {
    let first = Dual { truth: truths[at], by_first: 1.0, by_second: 0.0 };
    let Some(gate) = gate else { return first };
    gate.apply(&DualLogic, &first, &Dual { truth: truths[at + gate.offset()], by_first: 0.0, by_second: 1.0 })
}

#[inline(always)]
fn at_rest(gate: Option<Gate>) -> f32 {
    node(gate, &[0.0; 2 * PATTERNS], 0).truth
}

/// One if a node's truth can only rise from rest, and minus one if it can only fall.
#[inline(always)]
fn direction(gate: Option<Gate>) -> f32 {
    1.0 - 2.0 * at_rest(gate)
}

/// In eight lanes, since the compiler may not reorder one sum.
#[inline(always)]
fn total(row: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for eight in row.as_chunks::<8>().0 {
        lanes.iter_mut().zip(eight).for_each(|(lane, value)| *lane += value);
    }
    lanes.iter().sum()
}

/// A dual number: a truth, with its derivatives with respect to the two inputs of its gate.
#[derive(Clone, Copy)]
struct Dual {
    truth: f32,
    by_first: f32,
    by_second: f32,
}

impl Dual {
    /// Field by field, so that it needs no branch.
    #[inline(always)]
    fn either(is_first: bool, first: &Self, second: &Self) -> Self {
        let pick = |first: f32, second: f32| if is_first { first } else { second };
        Self {
            truth: pick(first.truth, second.truth),
            by_first: pick(first.by_first, second.by_first),
            by_second: pick(first.by_second, second.by_second),
        }
    }
}

struct DualLogic;

impl Logic for DualLogic {
    type Truth = Dual;

    #[inline(always)]
    fn and(&self, p: &Dual, q: &Dual) -> Dual {
        Dual::either(p.truth <= q.truth, p, q)
    }

    #[inline(always)]
    fn or(&self, p: &Dual, q: &Dual) -> Dual {
        Dual::either(p.truth > q.truth, p, q)
    }

    #[inline(always)]
    fn not(&self, p: &Dual) -> Dual {
        Dual { truth: 1.0 - p.truth, by_first: -p.by_first, by_second: -p.by_second }
    }
}

#[cfg(test)]
mod tests {
    use flenn_rules::testing::{random_game, random_rules};
    use tch::{Device, Kind};

    use super::*;

    #[test]
    fn the_loops_give_the_sums_and_gradients_of_autograd() {
        let (mut rng, mut batch) = (fastrand::Rng::with_seed(1), Batch::default());
        for plies in 0..200 {
            batch.push(random_game(random_rules(&mut rng), &mut rng, plies).position());
        }
        let mut noise = |shape: &[i64]| {
            let values: Vec<f32> = (0..shape.iter().product()).map(|_: i64| rng.f32() * 2.0 - 0.5).collect();
            Tensor::from_slice(&values).view(shape)
        };
        let weights = Weights::of(&flenn::Net::builtin(), Device::Cpu);
        let worth = weights.part(Part::Worth).set_requires_grad(true);
        let evidence = noise(&weights.evidence(&batch).size()).set_requires_grad(true);
        let (motifs, gradients) = (weights.motifs(&batch, &evidence), noise(&[200, 2]));
        (&motifs * &gradients).sum(Kind::Float).backward();

        let rings = Rings::new(&weights, &batch, &evidence);
        let (sums, (evidence_gradients, worth_gradients)) = (rings.motifs(), rings.backward(&gradients));
        for (found, expected) in
            [(sums, motifs), (evidence_gradients, evidence.grad()), (worth_gradients, worth.grad())]
        {
            let error = ((found - &expected).norm() / expected.norm()).double_value(&[]);
            assert!(error < 1e-4, "{error}");
        }
    }
}
