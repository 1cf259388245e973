//! The counting rules of makruk and its relatives, which give the stronger side a number of moves in which to mate.

use shakmaty::{Color, Role};

use super::extras::Counting;
use crate::Position;
use crate::families::Family;

impl<F: Family> Position<F> {
    /// The moves that are allowed if `weaker` begins to count now, or zero if it may not.
    fn moves_allowed(&self, rule: Counting, weaker: Color) -> u16 {
        let is_bare = |color: Color| !self.side(color).more_than_one();
        let has = |name: &str| {
            let named = self.rules.army.pieces.iter().filter(|piece| piece.is_named(name));
            self.of_kinds(!weaker, named.map(|piece| piece.kind).collect()).count()
        };
        if self.role(Role::Pawn).any() {
            return 0;
        }
        match (rule, has("rook"), has("silver"), has("knight")) {
            (Counting::Makruk, ..) if is_bare(!weaker) => 0,
            (Counting::Makruk, ..) if !is_bare(weaker) => 64,
            (Counting::Asean, ..) if !is_bare(weaker) => 0,
            (Counting::Makruk, 2.., ..) => 8,
            (_, 1.., ..) => 16,
            (Counting::Makruk, _, 2.., _) => 22,
            (Counting::Makruk, _, _, 2..) => 32,
            (_, _, 1.., _) => 44,
            (Counting::Asean, _, _, 0) => 0,
            _ => 64,
        }
    }

    /// Counts the move that was just made, which may have captured a `victim` or promoted.
    pub(crate) fn count_move(&mut self, rule: Counting, victim: Option<Role>, promotes: bool) {
        let (us, pieces) = (self.turn, self.occupied().count() as u16);
        let is_bare = |color: Color| !self.side(color).more_than_one();
        let [mut limit, mut counted] = self.fairy.count;
        counted = counted.saturating_add((limit > 0).into());
        // A bare king that takes the last pawn counts from that move.
        if rule == Counting::Makruk
            && victim == Some(Role::Pawn)
            && is_bare(!us)
            && let allowed @ 1.. = self.moves_allowed(rule, !us)
        {
            (limit, counted) = (2 * allowed, 2 * pieces - 1);
        }
        let begins = limit == 0 || (victim.is_some() || promotes) && is_bare(us);
        if begins && let allowed @ 1.. = self.moves_allowed(rule, us) {
            (limit, counted) = (2 * allowed, if rule == Counting::Makruk && is_bare(us) { 2 * pieces } else { 0 });
        }
        self.fairy.count = [limit, counted];
    }
}
