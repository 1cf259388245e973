//! Where royalty can be passed on, the facts about a king do not say which piece it is.

use flenn_rules::{Family, Role, Set};

use super::{Finder, Kind, Notes, View};
use crate::squares::seen_role;

impl<F: Family, N: Notes> Finder<'_, F, N> {
    /// Which piece is the side's royal, where it stands, and how freely it moves.
    #[inline(always)]
    pub(super) fn heir(&mut self) {
        // By the number of squares. A queen has many more than a knight.
        const GRADES: [usize; 9] = [0, 1, 2, 3, 3, 4, 4, 4, 5];
        let View { position, color, own, enemy } = self.view;
        let Some(royal) = own.king else { return };
        let (params, role, vacant) = (position.params(), position.kind_on(royal).role(), position.vacant());
        let (piece, attacks) = (Set::<F>::from(royal), position.attacks_from(royal, position.occupied()));
        let steps = match role {
            Role::Pawn => params.pawn_steps(color, piece) | params.pawn_double_steps(color, piece, vacant),
            _ => attacks,
        };
        let free = (steps & vacant | attacks & position.side(!color)) & !enemy.control.all();
        let (role, file) = (seen_role(position, role) as usize - 1, self.view.file(royal));
        let reign = Kind::Reign.with([role, position.has_transfer(color).into(), GRADES[free.count().min(8)]]);
        self.put_if(true, reign.of(color).on(royal).about(free));
        self.put_if(true, Kind::Throne.with([role, self.view.rank(royal), file.min(7 - file)]).of(color).on(royal));
    }
}
