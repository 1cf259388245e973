//! Files that cannot be read, or read to their end.

use flenn_formats::{ReadError, ReadOptions, read};

use crate::support::*;

#[test]
fn an_unusable_file_is_named_with_its_cause() {
    for (bytes, cause) in [
        ("", " is empty"),
        ("\n# nothing\n", " holds no games"),
        ("FEN,Evaluation\n", " holds no games"),
        ("\nDear Ada,\nno games today.\n", ":2: not PGN, EPD"),
        ("PK\x03\x04....", " is a zip archive"),
        ("BZh91AY&SY", " is a bzip2 archive"),
        ("[Event \"a\"]\n1. e5 *\n", ":2: illegal move 'e5'"),
    ] {
        let file = file_of(bytes);
        let all = read(file.path(), &ReadOptions::default()).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let message = all.unwrap_err().to_string();
        assert!(message.starts_with(&format!("{}{cause}", file.path().display())), "{message}");
    }
}

#[test]
fn a_missing_file_or_a_folder_cannot_be_opened() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path(), &folder.path().join("absent.pgn")] {
        assert!(matches!(read(path, &ReadOptions::default()), Err(ReadError::Open { .. })));
    }
}

#[test]
fn an_archive_cut_anywhere_is_damaged() {
    for archive in [gzip(GAMES.as_bytes()), zstd(GAMES.as_bytes())] {
        for length in 4..archive.len() {
            let error = contents(&archive[..length]).error;
            assert!(matches!(error, Some(ReadError::Damaged { .. })), "{length}: {error:?}");
        }
    }
}
