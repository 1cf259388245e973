//! The facts of the topic `king`.

use std::ops::Range;

use flenn_rules::{Bitboard, Color, Family, File, Role, Square};

use super::{Kind, Notes, View};
use crate::squares::{MAX_OFFICERS, seen_role, upright};

// Each side has 64 slots: two for each officer, and then these.
const SQUARE: usize = 2 * MAX_OFFICERS;
const CASTLING: usize = SQUARE + 1;
const FLIGHTS: usize = SQUARE + 2;
const WEAK_SQUARES: usize = SQUARE + 3;
const SHELTER: usize = SQUARE + 4;
const NEAREST_PAWNS: usize = SHELTER + 3;
const KINGS: usize = NEAREST_PAWNS + 2;
const ASSAULT: usize = KINGS + 1;
const SAFE_CHECKS: usize = ASSAULT + 1;
/// Each side's slots of the facts that [`among_pawns`] finds.
pub(super) const AMONG_PAWNS: [Range<usize>; 2] = [SHELTER..KINGS, 64 + SHELTER..64 + KINGS];

/// The facts that depend on the king and the pawns alone.
#[inline(always)]
pub(super) fn among_pawns<F: Family, N: Notes>(view: View, notes: &mut N) {
    if let Some(king) = view.own.king.filter(|_| view.position.role(Role::Pawn).any()) {
        shelter(view, king, 64 * view.color as usize, notes);
        nearest_pawns::<F, N>(view, king, 64 * view.color as usize, notes);
    }
}

/// The other facts.
#[inline(always)]
pub(super) fn find<F: Family>(view: View, notes: &mut impl Notes) {
    let first = 64 * view.color as usize;
    if let Some(king) = view.own.king {
        surroundings::<F>(view, king, first, notes);
    }
    if let Some(enemy_king) = view.enemy.king {
        attack::<F>(view, enemy_king, first, notes);
    }
}

#[inline(always)]
fn surroundings<F: Family>(view: View, king: Square, first: usize, notes: &mut impl Notes) {
    const KINGSIDE: u64 = 0xf0f0_f0f0_f0f0_f0f0;
    let View { position, color, own, enemy } = view;
    let rank = view.rank::<F>(king);
    notes.put(first + SQUARE, Kind::KingSquare.exactly([rank, king.file() as usize]).of(color).on(king));

    let rooks = position.castling_rooks() & position.side(color);
    let wings = usize::from(rooks.intersects(KINGSIDE)) + 2 * usize::from(rooks.intersects(!KINGSIDE));
    notes.put_if(rooks.any(), first + CASTLING, Kind::Castling.with([wings.wrapping_sub(1)]).of(color).about(rooks));

    let mut flights = own.ring & !position.side(color) & !enemy.control.all();
    if enemy.control.all().contains(king) {
        // The king cannot hide behind itself.
        let is_safe = |&to: &Square| position.attackers::<F>(to, !color, position.occupied().without(king)).is_empty();
        flights = flights.into_iter().filter(is_safe).collect();
    }
    let is_shut_in = (rank == 0) & flights.is_subset(king.rank());
    let fact = Kind::Flights.with([flights.count(), is_shut_in.into()]);
    notes.put(first + FLIGHTS, fact.of(color).on(king).about(flights));

    let weak = view.weak_squares();
    let fact = Kind::WeakSquares.with([weak.count().wrapping_sub(1)]);
    notes.put_if(weak.any(), first + WEAK_SQUARES, fact.of(color).on(king).about(weak));
}

/// A shelter's squares are its file from the king's rank onwards.
#[inline(always)]
fn shelter(View { position, color, .. }: View, king: Square, first: usize, notes: &mut impl Notes) {
    // By the ranks to the nearest pawn, where 8 is none.
    const OWN: [u8; 9] = [0, 1, 2, 3, 3, 3, 3, 3, 4];
    const ENEMY: [u8; 9] = [0, 0, 1, 2, 3, 3, 3, 3, 4];
    // By the king's file: which of the three files each is.
    const PLACES: [[u8; 3]; 8] =
        [[0, 2, 3], [1, 0, 2], [1, 0, 2], [1, 0, 2], [2, 0, 1], [2, 0, 1], [2, 0, 1], [3, 2, 0]];
    let (rank, leftmost) = (color.relative_rank(king.rank()) as usize, (king.file() as usize).clamp(1, 6) - 1);
    let pawns = |side: Color| upright(color, position.pieces(side, Role::Pawn).without(king)).0;
    for (at, place) in PLACES[king.file() as usize].into_iter().enumerate() {
        let (start, file) = (8 * rank + leftmost + at, Bitboard::from(File::A).0);
        let ranks_to = |side: Color| (pawns(side) >> start & file).trailing_zeros() as usize / 8;
        let fact = Kind::Shelter.exactly([place.into(), OWN[ranks_to(color)].into(), ENEMY[ranks_to(!color)].into()]);
        notes.put(first + SHELTER + at, fact.of(color).on(king).about(upright(color, Bitboard(file << start))));
    }
}

