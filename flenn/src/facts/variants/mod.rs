//! The facts of the topics that only variants have.

mod checks;
mod explosions;
mod fairy;
mod hand;
mod horde;
mod lures;
mod neighbourhood;
mod race;
mod royals;
mod two_moves;
mod wounds;

use flenn_rules::{Bitboard, Color, Family, Role, Set, Square};

use super::{Fact, Holding, Kind, Notes, View};
use crate::squares::{MAX_OFFICERS, Officer, seen_role};

/// By `Role as usize`, as the net sees it: the squares from which such a piece would attack some target.
type Posts<F> = [Set<F>; 7];

/// Hands out one side's slots in turn. Which are used depends little on the position, so a fact seldom changes its slot.
struct Finder<'a, F: Family, N> {
    view: View<'a, F>,
    notes: &'a mut N,
    slot: usize,
}

#[inline(always)]
pub(super) fn find<F: Family>(view: View<F>, notes: &mut impl Notes) {
    let View { position, color, own, enemy } = view;
    let (params, mut finder) = (position.params(), Finder { view, notes, slot: 64 * color as usize });
    if params.has_drops() {
        finder.hand();
    }
    let mut check_posts = [Bitboard::EMPTY; 7];
    if let Some(to_go) = position.checks_to_go(color).map(usize::from) {
        check_posts = finder.posts(color, position.royals(!color));
        finder.put_if(to_go > 0, Kind::ChecksToGo.with([to_go.wrapping_sub(1)]).of(color));
        let ready = finder.officers_that_can_attack(&check_posts, !position.side(color));
        finder.count(ready, |count| Kind::CheckReady.with([to_go.saturating_sub(1), count]));
    }
    if params.has_drops() || params.checks_to_win().is_some() {
        let lines = |king: Square| {
            params.attacks(!color, Role::Queen, king, position.occupied())
                | params.attacks(!color, Role::Knight, king, position.occupied())
        };
        let open = own.king.map_or(Bitboard::EMPTY, lines) & !position.occupied() & !own.control.all();
        finder.count(open, |count| Kind::OpenLines.with([count / 2]));
    }
    if params.royal_goal(color).any() {
        finder.goal();
    }
    let mut fuse_posts = [Bitboard::EMPTY; 7];
    if params.captures_explode() {
        fuse_posts = finder.posts(color, finder.king_fuses());
        finder.blast(&fuse_posts);
    }
    if params.captures_are_compulsory() {
        let offers = finder.officers_that_reach(|_| enemy.control.all() & !position.occupied());
        finder.count(offers, |count| Kind::Offers.with([count]));
    }
    if params.half_moves_per_turn(color) > 1 {
        let has_moved = position.turn() == color && position.is_mid_turn();
        finder.put_if(true, Kind::TwoMoves.with([has_moved.into()]).of(color));
    }
    let king = own.king.map_or(Bitboard::EMPTY, Bitboard::from);
    let vital = (position.royals(color) | position.last_of_kind(color)) & !king;
    if vital.any() || !params.is_fairy() {
        finder.count_by_role(Kind::Crowned, vital);
    }
    if params.has_hit_points() {
        finder.count_by_role(Kind::Hurt, position.hurt() & position.side(color));
    }
    if params.has_drops() {
        finder.neighbourhood();
    } else if !params.is_fairy() {
        finder.details(&check_posts, &fuse_posts, vital);
    }
    if params.is_fairy() {
        finder.fairy_pieces();
    }
}

