//! The net's forward and backward pass on a CPU, one position at a time. These loops are several times as fast there as
//! tensor operations, which a test holds them to.

use bytemuck::{cast_slice, cast_slice_mut};
use flenn::Net;
use flenn::layers::{Batch, CHESS_PAIRS, Entry, GROUPS, LANES, PAIRS, PLANS, Part, WIDTH, floor, with_wide_vectors};

use super::families::ROW;
use super::gradient::Gradients;
use super::loss::{self, Scales};
use super::samples::Chunk;

/// Like `std::array::from_fn`, but always inlined. All is read before anything is written, so it is vectorised.
macro_rules! lanes {
    ($zero:expr; |$lane:ident| $value:expr) => {{
        let mut values = [$zero; _];
        let mut $lane = 0;
        while $lane < values.len() {
            values[$lane] = $value;
            $lane += 1;
        }
        values
    }};
    (|$lane:ident| $value:expr) => {
        lanes!(0.0f32; |$lane| $value)
    };
}

/// A block of patterns or gates: the mover's view, and the opponent's.
type Floats = [f32; 2 * LANES];
type Gates = [Floats; PAIRS];
type Patterns = [[Floats; WIDTH]; GROUPS];
type Plans = [f32; PLANS];

/// Sums over positions.
#[derive(Clone, Copy, Default)]
pub struct Errors {
    pub score: f64,
    pub cross_entropy: f64,
    /// The positions whose best move has a higher logit than every other.
    pub matches: usize,
}

pub struct Pass<'a> {
    net: &'a Net,
    /// By part. The evidence is left out, since it is summed in integers as in play.
    weights: [Vec<f32>; Part::LAYERS.len()],
}

/// One position on its way through the net.
struct Signals {
    patterns: Patterns,
    gates: Gates,
    pattern_slopes: Patterns,
    gate_slopes: Gates,
}

/// `BLOCKS` is the number of blocks in a group: all of them, or one fewer in chess.
struct Case<'a, const BLOCKS: usize> {
    pass: &'a Pass<'a>,
    batch: &'a Batch,
    entry: &'a Entry,
    signals: &'a mut Signals,
}

impl<'a> Pass<'a> {
    pub fn new(net: &'a Net) -> Self {
        Self {
            net,
            weights: Part::LAYERS.map(|part| if part == Part::Evidence { Vec::new() } else { net.weights(part) }),
        }
    }

