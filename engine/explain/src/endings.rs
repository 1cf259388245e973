//! The ideas of endings in chess.

use std::collections::HashSet;

use flenn::KnownEnding;
use flenn_rules::{Bitboard, Color, Game, Move, Position, Rank, Role, Square};

use crate::analyst::Analyst;
use crate::board::{material_balance, passed_pawns, rank_for};
use crate::reason::{Claim, Weight};
use crate::story::Story;
use crate::words::{numbered, side, worth};

const MOST_OFFICERS: usize = 4;
const WON_CP: i32 = 150;
const DRAWN_CP: i32 = 50;
const LATEST_ZUGZWANG: usize = 5;
/// A fortress is believed after this many plies without a capture or a pawn move.
const IDLE_PLIES: usize = 10;

pub fn of(analyst: &mut Analyst, story: &Story, rival: Option<&Story>) -> Vec<Claim> {
    let position = story.before();
    let pieces = position.officers(Color::White) | position.officers(Color::Black);
    if !position.is_orthodox() || pieces.count() > MOST_OFFICERS {
        return Vec::new();
    }
    let is_by_pawns = pieces.is_empty();
    let of_pawns = [opposition(story), key_square(story)].map(|claim| claim.filter(|_| is_by_pawns));
    let others = [square_of_the_pawn(story), bridge(story), cutting_off(story), known_draw(story, rival)];
    let mut claims: Vec<Claim> = of_pawns.into_iter().chain(others).flatten().collect();
    if !claims.iter().any(|claim| matches!(claim.kind, "fortress" | "wrong_bishop")) {
        claims.extend(fortress(story));
    }
    // Against a bare king, the opposition says it all.
    let is_told = KnownEnding::has_bare_king(position) && !claims.is_empty();
    let zugzwang = (pieces.count() <= 2 && !is_told).then(|| zugzwang(analyst, story, is_by_pawns)).flatten();
    zugzwang.into_iter().chain(claims).collect()
}

fn king(position: &Position, color: Color) -> Square {
    position.royals(color).first().expect("each side has a king in chess")
}

fn moves_a(story: &Story, role: Role) -> bool {
    story.before().moved_role(story.moves[0]) == role
}

fn opposition(story: &Story) -> Option<Claim> {
    let [own, other] = [story.mover(), !story.mover()].map(|color| king(story.after(), color));
    let (files, ranks) = (own.file().distance(other.file()), own.rank().distance(other.rank()));
    let kind = match (files.min(ranks), files.max(ranks)) {
        (0, 2) => "",
        (0, 4 | 6) => "distant ",
        (2, 2) => "diagonal ",
        _ => return None,
    };
    let is_of_use = moves_a(story, Role::King) && worth(story.score) >= -DRAWN_CP;
    is_of_use.then(|| story.claim("opposition", Weight::Point, format!("takes the {kind}opposition")).about([other]))
}

/// With its king on a key square, a side promotes its only pawn whoever is to move.
fn key_square(story: &Story) -> Option<Claim> {
    let (after, us, mv) = (story.after(), story.mover(), story.moves[0]);
    let pawn = after.pieces(us, Role::Pawn).single_square().filter(|_| after.occupied().count() == 3)?;
    let (file, rank) = (pawn.file() as usize, rank_for(after, us, pawn));
    let is_key = |square: Square| {
        let (files, own_rank) = ((square.file() as usize).abs_diff(file), rank_for(after, us, square));
        match (file, rank) {
            (0 | 7, _) => files == 1 && own_rank >= 6,
            (_, ..4) => files <= 1 && own_rank == rank + 2,
            (_, 6) => files <= 1 && own_rank >= 6,
            _ => files <= 1 && (rank + 1..=rank + 2).contains(&own_rank),
        }
    };
    let arrives = moves_a(story, Role::King) && is_key(mv.to()) && !is_key(mv.from()) && worth(story.score) >= WON_CP;
    let words = format!("reaches a key square of the pawn on {pawn}, which can now be escorted to promotion");
    arrives.then(|| story.claim("key_square", Weight::Point, words).about([pawn]))
}

/// Whether the enemy king could catch `pawn` in a plain race.
fn is_in_square(position: &Position, pawn: Square, chaser: Square, chaser_moves_first: bool) -> bool {
    let owner = position.color_on(pawn);
    let goal = Square::from_coords(pawn.file(), owner.fold_wb(Rank::Eighth, Rank::First));
    // From its first rank a pawn gains a move.
    chaser.distance(goal) <= pawn.distance(goal).min(5) + u32::from(chaser_moves_first)
}

