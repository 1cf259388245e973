//! The gradient on a CPU, worked out one position at a time.
//!
//! Autograd moves whole batches through memory for every operation. Here a position's numbers stay in the cache from
//! its inputs to its gradient, which is many times faster. libtorch still carries the gradient on to the parameters.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::{Pod, Zeroable};
use tch::{Kind, Tensor};

use super::{Batch, MoveBatch, Weights};
use crate::forest::{PLANS, TRAITS};
use crate::motifs::{Gate, Logic, NODES, PATTERNS, WIDTH};
use crate::net::Part;

/// As much of a row as fits in the registers.
const RUN: usize = 64;

/// A number for each weight, in plain memory: the weights themselves, or a loss's slope along each.
pub struct Tables([Table; Part::ALL.len()]);

impl Default for Tables {
    fn default() -> Self {
        Self(
            Part::ALL
                .map(|part| Table { lines: vec![CacheLine::zeroed(); part.size().div_ceil(16)], size: part.size() }),
        )
    }
}

/// Aligned, since vectors that straddle cache lines are slow to update.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([f32; 16]);

struct Table {
    lines: Vec<CacheLine>,
    size: usize,
}

impl Deref for Table {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.lines)[..self.size]
    }
}

impl DerefMut for Table {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.size]
    }
}

/// A truth, with its slopes along the two inputs of a gate.
#[derive(Clone, Copy)]
struct Sloped([f32; 3]);

struct Slopes;

impl Sloped {
    #[inline(always)]
    fn either(first: bool, p: &Self, q: &Self) -> Self {
        let pick = |at: usize| if first { p.0[at] } else { q.0[at] };
        Self([pick(0), pick(1), pick(2)])
    }
}

impl Logic for Slopes {
    type Truth = Sloped;

    #[inline(always)]
    fn and(&self, p: &Sloped, q: &Sloped) -> Sloped {
        Sloped::either(p.0[0] <= q.0[0], p, q)
    }

    #[inline(always)]
    fn or(&self, p: &Sloped, q: &Sloped) -> Sloped {
        Sloped::either(p.0[0] > q.0[0], p, q)
    }

    #[inline(always)]
    fn not(&self, p: &Sloped) -> Sloped {
        Sloped([1.0 - p.0[0], -p.0[1], -p.0[2]])
    }
}

impl Tables {
    /// Overwrites these numbers with `weights`, which are on the CPU.
    pub fn copy_from(&mut self, weights: &Weights) {
        for (part, values) in Part::ALL.into_iter().zip(&mut self.0) {
            weights.part(part).detach().contiguous().copy_data(values, part.size());
        }
    }

    /// A loss whose gradient along the given parts of `weights` is the sum of `slopes`, which it clears.
    pub fn drain_into_loss(slopes: &mut [Self], weights: &Weights, parts: &[Part]) -> Tensor {
        let share = |&part: &Part| {
            let Some((total, others)) = slopes.split_first_mut() else { return Tensor::from(0f32) };
            let total = &mut total.0[part as usize];
            for other in others {
                add_scaled(total, &other.0[part as usize], 1.0);
                other.0[part as usize].fill(0.0);
            }
            let slope = Tensor::from_slice(total);
            total.fill(0.0);
            weights.part(part).view([-1]).dot(&slope).to_kind(Kind::Float)
        };
        parts.iter().map(share).fold(Tensor::from(0f32), |sum, share| sum + share)
    }

    #[inline(always)]
    fn rows<const N: usize>(&self, part: Part) -> &[[f32; N]] {
        self.0[part as usize].as_chunks().0
    }

    #[inline(always)]
    fn rows_mut<const N: usize>(&mut self, part: Part) -> &mut [[f32; N]] {
        self.0[part as usize].as_chunks_mut().0
    }

    /// Adds to `slopes` those of the positions of `span`. `loss_slope` is given a position's number and its score.
    pub fn learn_scores(
        &self,
        batch: &Batch,
        span: Range<usize>,
        loss_slope: impl Fn(usize, f32) -> f32,
        slopes: &mut Self,
    ) {
        widest(
            #[inline(always)]
            || {
                for number in span {
                    self.learn_score(batch, number, &loss_slope, slopes);
                }
            },
        );
    }

