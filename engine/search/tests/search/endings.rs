//! The endings of chess, without tables.

use flenn_rules::{Color, Game};
use flenn_search::{Engine, Limits, Score};

use crate::game;

/// The winner when White plays within `limits` against the full engine.
fn play_out(mut game: Game, limits: &Limits) -> Option<Color> {
    let (mut white, mut black) = (Engine::default(), Engine::default());
    white.set_seed(1);
    while game.outcome().is_none() {
        let is_white = game.position().turn().is_white();
        let report = if is_white { white.search(&game, limits) } else { black.search(&game, &Limits::nodes(10_000)) };
        game.play(report.best().unwrap());
    }
    game.outcome()?.winner
}

#[test]
fn dead_draws_score_under_half_a_pawn() {
    for fen in [
        "7k/8/8/7P/8/8/4B3/4K3 w",
        "7k/8/7P/7P/7P/8/4B3/4K3 w",
        "8/8/3k4/8/8/2NN4/4K3/8 w",
        "8/8/3kb3/8/8/8/4K3/R7 w",
        "8/8/8/3k4/8/3P4/3K4/8 w",
        "8/8/8/8/8/k7/4P3/K7 b",
        "3K4/8/8/8/8/8/Q4pk1/8 w",
    ] {
        let score = Engine::default().search(&game("chess", fen), &Limits::nodes(100_000)).lines[0].score;
        assert!(matches!(score, Score::Cp(-49..50)), "{fen}: {score}");
    }
}

#[test]
fn bishop_and_knight_mate() {
    for fen in ["8/8/8/4k3/8/8/8/KBN5 w", "7k/8/8/8/8/8/8/1B2K1N1 w"] {
        assert_eq!(play_out(game("chess", fen), &Limits::nodes(2000)), Some(Color::White), "{fen}");
    }
}

#[test]
fn a_club_player_mates_with_a_rook() {
    for elo in [1200, 1500] {
        let mut limits = Limits::default();
        limits.elo = Some(elo);
        assert_eq!(play_out(game("chess", "8/8/8/4k3/8/8/8/K6R w"), &limits), Some(Color::White), "{elo}");
    }
}
