//! The simd back end, updated incrementally as in NNUE: an accumulator for each ply holds the patterns' sums, and only
//! the rows of the facts that have changed are added or removed.

#[cfg(target_feature = "simd128")]
mod simd128;

use flenn_rules::{Bitboard, Color, Family, Position};

use crate::facts::Facts;
#[cfg(not(target_feature = "simd128"))]
use crate::facts::SLOT_BLOCKS;
use crate::lanes::Lanes;
use crate::net::{Net, Part};
use crate::patterns::{CHESS_PAIRS, Evidence, GROUPS, Gates, PAIRS, WIDTH, Wiring};

/// Deeper plies share accumulators with shallower ones, which costs speed only.
const PLIES: usize = 64;

/// The facts of some position, and what they add up to.
#[derive(Clone)]
pub(crate) struct Accumulator {
    /// Black's view, and White's.
    sums: [Evidence; GROUPS],
    facts: Facts,
    /// The sum of [`Part::Standing`] over White's facts, less that over Black's.
    pub standing: i32,
    /// The position's hash, and the address of its rules.
    key: (u64, usize),
    pieces: [Bitboard<u64>; 2],
    /// Whether the variants' patterns are left out.
    is_chess: bool,
}

#[inline(always)]
fn key_of<F: Family>(position: &Position<F>) -> (u64, usize) {
    (position.hash(), std::ptr::from_ref(position.rules()).addr())
}

/// Any accumulator is a valid base for any position, so the search need not report its moves.
pub(crate) struct Accumulators {
    by_ply: [Box<Accumulator>; PLIES],
    spare: Box<Accumulator>,
    blank: Box<Accumulator>,
}

impl Accumulators {
    pub fn new(net: &Net) -> Self {
        let biases = net.values(Part::PatternBias).as_chunks().0;
        let sums =
            std::array::from_fn(|group| std::array::from_fn(|at| crate::lanes::Block([biases[group * WIDTH + at]; 2])));
        let (facts, pieces) = Default::default();
        let blank = Box::new(Accumulator { sums, facts, standing: 0, key: (0, 0), pieces, is_chess: false });
        Self { by_ply: std::array::from_fn(|_| blank.clone()), spare: blank.clone(), blank }
    }

    /// Whether the accumulator of `ply` is that of `position`.
    #[inline(always)]
    pub fn holds<F: Family>(&self, position: &Position<F>, ply: usize) -> bool {
        self.by_ply[ply % PLIES].key == key_of(position)
    }

    /// Whether `position` was the last to be observed, and has not been summed since.
    #[inline(always)]
    pub fn has_observed<F: Family>(&self, position: &Position<F>) -> bool {
        self.spare.key == key_of(position)
    }

    /// Gives the spare accumulator the facts of `position`, but not yet their sums.
    #[inline(always)]
    pub fn observe<F: Family>(&mut self, position: &Position<F>, ply: usize) {
        let (new, parent) = (&mut *self.spare, &self.by_ply[(ply + PLIES - 1) % PLIES]);
        (new.key, new.is_chess) = (key_of(position), F::ORTHODOX || position.is_orthodox());
        new.pieces = [position.side(Color::Black).fit(), position.side(Color::White).fit()];
        new.facts.observe(position, (parent.key.1 == new.key.1).then_some(&parent.facts));
    }

    /// The accumulator of `ply`. If `is_stale`, it is first replaced by that of the position that was last observed.
    #[inline(always)]
    pub fn at<L: Lanes>(&mut self, lanes: L, net: &Net, ply: usize, is_stale: bool) -> &Accumulator {
        if is_stale {
            let new = &mut *self.spare;
            // Start from the nearest accumulator. That is the parent's, unless a hash table hit skipped its evaluation.
            let (mut base, mut least) = (&*self.blank, (new.pieces[0] | new.pieces[1]).count() / 2 + 3);
            for back in [1, 0, 2] {
                let other = &*self.by_ply[(ply + PLIES - back) % PLIES];
                let distance = ((other.pieces[0] ^ new.pieces[0]) | (other.pieces[1] ^ new.pieces[1])).count();
                let is_nearer = (distance < least) & (other.is_chess == new.is_chess);
                (base, least) = if is_nearer { (other, distance) } else { (base, least) };
            }
            match new.is_chess {
                true => new.follow::<L, { WIDTH - 1 }>(lanes, net, base),
                false => new.follow::<L, WIDTH>(lanes, net, base),
            }
            std::mem::swap(&mut self.spare, &mut self.by_ply[ply % PLIES]);
        }
        &self.by_ply[ply % PLIES]
    }
}

