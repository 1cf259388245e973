//! Each limit of docs/file-formats.md, at its value and one past it.

use flenn_formats::{ReadError, VariantsError};

use crate::support::*;

const MEBIBYTE: usize = 1 << 20;

fn then_a_good_game(text: &str) -> String {
    format!("{text} *\n\n[Event \"next\"]\n1. d4 *\n")
}

#[test]
fn line_length() {
    let padded = |length: usize| PAWN_ENDING.to_owned() + &" ".repeat(length - PAWN_ENDING.len());
    assert_eq!(records(padded(MEBIBYTE)).len(), 1);
    assert!(matches!(contents(padded(MEBIBYTE + 1)).error, Some(ReadError::LongLine { line: 1, .. })));
    assert_skips(&format!("{PAWN_ENDING}\n{}\n{PAWN_ENDING}", padded(3 * MEBIBYTE)), 2, "longer than", 2);
    assert_skips(&then_a_good_game(&format!("[Event \"a\"]\n{}", " ".repeat(MEBIBYTE))), 2, "longer than", 1);
}

#[test]
fn game_length() {
    let longest = format!("1. {}", "Nf3 Nf6 Ng1 Ng8 ".repeat(5000));
    assert_eq!(only_record(&longest).game.moves().len(), 20_000);
    assert_skips(&then_a_good_game(&(longest + "e4")), 1, "longer than 20000 half-moves", 1);
}

#[test]
fn nesting() {
    let nested = |depth| format!("1. e4 {}{} e5", "(d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(san(&only_record(nested(256))), "e4 e5");
    assert_skips(&then_a_good_game(&nested(257)), 1, "more than 256 deep", 1);
}

#[test]
fn tag_count() {
    let tagged = |count| (0..count).map(|index| format!("[Tag{index} \"a\"]\n")).collect::<String>() + "1. e4";
    assert_eq!(san(&only_record(tagged(256))), "e4");
    assert_skips(&then_a_good_game(&tagged(257)), 257, "more than 256 tags", 1);
}

#[test]
fn title_lines() {
    let titled = |count| "title\n".repeat(count) + PAWN_ENDING;
    assert_eq!(only_record(titled(10_000)).line, 10_001);
    assert!(matches!(contents(titled(10_001)).error, Some(ReadError::UnknownFormat { line: 1, .. })));
}

#[test]
fn variants_file_size_and_count() {
    assert!(catalog("#".repeat(MEBIBYTE)).is_ok());
    assert!(matches!(
        catalog(zstd(&vec![b'#'; MEBIBYTE + 1])),
        Err(VariantsError::Read(flenn_formats::ReadError::TooLarge { .. }))
    ));
    let defining = |count| (0..count).map(|index| format!("[[variant]]\nname = \"v{index}\"\n")).collect::<String>();
    assert!(catalog(defining(1000)).unwrap().rules("v999").is_ok());
    assert!(
        catalog(defining(1001)).unwrap_err().to_string().ends_with(":2002: the file defines more than 1000 variants")
    );
}
