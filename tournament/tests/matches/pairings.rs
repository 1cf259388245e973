//! Who meets whom, and plans that cannot be played.

use std::num::NonZeroUsize;

use flenn_tournament::{Hypothesis, MatchError};

use crate::Trial;

#[test]
fn each_pairing_plays_both_colours() {
    for (gauntlet, expected) in [(false, "ab ac bc ba ca cb"), (true, "ab ac ba ca")] {
        let mut trial = Trial::new("chess", &["a", "b", "c"], 2);
        trial.plan.gauntlet = gauntlet;
        trial.play();
        let games = trial.tags("White").into_iter().zip(trial.tags("Black")).map(|(white, black)| white + &black);
        assert_eq!(games.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn concurrency_changes_no_result() {
    let mut trial = Trial::new("chess", &["greedy", "aimless", "crash"], 8);
    let alone = trial.play();
    trial.plan.concurrency = NonZeroUsize::new(3).unwrap();
    trial.plan.pgn = None;
    let together = trial.play();
    assert_eq!((together.games, together.standings, together.forfeits), (24, alone.standings, alone.forfeits));
}

#[test]
fn an_sprt_stops_the_match_with_its_verdict() {
    for (styles, verdict) in [(["greedy", "aimless"], Hypothesis::H1), (["aimless", "greedy"], Hypothesis::H0)] {
        let mut trial = Trial::new("chess", &styles, 1000);
        trial.plan.sprt = Some("0,50".parse().unwrap());
        let report = trial.play();
        assert_eq!((report.verdict(), trial.records().len() as u64), (Some(verdict), report.games));
        assert!(report.games < 200);
        trial.plan.resume = true;
        assert_eq!(trial.play().games, report.games);
    }
}

#[test]
fn a_name_stays_inside_its_tag() {
    let mut trial = Trial::new("chess", &["greedy", "greedy"], 1);
    trial.plan.entrants[0].name = Some("x\"]\n[Result \"*".into());
    trial.play();
    assert_eq!(trial.tags("White"), [r#"x\"] [Result \"*"#]);
    assert_eq!((trial.tags("Result").len(), trial.records().len()), (1, 1));
}

#[test]
fn a_bad_plan_is_refused_before_any_file_is_made() {
    assert!(matches!(Trial::new("chess", &["a"], 2).refusal(), MatchError::TooFewEngines));
    let mut trial = Trial::new("chess", &["a", "b", "c"], 2);
    trial.plan.entrants[1].options.push(("Hash".into(), "1".into()));
    assert!(trial.refusal().to_string().ends_with("the engine has no option 'Hash'"));
    trial.plan.entrants[0].command = "no-such-engine-anywhere".into();
    assert!(trial.refusal().to_string().contains("cannot run 'no-such-engine-anywhere'"));
    trial.plan.sprt = Some("0,5".parse().unwrap());
    assert!(matches!(trial.refusal(), MatchError::SprtOfMany(3)));
    assert!(!trial.pgn_path().exists());
}

#[test]
fn a_copy_of_an_engine_gets_a_name_of_its_own() {
    let trial = Trial::new("3check", &["greedy", "greedy"], 2);
    assert_eq!(trial.prepare().unwrap().report().standings[1].name, "greedy #2");
}

#[cfg(unix)]
#[test]
fn an_engine_with_a_variants_file_is_asked_for_the_game_by_its_name_there() {
    let mut trial = Trial::new("atomic+double-move", &["greedy", "aimless"], 2);
    let (script, games) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/src/client/mock.sh"), "UCI_Variant type combo default chess var boom");
    trial.plan.entrants[1].command = format!("sh '{script}' : '{games}' 'VariantPath type string default'");
    trial.plan.name_in_file = Some("boom".into());
    assert!(trial.refusal().to_string().contains("does not play"));
    trial.plan.entrants[1].options.push(("VariantPath".into(), "games.ini".into()));
    assert!(trial.prepare().is_ok());
}
