//! A referee that dies without warning.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

const MOCK: &str = env!("CARGO_BIN_EXE_mock-engine");

fn await_that(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "{what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn is_alive(process: &str) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|state| !state.contains(") Z "))
}

#[test]
fn nothing_outlives_a_killed_referee() {
    let folder = tempfile::tempdir().unwrap();
    // Each engine starts a child that no closed pipe would end.
    let engine = format!(r#"sh -c 'sleep 600 & echo $$ $! >> ids; exec "$0" hang' '{MOCK}'"#);
    let mut referee = Command::new(MOCK).args(["referee", &engine]).current_dir(&folder).spawn().unwrap();
    let ids = || fs::read_to_string(folder.path().join("ids")).unwrap_or_default();
    // Both engines are tried, then both are seated.
    await_that("the game never began", || ids().lines().count() == 4);
    let seated_are_alive = ids().split_whitespace().skip(4).all(is_alive);
    referee.kill().unwrap();
    referee.wait().unwrap();
    assert!(seated_are_alive);
    await_that("a process lives on", || !ids().split_whitespace().any(is_alive));
}
