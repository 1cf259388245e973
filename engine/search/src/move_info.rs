//! A move with its origin and its piece decoded once, for the tables that are indexed by them.

use flenn_rules::{Family, Move, Position, Role, Square, exchange_value};

/// The length of a table that is indexed by [`MoveInfo::role`].
pub(crate) const ROLES: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct MoveInfo {
    pub mv: Move,
    pub from: Square,
    /// Twice the piece's role, plus its colour.
    pub piece: u8,
}

impl MoveInfo {
    /// `mv` must be legal.
    #[inline(always)]
    pub fn of<F: Family>(position: &Position<F>, mv: Move) -> Self {
        let mv = mv.fit::<F>();
        Self { mv, from: position.origin(mv), piece: position.moved_code(mv) % 16 }
    }

    /// Another move of the same kind of piece.
    #[inline(always)]
    pub fn like<F: Family>(self, position: &Position<F>, mv: Move) -> Self {
        let mv = mv.fit::<F>();
        Self { mv, from: position.origin(mv), ..self }
    }

    #[inline(always)]
    pub fn to(self) -> Square {
        self.mv.to()
    }

    /// The piece's worth in an exchange.
    #[inline(always)]
    pub fn value(self) -> i32 {
        Role::try_from(self.piece >> 1).map_or(0, exchange_value)
    }

    /// The piece's `Role as usize`.
    #[inline(always)]
    pub fn role(self) -> usize {
        usize::from(self.piece >> 1) % ROLES
    }
}
