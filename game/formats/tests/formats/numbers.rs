//! Which numbers are scores, in what unit, and for which side.

use flenn_formats::Eval::{Cp, Mate};
use flenn_formats::GameResult::{BlackWins, Draw, WhiteWins};
use flenn_formats::{Eval, GameResult, ReadOptions, ScoreOptions, ScoreUnit, ScoreView};

use crate::support::*;

const WHITE_UP_WHITE_MOVES: &str = "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1";
const WHITE_UP_BLACK_MOVES: &str = "4k3/8/8/8/8/8/8/Q3K3 b - - 0 1";

/// `L` stands for a level position, and `W` and `B` for one in which White is a queen up, by the side to move.
fn table(rows: &str, unit: Option<ScoreUnit>, view: Option<ScoreView>) -> Contents {
    let text = rows.replace('L', PAWN_ENDING).replace('W', WHITE_UP_WHITE_MOVES).replace('B', WHITE_UP_BLACK_MOVES);
    contents_with(text, &ReadOptions { scores: ScoreOptions { unit, view, required: true }, ..ReadOptions::default() })
}

#[track_caller]
fn labels(rows: &str) -> Vec<(Option<Eval>, Option<GameResult>)> {
    let read = table(rows, None, None);
    assert!(read.skipped.is_empty() && read.error.is_none(), "{rows}: {:?} {:?}", read.skipped, read.error);
    read.records.iter().map(|record| (record.evals[0], record.result)).collect()
}

#[track_caller]
fn scores(rows: &str) -> Vec<Eval> {
    labels(rows).into_iter().filter_map(|(score, _)| score).collect()
}

#[test]
fn evals_in_pgn_are_pawns_unless_chessbase_wrote_them() {
    let evals = |text: &str| only_record(text).evals.into_iter().flatten().collect::<Vec<_>>();
    assert_eq!(evals(include_str!("samples/centipawn-evals.pgn")), [Cp(-25), Cp(31), Cp(5)]);
    assert_eq!(evals(include_str!("samples/eval-m1.pgn")), [Cp(60), Cp(-70), Mate(1)]);
    assert_eq!(evals("1. e4 {[%eval 1,20]} e5 {[%eval 0.5,20]} *"), [Cp(-100), Cp(50)]);
    assert_eq!(evals("1. e4 {[%eval 1]} e5 {[%eval 0]} *"), [Cp(-100), Cp(0)]);
    let open = "1. e4 {[%eval 25]} e5 {[%eval 31]} *";
    assert_eq!(evals(open), []);
    assert!(table(open, None, None).skipped[0].why.contains("--scores"));
    assert_eq!(table(open, Some(ScoreUnit::Centipawns), None).records[0].evals[2], Some(Cp(31)));
}

#[test]
fn row_numbers_and_results_are_not_scores() {
    assert_eq!(labels("900,W,1"), [(Some(Cp(900)), Some(WhiteWins))]);
    assert_eq!(labels("7,L\n8,L\n9,L"), [(None, None); 3]);
    assert_eq!(labels("L,1\nL,0.5\nL,0"), [WhiteWins, Draw, BlackWins].map(|result| (None, Some(result))));
    assert_eq!(scores("4,L,30\n5,L,-20\n6,L,0"), [Cp(30), Cp(-20), Cp(0)]);
    assert_eq!(
        labels("fen,cp,result\nL,30,0\nL,-20,-1"),
        [(Some(Cp(30)), Some(Draw)), (Some(Cp(-20)), Some(BlackWins))]
    );
}

#[test]
fn the_unit_is_taken_from_the_header_or_the_numbers() {
    for header in ["centipawns", "Eval (cp)", "stockfish_eval"] {
        assert_eq!(scores(&format!("fen,{header}\nL,35\nW,900")), [Cp(35), Cp(900)], "{header}");
    }
    assert_eq!(scores("fen,eval\nW,9\nL,-0.35\nL,1.2"), [Cp(900), Cp(-35), Cp(120)]);
    assert_eq!(scores("fen;eval\nW;9\nL;-0,35"), [Cp(900), Cp(-35)]);
    assert_eq!(scores("fen,eval_pawns\nW,9"), [Cp(900)]);
    assert_eq!(scores("fen,cp,mate\nW,,3\nL,12,"), [Mate(3), Cp(12)]);
    assert_eq!(scores("fen,eval_depth,white_pawns\nW,20,8"), []);
}

#[test]
fn a_score_that_a_decimal_comma_splits_is_skipped() {
    let read = table("fen,eval\nW,9,35\nW,9\nL,-2", None, None);
    assert!(read.skipped[0].why.contains("3 cells"), "{:?}", read.skipped);
    assert_eq!(read.records.iter().map(|record| record.evals[0]).collect::<Vec<_>>(), [Some(Cp(900)), Some(Cp(-200))]);
}

#[test]
fn material_or_results_show_whose_scores_they_are() {
    assert_eq!(scores(&"W,900\nB,900\n".repeat(5))[..2], [Cp(900), Cp(-900)]);
    assert_eq!(scores(&"W,900\nB,-900\n".repeat(5))[..2], [Cp(900), Cp(-900)]);
    assert_eq!(labels(&"W,900,1\nB,-900,0\n".repeat(5))[1], (Some(Cp(-900)), Some(WhiteWins)));
    assert_eq!(scores(&"4k3/8/8/8/8/8/4P3/4K3 b - - 0 1,-300,1-0\n".repeat(5))[0], Cp(-300));
}

#[test]
fn an_ambiguous_table_names_the_flag_that_settles_it() {
    let (pawns, centipawns) = (Some(ScoreUnit::Pawns), Some(ScoreUnit::Centipawns));
    for (rows, flag, unit, view, first) in [
        ("fen,eval\nW,9\nW,8", "--scores pawns", pawns, None, Cp(900)),
        ("L,1\nL,0", "--scores cp", centipawns, None, Cp(1)),
        ("3,L\n17,L\n40,L", "--scores cp", centipawns, None, Cp(3)),
        ("fen,eval\nL,0.35\nL,0.8", "--scores pawns", pawns, None, Cp(35)),
        ("B,-900", "--scores-for mover", None, Some(ScoreView::Mover), Cp(-900)),
    ] {
        assert!(table(rows, None, None).error.is_some_and(|error| error.to_string().contains(flag)), "{rows}");
        assert_eq!(table(rows, unit, view).records[0].evals[0], Some(first), "{rows}");
    }
    assert!(table("L,9,35\nL,-3,20", None, None).skipped[0].why.contains("add a header"));
}
