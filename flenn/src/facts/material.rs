//! The facts of the topic `material`.

use flenn_rules::{Family, Role, Set};

use super::{Kind, Notes, View};
use crate::squares::seen_role;

#[inline(always)]
pub(super) fn find<F: Family>(View { position, color, .. }: View<F>, notes: &mut impl Notes) {
    let first = 8 * color as usize;
    for (at, role) in Role::ALL.into_iter().enumerate().take(if F::ORTHODOX { 5 } else { 6 }) {
        let pieces = position.pieces(color, seen_role(position, role));
        let count = Kind::Count.with([at, pieces.count()]);
        notes.put_if(role != Role::King || pieces.count() != 1, first + at, count.of(color).about(pieces));
    }
    let shades = |bishops: Set<F>| u8::from(bishops.dark().any()) + 2 * u8::from(bishops.light().any());
    let (own, enemy) = (position.like(color, Role::Bishop.into()), position.like(!color, Role::Bishop.into()));
    notes.put_if(shades(own) == 3, first + 6, Kind::BishopPair.with([]).of(color).about(own));
    let are_opposite = shades(own) * shades(enemy) == 2;
    notes.put_if(are_opposite, first + 7, Kind::OppositeBishops.with([]).of(color).about(own | enemy));
}
