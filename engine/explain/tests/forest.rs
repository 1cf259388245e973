//! The forest's tree.

use flenn::{Evaluator, MAX_SCORE, Net};
use flenn_explain::{Future, futures};
use flenn_rules::testing::{random_game, random_rules};
use flenn_rules::{Position, Rules};

fn chess(fen: &str) -> Position {
    Rules::chess().position(fen).unwrap()
}

#[test]
fn a_sacrifice_that_mates_in_three_plies_is_seen_and_implies_its_reply() {
    let position = chess("r6k/6pp/7N/8/8/1Q6/6PP/6K1 w - - 0 1");
    let all = futures(&mut Evaluator::new(Net::builtin()), &position, None);
    let first = all.iter().find(|future| future.cp == MAX_SCORE).unwrap();
    assert_eq!((position.san(first.mv).as_str(), first.cp, first.feasibility), ("Qg8+", MAX_SCORE, 0.0));
    assert_eq!(first.gates[0].label, "Qg8+ IMPLIES Rxg8");
    assert!(first.effectiveness > 0.99 && first.replies[0].replies[0].desirability > 0.99);
}

#[test]
fn stronger_players_find_more_and_longer_puzzles_are_harder() {
    let (mut evaluator, start) = (Evaluator::new(Net::builtin()), chess("r6k/6pp/7N/8/8/1Q6/6PP/6K1 w - - 0 1"));
    let mut game = flenn_rules::Game::new(start);
    let line = ["Qg8+", "Rxg8", "Nf7#"].map(|san| game.play_text(san).unwrap());
    assert!(
        evaluator.chance_of_finding(&start, line[0], 2200) > evaluator.chance_of_finding(&start, line[0], 900) + 0.05
    );
    assert!(evaluator.puzzle_rating(&start, &line) > evaluator.puzzle_rating(&start, &line[..1]));
    assert_eq!(evaluator.puzzle_rating(&start, &line[1..]), None);
}

fn check(position: &Position, futures: &[Future]) {
    for future in futures {
        let Future { possibility, desirability, risk, effectiveness, feasibility, .. } = *future;
        assert!(
            [possibility, desirability, risk, effectiveness, feasibility]
                .iter()
                .all(|truth| (0.0..=1.0).contains(truth))
        );
        assert!(position.is_legal(future.mv), "{position}");
        check(&position.play(future.mv), &future.replies);
    }
}

#[test]
fn the_forest_holds_legal_moves_and_truths_in_any_game() {
    let (mut rng, mut evaluator) = (fastrand::Rng::with_seed(1), Evaluator::new(Net::builtin()));
    for plies in 0..40 {
        let position = *random_game(random_rules(&mut rng), &mut rng, 2 * plies).position();
        let futures = futures(&mut evaluator, &position, Some(1200));
        assert_eq!(futures.len(), position.legal_moves().len());
        assert!(
            futures.is_empty() || (futures.iter().map(|future| future.possibility).sum::<f64>() - 1.0).abs() < 1e-6
        );
        check(&position, &futures);
    }
}

#[test]
fn no_capture_that_allows_a_short_mate_is_a_gain() {
    // Taking the queen allows Légal's mate.
    let position = chess("rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P1b1/2N5/PPPP1PPP/R1BQK2R b KQkq - 0 5");
    let all = futures(&mut Evaluator::new(Net::builtin()), &position, None);
    let capture = all.iter().find(|future| position.san(future.mv) == "Bxd1").unwrap();
    assert!(capture.cp == -MAX_SCORE && capture.effectiveness < 0.01, "{capture:?}");
    assert_eq!(capture.gates[0].label, "loses by force to Bxf7+");
}
