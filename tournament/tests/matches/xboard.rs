//! What only an XBoard engine does.

use flenn_rules::{Catalog, Rules};
use flenn_tournament::{Limit, MatchError, Protocol};

use crate::{Trial, scores};

#[test]
fn the_protocol_changes_no_game() {
    for variant in Catalog::default().variants() {
        let [uci, xboard] = [Protocol::Uci, Protocol::XBoard].map(|protocol| {
            let mut trial = Trial::new(&variant.name, &["greedy", "aimless"], 2).over(protocol);
            trial.plan.adjudication.max_moves = 60;
            trial
        });
        if !Rules::parse(&variant.name).unwrap().params().sides_alternate() {
            assert!(xboard.refusal().to_string().contains("turns of two moves"));
            continue;
        }
        assert_eq!(xboard.play().standings, uci.play().standings, "{}", variant.name);
        let moves = |trial: &Trial| trial.records().iter().map(|each| each.game.moves().to_vec()).collect::<Vec<_>>();
        assert_eq!(moves(&xboard), moves(&uci), "{}", variant.name);
    }
}

#[test]
fn a_resignation_is_no_forfeit() {
    let trial = Trial::new("chess", &["resign", "aimless"], 1).over(Protocol::XBoard);
    let report = trial.play();
    assert_eq!((scores(&report)[0], report.forfeits), ([0, 0, 1], vec![]));
    assert_eq!([trial.tags("Termination"), trial.tags("Ending")], [["normal"], ["resignation"]]);
}

#[test]
fn an_engine_without_features_is_asked_only_what_it_can_do() {
    let book = "[Event \"?\"]\n\n1. e4 *\n\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n*\n";
    let mut trial = Trial::new("chess", &["antique", "greedy"], 2).over(Protocol::XBoard).with_book(book);
    assert!(trial.refusal().to_string().contains("no limit of nodes"));
    trial.plan.entrants[0].limit = Limit::Depth(1);
    assert!(trial.prepare().unwrap().warnings()[0].contains("no setboard"));
    assert_eq!(trial.play().forfeits, []);
    trial.plan.rules = Rules::parse("atomic").unwrap();
    assert!(trial.refusal().to_string().contains("does not play atomic"));
}

#[test]
fn a_refused_move_is_sent_again_with_the_whole_game() {
    let castled = "[Variant \"Chess960\"]\n[FEN \"4k2r/pppppppp/8/8/8/8/PPPPPPPP/4K2R w Hh - 0 1\"]\n\n1. O-O *\n";
    for trial in [
        Trial::new("3check", &["quirky", "greedy"], 2),
        Trial::new("chess960", &["quirky", "greedy"], 2).with_book(castled),
    ] {
        assert_eq!(trial.over(Protocol::XBoard).play().forfeits, []);
    }
}

#[test]
fn an_engine_that_lists_a_game_but_refuses_it_stops_the_match() {
    let trial = Trial::new("atomic", &["object", "greedy"], 2).over(Protocol::XBoard);
    assert!(trial.refusal().to_string().contains("not today"));
}

#[test]
fn a_resume_keeps_the_protocol() {
    let mut trial = Trial::new("chess", &["greedy", "aimless"], 1);
    trial.play();
    trial.plan.resume = true;
    assert!(matches!(trial.over(Protocol::XBoard).refusal(), MatchError::OtherMatch { .. }));
}
