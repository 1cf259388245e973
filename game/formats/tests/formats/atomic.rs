//! Replacing a file in one step.

use std::fs;

use flenn_formats::write_atomically;

#[test]
fn a_file_is_replaced_and_nothing_is_left_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    for text in ["the first, longer text", "the second"] {
        write_atomically(&path, text.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert!(write_atomically(&folder.path().join("absent/games.pgn"), b"").is_err());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("target"), folder.path().join("link"));
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert_eq!(fs::read_to_string(&target).unwrap(), "new");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);

    fs::remove_file(&target).unwrap();
    write_atomically(&link, b"again").unwrap();
    assert_eq!(fs::read_to_string(&target).unwrap(), "again");
}

#[test]
fn a_sweep_removes_only_abandoned_writes() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [".flenn-killed.tmp", ".flenn-active.tmp", ".flenn-my-notes.tmp"].map(|name| folder.path().join(name));
    let files = paths.each_ref().map(|path| std::fs::File::create(path).unwrap());
    files[1].lock().unwrap();
    flenn_formats::sweep_unfinished_writes(folder.path());
    assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
}