impl<F: Family, N: Notes> Finder<'_, F, N> {
    /// The facts that look closely at one rule. The slots have room for only one such set, and the first that suits is taken.
    #[inline(always)]
    fn details(&mut self, check_posts: &Posts<F>, fuse_posts: &Posts<F>, vital: Set<F>) {
        let View { position, color, .. } = self.view;
        let params = position.params();
        let (has_royal, faces_royal) = (position.royals(color).any(), position.royals(!color).any());
        match () {
            _ if params.captures_are_compulsory() => self.lures(),
            _ if params.is_race() => self.race(),
            _ if params.checks_to_win().is_some() => self.counted_checks(check_posts),
            _ if params.half_moves_per_turn(!color) > 1 => self.hunted(),
            _ if faces_royal && !has_royal => self.horde(),
            _ if has_royal && !faces_royal => self.raiders(),
            _ if params.transfers_royalty() => self.heir(),
            _ if params.captures_explode() => self.explosions(fuse_posts),
            _ if params.has_hit_points() => self.wounds(),
            _ if vital.any() => self.vital_pieces(vital),
            _ => {}
        }
    }

    /// `role` is from zero, as the net sees it.
    #[inline(always)]
    fn pieces(&self, color: Color, role: usize) -> Set<F> {
        self.view.position.pieces(color, seen_role(self.view.position, Role::ALL[role]))
    }

    /// What a piece that the net sees as `role` would attack from a square.
    #[inline(always)]
    fn attacks(&self, color: Color, role: Role, from: Square) -> Set<F> {
        let position = self.view.position;
        position.params().attacks(color, seen_role(position, role), from, position.occupied())
    }

    #[inline(always)]
    fn posts(&self, color: Color, targets: Set<F>) -> Posts<F> {
        let (params, mut posts) = (self.view.position.params(), [Bitboard::EMPTY; 7]);
        for target in targets {
            posts[Role::Pawn as usize] |= params.pawn_sources(color, target);
            posts[Role::Knight as usize] |= self.attacks(color, Role::Knight, target);
            posts[Role::Bishop as usize] |= self.attacks(color, Role::Bishop, target);
            posts[Role::Rook as usize] |= self.attacks(color, Role::Rook, target);
            posts[Role::King as usize] |= self.attacks(color, Role::King, target);
        }
        posts[Role::Queen as usize] = posts[Role::Bishop as usize] | posts[Role::Rook as usize];
        posts
    }

    /// The empty squares that the pawns of `color` can step to.
    #[inline(always)]
    fn pawn_moves(&self, color: Color) -> Set<F> {
        self.steps_of(color, self.view.position.pieces(color, Role::Pawn))
    }

    /// The squares that the pawns of `color` can step to or capture on.
    #[inline(always)]
    fn pawn_reach(&self, color: Color) -> Set<F> {
        let View { position, own, enemy, .. } = self.view;
        let side = if color == self.view.color { own } else { enemy };
        self.pawn_moves(color) | side.control.by_pawns() & position.side(!color)
    }

    #[inline(always)]
    fn steps_of(&self, color: Color, pawns: Set<F>) -> Set<F> {
        let (params, vacant) = (self.view.position.params(), self.view.position.vacant());
        (params.pawn_steps(color, pawns) | params.pawn_double_steps(color, pawns, vacant)) & vacant
    }

    #[inline(always)]
    fn for_each_officer(&mut self, fact: impl Fn(&Officer<F::Word>) -> Option<Holding>) {
        for officer in &self.view.own.officers {
            if let Some(holding) = fact(officer) {
                self.notes.put(self.slot + usize::from(officer.slot), holding.on(officer.square));
            }
        }
        self.slot += MAX_OFFICERS;
    }

    #[inline(always)]
    fn put_if(&mut self, holds: bool, holding: Holding) {
        self.notes.put_if(holds, self.slot, holding);
        self.slot += 1;
    }

    /// A fact about `squares`, if there are any. `fact` is given one less than their number.
    #[inline(always)]
    fn count(&mut self, squares: Set<F>, fact: impl Fn(usize) -> Fact) {
        self.put_if(squares.any(), fact(squares.count().saturating_sub(1)).of(self.view.color).about(squares));
    }

    #[inline(always)]
    fn count_by_role(&mut self, kind: Kind, pieces: Set<F>) {
        let end = self.slot + Role::ALL.len();
        if pieces.any() {
            for at in 0..Role::ALL.len() {
                self.count(pieces & self.pieces(self.view.color, at), |count| kind.with([at, count]));
            }
        }
        self.slot = end;
    }

    /// The officers that reach one of the squares that `posts` gives for their role.
    #[inline(always)]
    fn officers_that_reach(&self, posts: impl Fn(Role) -> Set<F>) -> Set<F> {
        let officers = self.view.own.officers.iter();
        officers.fold(Bitboard::EMPTY, |all, at| {
            all | Set::<F>::from(at.square).only_if(at.reach.intersects(posts(at.role)))
        })
    }

    /// The officers, kings aside, that reach one of their `posts` within `open`.
    #[inline(always)]
    fn officers_that_can_attack(&self, posts: &Posts<F>, open: Set<F>) -> Set<F> {
        self.officers_that_reach(|role| (posts[role as usize] & open).only_if(role < Role::King))
    }

    #[inline(always)]
    fn goal(&mut self) {
        const LONGEST_PATH: usize = 7;
        let View { position, color, enemy, .. } = self.view;
        let (params, royals) = (position.params(), position.royals(color));
        let (goal, open) = (params.royal_goal(color), !position.side(color) & !enemy.control.all());
        let (mut within, mut nearer, mut distance) = (goal, Bitboard::EMPTY, 0);
        while royals.any() && distance < 12 && !within.intersects(royals) {
            (nearer, within, distance) = (within, within | params.around(within), distance + 1);
        }
        let (holds, leaders) = (royals.any(), royals & within);
        match params.is_race() {
            true => self.put_if(holds, Kind::FinishDistance.with([distance]).of(color).about(leaders)),
            false => self.put_if(holds, Kind::GoalDistance.with([distance]).of(color).about(leaders)),
        }
        self.count(params.around(royals) & nearer & open, |count| Kind::Advance.with([count]));

        let (mut walked, mut steps) = (royals, 0);
        while steps < LONGEST_PATH && !walked.intersects(goal) {
            (walked, steps) = (walked | params.around(walked) & open, steps + 1);
        }
        let path = Kind::Path.with([steps.wrapping_sub(1)]).of(color).about(walked & goal);
        self.put_if(steps > 0 && walked.intersects(goal), path);
        self.put_if(params.is_race() && color.is_black(), Kind::LastMove.with([]).of(color));
    }

    /// The enemy pieces whose capture would blow up their king, but not the side's own.
    #[inline(always)]
    fn king_fuses(&self) -> Set<F> {
        let View { position, color, own, enemy } = self.view;
        enemy.ring & position.side(!color) & !own.ring
    }

    #[inline(always)]
    fn blast(&mut self, fuse_posts: &Posts<F>) {
        let View { position, color, own, enemy } = self.view;
        let (params, pieces) = (position.params(), position.side(color));
        // No side may blow up its own king.
        let blasts = params.around(pieces & enemy.control.without_kings() & !enemy.ring);
        self.count_by_role(Kind::InBlast, blasts & pieces & !position.role(Role::Pawn));
        self.count(own.ring & pieces, |count| Kind::Fuses.with([count]));
        // A piece that explodes as it captures attacks nothing afterwards.
        let hunters = self.officers_that_can_attack(fuse_posts, !position.occupied());
        self.count(hunters, |count| Kind::FuseHunters.with([count]));
        let touched = own.ring & enemy.king.map_or(Bitboard::EMPTY, Bitboard::from);
        self.count(touched, |_| Kind::KingsTouch.with([]));
    }
}