impl Accumulator {
    /// Finds the sums from those of `base`, for the first `BLOCKS` blocks of one fewer groups.
    #[inline(always)]
    fn follow<L: Lanes, const BLOCKS: usize>(&mut self, lanes: L, net: &Net, base: &Self) {
        self.standing = base.standing;
        // Unrolled, so that each group's slots are constants and its loop is predicted by itself.
        self.follow_group::<L, BLOCKS, 0>(lanes, net, base);
        self.follow_group::<L, BLOCKS, 1>(lanes, net, base);
        self.follow_group::<L, BLOCKS, 2>(lanes, net, base);
        self.follow_group::<L, BLOCKS, 3>(lanes, net, base);
        self.follow_group::<L, BLOCKS, 4>(lanes, net, base);
        self.follow_group::<L, BLOCKS, 5>(lanes, net, base);
        if BLOCKS == WIDTH {
            self.follow_group::<L, BLOCKS, 6>(lanes, net, base);
        }
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn follow_group<L: Lanes, const BLOCKS: usize, const GROUP: usize>(&mut self, lanes: L, net: &Net, base: &Self) {
        let mut changes = 0u128;
        for (at, block) in SLOT_BLOCKS[GROUP].clone().enumerate() {
            changes |= u128::from(lanes.differences(&base.facts.slots[block], &self.facts.slots[block])) << (32 * at);
        }
        let (target, table) = (net.wiring.seen_by(GROUP), net.compact_evidence());
        let start = if target == GROUP { &base.sums[GROUP] } else { &self.sums[target] };
        let mut sums = [lanes.load(&start[0]); BLOCKS];
        for (sum, block) in sums.iter_mut().zip(start) {
            *sum = lanes.load(block);
        }
        while changes != 0 {
            let slot = changes.trailing_zeros() as usize;
            changes &= changes - 1;
            let (old, new) = (usize::from(base.facts.rows(GROUP)[slot]), usize::from(self.facts.rows(GROUP)[slot]));
            let (lost, gained) = (&table[old / 2].0, &table[new / 2].0);
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum = lanes.add(*sum, lanes.sub(lanes.widen_from(&gained[at], new), lanes.widen_from(&lost[at], old)));
            }
            if GROUP == GROUPS - 1 {
                let weight = |row: usize| i32::from(net.values(Part::Standing)[row / 2]) * [-1, 1][row % 2];
                self.standing += weight(new) - weight(old);
            }
        }
        for (block, sum) in self.sums[target].iter_mut().zip(sums) {
            *block = lanes.store(sum);
        }
    }

    #[inline(always)]
    fn pairs(&self) -> usize {
        if self.is_chess { CHESS_PAIRS } else { PAIRS }
    }

    /// Two weighted sums of the gates. The weights are for the mover's view, and then for the other's.
    #[inline(always)]
    pub fn weigh<L: Lanes>(&self, lanes: L, wiring: &Wiring, mover: Color, tables: [&Gates; 2]) -> [i32; 2] {
        let (mut first, mut second) = (lanes.no_sums(), lanes.no_sums());
        for (pair, (a, b)) in tables[0].iter().zip(tables[1]).enumerate().take(self.pairs()) {
            let gates = wiring.gates(lanes, &self.sums, pair);
            first = lanes.add_products(first, gates, lanes.load_from(a, mover as usize));
            second = lanes.add_products(second, gates, lanes.load_from(b, mover as usize));
        }
        [lanes.total(first), lanes.total(second)]
    }

    /// The gates in the mover's view, and in the other's.
    #[inline(always)]
    pub fn gates<L: Lanes>(&self, lanes: L, wiring: &Wiring, mover: Color) -> Gates {
        let mut gates = Gates::default();
        for (pair, block) in gates.iter_mut().enumerate().take(self.pairs()) {
            *block = lanes.store(lanes.load_from(&lanes.store(wiring.gates(lanes, &self.sums, pair)), mover as usize));
        }
        gates
    }
}

/// A weighted sum of the gates, in the unit of the weights.
#[inline(always)]
pub(crate) fn weigh<L: Lanes>(lanes: L, gates: &Gates, weights: &Gates) -> i32 {
    let mut sums = lanes.no_sums();
    for (gates, weights) in gates.iter().zip(weights) {
        sums = lanes.add_products(sums, lanes.load(gates), lanes.load(weights));
    }
    lanes.total(sums) / i32::from(crate::patterns::GATE_UNIT)
}
