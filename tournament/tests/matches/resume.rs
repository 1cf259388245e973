//! Going on from a PGN file.

use std::collections::HashSet;
use std::fs;

use flenn_tournament::MatchError;

use crate::Trial;

#[test]
fn a_match_cut_off_anywhere_ends_as_the_whole_one_does() {
    let mut trial = Trial::new("chess", &["crash", "greedy"], 4);
    trial.plan.adjudication.max_moves = 3;
    let (whole, pgn) = (trial.play(), trial.pgn());
    trial.plan.resume = true;
    let second_game = pgn.rmatch_indices("[Event ").nth(2).unwrap().0;
    for length in (0..pgn.len()).step_by(97).chain(second_game - 6..second_game + 24).chain([pgn.len()]) {
        fs::write(trial.pgn_path(), &pgn[..length]).unwrap();
        let resumed = trial.play();
        assert_eq!((&resumed.standings, &resumed.forfeits), (&whole.standings, &whole.forfeits), "cut at {length}");
        assert_eq!(trial.tags("Round"), ["1", "2", "3", "4"], "cut at {length}");
        assert_eq!(trial.records().len(), 4, "cut at {length}");
    }
}

#[test]
fn a_resume_extends_the_last_match_and_leaves_other_games_alone() {
    let mut trial = Trial::new("chess", &["greedy", "aimless"], 3);
    let foreign = "[Event \"club\"]\n\n1. e4 *";
    fs::write(trial.pgn_path(), foreign).unwrap();
    trial.play();
    trial.plan.games = 1;
    trial.play();
    (trial.plan.games, trial.plan.resume) = (4, true);
    assert_eq!(trial.prepare().unwrap().report().games, 1);
    assert_eq!(trial.play().games, 4);
    assert_eq!(trial.tags("Round"), ["1", "2", "3", "1", "2", "3", "4"]);
    assert!(trial.pgn().starts_with(&format!("{foreign}\n\n[Event ")));
}

#[test]
fn a_file_that_cannot_serve_is_refused() {
    let mut trial = Trial::new("chess", &["greedy", "aimless"], 1);
    let running = trial.prepare().unwrap();
    assert!(matches!(trial.refusal(), MatchError::PgnInUse { .. }));
    running.play().unwrap();
    (trial.plan.seed, trial.plan.resume) = (1, true);
    assert!(matches!(trial.refusal(), MatchError::OtherMatch { .. }));
    trial.plan.pgn = Some(trial.folder.path().into());
    assert!(matches!(trial.refusal(), MatchError::Output(_)));
}

#[test]
fn a_second_run_into_one_file_plays_other_openings_and_can_be_resumed() {
    let mut trial = Trial::new("chess", &["greedy", "aimless"], 2);
    trial.plan.adjudication.max_moves = 2;
    trial.play();
    trial.play();
    (trial.plan.games, trial.plan.resume) = (4, true);
    trial.play();
    let games: HashSet<_> = trial.records().iter().map(|record| record.game.moves().to_vec()).collect();
    assert_eq!(games.len(), 6);
}

#[test]
fn a_changed_engine_is_not_credited_with_old_games() {
    let mut trial = Trial::new("chess", &["greedy", "aimless"], 1);
    let net = trial.folder.path().join("net");
    trial.plan.entrants[1].command += &format!(" '{}'", net.display());
    fs::write(&net, "old").unwrap();
    trial.play();
    fs::write(&net, "new").unwrap();
    (trial.plan.games, trial.plan.resume) = (2, true);
    assert!(matches!(trial.refusal(), MatchError::EngineChanged { command, .. } if command.contains("aimless")));
    trial.plan.force = true;
    assert_eq!(trial.prepare().unwrap().report().games, 1);
}

#[test]
fn games_are_not_added_to_a_file_that_they_would_ruin() {
    let trial = Trial::new("chess", &["greedy", "aimless"], 1);
    for bytes in [&b"\x1f\x8b\x08\0"[..], b"\xff\xfe[\0E\0", b"my notes"] {
        fs::write(trial.pgn_path(), bytes).unwrap();
        assert!(matches!(trial.refusal(), MatchError::Output(_)));
        assert_eq!(fs::read(trial.pgn_path()).unwrap(), bytes);
    }
}
