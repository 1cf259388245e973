//! The reasons are about the position that was asked for.

use serde_json::json;

use crate::client::Site;

#[test]
fn an_earlier_position_is_explained_with_its_tactics_heat_and_refutation() {
    let site = Site::new();
    let mut socket = site.join(&site.create(json!({"mode": "analysis", "fen": "r3k3/2N4p/8/8/8/8/7P/4K3 b - - 0 1"})));
    socket.play(0, "Kd7");
    socket.send(json!({"type": "reasons", "ply": 0}));
    let found = socket.next("reasons");
    assert_eq!(found["tactics"]["forks"][0]["targets"], json!(["a8", "e8"]));
    assert_eq!(found["heat"].as_object().unwrap().len(), 64);
    assert!(found["heat"]["d5"].as_f64() > Some(0.0) && found["heat"]["a4"].as_f64() < Some(0.0));

    socket.send(json!({"type": "reasons", "ply": 1, "why": "Ne8"}));
    let explanation = socket.next("reasons")["explanation"].take();
    assert_eq!(explanation["bestmove"], "c7a8");
    assert_eq!(explanation["why"]["move"], "c7e8");
    assert_eq!(socket.refusal(json!({"type": "reasons", "ply": 1, "why": "Qh5"})), "illegal-move");
}

#[test]
fn a_finished_room_has_reasons_even_for_its_last_position() {
    let site = Site::new();
    let (_, mut white, mut black) = site.room("chess");
    for (ply, text) in ["f3", "e5", "g4", "Qh4"].into_iter().enumerate() {
        [&mut white, &mut black][ply % 2].play(ply, text);
    }
    white.send(json!({"type": "reasons", "ply": 4}));
    let explanation = white.next("reasons")["explanation"].take();
    assert_eq!((&explanation["bestmove"], &explanation["score"]), (&json!(null), &json!({"mate": 0})));
}

#[test]
fn the_reasons_have_the_threat_and_as_many_lines_as_were_asked_for() {
    let site = Site::new();
    let mut socket = site.join(&site.create(json!({"mode": "analysis", "pgn": "1. e4 e5 2. Bc4 Nc6 3. Qh5"})));
    socket.send(json!({"type": "reasons", "node": 5, "lines": 9}));
    let found = socket.next("reasons");
    assert_eq!(found["threat"]["line"], json!(["0000", "h5f7"]));
    assert_eq!(found["explanation"]["lines"].as_array().unwrap().len(), 3);
}

#[test]
fn a_review_marks_the_errors_of_the_main_line() {
    let site = Site::new();
    let mut socket = site.join(&site.create(json!({"mode": "analysis", "pgn": "1. f3 e5 (1... a6) 2. g4 Qh4# 0-1"})));
    socket.send(json!({"type": "review"}));
    assert_eq!(socket.next("progress")["of"], 4);
    let found = socket.next("review");
    assert_eq!((&found["nodes"], &found["review"]["moves"][2]["mark"]), (&json!([1, 2, 3, 4]), &json!("??")));
}
