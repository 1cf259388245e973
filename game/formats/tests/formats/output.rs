//! Which files a command may replace, and which it may add games to.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use flenn_formats::output::{FileKind, OutputError, OutputRule, beginning};

const REPORT: FileKind = FileKind { name: "a report", matches: |path| beginning(path).starts_with("report") };
const GAME: &str = "[Event \"?\"]\n\n1. e4 e5 *\n";

fn file(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    fs::write(folder.join(name), bytes).unwrap();
    folder.join(name)
}

fn forced() -> OutputRule {
    OutputRule::new(true, Vec::<PathBuf>::new())
}

#[test]
fn only_an_empty_file_or_the_commands_own_is_replaced_without_force() {
    let folder = tempfile::tempdir().unwrap();
    for (old, is_replaced) in [("", true), ("report 1", true), ("my notes", false)] {
        let path = file(folder.path(), "out", old);
        let written = OutputRule::default().claim(&path, REPORT).and_then(|output| output.write(b"report 2"));
        assert_eq!(matches!(written, Err(OutputError::OtherKind { .. })), !is_replaced, "{old}");
        assert_eq!(fs::read_to_string(&path).unwrap(), if is_replaced { "report 2" } else { old });
        forced().claim(&path, REPORT).unwrap().write(b"report 3").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "report 3");
    }
}

#[test]
fn a_claim_writes_nothing_and_does_not_cover_a_file_that_arrives_later() {
    let folder = tempfile::tempdir().unwrap();
    let output = OutputRule::default().claim(&folder.path().join("out"), REPORT).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    file(folder.path(), "out", "my notes");
    assert!(matches!(output.write(b"report"), Err(OutputError::OtherKind { .. })));
}

#[test]
fn a_path_that_cannot_be_written_is_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(forced().claim(folder.path(), REPORT), Err(OutputError::Folder { .. })));
    for name in ["absent/out", "absent/"] {
        let path = folder.path().join(name);
        assert!(matches!(forced().claim(&path, REPORT), Err(OutputError::Unwritable { .. })), "{name}");
        assert!(matches!(forced().check_pgn_append(&path, ""), Err(OutputError::Unwritable { .. })), "{name}");
    }
    let kept = file(folder.path(), "kept", "report");
    let mut permissions = fs::metadata(&kept).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&kept, permissions).unwrap();
    assert!(matches!(OutputRule::default().claim(&kept, REPORT), Err(OutputError::ReadOnly { .. })));
}

#[cfg(unix)]
#[test]
fn an_input_is_never_written_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let input = file(folder.path(), "input", GAME);
    std::os::unix::fs::symlink(&input, folder.path().join("soft")).unwrap();
    fs::hard_link(&input, folder.path().join("hard")).unwrap();
    let rule = OutputRule::new(true, [input]);
    for name in ["input", "./input", "soft", "hard"] {
        let path = folder.path().join(name);
        assert!(matches!(rule.claim(&path, REPORT), Err(OutputError::IsInput { .. })), "{name}");
        assert!(matches!(rule.check_pgn_append(&path, ""), Err(OutputError::IsInput { .. })), "{name}");
    }
}

#[test]
fn games_are_added_to_pgn_and_to_other_text_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    for (text, is_pgn) in [
        ("", true),
        ("[Ev", true),
        (GAME, true),
        ("\u{feff}[Variant \"mine\"]\r\n", true),
        ("Round 1\n\n[White \"Ada\"]\n", true),
        ("1. h4 *", true),
        ("my notes\n", false),
        ("[variants.mine]\nspec = \"atomic\"\n", false),
        ("4k3/8/8/8/8/8/4P3/4K3 w - - bm e4;\n", false),
    ] {
        let path = file(folder.path(), "games.pgn", text);
        assert_eq!(OutputRule::default().check_pgn_append(&path, "").is_ok(), is_pgn, "{text}");
        assert!(forced().check_pgn_append(&path, "").is_ok(), "{text}");
    }
}

#[test]
fn games_are_never_added_to_a_file_that_they_would_ruin() {
    let folder = tempfile::tempdir().unwrap();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    gzip.write_all(GAME.as_bytes()).unwrap();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let latin_1 = b"[White \"R\xe9ti\"]\n".to_vec();
    for (bytes, cause) in [
        (gzip.finish().unwrap(), "gzip"),
        (zstd::encode_all(GAME.as_bytes(), 1).unwrap(), "zstd"),
        (utf16(&format!("\u{feff}{GAME}"), u16::to_le_bytes), "UTF-16"),
        (utf16(GAME, u16::to_be_bytes), "UTF-16"),
        (latin_1.clone(), "older encoding"),
    ] {
        let error = forced().check_pgn_append(&file(folder.path(), "games.pgn", bytes), "Grünfeld").unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(OutputRule::default().check_pgn_append(&file(folder.path(), "games.pgn", latin_1), "Ada").is_ok());
}
