//! Where Cute Chess judges a variant otherwise than Lichess, whose rules flenn follows. An engine cannot tell who its
//! referee is, so it avoids these cases when that costs nothing.

use shakmaty::{Bitboard, Role, attacks};

use crate::castling::destinations;
use crate::families::{Family, General};
use crate::{Move, MoveKind, Position};

impl Position {
    /// Whether `mv` castles in atomic from or across a square that is attacked, and is safe only because the enemy king
    /// stands beside it. Cute Chess forfeits that move.
    pub fn is_disputed_castling(&self, mv: Move) -> bool {
        if mv.kind() != MoveKind::Castle || !self.rules.params.captures_explode() {
            return false;
        }
        let path = attacks::between(mv.from(), destinations(mv.from(), mv.to()).0).with(mv.from());
        let attackers = |square| self.attackers::<General>(square, !self.turn, self.occupied().without(mv.from()));
        path.into_iter().any(|square| (attackers(square) & !self.role(Role::King)).any())
    }

    /// Whether Cute Chess would draw this game of king of the hill, three-check or atomic by the insufficient material
    /// of chess, though it may still be won.
    #[inline(always)]
    pub fn is_disputed_draw<F: Family>(&self) -> bool {
        let (params, bishops) = (F::params(self), self.role(Role::Bishop));
        let others = self.occupied() & !self.role(Role::King);
        let on_one_shade = bishops.is_subset(Bitboard::DARK_SQUARES) || bishops.is_subset(Bitboard::LIGHT_SQUARES);
        let cannot_mate = others == bishops && on_one_shade || others == self.role(Role::Knight) && others.count() == 1;
        (params.goals == [Bitboard::CENTER; 2] || params.checks_to_win > 0 || params.captures_explode())
            && !params.has_drops()
            && cannot_mate
    }
}
