//! Runs `flenn-train` in a folder.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

pub fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flenn-train"));
    command.current_dir(folder).args(args.split(' ')).arg("--json");
    command
}

pub fn succeeds(folder: &Path, args: &str) -> Value {
    let Output { status, stdout, stderr } = command(folder, args).output().unwrap();
    assert!(status.success(), "{args}: {}", String::from_utf8_lossy(&stderr));
    serde_json::from_slice(&stdout).unwrap()
}

pub fn fails(folder: &Path, args: &str, cause: &str) {
    let Output { status, stderr, .. } = command(folder, args).output().unwrap();
    let message = String::from_utf8(stderr).unwrap();
    assert_eq!(status.code(), Some(2), "{args}: {message}");
    assert!(message.lines().last().unwrap().contains(cause), "{args}: {message}");
}