    /// Adds to `slopes` those of `weight` times the cross-entropy of each position of `span`. `best` is the number of
    /// each position's best move in the batch.
    pub fn learn_moves(&self, batch: &MoveBatch, span: Range<usize>, best: &[i64], weight: f32, slopes: &mut Self) {
        widest(
            #[inline(always)]
            || {
                for number in span {
                    self.learn_move(batch, number, best[number] as usize, weight, slopes);
                }
            },
        );
    }

    /// Each pattern's evidence, held between zero and one.
    #[inline(always)]
    fn evidence(&self, batch: &Batch, number: usize) -> [f32; PATTERNS] {
        let mut held = [0.0; PATTERNS];
        for (viewer, held) in held.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
            for (run, held) in held.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
                let (mut sum, table) = (self.rows::<RUN>(Part::EvidenceBias)[run], self.rows::<RUN>(Part::Evidence));
                for &row in batch.rows_of(2 * number + viewer) {
                    add_scaled(&mut sum, &table[row as usize * (WIDTH / RUN) + run], 1.0);
                }
                for (held, sum) in held.iter_mut().zip(sum) {
                    *held = sum.clamp(0.0, 1.0);
                }
            }
        }
        held
    }

    #[inline(always)]
    fn learn_score(&self, batch: &Batch, number: usize, loss_slope: &impl Fn(usize, f32) -> f32, slopes: &mut Self) {
        let (held, stage) = (self.evidence(batch, number), batch.stages[number] as usize);
        let worth = &self.rows::<NODES>(Part::Worth)[stage];
        let (nodes, by_pattern) = motifs(&held, worth);
        let control: [[f32; 64]; 2] = bytemuck::cast(widen::<_, 128>(&batch.control[number * 128..]));
        let outlooks = [0, 1].map(|viewer| batch.outlooks[2 * number + viewer] as usize);
        let (counts, taste) = (widen::<_, 64>(&batch.standing[number * 64..]), f32::from(batch.tastes[number]));

        let importance = self.rows::<64>(Part::Importance);
        let squares = dot(&control[0], &importance[outlooks[0]]) + dot(&control[1], &importance[outlooks[1]]);
        let board = dot(&nodes, worth) + self.0[Part::StageBias as usize][stage] + squares;
        let slope = loss_slope(number, board * taste + dot(&counts, &self.0[Part::Standing as usize]));

        add_scaled(&mut slopes.0[Part::Standing as usize], &counts, slope);
        let slope = slope * taste;
        slopes.0[Part::StageBias as usize][stage] += slope;
        add_scaled(&mut slopes.rows_mut::<NODES>(Part::Worth)[stage], &nodes, slope);
        for viewer in 0..2 {
            add_scaled(&mut slopes.rows_mut::<64>(Part::Importance)[outlooks[viewer]], &control[viewer], slope);
            let mut by_evidence = [0.0; WIDTH];
            for (at, by_evidence) in by_evidence.iter_mut().enumerate() {
                let held = held[viewer * WIDTH + at];
                *by_evidence = if held < 1.0 { 2.0 * held * by_pattern[viewer * WIDTH + at] * slope } else { 0.0 };
            }
            add_scaled(&mut slopes.0[Part::EvidenceBias as usize], &by_evidence, 1.0);
            let table = slopes.rows_mut::<RUN>(Part::Evidence);
            for (run, &by_evidence) in by_evidence.as_chunks::<RUN>().0.iter().enumerate() {
                for &row in batch.rows_of(2 * number + viewer) {
                    add_scaled(&mut table[row as usize * (WIDTH / RUN) + run], &by_evidence, 1.0);
                }
            }
        }
    }

    #[inline(always)]
    fn learn_move(&self, batch: &MoveBatch, number: usize, best: usize, weight: f32, slopes: &mut Self) {
        let mut patterns = self.evidence(&batch.positions, number);
        patterns.iter_mut().for_each(|held| *held *= *held);
        let mut demand = self.rows::<PLANS>(Part::DemandBias)[0];
        for (demand, weights) in demand.iter_mut().zip(self.rows::<PATTERNS>(Part::Demand)) {
            *demand = (*demand + dot(&patterns, weights)).clamp(0.0, 1.0);
        }

        let span = batch.moves_of(number);
        let traits = &batch.traits.as_chunks::<TRAITS>().0[span.clone()];
        let mut rated = Vec::with_capacity(traits.len());
        for rows in traits {
            let mut service = [0.0; PLANS];
            for &row in rows {
                add_scaled(&mut service, &self.rows::<PLANS>(Part::Service)[row as usize], 1.0);
            }
            rated.push((dot(&service, &demand).clamp(-60.0, 60.0).exp(), service));
        }

        let total: f32 = rated.iter().map(|(odds, _)| odds).sum();
        let mut by_demand = [0.0; PLANS];
        for ((at, rows), (odds, service)) in span.zip(traits).zip(&rated) {
            let slope = (odds / total - f32::from(at == best)) * weight;
            add_scaled(&mut by_demand, service, slope);
            for &row in rows {
                add_scaled(&mut slopes.rows_mut::<PLANS>(Part::Service)[row as usize], &demand, slope);
            }
        }
        for plan in (0..PLANS).filter(|&plan| demand[plan] > 0.0 && demand[plan] < 1.0) {
            slopes.0[Part::DemandBias as usize][plan] += by_demand[plan];
            add_scaled(&mut slopes.rows_mut::<PATTERNS>(Part::Demand)[plan], &patterns, by_demand[plan]);
        }
    }
}

