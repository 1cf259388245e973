//! Marks, ratings and null moves.

use flenn_formats::Judgement::{self, *};
use flenn_formats::{Annotations, Entry, GameResult, ReadOptions, Record, read, write_pgn};
use flenn_rules::Color;

use crate::support::*;

fn annotated(text: &str) -> (Record, Annotations) {
    let mut records = read(file_of(text).path(), &ReadOptions::default()).unwrap();
    let Some(Ok(Entry::Record(record))) = records.next() else { panic!("no record in {text}") };
    (record, records.annotations().clone())
}

fn marks(text: &str) -> Vec<(usize, Judgement)> {
    annotated(text).1.marked.iter().map(|marked| (marked.ply, marked.judgement)).collect()
}

#[test]
fn a_mark_may_be_a_suffix_a_word_or_a_nag() {
    for text in [
        "1. e4! e5? 2. Nf3!! Nc6?? 3. Bb5!? a6 4. Bxc6?! *",
        "1. e4 $1 e5$2 $18 2. Nf3 $14 $3 Nc6 {x} $4 3. Bb5 $5 a6 $10 4. Bxc6 $6 *",
        "1. e4 ! e5 ? 2. Nf3‼ Nc6⁇ 3. Bb5!?+= a6 (3... d6?) 4. Bxc6?! -- $1 *",
    ] {
        let expected = [(0, Good), (1, Mistake), (2, Brilliant), (3, Blunder), (4, Interesting), (6, Dubious)];
        assert_eq!(marks(text), expected, "{text}");
    }
}

#[test]
fn a_variation_corrects_only_an_error() {
    for (text, better) in [
        ("1. e4 f6? (1... e5 2. Qh5?) (1... c5) *", Some("e5")),
        ("1. e4 f6?? {why} (1... g5?) (1... f5 $4) (1... c5!) 2. d4 (2. c4) *", Some("c5")),
        ("1. e4 f6? 2. d4 (2. c4) *", None),
        ("1. e4 f6? (2. d4) *", None),
        ("1. e4 f6? (1... f6 2. d4) *", None),
        ("1. e4 f6?! (1... e5) *", None),
    ] {
        let (record, annotations) = annotated(text);
        let position = record.game.replay().nth(1).unwrap().0;
        assert_eq!(annotations.marked[0].better.map(|mv| position.san(mv)).as_deref(), better, "{text}");
    }
}

#[test]
fn a_puzzles_marks_are_counted_from_its_solution() {
    assert_eq!(marks(&format!("[FEN \"{PAWN_ENDING}\"] [Themes \"endgame\"] 1. Kd2? Kd7! *")), [(0, Good)]);
}

#[test]
fn each_player_has_a_rating() {
    let (_, annotations) = annotated("[WhiteElo \"?\"] [BlackElo \"1800\"] 1. e4 *");
    assert_eq!([Color::White, Color::Black].map(|color| annotations.rating_of(color)), [None, Some(1800)]);
}

#[test]
fn a_game_is_read_through_a_null_move_or_else_loses_its_result() {
    let text = "1. e4 {first} e5\n2. -- Nc6 ; second\n3. d4! 1-0";
    let (cut, annotations) = annotated(text);
    assert_eq!((san(&cut).as_str(), cut.result, annotations.shortened.map(|note| note.line)), ("e4 e5", None, Some(2)));

    let mut records = read(file_of(text).path(), &ReadOptions { whole_games: true, ..ReadOptions::default() }).unwrap();
    let Some(Ok(Entry::Record(whole))) = records.next() else { panic!("no record") };
    assert_eq!((san(&whole).as_str(), whole.result), ("e4 e5 -- Nc6 d4", Some(GameResult::WhiteWins)));
    let comment = |text: &str| vec![flenn_formats::Aside::Comment(text.to_owned())];
    assert_eq!(records.annotations().asides[..5], [vec![], comment("first"), vec![], vec![], comment("second")]);
    assert!(write_pgn(&[], &whole.game, &[], None).contains("1. e4 e5 2. -- Nc6 3. d4 *"));

    let (complete, annotations) = annotated("1. e4 e5 (1... -- 2. d4) 2. Z0 1-0");
    assert_eq!((complete.result, annotations.shortened), (Some(GameResult::WhiteWins), None));
}

#[test]
fn tags_keep_their_quotes_and_backslashes() {
    let mut records = read(file_of(include_str!("samples/odd-tags.pgn")).path(), &ReadOptions::default()).unwrap();
    let mut values = Vec::new();
    while let Some(Ok(Entry::Record(_))) = records.next() {
        values.extend(
            records.annotations().tags[..2].iter().map(|(_, value)| value.clone()).filter(|value| value != "?"),
        );
    }
    assert_eq!(values, [r#"3rd "Spring" Open"#, r#"Blitz 3'+2""#, "Club night", r"C:\games\", "Cup [B]"]);
}
