//! `flenn tactics`, run as people run it.

use std::process::{Command, Output};

use serde_json::{Value, json};

const FORK_AHEAD: &str = "r3k3/8/8/3N4/8/8/8/4K3 w";

fn tactics(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_flenn")).arg("tactics").args(args).output().unwrap()
}

fn report(args: &[&str]) -> Value {
    let output = tactics(&[args, &["--json"]].concat());
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn the_json_has_the_promised_keys() {
    let found = report(&["--fen", FORK_AHEAD, "--moves", "Nc7+"]);
    let fork = json!({
        "square": "c7", "color": "white", "targets": ["a8", "e8"],
        "is_check_fork": true, "is_royal_fork": false, "wins_material": true,
    });
    let rook = json!({
        "square": "a8", "color": "black", "attacker_squares": ["c7"], "can_retreat": false, "has_safe_square": false,
    });
    assert_eq!((&found["forks"], &found["hanging"]), (&json!([fork]), &json!([rook])));
    for list in ["trapped", "double_attacks", "pins", "skewers"] {
        assert_eq!(found[list], json!([]), "{list}");
    }
    assert_eq!(found.get("themes"), None);
}

#[test]
fn a_line_adds_its_themes() {
    let args = ["--fen", FORK_AHEAD, "--line", "1.Nc7+ Kd7 2. c7a8"];
    assert_eq!(report(&args)["themes"], json!(["fork"]));
    assert!(String::from_utf8(tactics(&args).stdout).unwrap().contains("Nc7+: knight c7 against king e8, rook a8"));
}

#[test]
fn themes_are_scored_against_a_files_labels() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("puzzles.csv");
    let row = |themes: &str| format!("x,1r2k3/8/8/3N4/8/8/8/4K3 b - - 0 1,b8a8 d5c7 e8d7 c7a8,900,{themes}\n");
    std::fs::write(&file, ["PuzzleId,FEN,Moves,Rating,Themes\n".to_owned(), row("fork"), row("pin"), row("")].concat())
        .unwrap();
    let scores = report(&["--score-themes", file.to_str().unwrap()]);
    assert_eq!((&scores["puzzles"], &scores["unlabelled"]), (&json!(2), &json!(1)));
    let (fork, pin) = (&scores["by_theme"]["fork"], &scores["by_theme"]["pin"]);
    assert_eq!((&fork["precision"], &fork["recall"], &pin["f1"]), (&json!(0.5), &json!(1.0), &json!(0.0)));
    assert!((scores["mean_f1"].as_f64().unwrap() - 1.0 / 3.0).abs() < 1e-9);
}

#[test]
fn bad_input_is_one_line_that_names_the_cause() {
    for (args, cause) in [
        (&["--line", "e4 Ke7"][..], "move 2 of --line"),
        (&["--score-themes", "missing.csv"], "missing.csv"),
        (&["--score-themes", "puzzles.csv", "--fen", FORK_AHEAD], "--fen"),
    ] {
        let output = tactics(args);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}
