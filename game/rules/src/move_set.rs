//! Moves stored as one bitboard of targets, so that a caller can work out once what they have in common.

use crate::{Bitboard, Square};

use crate::{Move, MoveKind};

/// How much a move's bits grow when its target, or its origin, is one square higher.
const TARGET_STEP: u32 = 1;
const ORIGIN_STEP: u32 = 1 << 6;

/// Moves of one kind: those of one piece, or of pawns that all go the same way.
#[doc(hidden)]
#[derive(Clone, Copy, Default)]
pub struct MoveSet {
    /// On a larger board these may stand for the second 64 squares.
    pub targets: Bitboard<u64>,
    /// A move's bits are `base + stride * target`.
    base: u32,
    stride: u32,
}

impl MoveSet {
    #[inline(always)]
    pub(crate) fn from_one_square(from: Square, targets: Bitboard<u64>, kind: MoveKind) -> Self {
        Self { targets, base: Move::new(from, Square::A1, kind).to_bits(), stride: TARGET_STEP }
    }

    /// The same set, with its targets among the second 64 squares.
    #[inline(always)]
    pub(crate) fn raised(self) -> Self {
        Self { base: self.base | crate::moves::HIGH_TARGET, ..self }
    }

    /// Plain moves, whose targets lie `distance` squares above their origins.
    #[inline(always)]
    pub(crate) fn in_parallel(targets: Bitboard<u64>, distance: i32) -> Self {
        let plain = Move::new(Square::A1, Square::A1, MoveKind::Plain).to_bits();
        let base = plain.wrapping_sub((distance as u32).wrapping_mul(ORIGIN_STEP));
        Self { targets, base, stride: TARGET_STEP + ORIGIN_STEP }
    }

    #[inline(always)]
    pub(crate) fn of_one(mv: Move) -> Self {
        Self { targets: Bitboard::<u64>::from(mv.to()), base: mv.to_bits(), stride: 0 }
    }

    #[inline(always)]
    fn bits_for(self, target: u32) -> u32 {
        self.base.wrapping_add(self.stride * target)
    }

    /// `to` must be one of the targets.
    #[inline(always)]
    pub fn move_to(self, to: Square) -> Move {
        Move::from_bits(self.bits_for(to as u32))
            .unwrap_or(const { Move::new(Square::A1, Square::A1, MoveKind::Plain) })
    }

    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.targets.into_iter().map(move |to| self.move_to(to))
    }

    #[inline(always)]
    pub fn without(self, mv: Option<Move>) -> Self {
        let bits = mv.map_or(0, Move::to_bits);
        let (target, is_here) = (bits & 63, self.bits_for(bits & 63) == bits);
        Self { targets: self.targets & !Bitboard(u64::from(is_here) << target), ..self }
    }
}
