//! In a race the officers clear the way for one king, and bar it to the other.

use flenn_rules::{Color, Family, Role, Set, Square};

use super::{Finder, Kind, Notes, View};

impl<F: Family, N: Notes> Finder<'_, F, N> {
    #[inline(always)]
    pub(super) fn race(&mut self) {
        let View { position, color, own, enemy } = self.view;
        let (Some(king), Some(rival), params) = (own.king, enemy.king, position.params()) else { return };
        let step_up = |squares: Set<F>| params.forward(Color::White, squares | params.beside(squares));
        let next = step_up(rival.into());
        let path = next | step_up(next) | step_up(step_up(next));
        self.for_each_officer(
            #[inline(always)]
            |officer| {
                let lead_over =
                    |king: Square| (officer.square.rank() as usize + 2).saturating_sub(king.rank() as usize);
                let (is_apart, barred) = (params.file_distance(officer.square, king) > 1, officer.attacks & path);
                let values = [
                    officer.role as usize - 2,
                    lead_over(rival),
                    lead_over(king),
                    is_apart.into(),
                    barred.count().div_ceil(2),
                ];
                (officer.role < Role::King).then(|| Kind::Escort.with(values).of(color).about(barred))
            },
        );

        let unattacked = !enemy.control.all();
        let open = [unattacked & !position.side(color), unattacked, !enemy.control.twice];
        let (mut reached, mut ranks) = ([Set::<F>::from(king); 3], [0; 3]);
        for _ in king.rank() as usize..7 {
            for at in 0..3 {
                reached[at] = step_up(reached[at]) & open[at];
                ranks[at] += usize::from(reached[at].any());
            }
        }
        let [free, unblocked, contested] = ranks;
        let values = [free, unblocked - free, contested - unblocked, 7 - king.rank() as usize];
        self.put_if(true, Kind::Headway.with(values).of(color).on(king));
    }
}
