//! The squares around a king one by one, since with drops a single weak square can decide the game.

use flenn_rules::{Family, Set, Square};

use super::{Finder, Kind, Notes, View};
use crate::squares::seen_role;

pub(super) const NEIGHBOURS: usize = 8;
const AN_ENEMY: usize = 7;

impl<F: Family, N: Notes> Finder<'_, F, N> {
    #[inline(always)]
    pub(super) fn neighbourhood(&mut self) {
        let (View { position, color, own, enemy }, first) = (self.view, self.slot);
        self.slot += NEIGHBOURS + 1;
        let Some(king) = own.king else { return };
        for square in own.ring {
            let place = self.place_beside(king, square);
            let occupant = match position.side(!color).contains(square) {
                true => AN_ENEMY,
                false => position.role_at(square).map_or(0, |role| seen_role(position, role) as usize),
            };
            let is_in = |squares: Set<F>| usize::from(squares.contains(square));
            let attacker = 2 * is_in(enemy.control.all()) - is_in(enemy.control.by_pawns());
            let defender = 2 * is_in(own.control.without_kings()) - is_in(own.control.by_pawns());
            let fact =
                Kind::Neighbour.exactly([place, occupant, attacker.max(3 * is_in(enemy.control.twice)), defender]);
            self.notes.put(first + place, fact.of(color).on(king).about(Set::<F>::from(square)));
        }
        let outskirts = position.params().around(own.ring) & !own.ring.with(king);
        let entries = !position.occupied() & enemy.control.all() & !own.control.all();
        let counts = [position.side(color), position.side(!color), entries].map(|them| (them & outskirts).count());
        let squares = outskirts & (position.occupied() | entries);
        self.notes.put(first + NEIGHBOURS, Kind::Outskirts.with(counts).of(color).on(king).about(squares));
    }

    /// Numbers the king's neighbours by ranks from behind, and in each from the nearer edge.
    #[inline(always)]
    pub(super) fn place_beside(&self, king: Square, square: Square) -> usize {
        let (params, file) = (self.view.position.params(), king.file() as i32);
        let (right, up) = (square.file() as i32 - file, square.rank() as i32 - king.rank() as i32);
        // On a cylinder the files wrap around.
        let right = if right.abs() > 1 { -right.signum() } else { right };
        let inwards = if 2 * file < params.size().files().len() as i32 { right } else { -right };
        let ahead = if self.view.color.is_white() || params.is_race() { up } else { -up };
        let place = (3 * (ahead + 1) + inwards + 1) as usize;
        place - usize::from(place > NEIGHBOURS / 2)
    }
}
