//! The facts of the topic `threats`.

use flenn_rules::{Bitboard, Color, Family, Position, Role, Set, Square};

use super::{Kind, Notes, Slots, View};
use crate::squares::{Attackers, Side, seen_role};

// Each square has a slot for its piece. Then each side has these.
const XRAYS: usize = 23;
const FORKS: usize = 8;
const OF_A_SIDE: usize = XRAYS + FORKS + 1;

/// From zero, as the net sees it.
#[inline(always)]
fn role_on<F: Family>(position: &Position<F>, square: Square) -> usize {
    match F::ORTHODOX {
        true => usize::from(position.code_at(square) >> 1).wrapping_sub(1),
        false => position.role_at(square).map_or(0, |role| seen_role(position, role) as usize - 1),
    }
}

/// Who attacks and defends the pieces of both sides. An attacked piece's squares are its attackers and defenders.
#[inline(always)]
pub(super) fn contacts<F: Family, N: Notes>(position: &Position<F>, sides: [&Side<F::Word>; 2], notes: &mut N) {
    let (white, black) = (position.side(Color::White), position.side(Color::Black));
    let (by_black, by_white) = (sides[0].control.all(), sides[1].control.all());
    let planes = [sides[0].control.planes(), sides[1].control.planes()];
    let mut slots = Slots::first(64);
    for square in white & by_black | black & by_white {
        let color = Color::from_white(white.contains(square));
        let (foes, friends) =
            (Attackers::on(square, &planes[!color as usize]), Attackers::on(square, &planes[color as usize]));
        let (role, attacker) = (role_on(position, square), foes.least().wrapping_sub(1));
        let fact = Kind::Attacked.exactly([
            role,
            attacker,
            foes.is_double().into(),
            friends.least(),
            friends.is_double().into(),
        ]);
        let mut holding = fact.of(color).on(square);
        if N::HAS_SQUARES {
            let by = |side: Color| position.attackers(square, side, position.occupied());
            holding.squares = (by(color) | by(!color)).fit();
        }
        let Some(slot) = slots.take(position, square as usize % 64) else { return };
        notes.put(slot, holding);
    }
    let king = |side: &Side<F::Word>| side.king.map_or(Bitboard::EMPTY, Bitboard::from);
    for square in position.occupied() & !by_white & !by_black & !king(sides[0]) & !king(sides[1]) {
        let color = Color::from_white(white.contains(square));
        let Some(slot) = slots.take(position, square as usize % 64) else { return };
        notes.put(slot, Kind::Loose.exactly([role_on(position, square)]).of(color).on(square));
    }
}

#[inline(always)]
pub(super) fn find<F: Family>(View { position, color, own, enemy }: View<F>, notes: &mut impl Notes) {
    let (params, first) = (position.params(), 64 + OF_A_SIDE * color as usize);
    let prey = position.side(!color) & !position.role(Role::Pawn);
    for (at, officer) in own.those(own.forkers).enumerate().take(FORKS) {
        let fork = Kind::Fork.exactly([officer.role as usize - 2]);
        notes.put(first + XRAYS + at, fork.of(color).on(officer.square).about(officer.attacks & prey));
    }
    let mut xrays = 0;
    for slider in own.those(own.xrayers) {
        for target in slider.behind {
            // Where rays bend, a slider may also attack a second piece on the same line.
            let Some(screen) = (params.between(slider.square, target) & position.occupied()).single_square() else {
                continue;
            };
            let (is_enemy, target_role) = (position.side(!color).contains(screen), role_on(position, target));
            let values =
                [slider.role as usize - 3, role_on(position, screen), is_enemy.into(), target_role.wrapping_sub(1)];
            let holding =
                Kind::Xray.exactly(values).of(color).on(slider.square).about(Set::<F>::from(screen).with(target));
            if xrays < XRAYS {
                notes.put(first + xrays, holding);
            }
            xrays += 1;
        }
    }

    let tenable = position.vacant() & !enemy.control.by_pawns() & (own.control.all() | !enemy.control.all());
    let steps = params.pawn_steps(color, position.like(color, Role::Pawn.into()) & !own.pinned);
    let targets = params.pawn_attacks(color, steps & tenable & !params.promotion_squares(color)) & prey;
    notes.put_if(targets.any(), first + OF_A_SIDE - 1, Kind::PawnPush.with([]).of(color).about(targets));
}