#[inline(always)]
fn nearest_pawns<F: Family, N: Notes>(
    View { position, color, own, .. }: View,
    king: Square,
    first: usize,
    notes: &mut N,
) {
    let (params, mut within) = (F::params(position), [own.ring; 4]);
    for steps in 1..within.len() {
        within[steps] = within[steps - 1] | params.around(within[steps - 1]);
    }
    for (is_enemy, owner) in [color, !color].into_iter().enumerate() {
        // In some games a pawn can be the royal.
        let pawns = position.pieces(owner, Role::Pawn).without(king);
        let beyond: usize = within.iter().map(|&squares| usize::from(!squares.intersects(pawns))).sum();
        let mut holding = Kind::NearestPawn.exactly([is_enemy, beyond]).of(color).on(king);
        if N::HAS_SQUARES {
            holding.squares = pawns.into_iter().min_by_key(|&pawn| params.distance(king, pawn)).into_iter().collect();
        }
        notes.put_if(pawns.any(), first + NEAREST_PAWNS + is_enemy, holding);
    }
}

#[inline(always)]
fn attack<F: Family>(view: View, target: Square, first: usize, notes: &mut impl Notes) {
    let View { position, color, own, enemy } = view;
    let params = F::params(position);
    let approach = |role: Role, square: Square| {
        let (files, ranks) = (params.file_distance(square, target), square.rank().distance(target.rank()));
        Kind::Approach
            .exactly([role as usize - 2, files as usize, ranks as usize])
            .of(color)
            .on(square)
            .about(target.into())
    };
    if let Some(king) = own.king {
        notes.put(first + KINGS, approach(Role::King, king));
    }
    for officer in &own.officers {
        notes.put(first + 2 * usize::from(officer.slot), approach(officer.role, officer.square));
    }
    let mut attackers = Bitboard::EMPTY;
    for officer in own.those(own.besiegers) {
        let hits = officer.attacks & enemy.ring;
        let weak = hits & !enemy.control.without_kings();
        let fact = Kind::RingAttack.with([officer.role as usize - 2, hits.count() - 1, weak.count()]);
        notes.put(first + 2 * usize::from(officer.slot) + 1, fact.of(color).on(officer.square).about(hits));
        attackers.add(officer.square);
    }
    if attackers.more_than_one() {
        let minors = enemy.officers.iter().filter(|officer| officer.role <= Role::Bishop);
        let defenders = minors.map(|minor| u64::from(minor.attacks.intersects(enemy.ring)) << minor.square as u32);
        let defenders = Bitboard(defenders.sum());
        let fact = Kind::Assault.with([attackers.count() - 2, defenders.count()]);
        notes.put(first + ASSAULT, fact.of(color).about(attackers | defenders));
    }
    if !params.checks_are_forbidden() {
        // A king cannot take a piece that is defended.
        let guarded = enemy.control.without_kings() | enemy.control.all() & !own.control.twice;
        let from = |role: Role| params.attacks(color, seen_role::<F>(position, role), target, position.occupied());
        let (diagonal, straight) = (from(Role::Bishop), from(Role::Rook));
        let has_queen = position.pieces(color, Role::Queen).any();
        for (at, checks) in [from(Role::Knight), diagonal, straight, diagonal | straight].into_iter().enumerate() {
            let safe = checks & own.reach[at + 2] & !position.side(color) & !guarded;
            let fact = Kind::SafeCheck.with([at, safe.more_than_one().into(), has_queen.into()]);
            notes.put_if(safe.any(), first + SAFE_CHECKS + at, fact.of(color).about(safe));
        }
    }
}
