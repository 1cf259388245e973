//! The files that commands write.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(crate::FLENN);
    command.current_dir(folder).args(args.split(' '));
    command
}

fn run(folder: &Path, args: &str) -> Output {
    command(folder, args).output().unwrap()
}

#[test]
fn a_command_replaces_its_own_output_and_nothing_else_without_force() {
    for args in ["annotate in.pgn --depth 1 --out out", "explain --depth 1 --svg out"] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, out) = (folder.path(), folder.path().join("out"));
        fs::write(folder.join("in.pgn"), "1. e4 *").unwrap();
        for mine in ["[Event \"mine\"]\n\n1. d4 *\n", "<svg xmlns=\"mine\"/>"] {
            fs::write(&out, mine).unwrap();
            assert!(String::from_utf8_lossy(&run(folder, args).stderr).contains("--force"), "{args}");
            assert_eq!(fs::read_to_string(&out).unwrap(), mine);
        }
        assert!(
            run(folder, &format!("{args} --force")).status.success() && run(folder, args).status.success(),
            "{args}"
        );
    }
}

#[test]
fn annotate_keeps_the_games_that_it_finished_and_reads_through_a_null_move() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, out) = (folder.path(), folder.path().join("out.pgn"));
    fs::write(folder.join("in.pgn"), "1. e4 -- 2. d4 1-0\n".repeat(100_000)).unwrap();
    let mut child =
        command(folder, "annotate in.pgn --nodes 2000 --out out.pgn").stderr(Stdio::null()).spawn().unwrap();
    while !out.exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let written = fs::read_to_string(out).unwrap().replace('\n', " ");
    assert!(written.contains("1... -- 2. d4") && written.trim_end().ends_with("1-0"), "{written}");
}

#[test]
fn a_match_with_version_1_of_the_tag_resumes() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(crate::FLENN, folder.path().join("flenn")).unwrap();
    fs::write(folder.path().join("m.pgn"), include_str!("match-tag-1.pgn")).unwrap();
    let engines = "--engine ./flenn --engine ./flenn --engine-nodes 20 --nodes 10";
    let output = run(folder.path(), &format!("match {engines} --games 4 --max-moves 2 --pgn m.pgn --resume --json"));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["games"], 4);
    assert_eq!(fs::read_to_string(folder.path().join("m.pgn")).unwrap().matches("v1-b827f076-0").count(), 4);
}
