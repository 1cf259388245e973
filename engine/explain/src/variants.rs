//! Reasons that only other games than chess have.

use flenn_rules::{Bitboard, Color, MoveKind, Position, Role, Square};

use crate::board::rank_for;
use crate::reason::{Claim, Weight};
use crate::story::Story;
use crate::words::{counted, piece_on, side};

pub fn of(story: &Story) -> impl Iterator<Item = Claim> {
    [chain_of_captures(story), hole(story), race(story), counted_check(story), screen(story)].into_iter().flatten()
}

/// The opponent's compulsory captures, for as long as it has nothing else.
fn chain_of_captures(story: &Story) -> Option<Claim> {
    let (them, plies) = (!story.mover(), 1..story.moves.len());
    let turns = plies.filter(|&ply| story.positions[ply].turn() == them);
    let forced: Vec<usize> = turns.take_while(|&ply| story.positions[ply].must_capture()).take(5).collect();
    let words = match forced.len() {
        _ if story.after().turn() != them || !story.after().must_capture() => return None,
        ..2 => format!("forces {} to capture", side(them)),
        count => format!(
            "starts a forced chain, in which {} must make {}: {}",
            side(them),
            counted(count, "capture"),
            story.quote(forced[count - 1] + 1)
        ),
    };
    let claim =
        story.claim("forced_captures", Weight::Point, words).about(forced.iter().map(|&ply| story.moves[ply].to()));
    Some(claim.along(&story.moves[..forced.last().map_or(1, |last| last + 1)]))
}

/// The empty squares within two steps of a side's king that none of its other pieces guards.
fn holes(position: &Position, owner: Color) -> Bitboard {
    let (params, king) = (position.params(), position.royals(owner));
    let is_unguarded = |&at: &Square| position.attackers(at, owner, position.occupied()).is_subset(king);
    (params.around(params.around(king)) & position.vacant()).into_iter().filter(is_unguarded).collect()
}

fn hole(story: &Story) -> Option<Claim> {
    let (before, after, us, mv) = (story.before(), story.after(), story.mover(), story.moves[0]);
    let (to, is_drop) = (mv.to(), |ply: usize| matches!(story.moves[ply].kind(), MoveKind::Drop(_)));
    let claim = |words| Some(story.claim("hole", Weight::Theme, words));
    if !before.params().has_drops() {
        return None;
    } else if is_drop(0) && holes(before, !us).contains(to) {
        return claim(format!("drops into the hole on {to}, near {}'s king", side(!us)));
    }
    let may_be_invaded = before.pocket_size(!us) > 0 && rank_for(before, us, to) < 3 && !before.in_check();
    if is_drop(0) && may_be_invaded && holes(before, us).contains(to) {
        return claim(format!("fills the hole on {to}, where {} could have dropped a piece", side(!us)));
    }
    let next =
        (1..story.moves.len().min(3)).find(|&ply| story.positions[ply].turn() == us).filter(|&ply| is_drop(ply))?;
    let square = story.moves[next].to();
    let is_made = holes(&story.positions[next], !us).contains(square) && !holes(before, !us).contains(square);
    let words = format!("makes a hole on {square} for a drop: {}", story.quote(next + 1));
    claim(words)
        .filter(|_| is_made && after.turn() != us)
        .map(|claim| claim.about([square]).along(&story.moves[..=next]))
}

fn race(story: &Story) -> Option<Claim> {
    let (before, after, us) = (story.before(), story.after(), story.mover());
    let params = before.params();
    let steps = |from: Bitboard, color: Color| {
        let distances = |royal| params.royal_goal(color).into_iter().map(move |goal| params.distance(royal, goal));
        from.into_iter().flat_map(distances).min()
    };
    let [was, is, theirs] = [(before, us), (after, us), (after, !us)].map(|(at, color)| steps(at.royals(color), color));
    let claim = |words| story.claim("race", Weight::Theme, words).about(after.royals(us) | after.royals(!us));
    if let (Some(is @ 1..), true) = (is, is < was) {
        let against = theirs.map(|theirs| format!(", against {theirs} for {}", side(!us))).unwrap_or_default();
        return Some(claim(format!("gains ground in the race to the goal: {is} to go{against}")));
    }
    let can_advance = |position: &Position| {
        let moves = position.with_turn(!us).map(|position| position.legal_moves()).unwrap_or_default();
        moves.iter().any(|mv| position.royals(!us).contains(mv.from()) && steps(mv.to().into(), !us) < theirs)
    };
    let is_barred =
        theirs.is_some() && can_advance(before) && after.turn() != us && !after.in_check() && !can_advance(after);
    is_barred.then(|| claim(format!("bars the way in the race: {}'s king has no step nearer the goal", side(!us))))
}

fn counted_check(story: &Story) -> Option<Claim> {
    let [was, left] = [story.before(), story.after()].map(|position| position.checks_to_go(story.mover()));
    let words = format!("gives check, and leaves {} to go", counted(left?.into(), "check").replace("a ", "one "));
    (left < was).then(|| story.claim("check", Weight::Point, words))
}

/// Each attack of `color` that needs another piece to hop over: the attacker, the screen and the target.
fn hops(position: &Position, color: Color) -> impl Iterator<Item = [Square; 3]> {
    let occupied = position.occupied();
    let hop = move |from: Square, to: Square| {
        let screen = (position.params().between(from, to) & occupied).single_square()?;
        (!position.attacks_from(from, occupied.without(screen)).contains(to)).then_some([from, screen, to])
    };
    let targets = move |from| (position.attacks_from(from, occupied) & position.side(!color)).into_iter();
    position.side(color).into_iter().flat_map(move |from| targets(from).filter_map(move |to| hop(from, to)))
}

fn screen(story: &Story) -> Option<Claim> {
    let (before, after, us, mv) = (story.before(), story.after(), story.mover(), story.moves[0]);
    let claim = |words, squares: [Square; 3]| story.claim("screen", Weight::Aim, words).about(squares);
    let value =
        |&[.., target]: &[Square; 3]| (after.royals(!us).contains(target), after.value_of(after.kind_on(target)));
    let is_new = |&[from, screen, to]: &[Square; 3]| {
        let origin = if from == mv.to() { mv.from() } else { from };
        [from, screen].contains(&mv.to()) && !hops(before, us).any(|[a, _, b]| [a, b] == [origin, to])
    };
    if let Some(squares @ [from, screen, to]) = hops(after, us).filter(is_new).max_by_key(value) {
        let [hopper, over, target] = [from, screen, to].map(|at| piece_on(after, at));
        return Some(match from == mv.to() {
            true => claim(format!("aims {hopper} at {target}, with {over} as its screen"), squares),
            false => claim(format!("gives {hopper} a screen against {target}"), squares),
        });
    }
    let is_ended = |&[from, screen, to]: &[Square; 3]| {
        let is_worth_it = before.role_at(to) != Some(Role::Pawn) && after.side(!us).contains(from);
        screen == mv.from() && is_worth_it && !after.attacks_from(from, after.occupied()).contains(to)
    };
    let squares @ [from, _, to] = hops(before, !us).find(is_ended)?;
    Some(claim(
        format!("takes away the screen that {} had against {}", piece_on(before, from), piece_on(before, to)),
        squares,
    ))
}
