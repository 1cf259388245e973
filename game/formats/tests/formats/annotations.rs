//! Marks, ratings and null moves.

use flenn_formats::Judgement::{self, *};
use flenn_formats::{Annotations, Entry, ReadOptions, Record, read};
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
fn moves_lost_to_a_null_move_are_reported() {
    assert_eq!(annotated("1. e4 e5\n2. -- Nc6 *").1.shortened.map(|note| note.line), Some(2));
    assert_eq!(annotated("1. e4 e5 (1... -- 2. d4) 2. Z0 *").1.shortened, None);
}
