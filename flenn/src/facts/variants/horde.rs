//! A horde of pawns without a royal must advance in a body, and the other side tries to get behind it.

use flenn_rules::{Family, Role};

use super::{Finder, Kind, Notes, View};

impl<F: Family, N: Notes> Finder<'_, F, N> {
    #[inline(always)]
    pub(super) fn horde(&mut self) {
        let View { position, color, own, enemy } = self.view;
        let (params, pawns, moves) = (position.params(), position.pieces(color, Role::Pawn), self.pawn_moves(color));
        self.put_if(true, Kind::HordeSize.with([pawns.count() / 2]).of(color).about(pawns));
        let (free, backed) = (moves & !enemy.control.all(), moves & enemy.control.all() & own.control.all());
        self.put_if(true, Kind::PawnMoves.with([free.count(), backed.count()]).of(color).about(free | backed));
        for (at, &file) in params.size().files().iter().enumerate() {
            let (column, slot) = (pawns & file, self.slot + 2 * at);
            let head = color.fold_wb(column.last(), column.first());
            let fact = Kind::Column.with([at, column.count(), head.map_or(0, |head| self.view.rank(head))]);
            self.notes.put(slot, fact.of(color).about(column));

            let Some((head, stop)) = head.and_then(|at| Some((at, params.forward(color, at.into()).first()?))) else {
                continue;
            };
            let attackers = |side| position.attackers(stop, side, position.occupied()).count();
            let (friends, foes) = (attackers(color), attackers(!color));
            let way = if position.vacant().contains(stop) { enemy.control.by_pawns().contains(stop).into() } else { 2 };
            let fact = Kind::Spearhead.with([self.view.rank(head).saturating_sub(2), friends, foes, way]);
            self.notes.put(slot + 1, fact.of(color).on(head).about(params.forward(color, head.into())));
        }
    }

    #[inline(always)]
    pub(super) fn raiders(&mut self) {
        let View { position, color, enemy, .. } = self.view;
        let (params, pawns) = (position.params(), position.pieces(!color, Role::Pawn));
        let entries = position.vacant() & params.ranks_like(color, 4, 7);
        self.for_each_officer(
            #[inline(always)]
            |officer| {
                let passed = params.ahead_of(!color, params.board() & officer.square.rank()) & pawns;
                let quarters = (4 * passed.count()).div_ceil(pawns.count().max(1));
                let hits = officer.attacks & !enemy.control.all();
                let (prey, entries) = (hits & pawns, hits & entries);
                let fact = Kind::Raider.with([officer.role as usize - 2, quarters, prey.count(), entries.count()]);
                (officer.role < Role::King).then(|| fact.of(color).about(prey | entries))
            },
        );
    }
}