/// The truth of every node, and the slope of their weighted sum along each pattern.
#[inline(always)]
fn motifs(held: &[f32; PATTERNS], worth: &[f32; NODES]) -> ([f32; NODES], [f32; PATTERNS]) {
    // Two turns of the ring, so that each kind's second inputs lie in one run.
    let (mut ring, mut by_second) = ([0.0; 2 * PATTERNS], [0.0; 2 * PATTERNS]);
    let (mut nodes, mut by_pattern) = ([0.0; NODES], [0.0; PATTERNS]);
    for at in 0..PATTERNS {
        let truth = held[at] * held[at];
        (ring[at], ring[at + PATTERNS], nodes[at], by_pattern[at]) = (truth, truth, truth, worth[at]);
    }
    macro_rules! gates {
        ($($gate:ident),*) => {$(
            let (first_node, reach) = ((1 + Gate::$gate as usize) * PATTERNS, Gate::$gate.reach());
            for at in 0..PATTERNS {
                let (p, q) = (Sloped([ring[at], 1.0, 0.0]), Sloped([ring[at + reach], 0.0, 1.0]));
                let Sloped([truth, along_p, along_q]) = Gate::$gate.apply(&Slopes, &p, &q);
                nodes[first_node + at] = truth;
                by_pattern[at] += along_p * worth[first_node + at];
                by_second[at + reach] += along_q * worth[first_node + at];
            }
        )*};
    }
    // Unrolled, so that each kind's loop is vectorised.
    gates!(And, Or, Implies, AndNot, Xor);
    add_scaled(&mut by_pattern, &by_second[..PATTERNS], 1.0);
    add_scaled(&mut by_pattern, &by_second[PATTERNS..], 1.0);
    (nodes, by_pattern)
}

#[inline(always)]
fn widest(kernel: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = crate::lanes::Avx2::detect() {
        return avx2.run(kernel);
    }
    kernel();
}

#[inline(always)]
fn widen<T: Copy + Into<f32>, const N: usize>(values: &[T]) -> [f32; N] {
    let mut wide = [0.0; N];
    wide.iter_mut().zip(values).for_each(|(wide, &value)| *wide = value.into());
    wide
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], values: &[f32], scale: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value * scale;
    }
}

/// Both lengths are multiples of 32. Separate sums let the compiler use vectors without reordering additions.
#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 32];
    for (a, b) in a.as_chunks::<32>().0.iter().zip(b.as_chunks::<32>().0) {
        for lane in 0..32 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    for width in [16, 8, 4, 2, 1] {
        for lane in 0..width {
            sums[lane] += sums[lane + width];
        }
    }
    sums[0]
}
