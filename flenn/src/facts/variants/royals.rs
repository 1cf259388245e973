//! Pieces that a side must keep, of which the facts about its king say nothing.

use flenn_rules::{Family, Role, Set, Square};

use super::{Finder, Kind, Notes, View};
use crate::squares::seen_role;

/// A grade of the number of squares that a piece can flee to. A queen has many more than a knight.
#[inline(always)]
fn freedom(squares: usize) -> usize {
    [0, 1, 2, 3, 3, 4, 4, 4, 5][squares.min(8)]
}

impl<F: Family, N: Notes> Finder<'_, F, N> {
    /// Where royalty can be passed on: which piece is the side's royal, where it stands, and how freely it moves.
    #[inline(always)]
    pub(super) fn heir(&mut self) {
        let View { position, color, own, .. } = self.view;
        let Some(royal) = own.king else { return };
        let (role, file) = (seen_role(position, position.kind_on(royal).role()) as usize - 1, self.view.file(royal));
        let free = self.free_moves(royal);
        let reign = Kind::Reign.with([role, position.has_transfer(color).into(), freedom(free.count())]);
        self.put_if(true, reign.of(color).on(royal).about(free));
        self.put_if(true, Kind::Throne.with([role, self.view.rank(royal), file.min(7 - file)]).of(color).on(royal));
    }

    /// Where a side must keep `others` as well as its king: how each can be chased, and two attacked at once.
    #[inline(always)]
    pub(super) fn vital_pieces(&mut self, others: Set<F>) {
        let View { position, color, own, enemy } = self.view;
        let king = own.king.map_or(Set::<F>::EMPTY, Set::<F>::from);
        let mut reach = enemy.reach.map(|reach| reach & !position.side(!color));
        reach[Role::Pawn as usize] = self.pawn_reach(!color);
        // By role: the squares from which the enemy would attack one of those pieces or the king, and two.
        let (mut once, mut twice) = (self.posts(!color, king), [Set::<F>::EMPTY; 7]);
        let safe = !own.control.all();
        for at in 0..Role::ALL.len() {
            let Some(piece) = (others & self.pieces(color, at)).first() else { continue };
            let (posts, mut chases) = (self.posts(!color, piece.into()), Set::<F>::EMPTY);
            for role in Role::Pawn as usize..Role::King as usize {
                let reached = posts[role] & reach[role];
                twice[role] |= once[role] & reached;
                once[role] |= reached;
                chases |= reached & safe;
            }
            let (free, rank) = (self.free_moves(piece).count(), self.view.rank(piece));
            let fact = Kind::Vital.with([at, freedom(free), chases.count(), rank / 2]);
            self.notes.put(self.slot + at, fact.of(color).on(piece).about(chases));
        }
        self.slot += Role::ALL.len();
        for (at, &posts) in twice[Role::Pawn as usize..Role::King as usize].iter().enumerate() {
            let is_safe = posts.intersects(safe);
            let fact = Kind::VitalFork.with([at, is_safe.into()]).of(color);
            self.put_if(posts.any(), fact.about(if is_safe { posts & safe } else { posts }));
        }
    }

    /// The unattacked squares that a piece of the side's can move to.
    #[inline(always)]
    fn free_moves(&self, piece: Square) -> Set<F> {
        let View { position, color, enemy, .. } = self.view;
        let attacks = position.attacks_from(piece, position.occupied());
        let steps = match position.kind_on(piece).role() {
            Role::Pawn => self.steps_of(color, piece.into()),
            _ => attacks & position.vacant(),
        };
        (steps | attacks & position.side(!color)) & !enemy.control.all()
    }
}
