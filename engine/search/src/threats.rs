//! The squares that the side to move should fear, and those from which it gives check.

use flenn_rules::{Bitboard, Family, Position, Role};

#[derive(Clone, Copy)]
pub(crate) struct Threats {
    pub all: Bitboard,
    /// By `Role as usize`: the squares attacked by a piece that is worth less.
    by_lesser: [Bitboard; 7],
}

impl Threats {
    pub const NONE: Self = Self { all: Bitboard::EMPTY, by_lesser: [Bitboard::EMPTY; 7] };

    #[inline(always)]
    pub fn against_mover<F: Family>(position: &Position) -> Self {
        let (seams, them, occupied) = (F::seams(position), !position.turn(), position.occupied());
        let attacks = |role: Role| {
            let each = position.pieces(them, role).into_iter().map(|from| seams.attacks(them, role, from, occupied));
            each.fold(Bitboard::EMPTY, |all, attacks| all | attacks)
        };
        let pawns = seams.pawn_attacks(them, position.pieces(them, Role::Pawn));
        let minors = pawns | attacks(Role::Knight) | attacks(Role::Bishop);
        let rooks = minors | attacks(Role::Rook);
        let none = Bitboard::EMPTY;
        Self {
            all: rooks | attacks(Role::Queen) | attacks(Role::King),
            by_lesser: [none, none, pawns, pawns, minors, rooks, none],
        }
    }

    #[inline(always)]
    pub fn by_lesser_than(&self, role: Role) -> Bitboard {
        self.by_lesser[role as usize]
    }
}

/// By `Role as usize`: where a piece of the mover would attack an enemy royal.
#[inline(always)]
pub(crate) fn checking_squares<F: Family>(position: &Position) -> [Bitboard; 7] {
    let (seams, us, occupied) = (F::seams(position), position.turn(), position.occupied());
    let Some(royal) = position.royals(!us).first() else { return [Bitboard::EMPTY; 7] };
    let from = |role: Role| seams.attacks(us, role, royal, occupied);
    let (diagonal, straight) = (from(Role::Bishop), from(Role::Rook));
    let (pawn, king) =
        (seams.pawn_attacks(!us, royal.into()), if F::ORTHODOX { Bitboard::EMPTY } else { from(Role::King) });
    [Bitboard::EMPTY, pawn, from(Role::Knight), diagonal, straight, diagonal | straight, king]
}
