//! Threat maps: the squares that the opponent attacks, and those from which the mover would force a reply.

use flenn_rules::{Bitboard, Color, Family, Move, Position, Role, Set};

use crate::move_info::{MoveInfo, ROLES};

#[derive(Clone, Copy)]
pub(crate) struct Threats<F: Family> {
    pub all: Set<F>,
    /// By `Role as usize`: the squares attacked by a piece that is worth less.
    by_lesser: [Set<F>; ROLES],
}

impl<F: Family> Threats<F> {
    pub const NONE: Self = Self { all: Bitboard::EMPTY, by_lesser: [Bitboard::EMPTY; ROLES] };

    #[inline(always)]
    pub fn against_mover(position: &Position<F>) -> Self {
        Self::by(position, !position.turn())
    }

    #[inline(always)]
    pub fn by(position: &Position<F>, side: Color) -> Self {
        let pawns = position.control_by(side, Role::Pawn);
        let minors = pawns | position.control_by(side, Role::Knight) | position.control_by(side, Role::Bishop);
        let rooks = minors | position.control_by(side, Role::Rook);
        let none = Bitboard::EMPTY;
        Self {
            all: rooks | position.control_by(side, Role::Queen) | position.control_by(side, Role::King),
            by_lesser: [none, none, pawns, pawns, minors, rooks, none, none],
        }
    }

    #[inline(always)]
    pub fn by_lesser_than(&self, role: Role) -> Set<F> {
        self.by_lesser[role as usize]
    }

    /// The squares where the moving piece would be attacked by a lesser one.
    #[inline(always)]
    pub fn feared_by(&self, move_info: MoveInfo) -> Set<F> {
        self.by_lesser[move_info.role()]
    }
}

/// What a move must attack to force a reply: a royal, or a piece whose loss is as bad.
#[inline(always)]
fn vital_pieces<F: Family>(position: &Position<F>) -> Set<F> {
    position.royals(!position.turn()) | position.fatal_targets(!position.turn())
}

/// Whether the piece attacks something vital from its target, or is a royal that nears its goal.
#[inline(always)]
pub(crate) fn is_forcing<F: Family>(position: &Position<F>, mv: Move) -> bool {
    let (params, us) = (position.params(), position.turn());
    let attacks = params.attacks(us, position.moved_kind(mv), mv.to(), position.occupied());
    attacks.intersects(vital_pieces(position))
        || attacks.intersects(params.royal_goal(us)) && position.royals(us).contains(mv.from())
}

/// By `Role as usize`: where a piece of the mover would attack something vital.
#[inline(always)]
pub(crate) fn forcing_squares<F: Family>(position: &Position<F>) -> [Set<F>; ROLES] {
    let (params, us, occupied) = (position.params(), position.turn(), position.occupied());
    if params.is_fairy() {
        return forcing_squares_of_any_piece(position);
    }
    let [mut leaps, mut diagonal, mut straight] = [Bitboard::EMPTY; 3];
    let vital_pieces = vital_pieces(position);
    for target in vital_pieces {
        leaps |= params.attacks(us, Role::Knight, target, occupied);
        diagonal |= params.attacks(us, Role::Bishop, target, occupied);
        straight |= params.attacks(us, Role::Rook, target, occupied);
    }
    let king = if F::ORTHODOX { Bitboard::EMPTY } else { params.around(vital_pieces | params.royal_goal(us)) };
    let none = Bitboard::EMPTY;
    [none, params.pawn_attacks(!us, vital_pieces), leaps, diagonal, straight, diagonal | straight, king, none]
}

/// The same in a fairy game, where it is only a guess: pieces of one role differ, and may not attack both ways alike.
fn forcing_squares_of_any_piece<F: Family>(position: &Position<F>) -> [Set<F>; ROLES] {
    let (params, us, mut squares) = (position.params(), position.turn(), [Bitboard::EMPTY; ROLES]);
    for target in vital_pieces(position) {
        for piece in position.rules().pieces().iter().filter(|piece| !piece.is_promoted) {
            squares[piece.kind.role() as usize] |= params.attacks(!us, piece.kind, target, position.occupied());
        }
    }
    squares
}
