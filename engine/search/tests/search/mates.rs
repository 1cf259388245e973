//! `go mate`, short mates in play, and the moves that a referee disputes.

use fastrand::Rng;
use flenn_rules::testing::{random_game, random_rules};
use flenn_rules::{Color, Game, Position};
use flenn_search::{Engine, Limits, Line, Score};

use crate::game;

fn mate_in(turns: u32) -> Limits {
    let mut limits = Limits::default();
    limits.mate = Some(turns);
    limits
}

fn best_line(game: &Game, limits: &Limits) -> Line {
    Engine::default().search(game, limits).lines.swap_remove(0)
}

fn end_of(game: &Game, line: &Line) -> Position {
    line.moves.iter().fold(*game.position(), |position, &mv| position.play(mv))
}

#[test]
fn a_quiet_key_is_found_by_go_mate_and_in_play() {
    for problem in include_str!("mate-in-2.epd").lines() {
        let (fen, key) = problem.split_once(" dm 2; c0 ").unwrap();
        let game = game("chess", fen);
        for limits in [mate_in(2), Limits::depth(12)] {
            let line = best_line(&game, &limits);
            assert_eq!(
                (line.score, &*game.position().san(line.moves[0])),
                (Score::Mate(2), key.trim_matches(['"', ';']))
            );
            assert_eq!(end_of(&game, &line).outcome().and_then(|outcome| outcome.winner), Some(Color::White));
        }
    }
}

fn wins_within(position: &Position, side: Color, plies: usize) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome.winner == Some(side);
    }
    let (moves, wins) = (position.legal_moves(), |&mv: &_| wins_within(&position.play(mv), side, plies - 1));
    plies > 0 && if position.turn() == side { moves.iter().any(wins) } else { moves.iter().all(wins) }
}

#[test]
fn go_mate_finds_every_win_in_two_turns_of_any_game() {
    let (mut rng, mut found) = (Rng::with_seed(1), 0);
    while found < 40 {
        let rules = random_rules(&mut rng);
        let whole = random_game(rules, &mut rng, 300);
        let game = Game::new(*whole.truncated(whole.moves().len().saturating_sub(3)).position());
        let position = game.position();
        if rules.params().sides_alternate() && position.outcome().is_none() && wins_within(position, position.turn(), 4)
        {
            assert!(matches!(best_line(&game, &mate_in(2)).score, Score::Mate(1..=2)), "{position:?}");
            found += 1;
        }
    }
}

#[test]
fn a_win_that_keeps_mating_material_is_preferred() {
    // Taking the pawn on the way is the quickest win, and leaves two bare kings.
    let game = game("kingofthehill", "7k/8/8/8/8/2p5/2K5/8 w");
    let line = best_line(&game, &Limits::depth(10));
    assert!(matches!(line.score, Score::Mate(1..)) && !end_of(&game, &line).is_disputed_draw(), "{line:?}");

    let only_way = crate::game("kingofthehill", "k7/8/8/8/8/8/2p5/2K5 w");
    assert_eq!(best_line(&only_way, &Limits::depth(10)).score, Score::Mate(3));
}

#[test]
fn a_castling_that_cute_chess_forfeits_is_avoided() {
    let game = game("atomic", "8/8/8/5r1b/8/8/6kP/4K2R w K");
    let castling = game.position().parse_move("O-O").unwrap();
    assert!(game.position().is_disputed_castling(castling));
    for depth in [2, 6, 10] {
        assert_ne!(best_line(&game, &Limits::depth(depth)).moves[0], castling);
    }
}
