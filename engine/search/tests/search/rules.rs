//! Positions that a search gets right only by asking the rules.

use flenn_search::{Engine, Limits, Score};

use crate::game;

/// A spec, a position, every right move, and the turns to the end if it is forced.
const CASES: &[(&str, &str, &str, Option<i32>)] = &[
    // Smothered mate.
    ("chess", "5r1k/6pp/7N/8/8/1Q6/8/K7 w - - 0 1", "Qg8+", Some(2)),
    ("chess", "5rQk/6pp/7N/8/8/8/8/K7 b - - 1 1", "Rxg8", Some(-1)),
    // A queen would stalemate.
    ("chess", "8/5P1k/8/6K1/8/8/8/8 w - - 0 1", "Kf6 f8=R", None),
    // The hundredth quiet half-move may still mate.
    ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "Ra8#", Some(1)),
    ("chess960", "4rkr1/4p1p1/8/8/8/8/8/1K5R w H - 0 1", "Rf1# O-O#", Some(1)),
    // A Berolina pawn captures straight ahead.
    ("berolina", "6k1/8/8/4r3/4P3/8/8/7K w - - 0 1", "e4xe5", None),
    // Its own pawns take the royal knight's two squares.
    ("knightmate", "k7/2p5/1p6/8/8/8/8/4K2R w - - 0 1", "Rh8# Ra1#", Some(1)),
    // The only piece is given away.
    ("antichess", "8/8/8/8/8/1p6/8/R7 w - - 0 1", "Ra2", Some(1)),
    // One move finds a file, and the next mates.
    ("doublemove", "6k1/5ppp/8/8/8/8/1P6/KR6 w - - 0 1", "Rc1 Rd1 Re1", Some(1)),
    ("doublemove", "6k1/5ppp/8/8/8/8/1P6/K2R4 w - - 0 1 half=1", "Rd8#", Some(1)),
    ("kingofthehill", "7k/8/8/8/8/3K4/8/7q w - - 0 1", "Kd4", Some(1)),
    ("3check", "4k3/8/8/8/8/q7/8/1R2K3 w - - 1+3 0 1", "Rb8+", Some(1)),
    // The blast takes the king.
    ("atomic", "3qk3/8/8/8/8/8/8/3R2K1 w - - 0 1", "Rxd8", Some(1)),
    ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1", "N@f7#", Some(1)),
    ("extinction", "rb2k3/2n1p3/8/2R5/7q/8/PPP5/KNBQ4 w - - 0 1", "Rxc7", Some(1)),
    // Black must take, which mates.
    ("misere+compulsory-captures", "3r3k/6pp/8/8/8/8/5PPP/R5K1 w - - 0 1", "Rd1", Some(1)),
    ("losers", "7k/8/1r6/8/8/8/8/R3K3 w - - 0 1", "Ra6 Rb1", Some(1)),
    ("chess+stalemate-wins", "4k3/4P3/3K4/8/8/8/8/8 w - - 0 1", "Ke6#", Some(1)),
    ("torpedo+goal-squares+goal-pieces:queen", "8/8/8/8/P6k/8/8/4K3 w - - 0 1", "a6", Some(2)),
    // The duck stops the recapture.
    ("duck", "3r3k/6pp/8/3r4/8/8/*5PP/3Q3K w - - 0 1", "Qxd5,d6 Qxd5,d7", None),
    // Only one square lies between the bishop and the king, and the rook hangs.
    ("duck", "6k1/r4ppp/8/8/7*/5b2/7P/R6K w - - 0 1", "Rxa7,g2", None),
    ("threekings", "k3k2k/8/8/8/8/1q6/1B6/K3K2K w - - 0 1", "Bxh8#", Some(1)),
];

#[test]
fn each_game_is_played_by_its_own_rules() {
    let mut engine = Engine::default();
    for &(spec, fen, right, turns) in CASES {
        let game = game(spec, fen);
        let line = engine.search(&game, &Limits::depth(8)).lines.remove(0);
        let is_right = right.split(' ').any(|text| game.position().parse_move(text).unwrap() == line.moves[0]);
        assert!(is_right, "{spec} {fen}: {}", game.position().san(line.moves[0]));
        assert!(turns.is_none_or(|turns| line.score == Score::Mate(turns)), "{spec} {fen}: {}", line.score);
    }
}

#[test]
fn draws_by_rule_score_nothing() {
    for fen in [
        // Perpetual check is all that there is.
        "6k1/6p1/8/7Q/8/8/qr6/7K w - - 0 1",
        "8/8/4k3/8/8/8/8/R3K3 w - - 99 80",
        "8/8/4k3/8/8/8/4p3/4KB2 w - - 0 1",
    ] {
        let score = Engine::default().search(&game("chess", fen), &Limits::depth(12)).lines[0].score;
        assert_eq!(score, Score::Cp(0), "{fen}");
    }
}

#[test]
fn the_losing_side_repeats_the_games_past() {
    let mut game = game("chess", "1n4k1/8/8/8/8/8/5PPP/1Q3RK1 w - - 0 1");
    for mv in "Kh1 Nc6 Kg1 Nb8 Kh1 Nc6 Kg1".split(' ') {
        game.play_text(mv).unwrap();
    }
    let line = Engine::default().search(&game, &Limits::depth(6)).lines.remove(0);
    assert_eq!((game.position().san(line.moves[0]).as_str(), line.score), ("Nb8", Score::Cp(0)));
}

#[test]
fn what_was_learned_under_other_rules_is_forgotten() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";
    let (mut engine, limits) = (Engine::default(), Limits::depth(7));
    engine.search(&game("atomic", fen), &limits);
    assert_eq!(
        engine.search(&game("chess", fen), &limits).lines,
        Engine::default().search(&game("chess", fen), &limits).lines
    );
}

#[test]
fn a_repetition_that_decides_is_sought_or_shunned() {
    for (spec, repeats) in [("chess+repetition-wins", true), ("chess+repetition-loses", false)] {
        // Black is a queen down, and would gladly repeat for a draw.
        let mut game = game(spec, "4k3/p7/8/8/8/8/PQ6/4K3 w - - 0 1");
        for text in "Kd1 Kd8 Ke1 Ke8 Kd1 Kd8 Ke1".split(' ') {
            game.play_text(text).unwrap();
        }
        let line = Engine::default().search(&game, &Limits::depth(6)).lines.remove(0);
        assert_eq!(game.position().san(line.moves[0]) == "Ke8", repeats, "{spec}");
        assert_eq!(matches!(line.score, Score::Cp(1000..)), repeats, "{spec}: {}", line.score);
    }
}
