//! Where checks are counted, even one that costs a piece may be worth it.

use flenn_rules::{Color, Family, Role, Set};

use super::{Finder, Kind, Notes, Posts, View};

impl<F: Family, N: Notes> Finder<'_, F, N> {
    #[inline(always)]
    pub(super) fn counted_checks(&mut self, posts: &Posts<F>) {
        let View { position, color, own, .. } = self.view;
        let (occupied, foes) = (position.occupied(), position.side(!color));
        let to_go = |color: Color| usize::from(position.checks_to_go(color).unwrap_or(0)).saturating_sub(1);
        let (open, safe) = (!position.side(color), !self.view.guarded_squares());
        for (at, role) in Role::ALL.into_iter().enumerate().take(Role::Queen as usize) {
            let (posts, mut reach) = (posts[role as usize] & open, own.reach[role as usize]);
            let mut approaches = Set::<F>::EMPTY;
            for post in posts.only_if(reach.any()) {
                approaches |= self.attacks(color, role, post) & reach & open & safe;
            }
            if role == Role::Pawn {
                reach = self.pawn_reach(color);
            }
            let checks = posts & reach;
            let best = if checks.intersects(safe) {
                3
            } else {
                usize::from(checks.any()) << u8::from(checks.intersects(foes))
            };
            let fact = Kind::CheckBy.with([at, to_go(color), best, approaches.count().div_ceil(2)]);
            let squares = [approaches, checks, checks & foes, checks & safe][best];
            self.put_if(squares.any(), fact.of(color).about(squares));
        }

        let Some(king) = own.king else { return };
        for (at, role) in [Role::Knight, Role::Bishop, Role::Rook].into_iter().enumerate() {
            let has_queen = role != Role::Knight && position.pieces(!color, Role::Queen).any();
            let checkers = usize::from(self.pieces(!color, at + 1).any()) + 2 * usize::from(has_queen);
            let lines = self.attacks(!color, role, king) & !occupied;
            let fact = Kind::Exposure.with([at, lines.count(), checkers.wrapping_sub(1), to_go(!color)]);
            self.put_if(checkers > 0, fact.of(color).on(king).about(lines));
        }
    }
}
