//! The facts about pieces in hand, and what dropping one would do.

use flenn_rules::{Bitboard, Family, Role, Set, Square};

use super::{Finder, Kind, Notes, View};
use crate::squares::seen_role;

impl<F: Family, N: Notes> Finder<'_, F, N> {
    #[inline(always)]
    pub(super) fn hand(&mut self) {
        let View { position, color, own, enemy } = self.view;
        let params = position.params();
        // A king cannot take a piece that is defended.
        let guarded = enemy.control.without_kings() | enemy.control.all() & !own.control.all();
        let vacant = params.drop_squares(color) & position.vacant();
        let (mut enemy_officers, target) = (0, enemy.king.filter(|_| !params.checks_are_forbidden()));
        for (at, seen) in Role::ALL.into_iter().enumerate() {
            let role = seen_role(position, seen);
            let held = usize::from(position.pocket(color, role));
            self.put_if(held > 0, Kind::InHand.with([at, held.wrapping_sub(1)]).of(color));
            let checks = match target.filter(|_| held > 0) {
                Some(king) if params.is_fairy() => position.drop_checks(color, role, king),
                Some(king) => self.drop_posts(role, king, position.occupied()),
                None => Bitboard::EMPTY,
            };
            self.count(checks & vacant & !guarded, |count| Kind::DropCheck.with([at, count]));
            enemy_officers |= if role == Role::Pawn { 0 } else { position.pocket(!color, role) };
        }
        let holes = if enemy_officers > 0 { self.view.weak_squares() } else { Bitboard::EMPTY };
        self.count(holes, |count| Kind::Holes.with([count]));
        if !params.is_fairy() {
            self.close_checks(target, vacant & !guarded);
            self.drop_threats(vacant);
        }
    }

    /// The squares from which a dropped piece of chess would attack `target`.
    #[inline(always)]
    fn drop_posts(&self, role: Role, target: Square, occupied: Set<F>) -> Set<F> {
        let (params, color) = (self.view.position.params(), self.view.color);
        match role {
            Role::Pawn => params.pawn_sources(color, target) & params.ranks_like(color, 1, 6),
            _ => params.attacks(color, role, target, occupied),
        }
    }

    #[inline(always)]
    fn close_checks(&mut self, king: Option<Square>, safe: Set<F>) {
        let (View { position, color, own, enemy }, first) = (self.view, self.slot);
        self.slot += Role::Queen as usize;
        let Some(king) = king else { return };
        let flights = enemy.ring & !position.side(!color) & !own.control.all();
        for (at, seen) in Role::ALL.into_iter().enumerate().take(Role::Queen as usize) {
            let role = seen_role(position, seen);
            let left = |from| {
                (flights & !position.params().attacks(color, role, from, position.occupied().without(king))).count()
            };
            let checks = self.drop_posts(role, king, Bitboard::FULL) & safe;
            let Some((left, best)) = checks.into_iter().map(|from| (left(from), from)).min() else { continue };
            let attacks_one = position.pieces(!color, role).intersects(own.control.all());
            let supply = if position.pocket(color, role) > 0 { 0 } else { 2 - usize::from(attacks_one) };
            let fact = Kind::CloseCheck.with([at, supply, left]);
            self.notes.put(first + at, fact.of(color).about(Set::<F>::from(best)));
        }
    }

    #[inline(always)]
    fn drop_threats(&mut self, vacant: Set<F>) {
        let View { position, color, own, enemy } = self.view;
        let (knight, unattacked) = (seen_role(position, Role::Knight), vacant & !enemy.control.all());
        let officers = position.side(!color) & !position.role(Role::Pawn);
        let threats = [
            (Role::Pawn, officers, unattacked | vacant & own.control.all() & !enemy.control.by_pawns()),
            (knight, officers & !position.role(knight) & !position.role(Role::Bishop), unattacked),
        ];
        for (at, (role, targets, safe)) in threats.into_iter().enumerate() {
            let (mut once, mut twice) = (Set::<F>::EMPTY, Set::<F>::EMPTY);
            for target in targets.only_if(position.pocket(color, role) > 0) {
                let posts = self.drop_posts(role, target, Bitboard::FULL) & safe;
                (once, twice) = (once | posts, twice | once & posts);
            }
            let fact = Kind::DropThreat.with([at, twice.any().into()]);
            self.put_if(once.any(), fact.of(color).about(if twice.any() { twice } else { once }));
        }
    }
}
