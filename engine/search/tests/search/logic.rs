//! Logical pruning, and its calibration.

use std::sync::Arc;

use flenn::{Evaluator, LOGIT_UNIT, Net};
use flenn_rules::{Game, Rules};
use flenn_search::{Calibration, Engine, Limits, RULES, Rule, RuleSet, Thresholds, bench_positions, depth_shares};

use crate::game;

fn shipped(spec: &str) -> Calibration {
    Engine::default().calibration(Rules::parse(spec).unwrap())
}

fn engine_with(calibration: &Calibration) -> Engine {
    Engine::new(Evaluator::new(Arc::new(Net::builtin().with_search_tables(String::new(), calibration.to_tables()))))
}

/// The nodes and each rule's firings, over some positions of the benchmark.
fn effort(engine: &mut Engine, adjust: impl Fn(&mut Limits)) -> (u64, [u64; RULES]) {
    let (mut limits, mut nodes, mut firings) = (Limits::depth(8), 0, [0; RULES]);
    limits.logs_rules = true;
    adjust(&mut limits);
    for position in bench_positions().step_by(3) {
        engine.clear();
        nodes += engine.search(&Game::new(position), &limits).nodes;
        firings.iter_mut().zip(Rule::ALL).for_each(|(count, &rule)| *count += engine.firings(rule));
    }
    (nodes, firings)
}

#[test]
fn a_rule_that_fires_has_a_switch_and_the_log_changes_nothing() {
    let mut engine = Engine::default();
    let (nodes, firings) = effort(&mut engine, |_| ());
    assert_eq!(effort(&mut engine, |limits| limits.logs_rules = false), (nodes, [0; RULES]));
    let frequent: Vec<Rule> = Rule::ALL.iter().copied().filter(|&rule| firings[rule as usize] > 1000).collect();
    assert!(frequent.len() > 20);
    for rule in frequent {
        let (without, firings) = effort(&mut engine, |limits| limits.rules = RuleSet::default().without(rule));
        assert!(firings[rule as usize] == 0 && without != nodes, "{}", rule.name());
    }
}

#[test]
fn a_net_whose_rules_weigh_nothing_gets_the_ordinary_search() {
    let ordinary = effort(&mut Engine::default(), |limits| limits.rules = RuleSet::NONE);
    assert_eq!(ordinary.1, [0; RULES]);
    assert_eq!(effort(&mut engine_with(&Calibration::default()), |_| ()), ordinary);
}

#[test]
fn every_released_name_is_still_a_rule() {
    let released = "calm-and-ahead peril-and-ahead possibility hopeless quiet-and-behind quiet-in-sharp contradiction \
        pawn-race king-hunt weak-opponent doubt hopeful threat vain-sacrifice";
    for name in released.split_whitespace() {
        assert_eq!(Rule::ALL.iter().filter(|rule| rule.name() == name).count(), 1, "{name}");
    }
}

#[test]
fn each_game_has_weights_of_its_own() {
    let weighs = |spec: &str, rule: Rule| shipped(spec).weights[rule as usize].iter().any(|&weight| weight != 0);
    assert!(weighs("horde", Rule::FarPawn) && !weighs("racingkings", Rule::FarPawn));
    assert!(weighs("chess", Rule::Check) && !weighs("antichess", Rule::Check));
    assert_ne!(shipped("crazyhouse").win_model, shipped("chess").win_model);
}

#[test]
fn a_net_without_a_calibration_borrows_that_of_the_shipped_net() {
    let bare = Net::builtin().with_search_tables(String::new(), Default::default());
    assert_eq!(Calibration::of(&bare, Rules::parse("atomic").unwrap()), shipped("atomic"));
}

#[test]
fn no_stored_numbers_break_the_search() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let mut extreme = || [i16::MIN, 0, i16::MAX][rng.usize(..3)];
        let weights = [(); RULES].map(|()| [(); 4].map(|()| extreme()));
        let wild =
            Calibration { weights, thresholds: Thresholds::from_fn(|_| extreme().into()), ..Calibration::default() };
        let game = game("crazyhouse", "r1bqk2r/ppp2ppp/2n2n2/3p4/1b1P4/2N2N2/PPP2PPP/R1BQK2R[BPbp] w KQkq - 0 8");
        let best = engine_with(&wild).search(&game, &Limits::nodes(20_000)).best();
        assert!(game.position().is_legal(best.unwrap()));
    }
}

#[test]
fn the_rules_are_as_sure_as_they_should_be() {
    let (mut engine, weights) = (Engine::default(), shipped("chess").weights);
    // For chances under 1%, under 20% and above: how many changes were expected, and how many came.
    let mut bands = [[0.0; 2]; 3];
    for (seed, position) in (0..).zip(bench_positions()) {
        for sample in engine.sample(&Game::new(position), &Limits::nodes(40_000), seed) {
            let shares = depth_shares(sample.depth);
            let weight =
                |rule: usize| weights[rule].iter().zip(shares).map(|(&at, share)| f32::from(at) * share).sum::<f32>();
            let logit: f32 = sample.truths().map(|(rule, truth)| truth * weight(rule)).sum();
            let chance = 1.0 / (1.0 + (-logit / LOGIT_UNIT as f32).exp());
            let [expected, seen] = &mut bands[usize::from(chance > 0.01) + usize::from(chance > 0.2)];
            (*expected, *seen) = (*expected + chance, *seen + f32::from(sample.changed));
        }
    }
    assert!(
        bands.iter().all(|[expected, seen]| *expected > 20.0 && (0.4..2.5).contains(&(seen / expected))),
        "{bands:?}"
    );
}

#[test]
fn a_cut_names_its_rule_and_a_broad_search_cuts_fewer_first_moves() {
    let game = Game::new(Rules::chess().start());
    let cuts = |rules, broad| {
        let (mut engine, mut limits) = (Engine::default(), Limits::depth(9));
        (limits.rules, limits.broad, limits.logs_rules) = (rules, broad, true);
        engine.search(&game, &limits);
        let cuts = game.position().legal_moves().into_iter().filter_map(|mv| engine.cut_of(game.position(), mv));
        cuts.filter(|cut| !cut.rule.judges_nodes()).collect::<Vec<_>>()
    };
    let usual = cuts(RuleSet::default(), false);
    assert!(
        usual.iter().all(|cut| cut.certainty > 0.5 && cut.certainty < 1.0 && !cut.rule.is_base_rate()),
        "{usual:?}"
    );
    assert!(cuts(RuleSet::default(), true).len() < usual.len());
    assert_eq!(cuts(RuleSet::NONE, false), []);
}

#[test]
fn only_a_weak_opponent_changes_the_search() {
    let against = |rating| effort(&mut Engine::default(), |limits| limits.opponent_rating = rating);
    let (objective, weak) = (against(None), against(Some(1200)));
    assert_eq!(against(Some(2900)), objective);
    assert!(weak.0 != objective.0 && weak.1[Rule::WeakOpponent as usize] > 0);
}
