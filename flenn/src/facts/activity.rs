//! The facts of the topic `activity`.

use std::hint::select_unpredictable;

use flenn_rules::{Bitboard, Family, Role};

use super::{Kind, Notes, View};
use crate::squares::{MAX_OFFICERS, ahead_of, files_of, step, upright};

// Each side has 64 slots: two for each officer, and then these.
const BISHOP_PAWNS: usize = 2 * MAX_OFFICERS;
const SPACE: usize = BISHOP_PAWNS + 2;

/// From the knight on: the least number of safe squares that earns each grade above zero.
pub(super) const MOBILITY_STEPS: [[usize; 7]; 5] = [
    [1, 2, 3, 4, 5, 6, 7],
    [1, 2, 3, 4, 5, 7, 9],
    [1, 2, 3, 4, 6, 8, 11],
    [1, 2, 4, 6, 9, 12, 16],
    [1, 2, 3, 4, 5, 6, 8],
];

/// By the role, from the knight on, and the number of safe squares.
static MOBILITY_GRADES: [[u8; 65]; 5] = {
    let (mut grades, mut entry) = ([[0; 65]; 5], 0);
    while entry < 5 * 65 * 7 {
        let (role, squares, step) = (entry / (65 * 7), entry / 7 % 65, entry % 7);
        grades[role][squares] += (squares >= MOBILITY_STEPS[role][step]) as u8;
        entry += 1;
    }
    grades
};

/// What the officers of one role care about.
#[derive(Clone, Copy)]
struct Terrain {
    safe: Bitboard,
    posts: Bitboard,
    /// It is half way to a post if it stands on one of these,
    lesser_posts: Bitboard,
    /// or safely reaches one of these.
    goals: Bitboard,
}

#[inline(always)]
pub(super) fn find<F: Family>(view: View, notes: &mut impl Notes) {
    const FOURTH_TO_SIXTH_RANK: Bitboard = Bitboard(0x0000_ffff_ff00_0000);
    const FAR_HALF: Bitboard = Bitboard(0xffff_ffff_0000_0000);
    let View { position, color, own, enemy } = view;
    let (params, first, none) = (F::params(position), 64 * color as usize, Bitboard::EMPTY);
    let (pawns, enemy_pawns) = (position.pieces(color, Role::Pawn), position.pieces(!color, Role::Pawn));
    let outposts = upright(color, FOURTH_TO_SIXTH_RANK) & !params.beside(ahead_of(!color, enemy_pawns));
    let outposts = if params.pawns_keep_to_files() { outposts & own.control.by_pawns() } else { none };
    let (half_open, open) = (!files_of(pawns), !files_of(pawns | enemy_pawns));
    let tenable = !position.side(color) & (!enemy.control.all() | own.control.twice);
    let out_of_reach = |lesser: Role| tenable & !enemy.control.up_to[lesser as usize];
    let minor = Terrain { safe: out_of_reach(Role::Pawn), posts: outposts, lesser_posts: none, goals: outposts };
    let major =
        |lesser: Role| Terrain { safe: out_of_reach(lesser), posts: open, lesser_posts: half_open, goals: none };
    let king = Terrain { posts: none, goals: none, ..minor };
    let terrains = [minor, minor, major(Role::Bishop), major(Role::Rook), king];
    for officer in &own.officers {
        let (slot, square, role) = (first + 2 * usize::from(officer.slot), officer.square, officer.role as usize - 2);
        let placement = Kind::Placement.exactly([role, view.rank::<F>(square), square.file() as usize]);
        notes.put(slot, placement.of(color).on(square));

        let Terrain { safe, posts, lesser_posts, goals } = &terrains[role];
        let safe = officer.reach & *safe;
        let is_half_way = (safe & *goals | *lesser_posts & square).any();
        let post = select_unpredictable(posts.contains(square), 1, 2 * usize::from(is_half_way));
        let mobility = Kind::Mobility.exactly([role, MOBILITY_GRADES[role][safe.count()].into(), post]);
        notes.put(slot + 1, mobility.of(color).on(square).about(safe));
    }

    let blocked = step(!color, position.occupied());
    for (at, shade) in [Bitboard::DARK_SQUARES, Bitboard::LIGHT_SQUARES].into_iter().enumerate() {
        let (bishops, in_the_way) = (position.pieces(color, Role::Bishop) & shade, pawns & shade);
        let holding = Kind::BishopPawns.with([in_the_way.count(), (in_the_way & blocked).count()]).of(color);
        notes.put_if(bishops.any(), first + BISHOP_PAWNS + at, holding.about(bishops | in_the_way));
    }

    let space = own.control.all() & upright(color, FAR_HALF) & !enemy.control.by_pawns();
    notes.put_if(!params.is_race(), first + SPACE, Kind::Space.with([space.count() / 3]).of(color).about(space));
}
