//! What the formats with one record a line mean.

use flenn_formats::Eval::{Cp, Mate};
use flenn_formats::{Eval, FirstMove, GameResult, Kind, ReadOptions};
use flenn_rules::Move;

use crate::support::*;

fn scores(text: &str) -> Vec<Eval> {
    records(text).iter().filter_map(|record| record.evals[0]).collect()
}

#[test]
fn a_lichess_puzzle_starts_after_the_opponents_move() {
    let puzzle = &records(PUZZLES)[1];
    assert_eq!(puzzle.game.start().to_string(), "5r1k/6pp/7N/3Q4/8/8/8/4K3 w - - 1 2");
    assert_eq!(san(puzzle), "Qg8+ Rxg8 Nf7#");
    assert_eq!((puzzle.kind, puzzle.line, puzzle.rating, puzzle.mate_in), (Kind::Puzzle, 3, Some(1420), Some(2)));
    assert_eq!(puzzle.id.as_deref(), Some("aaaa2"));
    assert_eq!(puzzle.themes, ["mateIn2", "smotheredMate"]);
}

#[test]
fn the_first_move_option_decides_who_solves() {
    let text = format!("fen,moves\n{PAWN_ENDING},e4 Ke7 e5\n");
    for (first_move, solution) in
        [(FirstMove::Auto, "e4 Ke7 e5"), (FirstMove::Solver, "e4 Ke7 e5"), (FirstMove::Opponent, "Ke7 e5")]
    {
        let read = contents_with(&text, &ReadOptions { first_move, ..ReadOptions::default() });
        assert_eq!(san(&read.records[0]), solution);
    }
}

#[test]
fn whites_scores_become_the_movers() {
    assert_eq!(scores(SCORES_CSV), [Cp(56), Cp(-1250), Mate(1), Cp(-40)]);
    assert_eq!(scores(SCORES_TEXT), [Cp(56), Cp(-1250), Cp(-40)]);
    let results: Vec<_> = records(SCORES_TEXT).iter().filter_map(|record| record.result).collect();
    assert_eq!(results, [GameResult::Draw, GameResult::WhiteWins, GameResult::BlackWins]);
}

#[test]
fn jsonl_gives_its_deepest_analysis() {
    assert_eq!(scores(EVALS), [Cp(560), Mate(1)]);
    let record = &records(EVALS)[0];
    assert_eq!(record.game.start().san(record.best[0]), "Kd2");
}

#[test]
fn epd_operations_are_read() {
    let [mate, fork, bare] = records(SUITE).try_into().unwrap();
    assert_eq!((mate.id.as_deref(), mate.mate_in), (Some("back rank; café"), Some(1)));
    let named = |moves: &[Move]| moves.iter().map(|&mv| fork.game.start().san(mv)).collect::<Vec<_>>().join(" ");
    assert_eq!([named(&fork.best), named(&fork.avoid)], ["Nc2+ Nd3+", "Na2"]);
    assert_eq!((fork.evals[0], fork.game.start().move_number()), (Some(Cp(120)), 40));
    assert_eq!((bare.kind, bare.game.start().to_string().as_str()), (Kind::Position, PAWN_ENDING));
}

#[test]
fn a_separator_within_an_operation_does_not_make_a_table() {
    for operations in [r#"bm e4 e3; c0 "win | draw";"#, "bm e2e4,e2e3;", r#"; bm e4 e3; c0 "depth, 12, nodes""#] {
        assert_eq!(only_record(format!("{PAWN_ENDING} {operations}")).best.len(), 2, "{operations}");
    }
}

#[test]
fn a_fen_may_show_its_variant() {
    for (fen, spec) in [
        ("4k3/8/8/8/8/8/4P3/4K3[Qn] w - - 0 1", "crazyhouse"),
        ("4k3/8/8/8/8/8/4P3/4K3 w - - 2+3 0 1", "3check"),
        ("4k3/8/8/8/8/8/8/1K1R4 w D - 0 1", "chess960"),
    ] {
        assert_eq!(only_record(fen).game.start().rules().spec(), spec);
    }
}

#[test]
fn a_bad_row_is_skipped_with_its_line_and_cause() {
    assert_skips(&PUZZLES.replace("f8g8", "h8g8"), 3, "illegal move 'h8g8'", 2);
    assert_skips(&PUZZLES.replace("1420", "high"), 3, "'high' is not a rating", 2);
    assert_skips(&PUZZLES.replace("aaaa2", "\"aaaa2"), 3, "no FEN", 2);
    assert_skips(&PUZZLES[..PUZZLES.find(" e1d2").unwrap()], 4, "no rating", 2);
    assert_skips(&SCORES_CSV.replace("+56", "0.56"), 2, "'0.56' is not a score in whole centipawns", 3);
    assert_skips(&SCORES_TEXT.replace("1.0", "0.7"), 2, "'0.7' is not a result", 2);
    assert_skips(&SUITE.replace("ce 120", "ce lots"), 2, "'lots' is not a whole number", 2);
    assert_skips(&EVALS.replace("560", "5.6"), 1, "'5.6' is not a whole number", 1);
    assert_skips(&EVALS.replace("99}]}", "99"), 2, "bad JSON at column", 1);
}

#[test]
fn a_score_may_stand_before_the_fen() {
    assert_eq!(scores(&format!("56,{PAWN_ENDING}\n#-2,{PAWN_ENDING}\n0,{PAWN_ENDING}\n")), [Cp(56), Mate(-2), Cp(0)]);
    let record = only_record(format!("-9;{PAWN_ENDING};0-1"));
    assert_eq!((record.evals[0], record.result), (Some(Cp(-9)), Some(GameResult::BlackWins)));
}

#[test]
fn a_quoted_cell_may_run_over_lines() {
    let text =
        format!("note,fen,moves\n\"a \"\"b\"\"\n\n# c\",{PAWN_ENDING},\"e4\r\nKe7 e5\"\n5\" tall,{PAWN_ENDING},e3\n");
    let read: Vec<_> = records(text).iter().map(|record| (record.line, san(record))).collect();
    assert_eq!(read, [(2, "e4 Ke7 e5".to_owned()), (6, "e3".to_owned())]);
}
