//! `flenn play`, with its input typed ahead.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use flenn_rules::Catalog;
use serde_json::Value;

fn run(flags: &[&str], typed: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flenn"));
    command.args(["play", "--depth", "2", "--hash", "1"]).args(flags);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A refusal closes the pipe.
    let _ = child.stdin.take().unwrap().write_all(typed);
    child.wait_with_output().unwrap()
}

fn play(flags: &[&str], typed: &str) -> String {
    let output = run(flags, typed.as_bytes());
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn game(flags: &[&str], typed: &str) -> Value {
    serde_json::from_str(&play(&[flags, &["--json"]].concat(), typed)).unwrap()
}

fn sans(game: &Value) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|each| each["san"].as_str().unwrap()).collect()
}

#[test]
fn the_engine_plays_the_named_variants() {
    for variant in
        Catalog::default().variants().iter().filter(|variant| flenn_rules::testing::is_sampled(&variant.name))
    {
        let played = game(&["--variant", &variant.name], "hint\nmoves\ngo\ngo\n");
        assert!(sans(&played).len() >= 2, "{}: {played}", variant.name);
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    let played = game(&["--side", "both"], "\u{feff}e2 e4\r\nE7E5\nnf3\nNb8-c6\nbc4\nb6\n0-0");
    assert_eq!(sans(&played), ["e4", "e5", "Nf3", "Nc6", "Bc4", "b6", "O-O"]);
}

#[test]
fn a_mistake_is_explained_and_changes_nothing() {
    for (variant, fen, typed, reply) in [
        ("chess", "k7/4P3/8/8/8/8/8/K7 w", "e8", "Say what the pawn becomes: e8=B e8=N e8=Q+ e8=R+"),
        ("chess", "k7/8/8/8/8/8/K7/3R3R w", "Rf1", "more than one move: Rdf1 Rhf1"),
        ("chess", "k7/8/8/8/8/2p5/1P6/7K w", "Bxc3", "not legal"),
        ("chess", "k7/8/8/8/8/8/7P/K6r w", "h3", "you are in check"),
        ("antichess", "k7/8/8/8/8/2p5/1P6/7K w", "b3", "you must capture"),
        ("chess", "k7/8/8/8/8/8/7P/K7 w", "undo", "no move to take back"),
        ("chess", "k7/8/8/8/8/8/7P/K7 w", "échec", "neither a move nor a command"),
    ] {
        let shown = play(&["--variant", variant, "--fen", fen], &format!("{typed}\nfen\n"));
        assert!(shown.contains(reply) && shown.contains(fen), "{shown}");
    }
}

#[test]
fn the_board_shows_all_that_the_position_holds() {
    for (variant, moves, expected) in [
        ("crazyhouse", "e4 d5 exd5", "White: pocket [P]"),
        ("3check", "e4 d5 Bb5", "White: 1 of 3 checks given"),
        ("3check", "e4 d5 Bb5", "2... Black, in check> "),
        ("hitpoints", "e4 d5 exd5", " 5  .  .  .  . !p "),
        ("coregal", "", " 1  R  N  B  Q* K* B  N  R"),
        ("royaltransfer", "e1>a1 e5", " 1  R* N  B  Q  K  B  N  R"),
        ("doublemove", "e4", "1. White, move 2 of 2> "),
    ] {
        let shown = play(&["--variant", variant, "--moves", moves], "");
        assert!(shown.contains(expected), "{shown}");
    }
}

#[test]
fn undo_returns_to_the_players_last_move() {
    assert_eq!(sans(&game(&["--variant", "doublemove"], "e4\nd4\nundo\n")), ["e4"]);
    assert_eq!(sans(&game(&["--side", "black"], "Nf6\nundo\nundo\n")).len(), 1);
    assert_eq!(game(&[], "resign\nundo\n")["result"], Value::Null);
}

#[test]
fn a_game_ends_by_the_rules_or_by_resignation() {
    let shown = play(&["--moves", "f3 e5"], "g4\na3\n");
    assert!(shown.contains("flenn plays 2... Qh4#") && shown.contains("Black wins: checkmate (0-1)"), "{shown}");
    assert!(shown.contains("The game is over"), "{shown}");
    assert_eq!(game(&["--side", "black"], "resign\n")["result"]["score"], "1-0");
}

#[test]
fn a_weak_engine_does_not_always_play_the_same_move() {
    let shown = play(&["--side", "black", "--elo", "800"], &"new\n".repeat(40));
    let moves: std::collections::HashSet<_> = shown.lines().filter(|line| line.starts_with("flenn plays")).collect();
    assert!(moves.len() > 1, "{moves:?}");
}

#[test]
fn each_game_is_saved_once_after_what_the_file_held() {
    let folder = tempfile::tempdir().unwrap();
    let [followed, saved] = ["followed.pgn", "my game.pgn"].map(|name| folder.path().join(name));
    fs::write(&saved, "1. h4 *").unwrap();
    let save = format!("save {}\n", saved.display());
    let typed = format!("e4\n{save}e5\nresign\n{save}new\nd4\n{save}");
    play(&["--side", "both", "--variant", "atomic", "--pgn", followed.to_str().unwrap()], &typed);
    let [followed, saved] = [followed, saved].map(|path| fs::read_to_string(path).unwrap());
    let lines: Vec<_> = followed.lines().filter(|line| line.starts_with("1.")).collect();
    assert_eq!(lines, ["1. e4 e5 0-1", "1. d4 *"]);
    assert_eq!(saved, format!("1. h4 *\n\n{followed}"));
}

#[test]
fn what_cannot_work_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let nowhere = folder.path().join("no/game.pgn");
    assert!(play(&[], &format!("save {}\nfen\n", nowhere.display())).contains("Not saved: cannot write"));
    for output in [run(&["--pgn", nowhere.to_str().unwrap()], b""), run(&[], &[0xff; 9000])] {
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).lines().count()), (Some(2), 1));
    }
}
