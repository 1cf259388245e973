//! The facts of the topic `king`.

use std::ops::Range;

use flenn_rules::{Bitboard, Color, Family, Role, Set, Square};

use super::{Holding, Kind, Notes, View};
use crate::squares::{MAX_OFFICERS, seen_role};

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
pub(super) fn among_pawns<F: Family, N: Notes>(view: View<F>, notes: &mut N) {
    if let Some(king) = view.own.king.map(Square::fit::<F::Word>).filter(|_| view.position.role(Role::Pawn).any()) {
        shelter(view, king, 64 * view.color as usize, notes);
        nearest_pawns::<F, N>(view, king, 64 * view.color as usize, notes);
    }
}

/// The other facts.
#[inline(always)]
pub(super) fn find<F: Family>(view: View<F>, notes: &mut impl Notes) {
    let first = 64 * view.color as usize;
    if let Some(king) = view.own.king.map(Square::fit::<F::Word>) {
        surroundings(view, king, first, notes);
    }
    if let Some(enemy_king) = view.enemy.king.map(Square::fit::<F::Word>) {
        attack(view, enemy_king, first, notes);
    }
}

#[inline(always)]
fn surroundings<F: Family>(view: View<F>, king: Square, first: usize, notes: &mut impl Notes) {
    let View { position, color, own, enemy } = view;
    let rank = view.rank(king);
    notes.put(first + SQUARE, Kind::KingSquare.exactly([rank, view.file(king)]).of(color).on(king));

    let rooks = position.castling_rooks() & position.side(color);
    let kingside = !Bitboard(0x0f0f_0f0f_0f0f_0f0f_0f0f_u128).fit();
    let wings = usize::from(rooks.intersects(kingside)) + 2 * usize::from(rooks.intersects(!kingside));
    notes.put_if(rooks.any(), first + CASTLING, Kind::Castling.with([wings.wrapping_sub(1)]).of(color).about(rooks));

    let steps = if position.params().is_fairy() {
        position.attacks_from(king, position.occupied()) & !position.walls()
    } else {
        own.ring
    };
    let mut flights = steps & !position.side(color) & !enemy.control.all();
    if enemy.control.all().contains(king) {
        // The king cannot hide behind itself.
        let is_safe = |&to: &Square| position.attackers(to, !color, position.occupied().without(king)).is_empty();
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
fn shelter<F: Family>(View { position, color, .. }: View<F>, king: Square, first: usize, notes: &mut impl Notes) {
    // By the ranks to the nearest pawn, where 8 is none.
    const OWN: [u8; 9] = [0, 1, 2, 3, 3, 3, 3, 3, 4];
    const ENEMY: [u8; 9] = [0, 0, 1, 2, 3, 3, 3, 3, 4];
    // By the king's file: which of the three files each is.
    const PLACES: [[u8; 3]; 8] =
        [[0, 2, 3], [1, 0, 2], [1, 0, 2], [1, 0, 2], [2, 0, 1], [2, 0, 1], [2, 0, 1], [3, 2, 0]];
    let params = position.params();
    let (files, onwards) =
        (params.size().files(), params.ahead_of(color, params.board() & king.rank()) | params.board() & king.rank());
    let Some(last_start) = files.len().checked_sub(3) else { return };
    let (own_file, leftmost) = (params.as_in_chess(king).0, (king.file() as usize).saturating_sub(1).min(last_start));
    for (at, place) in PLACES[own_file].into_iter().enumerate() {
        let file = onwards & files[leftmost + at];
        let ranks_to = |side: Color| {
            let pawns = position.pieces(side, Role::Pawn).without(king) & file;
            if !params.is_fairy() {
                let upright = color.fold_wb(pawns.fit::<u64>().0, pawns.fit::<u64>().0.swap_bytes());
                return (upright >> (8 * (params.as_in_chess(king).1 ^ color.fold_wb(0, 7)))).trailing_zeros() as usize
                    / 8;
            }
            color
                .fold_wb(pawns.first(), pawns.last())
                .map_or(8, |pawn| pawn.rank().distance(king.rank()).min(7) as usize)
        };
        let fact = Kind::Shelter.exactly([place.into(), OWN[ranks_to(color)].into(), ENEMY[ranks_to(!color)].into()]);
        notes.put(first + SHELTER + at, fact.of(color).on(king).about(file));
    }
}

#[inline(always)]
fn nearest_pawns<F: Family, N: Notes>(
    View { position, color, own, .. }: View<F>,
    king: Square,
    first: usize,
    notes: &mut N,
) {
    let (params, mut within) = (position.params(), [own.ring; 4]);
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
fn attack<F: Family>(view: View<F>, target: Square, first: usize, notes: &mut impl Notes) {
    let View { position, color, own, enemy } = view;
    let params = position.params();
    if let Some(king) = own.king {
        notes.put(first + KINGS, approach(view, Role::King, king, target));
    }
    for officer in &own.officers {
        notes.put(first + 2 * usize::from(officer.slot), approach(view, officer.role, officer.square, target));
    }
    let mut attackers = Set::<F>::EMPTY;
    for officer in own.those(own.besiegers) {
        let hits = officer.attacks & enemy.ring;
        let weak = hits & !enemy.control.without_kings();
        let fact = Kind::RingAttack.with([officer.role as usize - 2, hits.count() - 1, weak.count()]);
        notes.put(first + 2 * usize::from(officer.slot) + 1, fact.of(color).on(officer.square).about(hits));
        attackers.add(officer.square);
    }
    if attackers.more_than_one() {
        let minors = enemy.officers.iter().filter(|officer| officer.role <= Role::Bishop);
        let defenders = minors.map(|minor| Set::<F>::from(minor.square).only_if(minor.attacks.intersects(enemy.ring)));
        let defenders = defenders.fold(Set::<F>::EMPTY, Bitboard::with);
        let fact = Kind::Assault.with([attackers.count() - 2, defenders.count()]);
        notes.put(first + ASSAULT, fact.of(color).about(attackers | defenders));
    }
    if !params.checks_are_forbidden() {
        let guarded = view.guarded_squares();
        let occupied = position.occupied();
        let leaps = params.attacks(color, seen_role(position, Role::Knight), target, occupied);
        let diagonal = params.attacks(color, Role::Bishop, target, occupied);
        let straight = params.attacks(color, Role::Rook, target, occupied);
        let has_queen = position.pieces(color, Role::Queen).any();
        for (at, checks) in [leaps, diagonal, straight, diagonal | straight].into_iter().enumerate() {
            let mut safe = checks & own.reach[at + 2] & !position.side(color) & !guarded;
            if params.is_fairy() && safe.any() {
                safe = checks_of_any_piece(view, Role::ALL[at + 1], target, safe);
            }
            let fact = Kind::SafeCheck.with([at, safe.more_than_one().into(), has_queen.into()]);
            notes.put_if(safe.any(), first + SAFE_CHECKS + at, fact.of(color).about(safe));
        }
    }
}

/// Those of `squares` to which an officer with `role` can go, and from which it would attack `target`.
#[inline(never)]
fn checks_of_any_piece<F: Family>(
    View { position, color, own, .. }: View<F>,
    role: Role,
    target: Square,
    squares: Set<F>,
) -> Set<F> {
    let mut checks = Set::<F>::EMPTY;
    for officer in own.officers.iter().filter(|officer| officer.role == role && officer.reach.intersects(squares)) {
        let (kind, left) =
            (position.kind_on(officer.square), position.occupied().without(officer.square) | position.walls());
        let targets = position.fairy_steps_from(officer.square).unwrap_or_default() | position.side(!color);
        checks.extend(
            (officer.reach & squares & targets)
                .into_iter()
                .filter(|&to| position.params().attacks(color, kind, to, left).contains(target)),
        );
    }
    checks
}

#[inline(always)]
fn approach<F: Family>(view: View<F>, role: Role, square: Square, target: Square) -> Holding {
    let params = view.position.params();
    let (files, ranks) = match params.is_fairy() || !params.rays_are_straight() {
        true => (
            params.file_distance(square, target).min(7) as usize,
            square.rank().distance(target.rank()).min(7) as usize,
        ),
        false => (
            view.file(square).abs_diff(view.file(target)),
            params.as_in_chess(square).1.abs_diff(params.as_in_chess(target).1),
        ),
    };
    Kind::Approach.exactly([role as usize - 2, files, ranks]).of(view.color).on(square).about(Set::<F>::from(target))
}
