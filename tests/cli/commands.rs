//! The commands that search, score and count.

use std::process::{Command, Output};

use flenn_rules::testing::is_sampled;
use serde_json::{Value, json};

const MATE_IN_TWO: &str = "5r1k/6pp/7N/8/8/1Q6/8/K7 w - - 0 1";

fn run(args: &[&str]) -> Output {
    Command::new(crate::FLENN).args(args).output().unwrap()
}

pub fn text(args: &[&str]) -> String {
    let output = run(args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn json(args: &[&str]) -> Value {
    serde_json::from_str(&text(&[args, &["--json"]].concat())).unwrap()
}

fn last_line(args: &[&str]) -> String {
    text(args).lines().last().unwrap().to_owned()
}

#[test]
fn bestmove_gives_the_move_its_score_and_its_line() {
    let args = ["bestmove", "--fen", MATE_IN_TWO, "--depth", "8"];
    assert_eq!(last_line(&args), "b3g8");
    let found = json(&args);
    assert_eq!((&found["bestmove"], &found["san"]), (&json!("b3g8"), &json!("Qg8+")));
    assert_eq!((&found["score"], &found["depth"]), (&json!({"mate": 2}), &json!(8)));
    assert_eq!(found["pv"], json!(["b3g8", "f8g8", "h6f7"]));
    assert_eq!(json(&["bestmove", "--nodes", "3000", "--multipv", "3"])["lines"].as_array().unwrap().len(), 3);
}

#[test]
fn bestmove_is_null_when_the_game_is_over() {
    assert_eq!(json(&["bestmove", "--moves", "f3 e5 g4 Qh4"])["bestmove"], Value::Null);
    assert_eq!(json(&["bestmove", "--moves", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"])["bestmove"], Value::Null);
}

#[test]
fn moves_and_perft_follow_the_variant() {
    assert_eq!(last_line(&["perft", "4"]), "197281");
    assert_eq!(last_line(&["perft", "1", "--variant", "berolina"]), "30");
    let forced = json(&["moves", "--variant", "antichess", "--moves", "e3 b5"]);
    assert_eq!(forced["moves"], json!([{"uci": "f1b5", "san": "Bxb5"}]));
}

#[test]
fn eval_adds_up_and_follows_a_forced_node() {
    let position = ["eval", "--moves", "e4 e5 Nf3 Nc6 Bb5"];
    let plain = json(&position);
    let number = |value: &Value| value.as_f64().unwrap();
    let sum = |list: &Value, key: &str| list.as_array().unwrap().iter().map(|entry| number(&entry[key])).sum::<f64>();
    assert!((number(&plain["bias"]) + sum(&plain["terms"], "cp") - number(&plain["cp"])).abs() <= 1.0);
    for list in ["facts", "groups"] {
        assert!((number(&plain["bias"]) + sum(&plain[list], "cp") - number(&plain["cp"])).abs() <= 1.0, "{list}");
    }
    assert!(
        plain["pieces"].as_array().unwrap().iter().all(|piece| piece["square"].is_string() && piece["cp"].is_i64())
    );
    assert!((sum(&plain["moves"], "possibility") - 1.0).abs() < 1e-6);

    // The terms come largest first, and these gates are false at rest.
    let is_gate =
        |term: &&Value| ["and.", "or.", "xor."].iter().any(|kind| term["node"].as_str().unwrap().starts_with(kind));
    let gate = plain["terms"].as_array().unwrap().iter().find(is_gate).unwrap();
    let forced = json(&[&position[..], &["--set", &format!("{}=0", gate["node"].as_str().unwrap())]].concat());
    assert!((number(&plain["cp"]) - number(&gate["cp"]) - number(&forced["cp"])).abs() <= 1.0);
}

#[test]
fn puzzles_are_counted_by_theme_and_rating() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("puzzles.csv");
    let rows = [
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags",
        "smother,r6k/6pp/7N/8/8/1Q6/8/1K6 b - - 0 1,a8f8 b3g8 f8g8 h6f7,1510,80,90,10,mate sacrifice,,",
        // Either rook mates.
        "either,7k/5ppp/8/8/8/8/8/RR2K3 b - - 0 1,h8g8 a1a8,650,80,90,10,mate,,",
        "other,7k/5ppp/8/8/8/8/8/RR2K3 b - - 0 1,h8g8 b1b8,700,80,90,10,mate,,",
        // The file's answer leaves a queen hanging.
        "wrong,3qk3/7p/8/8/4P3/8/7P/4K3 b - - 0 1,d8d5 h2h3,1400,80,90,10,quietMove,,",
    ];
    std::fs::write(&file, rows.join("\n")).unwrap();
    let results = json(&["puzzles", file.to_str().unwrap(), "--nodes", "20000"]);
    assert_eq!((&results["total"], &results["solved"], &results["missed"]), (&json!(4), &json!(3), &json!(["wrong"])));
    assert_eq!(results["by_theme"]["mate"], json!({"total": 3, "solved": 3}));
    assert_eq!(results["by_rating"]["1400"], json!({"total": 2, "solved": 1}));
    assert_eq!(json(&["puzzles", file.to_str().unwrap(), "--first", "2"])["total"], 2);
}

/// The count changes with every change to the search or the net, and with nothing else.
#[test]
fn bench_counts_the_nodes_that_the_manual_gives() {
    let line = last_line(&["bench"]);
    let [nodes, "nodes", _, "nps"] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
    assert!(include_str!("../../docs/performance.md").contains(&format!("`{nodes} nodes")), "{line}");
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (cut, empty) = (folder.path().join("cut.safetensors"), folder.path().join("empty.csv"));
    let mut net = flenn::Net::builtin().to_bytes();
    net.truncate(net.len() - 1);
    std::fs::write(&cut, net).unwrap();
    std::fs::write(&empty, "").unwrap();
    for (args, cause) in [
        (&["bestmove", "--fen", "rnbqkbnr/pppppppp/8/8 w"][..], "rank"),
        (&["bestmove", "--fen", "4k3/8/8/8/8/8/8/4R1K1 w - - 0 1"], "check"),
        (&["bestmove", "--moves", "e4 e4"], "move 2"),
        (&["bestmove", "--variant", "antichss"], "antichess"),
        (&["bestmove", "--net", cut.to_str().unwrap()], "cut.safetensors"),
        (&["bestmove", "--depth", "0"], "--depth"),
        (&["bestmove", "--device", "cuda"], "torch"),
        (&["eval", "--set", "square.z9=1"], "square.z9"),
        (&["eval", "--set", "material.stage=2"], "from 0 to 1"),
        (&["puzzles", empty.to_str().unwrap()], "empty.csv"),
    ] {
        let output = run(args);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count(), output.stdout.len()), (Some(2), 1, 0), "{args:?}");
        assert!(message.contains(cause), "{args:?}: {message}");
    }
}

#[test]
fn flenn_plays_itself_in_the_named_variants() {
    for variant in json(&["variants"])["variants"].as_array().unwrap() {
        let name = variant["name"].as_str().unwrap();
        if !is_sampled(name) {
            continue;
        }
        let engine = format!("'{}'", crate::FLENN);
        let engines = ["--engine", &engine, "--name", "one", "--engine", &engine, "--name", "two"];
        let limits = ["--games", "2", "--nodes", "300", "--max-moves", "60"];
        let result = json(&[&["match", "--variant", name], &engines[..], &limits].concat());
        assert_eq!((&result["games"], &result["forfeits"]), (&json!(2), &json!([])), "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_table_or_threads_beyond_the_memory_are_refused() {
    for flag in ["--hash 1048576", "--hash 8000", "--threads 1024"] {
        let script = format!("ulimit -v 4000000 && exec \"$0\" bestmove --depth 1 {flag}");
        let output = Command::new("sh").args(["-c", &script, crate::FLENN]).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{flag}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("not enough memory"), "{flag}");
    }
}

#[test]
fn genfens_makes_openings_of_a_variant() {
    let openings = text(&["genfens", "3", "variant", "crazyhouse", "nodes", "200", "within", "100"]);
    assert_eq!(
        openings.lines().filter(|line| line.starts_with("info string genfens") && line.contains('[')).count(),
        3
    );
}

#[test]
fn a_pasted_fen_may_be_chess960_and_an_error_is_said_once() {
    let fen = "rnbbnkrq/pppppppp/8/8/8/8/PPPPPPPP/RNBBNKRQ w KQkq - 0 1";
    assert!(text(&["moves", "--variant", "crazyhouse", "--fen", fen]).contains("O-O"));
    let error = String::from_utf8(run(&["moves", "--variant", "racingkings+wrap-board"]).stderr).unwrap();
    assert_eq!(error.matches("in check").count(), 1, "{error}");
}
