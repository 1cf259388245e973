//! The facts of the topics `pawns` and `passers`.

use flenn_rules::{Bitboard, Family, Role, Set};

use super::{Kind, Notes, Slots, View};
use crate::squares::files_of;

/// These depend on the pawns alone.
#[inline(always)]
pub(super) fn structure<F: Family>(view: View<F>, slots: &mut Slots, notes: &mut impl Notes) {
    let View { position, color, own, enemy } = view;
    let params = position.params();
    let (pawns, enemy_pawns) = (position.pieces(color, Role::Pawn), position.pieces(!color, Role::Pawn));
    let (defended, in_phalanx) = (own.control.by_pawns(), params.beside(pawns));
    let has_neighbour = params.beside(files_of(params, pawns));
    let backward = match params.pawns_keep_to_files() {
        true => {
            !params.beside(pawns | params.ahead_of(color, pawns)) & params.forward(!color, enemy.control.by_pawns())
        }
        false => Bitboard::EMPTY,
    };
    let (opposed, rammed) = (params.ahead_of(!color, enemy_pawns), params.forward(!color, enemy_pawns));
    let doubled = params.ahead_of(color, pawns) | params.ahead_of(!color, pawns);
    for square in pawns {
        let is_in = |squares: Set<F>| usize::from(squares.contains(square));
        let links = is_in(defended) + 2 * is_in(in_phalanx);
        let support = if links > 0 { 2 + links } else { is_in(has_neighbour) + is_in(has_neighbour & !backward) };
        let (rank, file) = (view.pawn_rank(square), view.file(square));
        let fact = Kind::Pawn.with([rank, file, support, is_in(opposed) + is_in(rammed), is_in(doubled)]);
        let Some(slot) = slots.take(position, square as usize % 64) else { return };
        notes.put(slot, fact.of(color).on(square));
    }
}

/// A passer's squares are its path, and those of the fact about the kings are the square in front of it.
#[inline(always)]
pub(super) fn passers<F: Family>(view: View<F>, notes: &mut impl Notes) {
    let View { position, color, own, enemy } = view;
    let (params, mut slots) = (position.params(), Slots::first(8));
    if !params.promotions_decide(color) {
        return;
    }
    let (pawns, all_pawns) = (position.pieces(color, Role::Pawn), position.role(Role::Pawn));
    for square in pawns & !params.ahead_of(!color, all_pawns | params.beside(all_pawns & !pawns)) {
        let (path, Some(stop)) = (params.ahead_of(color, square.into()), params.forward(color, square.into()).first())
        else {
            continue;
        };
        let obstacles = [
            position.side(!color).contains(stop),
            position.side(color).contains(stop),
            (enemy.control.all() & !own.control.all()).contains(stop),
            enemy.control.all().contains(stop),
            path.intersects(enemy.control.all() | position.occupied()),
        ];
        let first_obstacle = obstacles.iter().rev().fold(0, |later, &is_there| if is_there { 0 } else { later + 1 });
        let (rank, file) = (view.pawn_rank(square), view.file(square));
        let is_defended = own.control.all().contains(square);
        let is_connected = (own.control.by_pawns() | params.beside(pawns)).contains(square);
        let fact =
            Kind::Passer.with([rank, first_obstacle, is_defended.into(), is_connected.into(), file.min(7 - file)]);
        let Some(slot) = slots.take(position, file).map(|slot| 16 * color as usize + 2 * slot) else { return };
        notes.put(slot, fact.of(color).on(square).about(path));

        let [friend, foe] =
            [own.king, enemy.king].map(|king| king.map_or(8, |king| params.distance(king, stop) as usize));
        let fact = Kind::PasserKings.with([rank, friend, foe]);
        notes.put_if(
            own.king.or(enemy.king).is_some(),
            slot + 1,
            fact.of(color).on(square).about(Set::<F>::from(stop)),
        );
    }
}
