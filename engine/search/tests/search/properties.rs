//! Random games under random rules, against a search that prunes nothing.

use fastrand::Rng;
use flenn_rules::testing::{random_game, random_rules};
use flenn_rules::{Color, Game, Position};
use flenn_search::{Engine, Limits, Score};

/// `FLENN_TEST_SCALE` makes the run that many times longer.
fn games(seed: u64, count: usize) -> impl Iterator<Item = Game> {
    let scale: usize = std::env::var("FLENN_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    (0..count * scale).map(move |_| random_game(random_rules(&mut rng), &mut rng, 160))
}

fn last_positions(game: &Game, count: usize) -> impl Iterator<Item = Position> {
    game.replay().skip(game.moves().len().saturating_sub(count)).map(|(position, _)| position)
}

/// Whether `side` has won, or can win before its turn is over.
fn wins_this_turn(position: &Position, side: Color) -> bool {
    match position.outcome() {
        Some(outcome) => outcome.winner == Some(side),
        None => {
            position.turn() == side && position.legal_moves().iter().any(|&mv| wins_this_turn(&position.play(mv), side))
        }
    }
}

/// Whether `side` wins whatever the other does, beginning at most `turns` more turns of its own.
fn forces_win(position: &Position, side: Color, turns: i32) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome.winner == Some(side);
    }
    let children = || position.legal_moves().into_iter().map(|mv| position.play(mv));
    if position.turn() != side {
        return children().all(|child| forces_win(&child, side, turns));
    }
    turns > 0 && children().any(|child| forces_win(&child, side, turns - i32::from(child.turn() != side)))
}

#[test]
fn every_win_in_one_turn_is_found_at_any_depth() {
    let (mut engine, mut wins) = (Engine::default(), 0);
    engine.set_hash(1).unwrap();
    for game in games(1, 400) {
        for position in last_positions(&game, 10).filter(|position| wins_this_turn(position, position.turn())) {
            for depth in [1, 2, 5] {
                let report = engine.search(&Game::new(position), &Limits::depth(depth));
                assert_eq!(report.lines[0].score, Score::Mate(1), "depth {depth}: {position:?}");
                let after = position.play(report.best().unwrap());
                assert!(forces_win(&after, position.turn(), after.is_mid_turn().into()), "depth {depth}: {position:?}");
            }
            wins += 1;
        }
    }
    assert!(wins > 200, "only {wins} wins were tried");
}

#[test]
fn lines_are_legal_and_short_wins_are_real() {
    let (mut engine, mut proofs) = (Engine::default(), 0);
    engine.set_hash(1).unwrap();
    for game in games(2, 200) {
        for position in last_positions(&game, 12).step_by(3) {
            let line = engine.search(&Game::new(position), &Limits::nodes(3000)).lines.remove(0);
            assert!(!line.moves.is_empty(), "{position:?}");
            assert!(position.along(line.moves.clone()).all(|(at, mv)| at.is_legal(mv)), "{position:?}");
            // Two turns of two moves each are too many to try in full.
            let most = if position.rules().params().sides_alternate() { 2 } else { 1 };
            match line.score {
                Score::Mate(turns @ 1..) if turns <= most => {
                    assert!(forces_win(&position, position.turn(), turns), "{position:?}")
                }
                Score::Mate(turns @ ..=0) if -turns <= most => {
                    assert!(forces_win(&position, !position.turn(), -turns), "{position:?}")
                }
                _ => continue,
            }
            proofs += 1;
        }
    }
    assert!(proofs > 50, "only {proofs} wins were proven");
}
