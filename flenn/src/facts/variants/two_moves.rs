//! A side with two moves in a turn can capture and retreat, or approach and capture.

use flenn_rules::{Family, Role, Set};

use super::{Finder, Kind, Notes, View};

impl<F: Family, N: Notes> Finder<'_, F, N> {
    /// The side's pieces that the enemy could take in one of its turns.
    #[inline(always)]
    pub(super) fn hunted(&mut self) {
        let View { position, color, own, enemy } = self.view;
        let vacant = position.vacant();
        let moves_left = if position.turn() == color { 0 } else { 2 - usize::from(position.is_mid_turn()) };
        // A king that check guards cannot stop on an attacked square.
        let barred = own.control.all().only_if(position.fatal_targets(!color).is_empty());
        let mut reach = enemy.reach;
        reach[Role::Pawn as usize] = self.pawn_moves(!color);
        reach[Role::King as usize] |=
            enemy.king.map_or(Set::<F>::EMPTY, |king| position.attacks_from(king, position.occupied()) & !barred);
        let mut hunted_by = [Set::<F>::EMPTY; 7];
        for target in position.side(color) & !enemy.control.all() {
            let posts = super::posts(position, !color, target.into());
            for role in 1..7 {
                hunted_by[role] |= Set::<F>::from(target).only_if(posts[role].intersects(reach[role] & vacant));
            }
        }
        for at in 0..Role::ALL.len() {
            let pieces = self.pieces(color, at);
            self.count(pieces & enemy.control.all(), |count| Kind::Prey.with([at, moves_left, count]));
            let hunter = [1, 6, 2, 3, 4, 5].into_iter().find(|&role| hunted_by[role].intersects(pieces)).unwrap_or(1);
            let (hunted, loose) = (pieces & hunted_by[hunter], pieces & hunted_by[hunter] & !own.control.all());
            let fact = Kind::Hunted.with([at, hunter - 1, moves_left, loose.any().into()]);
            self.put_if(hunted.any(), fact.of(color).about(if loose.any() { loose } else { hunted }));
        }
    }
}
