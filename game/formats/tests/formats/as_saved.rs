//! A file as people really save it reads as the clean one does.

use crate::support::*;

fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    let little_endian = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let (front, back) = text.as_bytes().split_at(text.len() / 2);
    let skippable_frame = vec![0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7];
    vec![
        ("BOM", marked.clone().into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("NUL line ends", text.replace('\n', "\0\n").into()),
        ("no last line end", text.trim_end().into()),
        ("DOS end mark", format!("{text}\u{1a}").into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        ("en dashes", text.replace('-', "–").into()),
        ("Latin-1", text.chars().map(|c| u8::try_from(c).unwrap()).collect()),
        ("UTF-16LE", little_endian(&marked)),
        ("UTF-16LE without BOM", little_endian(text)),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("gzip of UTF-16", gzip(&little_endian(&marked))),
        ("joined gzip", [gzip(front), gzip(back)].concat()),
        ("joined zstd after a skippable frame", [skippable_frame, zstd(front), zstd(back)].concat()),
    ]
}

#[test]
fn encoding_and_compression_change_nothing() {
    let lines = |bytes: &[u8]| records(bytes).iter().map(|record| record.line).collect::<Vec<_>>();
    for sample in SAMPLES {
        for (name, bytes) in encodings(sample) {
            assert_eq!(meaning(&bytes), meaning(sample), "{name}");
            assert_eq!(lines(&bytes), lines(sample.as_bytes()), "{name}");
        }
    }
}

#[test]
fn a_name_in_an_older_encoding_keeps_its_letters() {
    for (encoding, name) in [
        (encoding_rs::WINDOWS_1251, "Каспаров, Гарри"),
        (encoding_rs::WINDOWS_1251, "Таль"),
        (encoding_rs::WINDOWS_1250, "Ftáčnik, Ľubomír"),
        (encoding_rs::WINDOWS_1252, "Réti"),
        (encoding_rs::WINDOWS_1252, "Grünfeld"),
        (encoding_rs::WINDOWS_1252, "Muñoz"),
    ] {
        let text = format!("[GameId \"{name}\"]\n1. e4 *");
        assert_eq!(only_record(encoding.encode(&text).0).id.as_deref(), Some(name));
    }
}

#[test]
fn a_variants_file_may_have_any_encoding() {
    let listed = |bytes: &[u8]| format!("{:?}", catalog(bytes).unwrap());
    for (name, bytes) in encodings(VARIANTS) {
        assert_eq!(listed(&bytes), listed(VARIANTS.as_bytes()), "{name}");
    }
}

#[test]
fn titles_blank_rows_and_fences_are_passed_over() {
    for sample in SAMPLES {
        for text in [
            format!("My collection, March 2024\n/home/ada/chess/club/2024/march/all\n\n{sample}"),
            format!("{}{sample}", "# a note\n".repeat(10_001)),
            format!("```text\n{sample}```\n"),
            sample.replace('\n', "  \n\n"),
        ] {
            assert_eq!(meaning(text), meaning(sample));
        }
    }
    assert_eq!(meaning(PUZZLES.replace('\n', "\n,,,,,,,,,\n")), meaning(PUZZLES));
}

#[test]
fn joined_files_read_as_their_parts() {
    for sample in SAMPLES {
        assert_eq!(meaning(format!("{sample}\u{feff}{sample}")), [meaning(sample), meaning(sample)].concat());
    }
}

#[test]
fn tables_take_any_separator_with_or_without_quotes_and_header() {
    let with_results = format!("fen,score,result\n{}", SCORES_TEXT.replace(" | ", ","));
    for sample in [PUZZLES, SCORES_CSV, &with_results] {
        for separator in [",", ", ", ";", "\t", " | "] {
            for quote in ["", "\""] {
                let between = format!("{quote}{separator}{quote}");
                let row = |line: &str| format!("{quote}{}{quote}\n", line.replace(',', &between));
                for dropped in [0, 1] {
                    let text: String = sample.lines().skip(dropped).map(row).collect();
                    assert_eq!(meaning(&text), meaning(sample), "{text}");
                }
            }
        }
    }
}

#[test]
fn a_header_allows_any_column_order_and_an_index() {
    for sample in [PUZZLES, SCORES_CSV] {
        let reversed: String =
            sample.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n").collect();
        assert_eq!(meaning(reversed), meaning(sample));
        let indexed: String = sample.lines().enumerate().map(|(index, line)| format!("{index},{line}\n")).collect();
        assert_eq!(meaning(&indexed[1..]), meaning(sample));
    }
}

#[test]
fn numbers_may_be_spelled_as_spreadsheets_do() {
    for rating in ["1420.0", "\"1,420\"", "1.420", "1 420", "1.42E+03"] {
        assert_eq!(meaning(PUZZLES.replace("1420", rating)), meaning(PUZZLES), "{rating}");
    }
    assert_eq!(meaning(SCORES_TEXT.replace('.', ",").replace(" | ", ";")), meaning(SCORES_TEXT));
    assert_eq!(meaning(EVALS.replace("560", "560.0").replace(":30", ":30.0")), meaning(EVALS));
}
