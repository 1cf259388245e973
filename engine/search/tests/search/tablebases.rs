//! Syzygy tables, made up here: the format lets a table hold one value for each side to move in a few bytes.

use flenn_search::{Engine, Limits, Report, Score, Tablebases};
use tempfile::TempDir;

use crate::game;

const LOSS: u8 = 0;
const DRAW: u8 = 2;
const WIN: u8 = 4;
const ROOK_UP: &str = "8/8/8/4k3/8/8/8/4K2R w - - 0 1";

/// An engine whose tables give king and rook against king these results, with the rook's side to move and without.
fn engine_told(results: [u8; 2]) -> (Engine, TempDir) {
    const SINGLE_VALUE: u8 = 0x80;
    let folder = tempfile::tempdir().unwrap();
    let header = [1, 0, 0x66, 0x44, 0xee, 0];
    for (name, magic, values) in
        [("KRvK.rtbw", [0x71, 0xe8, 0x23, 0x5d], results), ("KRvK.rtbz", [0xd7, 0x66, 0x0c, 0xa5], [0; 2])]
    {
        let mut bytes = [&magic[..], &header, &[SINGLE_VALUE, values[0], SINGLE_VALUE, values[1]]].concat();
        bytes.resize(80, 0);
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let (mut engine, mut tablebases) = (Engine::default(), Tablebases::default());
    assert_eq!(tablebases.add_folder(folder.path()).unwrap().0, 2);
    engine.set_tablebases(tablebases);
    (engine, folder)
}

fn search(results: [u8; 2], spec: &str, fen: &str) -> Report {
    engine_told(results).0.search(&game(spec, fen), &Limits::depth(5))
}

fn is_table_win(score: Score) -> bool {
    matches!(score, Score::Cp(19_000..=20_000))
}

#[test]
fn the_tables_overrule_the_net_at_the_root_and_in_the_search() {
    for fen in [ROOK_UP, "8/8/8/4k3/7n/8/8/4K2R w - - 0 1"] {
        let (won, drawn) = (search([WIN, LOSS], "chess", fen), search([DRAW, DRAW], "chess960", fen));
        assert!(is_table_win(won.lines[0].score) && won.tb_hits > 0, "{won:?}");
        assert!(matches!(drawn.lines[0].score, Score::Cp(0..400)) && drawn.tb_hits > 0, "{drawn:?}");
    }
}

#[test]
fn other_rules_and_castling_rights_keep_the_tables_shut() {
    for spec in ["atomic", "cylinder", "3check", "kingofthehill", "doublemove", "crazyhouse"] {
        assert_eq!(search([WIN, LOSS], spec, ROOK_UP).tb_hits, 0, "{spec}");
    }
    assert_eq!(search([WIN, LOSS], "chess", "8/8/8/4k3/8/8/8/4K2R w K - 0 1").tb_hits, 0);
}

#[test]
fn a_win_that_comes_too_late_is_a_draw() {
    assert_eq!(search([WIN, LOSS], "chess", "8/8/8/4k3/8/8/8/4K2R w - - 98 80").lines[0].score, Score::Cp(0));
}

#[test]
fn a_mate_is_still_found_and_reported() {
    for fen in ["4k3/8/4K3/8/8/8/8/7R w - - 0 1", "4k2n/8/4K3/8/8/8/8/7R w - - 0 1"] {
        assert_eq!(search([WIN, LOSS], "chess", fen).lines[0].score, Score::Mate(1), "{fen}");
    }
}

#[test]
fn moves_that_throw_the_win_away_come_last() {
    let mut limits = Limits::depth(3);
    limits.lines = 99;
    let game = game("chess", "8/8/8/4k3/8/8/8/K2R4 w - - 0 1");
    let lines = engine_told([WIN, LOSS]).0.search(&game, &limits).lines;
    let draws = lines.iter().skip_while(|line| is_table_win(line.score));
    let mut draws: Vec<_> = draws.map(|line| (game.position().san(line.moves[0]), line.score)).collect();
    draws.sort_by(|a, b| a.0.cmp(&b.0));
    assert_eq!(draws, ["Rd4", "Rd5+", "Rd6"].map(|san| (san.to_owned(), Score::Cp(0))));
}

#[test]
fn a_damaged_table_answers_nothing() {
    let (mut engine, folder) = engine_told([WIN, LOSS]);
    std::fs::write(folder.path().join("KRvK.rtbw"), [7; 80]).unwrap();
    let report = engine.search(&game("chess", ROOK_UP), &Limits::depth(5));
    assert!(report.best().is_some() && report.tb_hits == 0);
}

#[test]
fn a_truncated_file_is_named_and_costs_only_itself() {
    let (_, folder) = engine_told([WIN, LOSS]);
    for name in ["KBvK.rtbw", "KRvKR.rtbw", "notes.txt"] {
        std::fs::write(folder.path().join(name), [7; 33]).unwrap();
    }
    let (added, damaged) = Tablebases::default().add_folder(folder.path()).unwrap();
    let names: Vec<_> = damaged.iter().map(|(path, _)| path.file_name().unwrap().to_str().unwrap()).collect();
    assert_eq!((added, names), (2, vec!["KBvK.rtbw", "KRvKR.rtbw"]));
}
