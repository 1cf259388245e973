//! The facts of the topic `activity`.

use std::hint::select_unpredictable;

use flenn_rules::{Bitboard, Family, Role, Set};

use super::{Kind, Notes, View};
use crate::squares::{MAX_OFFICERS, files_of};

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
struct Terrain<F: Family> {
    safe: Set<F>,
    posts: Set<F>,
    /// It is half way to a post if it stands on one of these,
    lesser_posts: Set<F>,
    /// or safely reaches one of these.
    goals: Set<F>,
}

#[inline(always)]
pub(super) fn find<F: Family>(view: View<F>, notes: &mut impl Notes) {
    let View { position, color, own, enemy } = view;
    let (params, first, none) = (position.params(), 64 * color as usize, Bitboard::EMPTY);
    let (pawns, enemy_pawns) = (position.pieces(color, Role::Pawn), position.pieces(!color, Role::Pawn));
    let outposts = params.ranks_like(color, 3, 5) & !params.beside(params.ahead_of(!color, enemy_pawns));
    let outposts = if params.pawns_keep_to_files() { outposts & own.control.by_pawns() } else { none };
    let (half_open, open) = (!files_of(params, pawns), !files_of(params, pawns | enemy_pawns));
    let tenable = !position.side(color) & (!enemy.control.all() | own.control.twice);
    let out_of_reach = |lesser: Role| tenable & !enemy.control.up_to[lesser as usize];
    let minor = Terrain::<F> { safe: out_of_reach(Role::Pawn), posts: outposts, lesser_posts: none, goals: outposts };
    let major =
        |lesser: Role| Terrain { safe: out_of_reach(lesser), posts: open, lesser_posts: half_open, goals: none };
    let king = Terrain { posts: none, goals: none, ..minor };
    let terrains = [minor, minor, major(Role::Bishop), major(Role::Rook), king];
    for officer in &own.officers {
        let (slot, square, role) = (first + 2 * usize::from(officer.slot), officer.square, officer.role as usize - 2);
        let placement = Kind::Placement.exactly([role, view.rank(square), view.file(square)]);
        notes.put(slot, placement.of(color).on(square));

        let Terrain { safe, posts, lesser_posts, goals } = &terrains[role];
        let safe = officer.reach & *safe;
        let is_half_way = (safe & *goals | *lesser_posts & square).any();
        let post = select_unpredictable(posts.contains(square), 1, 2 * usize::from(is_half_way));
        let mobility = Kind::Mobility.exactly([role, MOBILITY_GRADES[role][safe.count().min(64)].into(), post]);
        notes.put(slot + 1, mobility.of(color).on(square).about(safe));
    }

    let blocked = params.forward(!color, position.occupied());
    for (at, shade) in [Set::<F>::FULL.dark(), Set::<F>::FULL.light()].into_iter().enumerate() {
        let (bishops, in_the_way) = (position.like(color, Role::Bishop.into()) & shade, pawns & shade);
        let holding = Kind::BishopPawns.with([in_the_way.count(), (in_the_way & blocked).count()]).of(color);
        notes.put_if(bishops.any(), first + BISHOP_PAWNS + at, holding.about(bishops | in_the_way));
    }

    let space = own.control.all() & params.ranks_like(color, 4, 7) & !enemy.control.by_pawns();
    notes.put_if(!params.is_race(), first + SPACE, Kind::Space.with([space.count() / 3]).of(color).about(space));
}
