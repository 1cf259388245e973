//! What a move threatens and what it prevents, found by letting one side pass.

use flenn_rules::{Bitboard, Color, Game, Move, Position, Role, Square};
use flenn_search::{Engine, Score, Signals};

use crate::analyst::Analyst;
use crate::reason::{Claim, Reason, Weight, choose};
use crate::story::Story;
use crate::words::{listed, piece_on, side, worth};

/// What a free move must gain to be a threat, when the game is level.
const LEAST_THREAT_CP: i32 = 70;
/// How far below the line's score a second threat may lie, if it wins as much material.
const LESSER_THREAT_CP: i32 = 100;
const MOST_TARGETS: usize = 3;

/// The pieces that `attacker` would gain by taking, if it were to move.
pub fn winnable_pieces(position: &Position, attacker: Color) -> Bitboard {
    let Some(position) = position.with_turn(attacker) else { return Bitboard::EMPTY };
    let gaining = |&mv: &Move| position.victim_square(mv).filter(|_| position.exchange_gains(mv, 1));
    position.legal_moves().iter().filter_map(gaining).collect()
}

fn after_pass(position: &Position) -> Option<Game> {
    (position.allows_null_move() && !position.is_mid_turn()).then(|| Game::new(position.play(Move::NULL)))
}

fn is_a_threat(gain: i32, cp: i32) -> bool {
    gain >= LEAST_THREAT_CP + cp.abs() / 6
}

/// The pieces that the first move newly stands to win, the dearest first.
fn targets(story: &Story) -> Vec<Square> {
    let (before, after, us) = (story.before(), story.after(), story.mover());
    let is_new = |&at: &Square| match before.in_check() {
        // A check hides the threats that stood before it.
        true => after.attackers(at, us, after.occupied()).contains(story.moves[0].to()),
        false => !winnable_pieces(before, us).contains(at),
    };
    let mut targets: Vec<Square> = winnable_pieces(after, us).into_iter().filter(is_new).collect();
    targets.sort_by_key(|&at| -after.value_of(after.kind_on(at)));
    targets.truncate(MOST_TARGETS);
    targets
}

/// All that the mover would do next if the opponent passed.
pub fn made(analyst: &mut Analyst, story: &Story) -> Option<Claim> {
    let (mv, cp) = (story.moves[0], worth(story.score));
    let is_traded = story.before().victim(mv).is_some() && story.is_taken_back();
    let game = after_pass(story.after()).filter(|_| !is_traded && !story.material_is_a_burden())?;
    let (position, mut threats) = (game.position(), Vec::<Move>::new());
    // The line's own score may already count on a stronger threat.
    let is_sound = |line: &Story| worth(line.score) >= cp - line.gain().clamp(0, LESSER_THREAT_CP);
    for target in targets(story) {
        let mut captures = position.legal_moves();
        captures
            .retain(|&capture| position.victim_square(capture) == Some(target) && position.exchange_gains(capture, 1));
        threats.extend(match analyst.may_search() {
            true => analyst.probe(&game, &captures).filter(is_sound).map(|line| line.moves[0]),
            false => captures.first().copied(),
        });
    }
    let attacked: Vec<Square> = threats.iter().filter_map(|&capture| position.victim_square(capture)).collect();
    let strongest = analyst.probe(&game, &[]).filter(|line| is_a_threat(worth(line.score) - cp, cp));
    let strongest = strongest.filter(|line| {
        let is_forcing = position.is_noisy(line.moves[0]) || line.after().in_check() || line.quick_point().is_some();
        is_forcing && !attacked.contains(&line.moves[0].to())
    });
    let point = strongest.as_ref().filter(|_| threats.is_empty()).and_then(Story::quick_point);
    threats.splice(..0, strongest.map(|line| line.moves[0]));
    let (first, moves) = (*threats.first()?, listed(threats.iter().map(|&threat| position.san(threat))));
    let words = match (&attacked[..], &point) {
        _ if position.params().captures_explode() && position.victim(first).is_some() => {
            let lost = position.side(!story.mover()) & !position.play(first).side(!story.mover());
            let lost = listed(lost.into_iter().map(|at| piece_on(position, at)));
            format!("threatens {}, a blast that takes {lost}", position.san(first))
        }
        ([], Some(point)) if point.kind != "material" => format!("threatens {moves}, which {}", point.words),
        ([], _) => format!("threatens {moves}"),
        ([target], _) => format!("attacks {}, threatening {moves}", piece_on(position, *target)),
        _ => format!("attacks {}, threatening {moves}", listed(attacked.iter().map(ToString::to_string))),
    };
    let shown = point.filter(|point| point.kind != "material").map_or(vec![first], |point| point.line);
    let is_small =
        |threat: &Move| position.victim(*threat) == Some(Role::Pawn) && !position.params().captures_explode();
    // That a pawn attacks a pawn is told as a pawn break.
    if threats
        .iter()
        .all(|threat| is_small(threat) && threat.from() == mv.to() && position.moved_role(*threat) == Role::Pawn)
    {
        return None;
    }
    let weight = if threats.iter().all(is_small) { Weight::Aim } else { Weight::Theme };
    let claim = story.claim("threat", weight, words).about(threats.iter().map(|threat| threat.to()));
    Some(claim.along(&[&[mv, Move::NULL], &shown[..]].concat()))
}

