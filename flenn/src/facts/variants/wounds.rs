//! With hit points, an attack means little until its target is hurt.

use flenn_rules::{Color, Family, Role, Set, Square};

use super::{Finder, Holding, Kind, Notes, View};
use crate::squares::{Side, seen_role};

/// The pawns of a side that have facts of their own.
const PAWNS: usize = 8;

impl<F: Family, N: Notes> Finder<'_, F, N> {
    #[inline(always)]
    pub(super) fn wounds(&mut self) {
        let View { position, color, own, enemy } = self.view;
        let (view, hurt, by_unhurt) = (self.view, position.hurt(), self.control_by_unhurt(!color, enemy));
        self.for_each_officer(
            #[inline(always)]
            |officer| duel(view, by_unhurt, officer.square, officer.role, officer.attacks),
        );

        let (first, pawns) = (self.slot, position.pieces(color, Role::Pawn));
        self.slot += PAWNS + 1;
        let king = own.king.filter(|&king| !pawns.contains(king));
        for (at, square) in king.into_iter().chain(pawns.into_iter().take(PAWNS)).enumerate() {
            let role = seen_role(position, position.kind_on(square).role());
            let attacks = position.attacks_from(square, position.occupied());
            if let Some(holding) = duel(view, by_unhurt, square, role, attacks) {
                self.notes.put(first + at, holding);
            }
        }
        for (is_hurt, pawns) in [pawns & !hurt, pawns & hurt].into_iter().enumerate() {
            let leader = color.fold_wb(pawns.last(), pawns.first());
            let square = leader.unwrap_or(Square::A1);
            let is_blocked = !position.params().pawn_steps(color, square.into()).intersects(position.vacant());
            let fact = Kind::LeadingPawn.with([is_hurt, self.view.pawn_rank(square), is_blocked.into()]);
            self.put_if(leader.is_some(), fact.of(color).on(square));
        }
    }

    #[inline(always)]
    fn control_by_unhurt(&self, color: Color, side: &Side<F::Word>) -> Set<F> {
        let position = self.view.position;
        let unhurt = position.side(color) & !position.hurt();
        let mut control = position.params().pawn_attacks(color, unhurt & position.role(Role::Pawn));
        for officer in &side.officers {
            control |= officer.attacks.only_if(unhurt.contains(officer.square));
        }
        let king = side.king.filter(|&king| unhurt.contains(king));
        king.map_or(control, |king| control | position.attacks_from(king, position.occupied()))
    }
}

/// The fact about the piece on `square`, if it has one. `by_unhurt` is what the enemy's unhurt pieces attack.
#[inline(always)]
fn duel<F: Family>(view: View<F>, by_unhurt: Set<F>, square: Square, role: Role, attacks: Set<F>) -> Option<Holding> {
    let View { position, color, own, enemy } = view;
    let is_in = |squares: Set<F>| usize::from(squares.contains(square));
    let attackers = (is_in(enemy.control.all()) + is_in(by_unhurt)).max(3 * is_in(enemy.control.twice));
    let (is_hurt, victims) = (is_in(position.hurt()), attacks & position.side(!color));
    let prey = usize::from(victims.any()) + usize::from(victims.intersects(position.hurt()));
    let fact = Kind::Duel.exactly([role as usize - 1, is_hurt, attackers, is_in(own.control.all()), prey]);
    (is_hurt + attackers + prey > 0).then_some(fact.of(color).on(square).about(victims))
}
