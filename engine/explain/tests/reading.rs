//! A score as a sum of named terms.

use std::sync::Arc;

use fastrand::Rng;
use flenn::{Evaluator, Net};
use flenn_explain::{Reading, ReadingError, read};
use flenn_rules::testing::random_positions;
use flenn_rules::{Position, Rules};

/// Every weight is in play, those of the variants too.
fn random_net(seed: u64) -> Arc<Net> {
    let mut rng = Rng::with_seed(seed);
    Arc::new(Net::assemble("{}".to_owned(), |_, values| values.fill_with(|| rng.i16(-120..=130))))
}

fn chess(fen: &str) -> Position {
    Rules::chess().position(fen).unwrap()
}

#[test]
fn terms_add_up_to_the_score_in_every_game() {
    for net in [random_net(8), Net::builtin()] {
        let mut evaluator = Evaluator::new(net);
        for position in random_positions(9, 6000).iter().step_by(40) {
            let reading = read(&mut evaluator, position, &[]).unwrap();
            let sum = reading.bias + reading.terms.iter().map(|term| term.cp).sum::<f64>();
            assert!((sum - f64::from(reading.cp)).abs() <= 0.5, "{position:?}");
            assert!((sum - f64::from(evaluator.score(position))).abs() < 1.1, "{position:?}");
            assert!(reading.terms.iter().all(|term| (0.0..=1.0).contains(&term.truth)));
        }
    }
}

#[test]
fn forcing_a_pattern_recomputes_its_gates_and_nothing_else() {
    let (mut evaluator, position) = (Evaluator::new(random_net(10)), Rules::chess().start());
    let forced = [("pattern.own.3".to_owned(), 0.75), ("pattern.own.19".to_owned(), 0.5)];
    let (before, after) =
        (read(&mut evaluator, &position, &[]).unwrap(), read(&mut evaluator, &position, &forced).unwrap());
    let truth = |reading: &Reading, node: &str| reading.terms.iter().find(|term| term.node == node).unwrap().truth;
    assert_eq!((truth(&after, "pattern.own.3"), truth(&after, "and.own.3")), (0.75, 0.5));
    let changed = after.terms.iter().filter(|term| term.truth != truth(&before, &term.node)).count();
    assert!((3..=21).contains(&changed), "{changed} terms changed");

    let refusal =
        |evaluator: &mut Evaluator, node: &str, truth| read(evaluator, &position, &[(node.to_owned(), truth)]);
    assert!(matches!(refusal(&mut evaluator, "pattern.own.128", 1.0), Err(ReadingError::UnknownNode(_))));
    assert!(matches!(refusal(&mut evaluator, "square.e4", f64::NAN), Err(ReadingError::NoTruth(..))));
}

#[test]
fn what_variants_add_reaches_the_patterns() {
    let board = "4k3/3p4/8/8/8/8/3PN3/4K3";
    for (spec, plain, marked) in [
        ("crazyhouse", format!("{board}[] w - - 0 1"), format!("{board}[N] w - - 0 1")),
        ("3check", format!("{board} w - - 3+3 0 1"), format!("{board} w - - 2+3 0 1")),
        ("chess+piece-hp", format!("{board} w - - 0 1"), format!("{board} w - - 0 1 hurt=e2")),
        ("chess+double-move", format!("{board} w - - 0 1"), format!("{board} w - - 0 1 half=1")),
    ] {
        let (rules, mut evaluator) = (Rules::parse(spec).unwrap(), Evaluator::new(random_net(11)));
        let mut patterns = |fen: &str| -> f64 {
            let reading = read(&mut evaluator, &rules.position(fen).unwrap(), &[]).unwrap();
            reading.terms.iter().filter(|term| term.node.starts_with("pattern")).map(|term| term.cp).sum()
        };
        assert!((patterns(&plain) - patterns(&marked)).abs() > 0.01, "{spec}");
    }
}

#[test]
fn labels_are_words_and_none_covers_much_of_the_net() {
    let mut evaluator = Evaluator::new(Net::builtin());
    for position in random_positions(15, 4000).iter().step_by(40) {
        let terms = read(&mut evaluator, position, &[]).unwrap().terms;
        let mut labels: Vec<&str> = terms.iter().map(|term| term.label.as_str()).collect();
        labels.sort_unstable();
        assert!(labels.chunk_by(|a, b| a == b).all(|same| same.len() * 20 <= terms.len()), "{position:?}");
        let mut motifs = terms.iter().filter(|term| !term.node.starts_with("standing"));
        assert!(motifs.all(|term| !term.label.contains(char::is_numeric) && !term.label.contains("idle")));
    }
}

#[test]
fn forcing_a_node_moves_the_score_as_its_weight_predicts() {
    let mut evaluator = Evaluator::new(random_net(16));
    let position = chess("r1bq1rk1/pp2bppp/4pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9");
    let total = |reading: &Reading| reading.bias + reading.terms.iter().map(|term| term.cp).sum::<f64>();
    let before = read(&mut evaluator, &position, &[]).unwrap();
    for (kind, rest) in [("material.", 0.0), ("square.", 0.5), ("and.", 0.0), ("implies.", 1.0), ("xor.", 0.0)] {
        let term = before.terms.iter().find(|term| term.node.starts_with(kind)).unwrap();
        let after = read(&mut evaluator, &position, &[(term.node.clone(), rest)]).unwrap();
        assert!(term.cp.abs() > 0.1 && (total(&before) - total(&after) - term.cp).abs() < 1e-6, "{term:?}");
    }
}

#[test]
fn a_known_ending_is_a_named_term() {
    let reading = read(&mut Evaluator::default(), &chess("7k/8/8/7P/8/8/4B3/4K3 w"), &[]).unwrap();
    let ending = reading.terms.iter().find(|term| term.node == "ending").unwrap();
    assert!(reading.cp == 0 && ending.cp < -100.0 && ending.detail.contains("wrong"), "{ending:?}");
}
