//! A half-move in 32 bits, of which games with the board and the pieces of chess use sixteen.

use std::num::NonZeroU32;

use crate::{Family, Kind, Square, Word};

/// What a move does, beyond its two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// A step, a capture or a hit.
    Plain,
    /// A capture on the square that a pawn skipped.
    EnPassant,
    /// Castling; the move's target is the rook.
    Castle,
    /// Royalty passes from one square to the other.
    Transfer,
    /// A piece leaves the pocket.
    Drop(Kind),
    /// A piece is turned over as it arrives, as in shogi.
    Flip,
    /// A pawn becomes this kind of piece.
    Promotion(Kind),
}

/// A half-move. Only the position that it was generated for gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU32);

// Stored games hold these bits: target 0-5, origin (or the dropped role) 6-11, tag 12-15. Fairy games add the seventh
// bits of the target (16) and the origin (17), a kind (18-23) that enters or completes the role, and one more than the
// square of a gate or a wall (24-30).
const PLAIN: u32 = 1;
const EN_PASSANT: u32 = 2;
const CASTLE: u32 = 3;
const TRANSFER: u32 = 4;
const DROP: u32 = 5;
const FLIP: u32 = 6;
const PROMOTION: u32 = 8;
pub(crate) const HIGH_TARGET: u32 = 1 << 16;
const HIGH_ORIGIN: u32 = 1 << 17;

impl Move {
    /// The null move of an annotated game, which only gives the turn away. It is never legal, so no search makes it.
    pub const NULL: Self = Self::new(Square::A1, Square::A1, MoveKind::Plain);

    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        let (from, to) = (from as u32, to as u32);
        let (origin, tag, kind) = match kind {
            MoveKind::Plain => (from, PLAIN, 0),
            MoveKind::EnPassant => (from, EN_PASSANT, 0),
            MoveKind::Castle => (from, CASTLE, 0),
            MoveKind::Transfer => (from, TRANSFER, 0),
            MoveKind::Drop(kind) => (kind.number() as u32, DROP, 0),
            MoveKind::Flip => (from, FLIP, 0),
            MoveKind::Promotion(kind) => (from, PROMOTION + kind.number() as u32 % 8, kind.number() as u32 & !7),
        };
        let bits = to & 63 | (origin & 63) << 6 | tag << 12 | (to & 64) << 10 | (origin & 64) << 11 | kind << 18;
        Self(NonZeroU32::new(bits).expect("every tag is above zero"))
    }

    pub(crate) fn with_gate(self, kind: Kind, gate: Square) -> Self {
        Self(self.with_wall(gate).0 | (kind.number() as u32) << 18)
    }

    /// Completes a move that has not placed the duck.
    #[doc(hidden)]
    pub fn with_wall(self, wall: Square) -> Self {
        Self(self.0 | (wall as u32 + 1) << 24)
    }

    /// The inverse of [`Move::with_wall`].
    #[doc(hidden)]
    #[inline]
    pub fn without_wall(self) -> Self {
        Self::from_bits(self.0.get() % (1 << 24)).unwrap_or(self)
    }

    #[inline(always)]
    const fn tag(self) -> u32 {
        self.0.get() >> 12 & 15
    }

    /// Bits from outside may name a square that no board has. It then stands for another, with the same low bits.
    #[inline(always)]
    const fn square(low: u32, high: u32) -> Square {
        let number = low & 63 | high & 64;
        Square::new(if number < Square::ALL.len() as u32 { number } else { number & 63 })
    }

    /// The square that the piece leaves; for a drop, its target.
    #[inline(always)]
    pub const fn from(self) -> Square {
        if self.tag() == DROP { self.to() } else { self.origin_on_board() }
    }

    /// [`Move::from`], for a move that is not a drop.
    #[inline(always)]
    pub(crate) const fn origin_on_board(self) -> Square {
        Self::square(self.0.get() >> 6, self.0.get() >> 11)
    }

    /// The target square.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Self::square(self.0.get(), self.0.get() >> 10)
    }

    /// What the move does.
    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        match (self.tag(), self.promotion()) {
            (_, Some(kind)) => MoveKind::Promotion(kind),
            (EN_PASSANT, _) => MoveKind::EnPassant,
            (CASTLE, _) => MoveKind::Castle,
            (TRANSFER, _) => MoveKind::Transfer,
            (DROP, _) => MoveKind::Drop(Kind::numbered(self.0.get() >> 6)),
            (FLIP, _) => MoveKind::Flip,
            _ => MoveKind::Plain,
        }
    }

    /// The kind that a pawn promotes to, if any.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Kind> {
        if self.tag() >= PROMOTION { Some(Kind::numbered((self.tag() % 8) | self.0.get() >> 18 & !7)) } else { None }
    }

    /// The piece that enters from the pocket behind the one that moves, and its square.
    #[inline]
    pub fn gate(self) -> Option<(Kind, Square)> {
        let kind = self.0.get() >> 18;
        self.third_square().filter(|_| !kind.is_multiple_of(8)).map(|gate| (Kind::numbered(kind), gate))
    }

    /// Where the duck goes.
    #[inline]
    pub fn wall(self) -> Option<Square> {
        self.third_square().filter(|_| self.gate().is_none())
    }

    #[inline(always)]
    fn third_square(self) -> Option<Square> {
        Square::ALL.get((self.0.get() >> 24).wrapping_sub(1) as usize).copied()
    }

    /// Whether it promotes, or captures en passant.
    #[inline(always)]
    pub(crate) const fn is_noisy_by_kind(self) -> bool {
        (u16::MAX << PROMOTION | 1 << EN_PASSANT) >> self.tag() & 1 == 1
    }

    /// The move's bits, never zero. They keep their meaning between releases.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
        self.0.get()
    }

    /// The inverse of [`Move::to_bits`]. Test the result with [`Position::is_legal`](crate::Position::is_legal).
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Option<Self> {
        match NonZeroU32::new(bits) {
            Some(bits) => Some(Self(bits)),
            None => None,
        }
    }

    /// The same move, in a form that shows the compiler which of its bits a family never uses.
    #[doc(hidden)]
    #[inline(always)]
    pub fn fit<F: Family>(self) -> Self {
        let used = match (F::Word::IS_WIDE, F::HAS_FAIRY_GAMES) {
            (true, _) => u32::MAX,
            (false, true) => !(HIGH_TARGET | HIGH_ORIGIN),
            (false, false) => u16::MAX.into(),
        };
        Self::from_bits(self.0.get() & used).unwrap_or(Self::NULL)
    }
}
