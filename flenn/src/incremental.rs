//! The simd back end, updated incrementally as in NNUE: an accumulator for each ply holds the patterns' evidence, and
//! only the rows of the facts that have changed are added or removed.

use flenn_rules::{Bitboard, Family, Move, Position};

use crate::desirability;
use crate::forest::policy::{self, MoveFeatures};
use crate::inputs::{Changes, RowSum, Rows};
use crate::lanes::{Lanes, Words};
use crate::motifs::{self, Evidence, Ring, SIDE_VECTORS};
use crate::net::{Net, Part};
use crate::relations::Facts;
use crate::risks::{self, Risks};

/// Deeper plies share accumulators with shallower ones, which costs speed only.
const PLIES: usize = 128;

/// The facts of some position, and the evidence that they add up to for each viewer.
#[derive(Clone)]
struct Accumulator {
    /// The position's hash, and the address of its rules.
    key: (u64, usize),
    facts: Facts,
    evidence: [Evidence; 2],
}

#[inline(always)]
fn key_of(position: &Position) -> (u64, usize) {
    (position.hash(), std::ptr::from_ref(position.rules()).addr())
}

/// Any accumulator is a valid base for any position, so the search need not report its moves.
pub(crate) struct Accumulators {
    by_ply: [Box<Accumulator>; PLIES],
    spare: Box<Accumulator>,
    blank: Box<Accumulator>,
    piece_attacks: [Bitboard; 64],
}

impl Accumulators {
    pub fn new(net: &Net) -> Self {
        let blank =
            Box::new(Accumulator { key: (0, 0), facts: Facts::NONE, evidence: [net.rows(Part::EvidenceBias)[0]; 2] });
        Self {
            by_ply: std::array::from_fn(|_| blank.clone()),
            spare: blank.clone(),
            blank,
            piece_attacks: [Bitboard::EMPTY; 64],
        }
    }

    #[inline(always)]
    pub fn score_and_danger<F: Family, L: Lanes>(
        &mut self,
        lanes: L,
        net: &Net,
        position: &Position,
        ply: usize,
    ) -> (i32, i32) {
        let (facts, ring) = self.update_to::<F, L>(lanes, net, position, ply);
        (desirability::score::<F, L>(lanes, net, position, facts, &ring), risks::danger(lanes, net, &ring))
    }

    #[inline(always)]
    pub fn rate<F: Family, L: Lanes>(
        &mut self,
        lanes: L,
        net: &Net,
        position: &Position,
        ply: usize,
        moves: &mut [(Move, i32)],
    ) {
        let (facts, ring) = self.update_to::<F, L>(lanes, net, position, ply);
        let (demand, features) = (policy::demand(lanes, net, &ring), MoveFeatures::<F>::new(position, facts));
        let services = net.rows(Part::Service);
        for (mv, logit) in moves {
            *logit = policy::logit(lanes, services, &demand, features.traits(*mv));
        }
    }

    #[inline(always)]
    pub fn risks<F: Family, L: Lanes>(&mut self, lanes: L, net: &Net, position: &Position, ply: usize) -> Risks {
        Risks::of(lanes, net, &self.update_to::<F, L>(lanes, net, position, ply).1)
    }

    /// Updates the accumulator of `ply` to `position`, and returns its facts and the truths of its patterns.
    #[inline(always)]
    pub fn update_to<F: Family, L: Lanes>(
        &mut self,
        lanes: L,
        net: &Net,
        position: &Position,
        ply: usize,
    ) -> (&Facts, Ring) {
        let (ply, mover) = (ply % PLIES, position.turn());
        if self.by_ply[ply].key != key_of(position) {
            if self.spare.key != key_of(position) {
                self.observe::<F, L>(lanes, net, position);
            }
            lanes.run(
                #[inline(always)]
                || self.update(lanes, net, ply),
            );
        }
        let accumulator = &self.by_ply[ply];
        (
            &accumulator.facts,
            motifs::patterns(lanes, &accumulator.evidence[mover as usize], &accumulator.evidence[!mover as usize]),
        )
    }

    /// Gives the spare accumulator the facts of `position`, but not yet their evidence.
    #[inline(always)]
    pub fn observe<F: Family, L: Lanes>(&mut self, lanes: L, net: &Net, position: &Position) {
        self.spare.key = key_of(position);
        let (facts, piece_attacks, layers) = (&mut self.spare.facts, &mut self.piece_attacks, net.layers);
        lanes.run(
            #[inline(always)]
            move || facts.observe::<F, L>(lanes, position, piece_attacks, layers),
        );
    }

    /// Sums the evidence of the spare accumulator, and makes it that of `ply`.
    #[inline(always)]
    fn update<L: Lanes>(&mut self, lanes: L, net: &Net, ply: usize) {
        let new = &mut *self.spare;

        // Start from the nearest accumulator. That is the parent's, unless a hash table hit skipped its evaluation.
        let distance = |accumulator: &Accumulator| {
            let moved = lanes.differences(&accumulator.facts.pieces, &new.facts.pieces).count();
            if new.facts.can_follow(&accumulator.facts) { moved } else { 64 }
        };
        let (mut base, mut least) = (&*self.blank, new.facts.occupied.count());
        for back in [1, 0, 2] {
            let accumulator = &*self.by_ply[(ply + PLIES - back) % PLIES];
            let distance = distance(accumulator);
            (base, least) = if distance < least { (accumulator, distance) } else { (base, least) };
        }

        let changes = Changes::between(lanes, &base.facts, &new.facts);
        let mut sum = EvidenceSum::starting_at(lanes, net, &base.evidence);
        changes.apply(&mut sum, net.layers);
        sum.write(&mut new.evidence);

        std::mem::swap(&mut self.spare, &mut self.by_ply[ply]);
    }
}

/// Both viewers' evidence, held in registers while rows are added.
struct EvidenceSum<'a, L: Lanes> {
    lanes: L,
    table: &'a [Evidence],
    vectors: [[L::Vector; SIDE_VECTORS]; 2],
}

impl<'a, L: Lanes> EvidenceSum<'a, L> {
    #[inline(always)]
    fn starting_at(lanes: L, net: &'a Net, start: &[Evidence; 2]) -> Self {
        let mut vectors = [[lanes.splat(0); SIDE_VECTORS]; 2];
        for (vector, words) in vectors.as_flattened_mut().iter_mut().zip(start.as_flattened()) {
            *vector = lanes.load(words);
        }
        Self { lanes, table: net.rows(Part::Evidence), vectors }
    }

    #[inline(always)]
    fn write(&self, evidence: &mut [Evidence; 2]) {
        let targets: &mut [Words] = evidence.as_flattened_mut();
        for (words, &vector) in targets.iter_mut().zip(self.vectors.as_flattened()) {
            *words = self.lanes.store(vector);
        }
    }
}

impl<L: Lanes> RowSum for EvidenceSum<'_, L> {
    #[inline(always)]
    fn add(&mut self, rows: Rows) {
        for (vectors, row) in self.vectors.iter_mut().zip(rows) {
            for (vector, words) in vectors.iter_mut().zip(&self.table[row]) {
                *vector = self.lanes.add(*vector, self.lanes.load(words));
            }
        }
    }

    #[inline(always)]
    fn remove(&mut self, rows: Rows) {
        for (vectors, row) in self.vectors.iter_mut().zip(rows) {
            for (vector, words) in vectors.iter_mut().zip(&self.table[row]) {
                *vector = self.lanes.sub(*vector, self.lanes.load(words));
            }
        }
    }
}
