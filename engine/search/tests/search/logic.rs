//! Logical pruning, and play against a rating.

use flenn_rules::{Game, Rules};
use flenn_search::{Engine, Limits, Rule, RuleSet, Score, bench_positions};

/// The nodes and each rule's firings, over some positions of the benchmark, a pawn race and a king hunt.
fn effort(rules: RuleSet) -> (u64, Vec<u64>) {
    let (mut limits, mut nodes, mut firings) = (Limits::default(), 0, vec![0; Rule::ALL.len()]);
    (limits.rules, limits.opponent_rating) = (rules, Some(1200));
    let race = Rules::chess().position("6k1/8/8/PP6/6pp/8/8/1K6 w - - 0 1").unwrap();
    // The waiting side hunts, since `weak-opponent` already looks deeper at the mover's checks.
    let hunt = Rules::chess().position("r1bq1b1r/ppp3pp/2n1k3/3np3/2BP4/2N2Q2/PPP2PPP/R1B1K2R b KQ - 0 9").unwrap();
    // The risks are asked for only far from the horizon.
    for (position, depth) in bench_positions().step_by(2).map(|position| (position, 10)).chain([(race, 14), (hunt, 13)])
    {
        let mut engine = Engine::default();
        limits.depth = Some(depth);
        nodes += engine.search(&Game::new(position), &limits).nodes;
        firings.iter_mut().zip(Rule::ALL).for_each(|(count, &rule)| *count += engine.firings(rule));
    }
    (nodes, firings)
}

#[test]
fn every_rule_fires_and_has_a_switch() {
    let (nodes, firings) = effort(RuleSet::default());
    for (at, &rule) in Rule::ALL.iter().enumerate() {
        let (without, firings_without) = effort(RuleSet::default().without(rule));
        assert!(firings[at] > 0 && firings_without[at] == 0 && without != nodes, "{}", rule.name());
    }
    assert!(effort(RuleSet::NONE).1.iter().all(|&count| count == 0));
}

#[test]
fn a_rule_that_cut_a_move_can_be_named() {
    let (mut engine, game) = (Engine::default(), Game::new(Rules::chess().start()));
    let mut cut_moves = |rules| {
        let mut limits = Limits::depth(8);
        limits.rules = rules;
        engine.search(&game, &limits);
        game.position().legal_moves().into_iter().filter(|&mv| engine.pruned_by(game.position(), mv).is_some()).count()
    };
    assert!(cut_moves(RuleSet::default()) > 0);
    assert_eq!(cut_moves(RuleSet::NONE), 0);
}

#[test]
fn a_broad_search_reduces_no_first_move() {
    let game = Game::new(Rules::chess().start());
    let reduced_moves = |broad| {
        let (mut engine, mut limits) = (Engine::default(), Limits::depth(11));
        limits.broad = broad;
        engine.search(&game, &limits);
        let rulings = game.position().legal_moves().into_iter().filter_map(|mv| engine.pruned_by(game.position(), mv));
        // That rule speaks of the position after the move.
        rulings.filter(|&rule| rule != Rule::CalmAndAhead).count()
    };
    assert_eq!(reduced_moves(true), 0);
    assert!(reduced_moves(false) > 0);
}

#[test]
fn a_rating_changes_only_nearly_equal_choices() {
    let mut changed = 0;
    for position in bench_positions() {
        let search = |opponent_rating| {
            let mut limits = Limits::depth(6);
            limits.opponent_rating = opponent_rating;
            Engine::default().search(&Game::new(position), &limits).lines.swap_remove(0)
        };
        let (best, against_a_beginner) = (search(None), search(Some(1000)));
        assert_eq!(search(Some(2900)), best);
        match (best.score, against_a_beginner.score) {
            (Score::Cp(best @ ..150), Score::Cp(chosen)) => {
                assert!(best - chosen <= 15 + best.abs() / 16, "{position}")
            }
            _ => assert_eq!(against_a_beginner, best),
        }
        changed += usize::from(best.moves[0] != against_a_beginner.moves[0]);
    }
    assert!(changed > 0);
}
