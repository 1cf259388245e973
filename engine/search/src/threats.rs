//! Threat maps: the squares that the opponent attacks, and those from which the mover would force a reply.

use flenn_rules::{Bitboard, Color, Family, Move, Position, Role};

use crate::move_info::{MoveInfo, ROLES};

#[derive(Clone, Copy)]
pub(crate) struct Threats {
    pub all: Bitboard,
    /// By `Role as usize`: the squares attacked by a piece that is worth less.
    by_lesser: [Bitboard; ROLES],
}

impl Threats {
    pub const NONE: Self = Self { all: Bitboard::EMPTY, by_lesser: [Bitboard::EMPTY; ROLES] };

    #[inline(always)]
    pub fn against_mover<F: Family>(position: &Position) -> Self {
        Self::by::<F>(position, !position.turn())
    }

    #[inline(always)]
    pub fn by<F: Family>(position: &Position, side: Color) -> Self {
        let pawns = F::params(position).pawn_attacks(side, position.pieces(side, Role::Pawn));
        let minors = pawns | attacks::<F>(position, side, Role::Knight) | attacks::<F>(position, side, Role::Bishop);
        let rooks = minors | attacks::<F>(position, side, Role::Rook);
        let none = Bitboard::EMPTY;
        Self {
            all: rooks | attacks::<F>(position, side, Role::Queen) | attacks::<F>(position, side, Role::King),
            by_lesser: [none, none, pawns, pawns, minors, rooks, none, none],
        }
    }

    #[inline(always)]
    pub fn by_lesser_than(&self, role: Role) -> Bitboard {
        self.by_lesser[role as usize]
    }

    /// The squares where the moving piece would be attacked by a lesser one.
    #[inline(always)]
    pub fn feared_by(&self, move_info: MoveInfo) -> Bitboard {
        self.by_lesser[move_info.role()]
    }
}

#[inline(always)]
fn attacks<F: Family>(position: &Position, side: Color, role: Role) -> Bitboard {
    let mut attacks = Bitboard::EMPTY;
    for from in position.pieces(side, role) {
        attacks |= F::params(position).attacks(side, role, from, position.occupied());
    }
    attacks
}

/// What a move must attack to force a reply: a royal, or a piece whose loss is as bad.
#[inline(always)]
fn vital_pieces<F: Family>(position: &Position) -> Bitboard {
    position.royals(!position.turn()) | position.fatal_targets::<F>(!position.turn())
}

/// Whether the piece attacks something vital from its target, or is a royal that nears its goal.
#[inline(always)]
pub(crate) fn is_forcing<F: Family>(position: &Position, mv: Move) -> bool {
    let (params, us) = (F::params(position), position.turn());
    let attacks = params.attacks(us, position.moved_role(mv), mv.to(), position.occupied());
    attacks.intersects(vital_pieces::<F>(position))
        || attacks.intersects(params.royal_goal(us)) && position.royals(us).contains(mv.from())
}

/// By `Role as usize`: where a piece of the mover would attack something vital.
#[inline(always)]
pub(crate) fn forcing_squares<F: Family>(position: &Position) -> [Bitboard; ROLES] {
    let (params, us, occupied) = (F::params(position), position.turn(), position.occupied());
    let [mut leaps, mut diagonal, mut straight] = [Bitboard::EMPTY; 3];
    let vital_pieces = vital_pieces::<F>(position);
    for target in vital_pieces {
        leaps |= params.attacks(us, Role::Knight, target, occupied);
        diagonal |= params.attacks(us, Role::Bishop, target, occupied);
        straight |= params.attacks(us, Role::Rook, target, occupied);
    }
    let king = if F::ORTHODOX { Bitboard::EMPTY } else { params.around(vital_pieces | params.royal_goal(us)) };
    let none = Bitboard::EMPTY;
    [none, params.pawn_attacks(!us, vital_pieces), leaps, diagonal, straight, diagonal | straight, king, none]
}
