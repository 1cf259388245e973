//! A half-move in sixteen bits.

use std::num::NonZeroU16;

use arrayvec::ArrayVec;
use shakmaty::{Role, Square};

/// No position has more moves than this: a square is reached from at most 16 others and by 6 drops, and 64 pieces
/// allow at most 32 x 32 transfers.
pub const MAX_MOVES: usize = 1280;

/// The moves of one position.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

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
    Drop(Role),
    /// A pawn becomes this role.
    Promotion(Role),
}

/// A half-move. Only the position that it was generated for gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

// Stored games hold these bits: target 0-5, origin (or the dropped role) 6-11, tag 12-15.
const PLAIN: u16 = 1;
const EN_PASSANT: u16 = 2;
const CASTLE: u16 = 3;
const TRANSFER: u16 = 4;
const DROP: u16 = 5;
const PROMOTION: u16 = 8;

#[inline(always)]
const fn role_numbered(number: u16) -> Role {
    use Role::*;
    [Pawn, Pawn, Knight, Bishop, Rook, Queen, King, King][number as usize & 7]
}

impl Move {
    /// The null move of an annotated game, which only gives the turn away. It is never legal, so no search makes it.
    pub const NULL: Self = Self::new(Square::A1, Square::A1, MoveKind::Plain);

    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        let (origin, tag) = match kind {
            MoveKind::Plain => (from as u16, PLAIN),
            MoveKind::EnPassant => (from as u16, EN_PASSANT),
            MoveKind::Castle => (from as u16, CASTLE),
            MoveKind::Transfer => (from as u16, TRANSFER),
            MoveKind::Drop(role) => (role as u16, DROP),
            MoveKind::Promotion(role) => (from as u16, PROMOTION + role as u16),
        };
        Self(NonZeroU16::new(to as u16 | origin << 6 | tag << 12).expect("every tag is above zero"))
    }

    /// The square that the piece leaves; for a drop, its target.
    #[inline(always)]
    pub const fn from(self) -> Square {
        if self.0.get() >> 12 == DROP { self.to() } else { self.origin_on_board() }
    }

    /// [`Move::from`], for a move that is not a drop.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn origin_on_board(self) -> Square {
        Square::new(self.0.get() as u32 >> 6 & 63)
    }

    /// The target square.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::new(self.0.get() as u32 & 63)
    }

    /// What the move does.
    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        match self.0.get() >> 12 {
            ..=PLAIN => MoveKind::Plain,
            EN_PASSANT => MoveKind::EnPassant,
            CASTLE => MoveKind::Castle,
            TRANSFER => MoveKind::Transfer,
            DROP => MoveKind::Drop(role_numbered(self.0.get() >> 6)),
            tag => MoveKind::Promotion(role_numbered(tag)),
        }
    }

    /// The role promoted to, if any.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        let tag = self.0.get() >> 12;
        if tag >= PROMOTION { Some(role_numbered(tag)) } else { None }
    }

    /// Whether it promotes, or captures en passant.
    #[inline(always)]
    pub(crate) const fn is_noisy_by_kind(self) -> bool {
        (u16::MAX << PROMOTION | 1 << EN_PASSANT) >> (self.0.get() >> 12) & 1 == 1
    }

    /// The move's bits, never zero. They keep their meaning between releases.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The inverse of [`Move::to_bits`]. Test the result with [`Position::is_legal`](crate::Position::is_legal).
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        match NonZeroU16::new(bits) {
            Some(bits) => Some(Self(bits)),
            None => None,
        }
    }
}