/// What the opponent would have done if the mover had passed. The line's score shows that it no longer works.
pub fn parried(analyst: &mut Analyst, story: &Story) -> Option<Claim> {
    let (Score::Cp(cp), mv) = (story.score, story.moves[0]) else { return None };
    // A check or a capture may only put the threat off.
    let is_calm = !story.after().in_check() && !story.before().is_noisy(mv) && !story.material_is_a_burden();
    let threat = analyst.probe(&after_pass(story.before()).filter(|_| is_calm)?, &[])?;
    let is_played_anyway = story.moves.iter().take(4).any(|&later| later == threat.moves[0]);
    let point = threat.quick_point().filter(|_| is_a_threat(cp + worth(threat.score), cp) && !is_played_anyway)?;
    let words = format!("parries {}'s threat of {}, which {}", side(!story.mover()), threat.san(0), point.words);
    let claim = story.claim("prevention", Weight::Theme, words).about(point.squares);
    Some(claim.along(&[&[Move::NULL], &point.line[..]].concat()))
}

/// What the side that waits would play if it had the move, if that wins something. `score` is the position's, from a
/// search of `nodes`.
pub fn threat(engine: &mut Engine, signals: &Signals, position: &Position, score: Score, nodes: u64) -> Option<Reason> {
    let Score::Cp(cp) = score else { return None };
    let line = Analyst::after(nodes, engine, signals).probe(&after_pass(position)?, &[])?;
    let point = line.quick_point().filter(|_| is_a_threat(cp + worth(line.score), cp))?;
    let words = format!("{} threatens {}, which {}.", side(line.mover()), line.san(0), point.words);
    let claim = line.claim("threat", Weight::Theme, words).about([line.moves[0].from()]).about(point.squares);
    choose(vec![claim.along(&[Move::NULL, line.moves[0]]).standing_alone()], position, "").pop()
}

/// The answer to the best other move, if this move makes it illegal or lose material.
pub fn forestalled(story: &Story, rival: &Story) -> Option<Claim> {
    let (before, after, answer) = (story.before(), story.after(), *rival.moves.get(1)?);
    let works = |position: &Position| position.is_legal(answer) && position.exchange_gains(answer, 0);
    let waiting = after_pass(before).filter(|game| works(game.position()) && works(rival.after()))?;
    let is_calm = after.turn() != story.mover() && !after.in_check() && !before.is_noisy(story.moves[0]);
    let is_stopped = is_calm && !works(after) && !rival.after().is_noisy(answer) && !story.material_is_a_burden();
    let words = format!("prevents {}, the answer to {}", waiting.position().san(answer), rival.san(0));
    is_stopped.then(|| story.claim("prophylaxis", Weight::Detail, words).about([answer.to()]).along(&rival.moves[..2]))
}
