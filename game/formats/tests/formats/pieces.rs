//! A file read in pieces says what it says whole.

use flenn_formats::{Entry, ReadOptions, read, read_in_pieces};

use crate::support::*;

/// The number of pieces.
fn assert_pieces_agree(text: &str, bytes: usize) -> usize {
    let (file, options) = (file_of(text), ReadOptions::default());
    let describe = |entry: Result<Entry, _>| match entry.unwrap() {
        Entry::Record(record) => format!("{} {} {} {:?}", record.line, record.game.start(), san(&record), record.evals),
        Entry::Skipped(skipped) => skipped.to_string(),
    };
    let pieces: Vec<_> = read_in_pieces(file.path(), &options, bytes).unwrap().map(Result::unwrap).collect();
    let count = pieces.len();
    let cut: Vec<_> = pieces.into_iter().flat_map(|piece| piece.records(&options)).map(describe).collect();
    assert!(cut == read(file.path(), &options).unwrap().map(describe).collect::<Vec<_>>(), "{text:.300}");
    count
}

#[test]
fn every_format_can_be_cut_anywhere_between_records() {
    let faulty_games = format!("Title\n[Event \"a\"]\n\n[Site \"b\"]\n1. e4 {{open\n[White \"c\"]\n\n{GAMES}");
    let quoted_game = format!("{GAMES}\n[Event \"a\"]\n1. e4 {{see\n\n[Event \"b\"]\n1. d4}} e5 *\n");
    let joined_tables = format!("{PUZZLES}{SCORES_CSV}fen,note\n{PAWN_ENDING},\"two\nlines\"\n{PAWN_ENDING},\"stray\n");
    let overlong = format!("{SUITE}{}\n", "x".repeat(1 << 21));
    for text in SAMPLES.into_iter().chain([&*faulty_games, &*quoted_game, &*joined_tables, &*overlong]) {
        for bytes in [1, 100] {
            assert!(assert_pieces_agree(&format!("{text}\n").repeat(3), bytes) > 1, "{text:.300}");
        }
    }
}

#[test]
fn games_without_tags_are_cut_too() {
    let game = format!("1. e4 {{{}}}\n1... e5\n", "long ".repeat(20_000));
    assert_eq!(assert_pieces_agree(&game.repeat(100), 1), 3);
}