fn square_of_the_pawn(story: &Story) -> Option<Claim> {
    let (before, after, us, mv) = (story.before(), story.after(), story.mover(), story.moves[0]);
    let claim =
        |words: String, squares: [Square; 2]| story.claim("square_of_the_pawn", Weight::Point, words).about(squares);
    if moves_a(story, Role::King) && before.officers(us).is_empty() && worth(story.score) >= -WON_CP {
        let is_caught = |pawn, chaser| is_in_square(after, pawn, chaser, false);
        let mut runners = passed_pawns(after, !us).into_iter();
        let pawn = runners.find(|&pawn| is_caught(pawn, mv.to()) && !is_caught(pawn, mv.from()))?;
        return Some(claim(format!("steps into the square of the pawn on {pawn}"), [mv.to(), pawn]));
    }
    let (pawn, chaser) = (mv.to(), king(after, !us));
    let runs = passed_pawns(after, us).contains(pawn) && after.officers(!us).is_empty() && worth(story.score) >= WON_CP;
    let is_clear = !after.params().ahead_of(us, pawn.into()).intersects(after.occupied());
    let words = format!("leaves {}'s king outside the square of the pawn on {pawn}", side(!us));
    (runs && is_clear && !is_in_square(after, pawn, chaser, true)).then(|| claim(words, [pawn, chaser]))
}

/// The Lucena position: the rook goes to its fourth rank, so that it can block the checks once its king comes out.
fn bridge(story: &Story) -> Option<Claim> {
    let (before, after, us, mv) = (story.before(), story.after(), story.mover(), story.moves[0]);
    let has_a_rook = |color| after.pieces(color, Role::Rook).any();
    let is_lucena = after.occupied().count() == 5 && has_a_rook(us) && has_a_rook(!us) && worth(story.score) >= WON_CP;
    let pawn =
        after.pieces(us, Role::Pawn).single_square().filter(|&pawn| is_lucena && rank_for(after, us, pawn) == 6)?;
    let (own, rank) = (king(after, us), rank_for(after, us, mv.to()));
    let is_in_front = own.file() == pawn.file() && rank_for(after, us, own) == 7;
    let words = match () {
        _ if !moves_a(story, Role::Rook) || before.victim(mv).is_some() => return None,
        _ if before.in_check() && mv.to().distance(own) == 1 => {
            "completes the bridge: the rook shields the king from the checks"
        }
        _ if is_in_front && matches!(rank, 3 | 4) && mv.from().rank() != mv.to().rank() && !after.in_check() => {
            "starts to build a bridge: from this rank the rook can shield the king from checks"
        }
        _ => return None,
    };
    Some(story.claim("bridge", Weight::Point, words.to_owned()).about([own, pawn]))
}

/// A rook that holds a file or a rank between the enemy king and a passed pawn.
fn cutting_off(story: &Story) -> Option<Claim> {
    let (after, us, mv) = (story.after(), story.mover(), story.moves[0]);
    let (rook, enemy) = (mv.to(), king(after, !us));
    let is_safe = after.attackers(rook, !us, after.occupied()).is_empty();
    if !moves_a(story, Role::Rook) || !is_safe || after.in_check() || after.officers(!us).count() > 1 {
        return None;
    }
    let reach = after.attacks_from(rook, after.occupied()).with(rook);
    let is_between = |[a, b, c]: [usize; 3]| a.min(c) < b && b < a.max(c);
    let claim = |pawn: Square| {
        let (line, words) = match () {
            _ if mv.from().file() != rook.file() && is_between([enemy, rook, pawn].map(|at| at.file() as usize)) => {
                (Bitboard::from(rook.file()), format!("along the {}-file", rook.file()))
            }
            _ if mv.from().rank() != rook.rank() && is_between([enemy, rook, pawn].map(|at| at.rank() as usize)) => {
                (Bitboard::from(rook.rank()), format!("along rank {}", rook.rank()))
            }
            _ => return None,
        };
        let words = format!("cuts {}'s king off from the pawn on {pawn}, {words}", side(!us));
        (line & Bitboard::CHESS_BOARD)
            .is_subset(reach)
            .then(|| story.claim("cutting_off", Weight::Point, words).about([enemy, pawn]))
    };
    (passed_pawns(after, us) | passed_pawns(after, !us)).into_iter().find_map(claim)
}

