//! Where captures explode, a piece is lost with its neighbours, and defending it does not help.

use flenn_rules::{Family, Role, Set, Square};

use super::neighbourhood::NEIGHBOURS;
use super::{Finder, Kind, Notes, Posts, View};
use crate::squares::seen_role;

/// What a blast gains by each role, from the pawn. Every capture costs a piece, so they are closer than in chess.
const POINTS: [i32; 6] = [1, 2, 2, 3, 5, 2];
/// A capture that loses more points than this is not worth a fact.
const WORST_LOSS: i32 = 1;

impl<F: Family, N: Notes> Finder<'_, F, N> {
    #[inline(always)]
    pub(super) fn explosions(&mut self, fuse_posts: &Posts<F>) {
        let View { position, color, own, .. } = self.view;
        let (params, foes) = (position.params(), position.side(!color));
        // No side may blow up its own king.
        let targets = foes & !own.ring;
        let queens = self.pieces(!color, Role::Queen as usize - 1);
        let queen_fuses = (queens | params.around(queens)) & targets & !self.king_fuses();
        self.fuses();
        self.primers(0, fuse_posts);
        self.primers(1, &self.posts(color, queen_fuses));
        self.bombs(targets);
    }

    /// Each friend beside the king, and the lines that lead to it.
    #[inline(always)]
    fn fuses(&mut self) {
        let (View { position, color, own, .. }, first) = (self.view, self.slot);
        self.slot += NEIGHBOURS;
        let Some(king) = own.king else { return };
        let empty = !position.occupied();
        for fuse in own.ring & position.side(color) {
            let diagonal = (self.attacks(!color, Role::Bishop, fuse) & empty).count();
            let straight = (self.attacks(!color, Role::Rook, fuse) & empty).count();
            let (place, is_officer) = (self.place_beside(king, fuse), !position.role(Role::Pawn).contains(fuse));
            let fact = Kind::Fuse.with([place, is_officer.into(), diagonal.div_ceil(2), straight.div_ceil(2)]);
            self.notes.put(first + place, fact.of(color).on(fuse));
        }
    }

    /// For each role, the empty `posts` that it reaches.
    #[inline(always)]
    fn primers(&mut self, prize: usize, posts: &Posts<F>) {
        let View { position, color, own, enemy } = self.view;
        // A king cannot capture, and nothing can be taken beside it.
        let guarded = enemy.control.without_kings() & !enemy.ring;
        for (at, role) in Role::ALL.into_iter().enumerate().take(Role::Queen as usize) {
            let reach = if role == Role::Pawn { self.pawn_moves(color) } else { own.reach[role as usize] };
            let posts = posts[role as usize] & reach & position.vacant();
            let safe = posts & !guarded;
            let fact = Kind::Primer.with([at, prize, safe.count()]);
            self.put_if(posts.any(), fact.of(color).about(if safe.any() { safe } else { posts }));
        }
    }

    /// For each role, the capture that would gain most.
    #[inline(always)]
    fn bombs(&mut self, targets: Set<F>) {
        let View { color, own, .. } = self.view;
        let mut best = [(-WORST_LOSS - 1, Square::A1); Role::Queen as usize];
        for target in own.control.by_pawns() & targets {
            best[0] = best[0].max((self.blast_gain(target, Set::<F>::EMPTY) - POINTS[0], target));
        }
        for officer in own.officers.iter().filter(|officer| officer.role < Role::King) {
            let at = officer.role as usize - 1;
            for target in officer.reach & targets {
                best[at] = best[at].max((self.blast_gain(target, officer.square.into()) - POINTS[at], target));
            }
        }
        for (at, (gain, target)) in best.into_iter().enumerate() {
            let fact = Kind::Bomb.with([at, (gain + WORST_LOSS).max(0) as usize]);
            self.put_if(gain >= -WORST_LOSS, fact.of(color).about(Set::<F>::from(target)));
        }
    }

    /// The points that a capture on `target` gains, apart from the loss of `captor`.
    #[inline(always)]
    fn blast_gain(&self, target: Square, captor: Set<F>) -> i32 {
        let View { position, color, .. } = self.view;
        let officers = position.occupied() & !position.role(Role::Pawn) & !captor;
        let mut gain = 0;
        for square in (position.params().neighbours(target) & officers).with(target) {
            let points = POINTS[seen_role(position, position.kind_on(square).role()) as usize - 1];
            gain += if position.side(color).contains(square) { -points } else { points };
        }
        gain
    }
}
