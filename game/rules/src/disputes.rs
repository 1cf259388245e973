//! Where Cute Chess judges a variant otherwise than Lichess, whose rules flenn follows. An engine cannot tell who its
//! referee is, so it avoids these cases when that costs nothing.

use shakmaty::Role;

use crate::Bitboard;

use crate::families::Family;
use crate::material::on_one_shade;
use crate::{Move, MoveKind, Position};

impl<F: Family> Position<F> {
    /// Whether `mv` castles in atomic from or across a square that is attacked, and is safe only because the enemy king
    /// stands beside it. Cute Chess forfeits that move.
    pub fn is_disputed_castling(&self, mv: Move) -> bool {
        if mv.kind() != MoveKind::Castle || !self.params().captures_explode() || self.params().is_fairy() {
            return false;
        }
        let path = self.params().between(mv.from(), self.castling_targets(mv.from(), mv.to()).0).with(mv.from());
        let attackers = |square| self.attackers(square, !self.turn, self.occupied().without(mv.from()));
        path.into_iter().any(|square| (attackers(square) & !self.role(Role::King)).any())
    }

    /// Whether Cute Chess would draw this game of king of the hill, three-check or atomic by the insufficient material
    /// of chess, though it may still be won.
    #[inline(always)]
    pub fn is_disputed_draw(&self) -> bool {
        let (params, bishops) = (self.params(), self.role(Role::Bishop));
        let others = self.occupied() & !self.role(Role::King);
        let cannot_mate =
            others == bishops && on_one_shade(bishops) || others == self.role(Role::Knight) && others.count() == 1;
        (params.goals == [Bitboard::CENTER; 2] || params.checks_to_win > 0 || params.captures_explode())
            && !params.has_drops()
            && !params.is_fairy()
            && cannot_mate
    }
}