/// The first known draw on a line whose score agrees, in which `weaker` has less material.
fn drawn_at(story: &Story, weaker: Color) -> Option<(usize, &'static str)> {
    let known = |plies: usize| {
        let position = &story.positions[plies];
        let lead = material_balance(position, position.turn());
        let ending = KnownEnding::of(position, lead).filter(|ending| ending.cp == 0 && ending.name != "stalemate")?;
        (material_balance(position, weaker) < 0 && story.is_calm(plies)).then_some((plies, ending.name))
    };
    (1..=story.moves.len().min(8)).filter(|_| worth(story.score).abs() <= DRAWN_CP).find_map(known)
}

fn known_draw(story: &Story, rival: Option<&Story>) -> Option<Claim> {
    let us = story.mover();
    let claim = |line: &Story, plies: usize, name: &str, words: String| {
        let kind = if name.contains("wrong bishop") { "wrong_bishop" } else { "fortress" };
        story.claim(kind, Weight::Point, words).along(&line.moves[..plies])
    };
    if let Some((plies, name)) = drawn_at(story, us).or_else(|| drawn_at(story, !us)) {
        let when = if plies > 1 { format!(" after {}", story.quote(plies)) } else { String::new() };
        return Some(claim(story, plies, name, format!("leads to a known draw{when}: {name}")));
    }
    let rival = rival.filter(|_| worth(story.score) >= WON_CP)?;
    let (plies, name) = drawn_at(rival, !us)?;
    Some(claim(rival, plies, name, format!("avoids the known draw after {}: {name}", rival.quote(plies))))
}

/// Far behind in material, yet the search finds no progress for the other side.
fn fortress(story: &Story) -> Option<Claim> {
    let (us, line) = (story.mover(), story.positions.get(1..=IDLE_PLIES)?);
    let is_idle = line[IDLE_PLIES - 1].quiet_half_moves() as usize >= IDLE_PLIES - 1;
    let is_perpetual = line.iter().filter(|position| position.turn() != us).all(Position::in_check);
    let holds = material_balance(story.after(), us) <= -300 && worth(story.score).abs() <= DRAWN_CP;
    let words = format!("keeps up a fortress: {} has more material, but the search finds no way in", side(!us));
    (is_idle && holds && !is_perpetual)
        .then(|| story.claim("fortress", Weight::Point, words).along(&story.moves[..IDLE_PLIES]))
}

/// A position in which the opponent would do far better if it could pass.
fn zugzwang(analyst: &mut Analyst, story: &Story, tries_every_step: bool) -> Option<Claim> {
    let (us, mut seen) = (story.mover(), HashSet::new());
    if worth(story.score) < -DRAWN_CP || story.before().is_noisy(story.moves[0]) {
        return None;
    }
    let mut find = |analyst: &mut Analyst, moves: &[Move]| {
        let mut game = Game::new(*story.before());
        for (plies, &mv) in (1..=LATEST_ZUGZWANG).zip(moves) {
            let is_quiet = !game.position().is_noisy(mv);
            game.play(mv);
            let position = *game.position();
            if !is_quiet {
                return None;
            } else if position.turn() == us || position.in_check() || !seen.insert(position.hash()) {
                continue;
            }
            let moving = -worth(analyst.probe(&Game::new(position), &[])?.score);
            let passing = worth(analyst.probe(&Game::new(position.play(Move::NULL)), &[])?.score);
            if moving >= WON_CP && passing <= DRAWN_CP || moving >= -DRAWN_CP && passing <= -WON_CP {
                return Some(moves[..plies].to_vec());
            }
        }
        None
    };
    // A side that is lost anyway may give way at once, so its other steps are tried too.
    let steps = story.after().legal_moves().into_iter().filter(|&mv| story.after().moved_role(mv) == Role::King);
    let line = find(analyst, &story.moves).or_else(|| {
        steps.filter(|_| tries_every_step).find_map(|step| {
            let rest = analyst.probe(&Game::new(*story.after()), &[step])?;
            find(analyst, &[&story.moves[..1], &rest.moves[..rest.moves.len().min(2)]].concat())
        })
    })?;
    let (last, mv) = story.before().along(line.iter().copied()).last()?;
    let (is_tempo, them) = (last.moved_role(mv) == Role::Pawn, side(!us));
    let result = if worth(story.score) >= WON_CP { "wins" } else { "holds" };
    let words = match (line.len(), is_tempo) {
        (1, true) => format!("uses a spare tempo and {result} by zugzwang: {them} would rather pass"),
        (1, false) => format!("{result} by zugzwang: {them} would rather pass"),
        _ => {
            let spare = if is_tempo { format!(", with {} to spare", last.san(mv)) } else { String::new() };
            format!("{result} by zugzwang{spare}: after {}, {them} would rather pass", numbered(story.before(), &line))
        }
    };
    Some(story.claim("zugzwang", Weight::Point, words).about([mv.to()]).along(&line))
}
