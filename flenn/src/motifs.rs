//! Layer 3: learned patterns over the relations, and logic gates over pairs of patterns.
//!
//! The patterns form a ring: the mover's, then the same ones as the opponent sees them. Each kind of gate pairs every
//! pattern with the one a fixed distance further round, so a whole vector of gates is one minimum or maximum.

use crate::lanes::{LANES, Lanes, Words};

/// The patterns of one side.
pub const WIDTH: usize = 128;
/// The patterns of both sides.
pub const PATTERNS: usize = 2 * WIDTH;
/// The patterns, then each kind of gate.
pub const NODES: usize = PATTERNS * (1 + Gate::ALL.len());
/// A truth of one.
pub const TRUE: i16 = 1024;

pub(crate) const SIDE_VECTORS: usize = WIDTH / LANES;
pub(crate) const RING_VECTORS: usize = PATTERNS / LANES;

/// One side's patterns before the activation function, or one input's contribution to them.
pub(crate) type Evidence = [Words; SIDE_VECTORS];
/// A number for each pattern, or for each gate of one kind.
pub(crate) type Ring = [Words; RING_VECTORS];

/// Truths, of whatever number type a back end uses.
pub trait Logic {
    /// One truth, or a vector of them.
    type Truth;
    /// The lesser of the two.
    fn and(&self, p: &Self::Truth, q: &Self::Truth) -> Self::Truth;
    /// The greater of the two.
    fn or(&self, p: &Self::Truth, q: &Self::Truth) -> Self::Truth;
    /// One less the truth.
    fn not(&self, p: &Self::Truth) -> Self::Truth;

    /// One and not the other.
    #[inline(always)]
    fn xor(&self, p: &Self::Truth, q: &Self::Truth) -> Self::Truth {
        self.or(&self.and(p, &self.not(q)), &self.and(&self.not(p), q))
    }
}

impl<L: Lanes> Logic for L {
    type Truth = L::Vector;

    #[inline(always)]
    fn and(&self, p: &L::Vector, q: &L::Vector) -> L::Vector {
        self.min(*p, *q)
    }

    #[inline(always)]
    fn or(&self, p: &L::Vector, q: &L::Vector) -> L::Vector {
        self.max(*p, *q)
    }

    #[inline(always)]
    fn not(&self, p: &L::Vector) -> L::Vector {
        self.sub(self.splat(TRUE), *p)
    }
}

/// A kind of gate over two patterns, p and q.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    /// p AND q
    And,
    /// p OR q
    Or,
    /// NOT p OR q
    Implies,
    /// p AND NOT q
    AndNot,
    /// p XOR q
    Xor,
}

impl Gate {
    /// In the order of their weights.
    pub const ALL: [Self; 5] = [Self::And, Self::Or, Self::Implies, Self::AndNot, Self::Xor];

    /// How far round the ring its second pattern lies. No two kinds share a pair, since on one pair the kinds are
    /// nearly sums of each other.
    pub const fn offset(self) -> usize {
        match self {
            Self::And => LANES,
            Self::Or => WIDTH + 2 * LANES,
            Self::Implies => 3 * LANES,
            Self::AndNot => WIDTH + LANES,
            Self::Xor => WIDTH + 3 * LANES,
        }
    }

    /// Its truth, given those of its patterns.
    #[inline(always)]
    pub fn apply<L: Logic>(self, logic: &L, p: &L::Truth, q: &L::Truth) -> L::Truth {
        match self {
            Self::And => logic.and(p, q),
            Self::Or => logic.or(p, q),
            Self::Implies => logic.or(&logic.not(p), q),
            Self::AndNot => logic.and(p, &logic.not(q)),
            Self::Xor => logic.xor(p, q),
        }
    }

    /// Its truth when neither pattern holds.
    pub fn at_rest(self) -> f64 {
        self.apply(&Real, &0.0, &0.0)
    }

    /// Whether its second input, rather than its first, is the one that moves it away from [`Gate::at_rest`].
    pub fn follows_second(self, p: f64, q: f64) -> bool {
        match self {
            Self::And => q < p,
            Self::Or | Self::Xor => q > p,
            Self::Implies | Self::AndNot => false,
        }
    }
}

/// A pattern's truth is its evidence, clamped between zero and one and then squared (SCReLU).
#[inline(always)]
pub(crate) fn patterns<L: Lanes>(lanes: L, mover: &Evidence, opponent: &Evidence) -> Ring {
    let mut ring = [Words::default(); RING_VECTORS];
    for (half, evidence) in [mover, opponent].into_iter().enumerate() {
        for (at, words) in evidence.iter().enumerate() {
            let held = lanes.min(lanes.max(lanes.load(words), lanes.splat(0)), lanes.splat(TRUE));
            ring[half * SIDE_VECTORS + at] = lanes.store(lanes.square(held));
        }
    }
    ring
}

/// The truths of the gates of one kind whose first patterns are vector `at` of the ring.
#[inline(always)]
pub(crate) fn gates<L: Lanes>(lanes: L, gate: Gate, ring: &Ring, at: usize) -> L::Vector {
    gate.apply(&lanes, &lanes.load(&ring[at]), &lanes.load(&ring[(at + gate.offset() / LANES) % RING_VECTORS]))
}

/// Truths as real numbers.
pub struct Real;

impl Logic for Real {
    type Truth = f64;

    fn and(&self, p: &f64, q: &f64) -> f64 {
        p.min(*q)
    }

    fn or(&self, p: &f64, q: &f64) -> f64 {
        p.max(*q)
    }

    fn not(&self, p: &f64) -> f64 {
        1.0 - p
    }
}

pub(crate) fn truths(ring: &Ring) -> Vec<f64> {
    ring.iter().flat_map(|words| words.0).map(|truth| f64::from(truth) / f64::from(TRUE)).collect()
}

/// The truths of the patterns, then of each kind of gate.
pub(crate) fn with_gates(patterns: &[f64]) -> Vec<f32> {
    let mut truths: Vec<f32> = patterns.iter().map(|&truth| truth as f32).collect();
    for gate in Gate::ALL {
        let gate_at = |at: usize| gate.apply(&Real, &patterns[at], &patterns[(at + gate.offset()) % PATTERNS]) as f32;
        truths.extend((0..PATTERNS).map(gate_at));
    }
    truths
}
