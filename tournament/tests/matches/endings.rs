//! Games that end by the rules, by adjudication and by forfeit.

use std::time::Duration;

use flenn_formats::{Eval, GameResult};
use flenn_rules::Catalog;
use flenn_tournament::{Limit, Protocol};

use crate::{Trial, scores};

#[test]
fn every_variant_is_played_to_its_end_and_reads_back() {
    for variant in Catalog::default().variants() {
        let trial = Trial::new(&variant.name, &["greedy", "greedy"], 2);
        assert_eq!(trial.play().forfeits, [], "{}", variant.name);
        let records = trial.records();
        assert_eq!(records.len(), 2);
        for (record, ending) in records.iter().zip(trial.tags("Ending")) {
            let outcome = record.game.outcome();
            assert_eq!(ending, outcome.map_or("move limit".into(), |outcome| outcome.reason.to_string()));
            assert_eq!(record.result, Some(GameResult::from_winner(outcome.and_then(|outcome| outcome.winner))));
        }
    }
}

#[test]
fn a_fault_loses_that_game_alone() {
    let common = [
        ("crash", "cheese", "abandoned"),
        ("illegal", "illegal move 'a1a1'", "rules infraction"),
        ("flood", "flooded", "abandoned"),
    ];
    let disputes = [("boast", "claimed '1-0", "rules infraction"), ("object", "refused legal", "rules infraction")];
    let over_xboard = common.into_iter().chain(disputes).map(|fault| (Protocol::XBoard, fault));
    for (protocol, (style, reason, termination)) in over_xboard.chain(common.map(|fault| (Protocol::Uci, fault))) {
        let mut trial = Trial::new("chess", &[style, "aimless"], 4).over(protocol);
        trial.plan.adjudication.max_moves = 1;
        let report = trial.play();
        let forfeited: Vec<_> = report.forfeits.iter().map(|forfeit| (forfeit.game, &*forfeit.engine)).collect();
        assert_eq!(forfeited, [(1, style), (3, style)]);
        assert!(report.forfeits[0].reason.contains(reason), "{}", report.forfeits[0]);
        assert_eq!(trial.tags("Termination"), [termination, "adjudication"].repeat(2));
        assert_eq!(scores(&report), [[0, 2, 2], [2, 2, 0]]);
    }
}

#[test]
fn an_engine_that_is_late_or_silent_forfeits() {
    let clock = Limit::Clock("0.01".parse().unwrap());
    let faults = [("slow", clock, "lost on time"), ("hang", Limit::Depth(1), "hung")];
    for (protocol, (style, limit, reason)) in
        faults.into_iter().flat_map(|fault| [(Protocol::Uci, fault), (Protocol::XBoard, fault)])
    {
        let mut trial = Trial::new("chess", &[style, "aimless"], 1).over(protocol);
        trial.plan.entrants[0].limit = limit;
        trial.plan.timeouts.search = Duration::from_millis(20);
        trial.plan.timeouts.overrun = Duration::from_secs(600);
        let report = trial.play();
        assert_eq!(scores(&report), [[0, 0, 1], [1, 0, 0]]);
        assert!(report.forfeits[0].reason.contains(reason), "{}", report.forfeits[0]);
    }
}

/// Two games of at most six moves, between engines that hold these opinions of their own chances.
fn adjudicated(opinions: [i32; 2], draw: Option<&str>, resign: Option<&str>) -> Trial {
    let mut trial = Trial::new("chess", &["aimless", "aimless"], 2);
    for (entrant, opinion) in trial.plan.entrants.iter_mut().zip(opinions) {
        entrant.options.push(("Score".into(), opinion.to_string()));
    }
    trial.plan.opening_plies = Some(0);
    trial.plan.adjudication.draw = draw.map(|rule| rule.parse().unwrap());
    trial.plan.adjudication.resign = resign.map(|rule| rule.parse().unwrap());
    trial.plan.adjudication.max_moves = 6;
    trial.play();
    trial
}

#[test]
fn adjudication_needs_a_rule_and_both_engines() {
    for (opinions, draw, resign, ending, plies, results) in [
        ([700, -700], None, None, "move limit", 12, ["1/2-1/2"; 2]),
        ([700, -700], Some("1,1,10"), Some("3,600"), "both engines see a win", 6, ["1-0", "0-1"]),
        ([700, 0], Some("1,1,10"), Some("3,600"), "move limit", 12, ["1/2-1/2"; 2]),
        ([5, 10], Some("4,2,10"), Some("3,600"), "both engines see a draw", 7, ["1/2-1/2"; 2]),
    ] {
        let trial = adjudicated(opinions, draw, resign);
        assert_eq!(trial.tags("Ending"), [ending; 2]);
        assert_eq!(trial.tags("Result"), results);
        assert_eq!(trial.records()[0].game.moves().len(), plies);
    }
}

#[test]
fn scores_read_back_from_the_pgn() {
    let evals = &adjudicated([31, -5], None, None).records()[0].evals;
    assert_eq!(evals[..3], [None, Some(Eval::Cp(-31)), Some(Eval::Cp(5))]);
}