    /// Adds the chunk's errors to `errors`, and its gradient to any `gradients`.
    pub fn run(&self, chunk: &Chunk, errors: &mut Errors, mut gradients: Option<(&mut Gradients, Scales)>) {
        let (batch, mut signals) = (
            chunk.batch(),
            Signals {
                patterns: Default::default(),
                gates: Default::default(),
                pattern_slopes: Default::default(),
                gate_slopes: Default::default(),
            },
        );
        with_wide_vectors(
            #[inline(always)]
            || {
                for (number, entry) in batch.entries.iter().enumerate() {
                    let (gradients, signals) =
                        (gradients.as_mut().map(|(sums, scales)| (&mut **sums, *scales)), &mut signals);
                    match entry.is_chess {
                        true => Case::<{ WIDTH - 1 }> { pass: self, batch, entry, signals }
                            .run(chunk, number, errors, gradients),
                        false => {
                            Case::<WIDTH> { pass: self, batch, entry, signals }.run(chunk, number, errors, gradients)
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn rows<Row: bytemuck::Pod>(&self, part: Part) -> &[Row] {
        cast_slice(&self.weights[part as usize])
    }
}

#[inline(always)]
fn rows_mut<Row: bytemuck::Pod>(gradients: &mut Gradients, part: Part) -> &mut [Row] {
    cast_slice_mut(&mut gradients.0[part as usize])
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], values: &[f32; N], scale: f32) {
    *sums = lanes!(|lane| sums[lane] + values[lane] * scale);
}

/// Halves the array until it is short, so that the additions are vectorised.
#[inline(always)]
fn total(values: Floats) -> f32 {
    let half: [f32; 16] = lanes!(|at| values[at] + values[at + 16]);
    let quarter: [f32; 8] = lanes!(|at| half[at] + half[at + 8]);
    let eighth: [f32; 4] = lanes!(|at| quarter[at] + quarter[at + 4]);
    eighth[0] + eighth[1] + (eighth[2] + eighth[3])
}

impl<const BLOCKS: usize> Case<'_, BLOCKS> {
    const GROUPS: usize = BLOCKS - 1;
    const PAIRS: usize = if BLOCKS == WIDTH { PAIRS } else { CHESS_PAIRS };
    const FLOORS: Floats = {
        let (mut floors, mut at) = ([0.0; 2 * LANES], 0);
        while at < floors.len() {
            (floors[at], at) = (floor(at % LANES), at + 1);
        }
        floors
    };

    #[inline(always)]
    fn run(
        mut self,
        chunk: &Chunk,
        number: usize,
        errors: &mut Errors,
        mut gradients: Option<(&mut Gradients, Scales)>,
    ) {
        self.forward();
        let reaches_gates = match chunk {
            Chunk::Scores { targets, .. } => self.score(targets[number], errors, &mut gradients),
            Chunk::Moves { best, weights, .. } => self.moves(best[number], weights[number], errors, &mut gradients),
        };
        if let Some((gradients, _)) = gradients.filter(|_| reaches_gates) {
            self.backward(gradients);
        }
    }

    #[inline(always)]
    fn forward(&mut self) {
        let (net, Signals { patterns, gates, .. }) = (self.pass.net, &mut *self.signals);
        let (wiring, biases) = (net.wiring(), net.rows::<[[i16; LANES]; WIDTH]>(Part::PatternBias));
        let evidence = net.evidence();
        for group in (0..Self::GROUPS).filter(|&group| wiring.seen_by(group) == group) {
            let groups = if wiring.is_merged { 0..Self::GROUPS } else { group..group + 1 };
            let rows =
                &self.batch.rows[self.entry.starts[groups.start] as usize..self.entry.starts[groups.end] as usize];
            // A view at a time, so that its sums fit in the registers.
            for view in 0..2 {
                let mut sums = *biases[group].first_chunk::<BLOCKS>().expect("a group has no fewer blocks");
                for &row in rows {
                    let (evidence, half) = (&evidence[usize::from(row / 2)], usize::from(row % 2) ^ view);
                    for at in 0..BLOCKS {
                        sums[at] = lanes!(0i16; |lane| sums[at][lane].wrapping_add(evidence[at].0[half][lane]));
                    }
                }
                for (block, sums) in patterns[group].iter_mut().zip(&sums) {
                    const SCALE: f32 = 1.0 / Part::Evidence.unit();
                    block.as_chunks_mut::<LANES>().0[view] = lanes!(|lane| {
                        let (sum, low) = (f32::from(sums[lane]) * SCALE, Self::FLOORS[lane]);
                        let raised = if sum > low { sum } else { low };
                        if raised < low + 1.0 { raised } else { low + 1.0 }
                    });
                }
            }
        }
        for (gate, [p, q]) in gates.iter_mut().zip(wiring.inputs).take(Self::PAIRS) {
            let (p, q) = (&patterns.as_flattened()[p], &patterns.as_flattened()[q]);
            *gate = lanes!(|lane| p[lane] * q[lane]);
        }
    }

    #[inline(always)]
    fn weigh(&self, weights: &Gates) -> f32 {
        let mut sums = [0.0; 2 * LANES];
        for (gates, weights) in self.signals.gates.iter().zip(weights).take(Self::PAIRS) {
            sums = lanes!(|lane| sums[lane] + gates[lane] * weights[lane]);
        }
        // Seen together with the total, the loop would be vectorised across blocks, which is slow.
        total(std::hint::black_box(sums))
    }

    /// Layer 5. It returns whether it has set the gates' slopes.
    #[inline(always)]
    fn score(
        &mut self,
        target: [f32; 3],
        errors: &mut Errors,
        gradients: &mut Option<(&mut Gradients, Scales)>,
    ) -> bool {
        let (pass, &Entry { stage, sign, material, .. }) = (self.pass, self.entry);
        let (worth, of_variants) =
            (&pass.rows::<Gates>(Part::Worth)[stage], self.batch.rows_of(self.entry, GROUPS - 1));
        let lead: f32 =
            material.iter().zip(pass.rows::<[f32; 6]>(Part::Material)[stage]).map(|(count, cp)| count * cp).sum();
        let standing = of_variants.iter().map(|&row| (usize::from(row / 2), [1.0, -1.0][usize::from(row % 2)]));
        let cp = sign * (self.weigh(worth) + lead + pass.rows::<f32>(Part::StageBias)[stage])
            + standing.clone().map(|(fact, sign)| sign * pass.rows::<f32>(Part::Standing)[fact]).sum::<f32>();
        let (error, slope) = loss::of_score(cp, target);
        errors.score += f64::from(error);

        let Some((gradients, scales)) = gradients else { return false };
        let (slope, penalty) = (slope * scales.score, scales.sparsity * scales.score);
        standing.for_each(|(fact, sign)| rows_mut::<f32>(gradients, Part::Standing)[fact] += slope * sign);
        rows_mut::<f32>(gradients, Part::StageBias)[stage] += slope * sign;
        add_scaled(&mut rows_mut(gradients, Part::Material)[stage], &material, slope * sign);
        let (Signals { gates, gate_slopes, .. }, sums) =
            (&mut *self.signals, &mut rows_mut::<Gates>(gradients, Part::Worth)[stage]);
        for pair in 0..Self::PAIRS {
            let (gates, worth) = (gates[pair], worth[pair]);
            let of_terms: Floats = lanes!(|lane| slope * sign + penalty.copysign(gates[lane] * worth[lane]));
            sums[pair] = lanes!(|lane| sums[pair][lane] + of_terms[lane] * gates[lane]);
            gate_slopes[pair] = lanes!(|lane| of_terms[lane] * worth[lane]);
        }
        true
    }

    /// Layer 4. It returns whether it has set the gates' slopes.
    #[inline(always)]
    fn moves(
        &mut self,
        best: usize,
        weight: f32,
        errors: &mut Errors,
        gradients: &mut Option<(&mut Gradients, Scales)>,
    ) -> bool {
        let (pass, traits) = (self.pass, &self.batch.traits[self.entry.moves.clone()]);
        let (mut demand, weights) = (pass.rows::<Plans>(Part::DemandBias)[0], pass.rows::<Gates>(Part::Demand));
        for (demand, weights) in demand.iter_mut().zip(weights) {
            *demand = (*demand + self.weigh(weights)).clamp(0.0, 1.0);
        }
        let mut services = vec![([0.0; PLANS], 0.0); traits.len()];
        for ((service, logit), rows) in services.iter_mut().zip(traits) {
            rows.iter().for_each(|&row| add_scaled(service, &pass.rows(Part::Service)[usize::from(row)], 1.0));
            *logit = total(std::hint::black_box(lanes!(|plan| service[plan] * demand[plan])));
        }
        let (best, logits) = (best - self.entry.moves.start, || services.iter().map(|&(_, logit)| logit));
        let highest = logits().fold(f32::MIN, f32::max);
        let normaliser = highest + logits().map(|logit| (logit - highest).exp()).sum::<f32>().ln();
        errors.cross_entropy += f64::from(normaliser - services[best].1);
        errors.matches += usize::from(logits().filter(|&logit| logit >= services[best].1).count() == 1);

        let Some((gradients, scales)) = gradients else { return false };
        let mut demand_slopes = [0.0; PLANS];
        for (at, ((service, logit), rows)) in services.iter().zip(traits).enumerate() {
            let slope = ((logit - normaliser).exp() - f32::from(at == best)) * weight * scales.moves;
            add_scaled(&mut demand_slopes, service, slope);
            rows.iter()
                .for_each(|&row| add_scaled(&mut rows_mut(gradients, Part::Service)[usize::from(row)], &demand, slope));
        }
        let Signals { gates, gate_slopes, .. } = &mut *self.signals;
        *gate_slopes = Default::default();
        for plan in (0..PLANS).filter(|&plan| demand[plan] > 0.0 && demand[plan] < 1.0) {
            rows_mut::<f32>(gradients, Part::DemandBias)[plan] += demand_slopes[plan];
            let sums = &mut rows_mut::<Gates>(gradients, Part::Demand)[plan];
            for pair in 0..Self::PAIRS {
                add_scaled(&mut sums[pair], &gates[pair], demand_slopes[plan]);
                add_scaled(&mut gate_slopes[pair], &weights[plan][pair], demand_slopes[plan] * scales.moves_in_gates);
            }
        }
        scales.moves_in_gates > 0.0
    }

    /// From the gates' slopes to the patterns' biases and the facts' evidence.
    #[inline(always)]
    fn backward(&mut self, gradients: &mut Gradients) {
        let (wiring, Signals { patterns, pattern_slopes, gate_slopes, .. }) =
            (self.pass.net.wiring(), &mut *self.signals);
        pattern_slopes.iter_mut().take(Self::GROUPS).for_each(|slopes| *slopes = Default::default());
        for (slopes, [p, q]) in gate_slopes.iter().zip(wiring.inputs).take(Self::PAIRS) {
            for (input, partner) in [(p, q), (q, p)] {
                let (own, partner) = (patterns.as_flattened()[input], patterns.as_flattened()[partner]);
                let is_free: [u32; 2 * LANES] = lanes!(0u32; |lane| {
                    let is_free = (own[lane] > Self::FLOORS[lane]) & (own[lane] < Self::FLOORS[lane] + 1.0);
                    u32::from(is_free).wrapping_neg()
                });
                let sums = &mut pattern_slopes.as_flattened_mut()[input];
                *sums = lanes!(
                    |lane| sums[lane] + f32::from_bits((slopes[lane] * partner[lane]).to_bits() & is_free[lane])
                );
            }
        }
        for group in 0..Self::GROUPS {
            let biases = &mut rows_mut::<[[f32; LANES]; WIDTH]>(gradients, Part::PatternBias)[group];
            for (bias, slopes) in biases.iter_mut().zip(&pattern_slopes[group]).take(BLOCKS) {
                *bias = lanes!(|lane| bias[lane] + slopes[lane] + slopes[lane + LANES]);
            }
            let slopes: &[[[f32; LANES]; 2]; WIDTH] = bytemuck::cast_ref(&pattern_slopes[wiring.seen_by(group)]);
            let mut by_side = [*slopes; 2];
            for (swapped, [own, other]) in by_side[1].iter_mut().zip(slopes) {
                *swapped = [*other, *own];
            }
            let evidence = rows_mut::<[f32; ROW]>(gradients, Part::Evidence);
            for &row in self.batch.rows_of(self.entry, group) {
                let slopes = by_side[usize::from(row % 2)].as_flattened().as_flattened();
                for (sum, slope) in evidence[usize::from(row / 2)][..2 * LANES * BLOCKS].iter_mut().zip(slopes) {
                    *sum += slope;
                }
            }
        }
    }
}
