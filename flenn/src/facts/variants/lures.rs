//! Where captures are compulsory, a side loses when it runs out of waiting moves, or can be made to capture again and again.

use flenn_rules::{Family, Role, Set};

use super::{Finder, Kind, Notes, View};

impl<F: Family, N: Notes> Finder<'_, F, N> {
    #[inline(always)]
    pub(super) fn lures(&mut self) {
        let View { position, color, own, enemy } = self.view;
        let (vacant, attacked, posts) =
            (position.vacant(), enemy.control.all(), self.posts(color, position.side(!color)));
        let baits = enemy.reach.iter().fold(self.pawn_moves(!color), |all, &reach| all | reach) & vacant;
        // With one capture to choose from, and another after it, the side has no say for two moves.
        let chains = |role: Role| baits & !own.control.twice & posts[role as usize];
        let waits = |role: Role| !attacked & !posts[role as usize];
        self.for_each_officer(
            #[inline(always)]
            |officer| {
                let (role, moves) = (officer.role, officer.attacks & vacant);
                let count = |squares: Set<F>| (moves & squares).count();
                let values =
                    [role as usize - 2, count(waits(role)), count(attacked), count(baits), count(chains(role))];
                Some(Kind::Lure.with(values).of(color).about(moves & baits))
            },
        );

        let (moves, guarded) = (self.pawn_moves(color), own.control.by_pawns());
        let fact = Kind::PawnLure.with([
            (moves & waits(Role::Pawn)).count(),
            (moves & attacked).count(),
            (guarded & baits).count(),
            (guarded & chains(Role::Pawn)).count(),
        ]);
        self.put_if(position.pieces(color, Role::Pawn).any(), fact.of(color).about(guarded & baits));
        self.last_piece();
    }

    #[inline(always)]
    fn last_piece(&mut self) {
        let View { position, color, .. } = self.view;
        let Some(last) = position.side(color).single_square() else { return };
        let role = (0..Role::ALL.len()).find(|&role| self.pieces(color, role).any()).unwrap_or(0);
        for other in 0..Role::ALL.len() {
            let distance = |&at: &_| position.params().distance(last, at) as usize;
            if let Some(nearest) = self.pieces(!color, other).into_iter().min_by_key(distance) {
                let values = [role, other, (nearest.is_light() == last.is_light()).into(), distance(&nearest) - 1];
                let holding = Kind::LastPiece.with(values).of(color).on(last).about(Set::<F>::from(nearest));
                self.notes.put(self.slot + other, holding);
            }
        }
    }
}
