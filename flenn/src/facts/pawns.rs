//! The facts of the topics `pawns` and `passers`.

use flenn_rules::{Bitboard, Family, Role};

use super::{Kind, Notes, View};
use crate::squares::{ahead_of, files_of, step};

/// These depend on the pawns alone.
#[inline(always)]
pub(super) fn structure<F: Family>(View { position, color, own, enemy }: View, notes: &mut impl Notes) {
    let params = F::params(position);
    let (pawns, enemy_pawns) = (position.pieces(color, Role::Pawn), position.pieces(!color, Role::Pawn));
    let (defended, in_phalanx) = (own.control.by_pawns(), params.beside(pawns));
    let has_neighbour = params.beside(files_of(pawns));
    let backward = match params.pawns_keep_to_files() {
        true => !params.beside(pawns | ahead_of(color, pawns)) & step(!color, enemy.control.by_pawns()),
        false => Bitboard::EMPTY,
    };
    let (opposed, rammed) = (ahead_of(!color, enemy_pawns), step(!color, enemy_pawns));
    let doubled = ahead_of(color, pawns) | ahead_of(!color, pawns);
    for square in pawns {
        let is_in = |squares: Bitboard| usize::from(squares.contains(square));
        let links = is_in(defended) + 2 * is_in(in_phalanx);
        let support = if links > 0 { 2 + links } else { is_in(has_neighbour) + is_in(has_neighbour & !backward) };
        let (rank, file) = (color.relative_rank(square.rank()) as usize, square.file() as usize);
        let fact = Kind::Pawn.with([rank, file, support, is_in(opposed) + is_in(rammed), is_in(doubled)]);
        notes.put(square as usize, fact.of(color).on(square));
    }
}

/// A passer's squares are its path, and those of the fact about the kings are the square in front of it.
#[inline(always)]
pub(super) fn passers<F: Family>(View { position, color, own, enemy }: View, notes: &mut impl Notes) {
    let params = F::params(position);
    let (pawns, all_pawns) = (position.pieces(color, Role::Pawn), position.role(Role::Pawn));
    for square in pawns & !ahead_of(!color, all_pawns | params.beside(all_pawns & !pawns)) {
        let (path, Some(stop)) = (ahead_of(color, square.into()), step(color, square.into()).first()) else { continue };
        let obstacles = [
            position.side(!color).contains(stop),
            position.side(color).contains(stop),
            (enemy.control.all() & !own.control.all()).contains(stop),
            enemy.control.all().contains(stop),
            path.intersects(enemy.control.all() | position.occupied()),
        ];
        let first_obstacle = obstacles.iter().rev().fold(0, |later, &is_there| if is_there { 0 } else { later + 1 });
        let (rank, file) = (color.relative_rank(square.rank()) as usize, square.file() as usize);
        let is_defended = own.control.all().contains(square);
        let is_connected = (own.control.by_pawns() | params.beside(pawns)).contains(square);
        let fact =
            Kind::Passer.with([rank, first_obstacle, is_defended.into(), is_connected.into(), file.min(7 - file)]);
        let slot = 16 * color as usize + 2 * file;
        notes.put(slot, fact.of(color).on(square).about(path));

        let [friend, foe] =
            [own.king, enemy.king].map(|king| king.map_or(8, |king| params.distance(king, stop) as usize));
        let fact = Kind::PasserKings.with([rank, friend, foe]);
        notes.put_if(own.king.or(enemy.king).is_some(), slot + 1, fact.of(color).on(square).about(stop.into()));
    }
}
