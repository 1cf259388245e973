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
        let (seams, them) = (F::seams(position), !position.turn());
        let pawns = seams.pawn_attacks(them, position.pieces(them, Role::Pawn));
        let minors = pawns | enemy_attacks::<F>(position, Role::Knight) | enemy_attacks::<F>(position, Role::Bishop);
        let rooks = minors | enemy_attacks::<F>(position, Role::Rook);
        let none = Bitboard::EMPTY;
        Self {
            all: rooks | enemy_attacks::<F>(position, Role::Queen) | enemy_attacks::<F>(position, Role::King),
            by_lesser: [none, none, pawns, pawns, minors, rooks, none],
        }
    }

    #[inline(always)]
    pub fn by_lesser_than(&self, role: Role) -> Bitboard {
        self.by_lesser[role as usize]
    }
}

#[inline(always)]
fn enemy_attacks<F: Family>(position: &Position, role: Role) -> Bitboard {
    let (them, mut attacks) = (!position.turn(), Bitboard::EMPTY);
    for from in position.pieces(them, role) {
        attacks |= F::seams(position).attacks(them, role, from, position.occupied());
    }
    attacks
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
