//! A side with two moves in a turn can capture and retreat, or approach and capture.

use std::hint::select_unpredictable;

use flenn_rules::{Family, Role, Set};

use super::{Finder, Kind, Notes, View};

impl<F: Family, N: Notes> Finder<'_, F, N> {
    /// The side's pieces that the enemy could take in one of its turns.
    #[inline(always)]
    pub(super) fn hunted(&mut self) {
        let View { position, color, own, enemy } = self.view;
        let moves_left = if position.turn() == color { 0 } else { 2 - usize::from(position.is_mid_turn()) };
        // A king that check guards cannot stop on an attacked square.
        let barred = own.control.all().only_if(position.fatal_targets(!color).is_empty());
        let mut reach = enemy.reach;
        reach[Role::Pawn as usize] = self.pawn_moves(!color);
        reach[Role::King as usize] |=
            enemy.king.map_or(Set::<F>::EMPTY, |king| position.attacks_from(king, position.occupied()) & !barred);
        let hunted_by = self.second_captures(&reach);
        for at in 0..Role::ALL.len() {
            let pieces = self.pieces(color, at);
            self.count(pieces & enemy.control.all(), |count| Kind::Prey.with([at, moves_left, count]));
            let mut hunter = 1;
            for role in [5, 4, 3, 2, 6, 1] {
                hunter = select_unpredictable(hunted_by[role].intersects(pieces), role, hunter);
            }
            let (hunted, loose) = (pieces & hunted_by[hunter], pieces & hunted_by[hunter] & !own.control.all());
            let fact = Kind::Hunted.with([at, hunter - 1, moves_left, loose.any().into()]);
            self.put_if(hunted.any(), fact.of(color).about(if loose.any() { loose } else { hunted }));
        }
    }

    /// By `Role as usize`: the pieces, not attacked now, that the enemy would attack from an empty square of its `reach`.
    #[inline(always)]
    fn second_captures(&self, reach: &[Set<F>; 7]) -> [Set<F>; 7] {
        let View { position, color, enemy, .. } = self.view;
        let (params, occupied, targets) =
            (position.params(), position.occupied(), position.side(color) & !enemy.control.all());
        let (stops, mut hunted) = (|role: Role| reach[role as usize] & position.vacant(), [Set::<F>::EMPTY; 7]);
        hunted[Role::Pawn as usize] = params.pawn_attacks(!color, stops(Role::Pawn)) & targets;
        for role in [Role::Knight, Role::King] {
            for stop in stops(role) {
                hunted[role as usize] |= self.attacks(!color, role, stop) & targets;
            }
        }
        for target in targets {
            let diagonal = params.attacks(!color, Role::Bishop, target, occupied);
            let straight = params.attacks(!color, Role::Rook, target, occupied);
            for (role, posts) in [(Role::Bishop, diagonal), (Role::Rook, straight), (Role::Queen, diagonal | straight)]
            {
                hunted[role as usize] |= Set::<F>::from(target).only_if(posts.intersects(stops(role)));
            }
        }
        hunted
    }
}
