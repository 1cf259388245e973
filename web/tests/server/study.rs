//! A PGN opens whole, is added to, and comes back whole.

use serde_json::{Value, json};

use crate::client::{Site, Socket, Ticket};

const MOVES: &str = "{Before} 1. e4! $14 {[%clk 0:03:00] first} 1... e5 ({or} 1... c5!? 2. Nf3 (2. c3 d5 {sharp} (2... Nf6)) \
                     2... d6 +=) (1... e6) 2. Nf3 Nc6 1-0";

fn open(site: &Site, pgn: &str) -> (Ticket, Socket, Value) {
    let ticket = site.create(json!({"mode": "analysis", "pgn": pgn}));
    let mut socket = site.join(&ticket);
    let state = socket.next("state");
    (ticket, socket, state)
}

fn moves_of(pgn: &str) -> String {
    pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn node(state: &Value, san: &str) -> Value {
    state["tree"].as_array().unwrap().iter().find(|node| node["san"] == san).unwrap()["id"].clone()
}

fn act(socket: &mut Socket, message: Value) -> Value {
    socket.send(message);
    socket.next("state")
}

#[test]
fn tags_marks_comments_and_variations_come_back_after_a_restart() {
    let site = Site::new();
    let (ticket, ..) = open(&site, &format!("[Event \"Open [A]\"]\n[Date \"1999.01.20\"]\n[ECO \"C44\"]\n\n{MOVES}"));
    let pgn = site.restart().pgn(&ticket.id);
    assert_eq!(moves_of(&pgn), MOVES);
    for tag in ["[Event \"Open [A]\"]", "[Date \"1999.01.20\"]", "[ECO \"C44\"]", "[Result \"1-0\"]"] {
        assert!(pgn.contains(tag), "{pgn}");
    }
}

#[test]
fn what_is_added_in_a_variation_or_after_the_result_is_exported_with_the_game() {
    let site = Site::new();
    let (ticket, mut socket, state) = open(&site, "1. e4 e5 (1... c5) 2. Nf3 0-1");
    act(&mut socket, json!({"type": "move", "move": "c3", "node": node(&state, "c5")}));
    let state = act(&mut socket, json!({"type": "move", "move": "d6", "node": node(&state, "Nf3")}));
    assert!(state["result"].is_null() && state["branched"] == true);
    act(&mut socket, json!({"type": "annotate", "node": node(&state, "c3"), "comment": "slow} 1-0", "mark": "?!"}));
    let pgn = site.pgn(&ticket.id);
    assert_eq!(moves_of(&pgn), "1. e4 e5 (1... c5 2. c3?! {slow) 1-0}) 2. Nf3 (2. Nf3 2... d6) 0-1");
    assert_eq!(site.pgn(&open(&site, &pgn).0.id), pgn);
}

#[test]
fn taking_back_deletes_only_what_was_added() {
    let site = Site::new();
    let (ticket, mut socket, _) = open(&site, "1. e4 e5 2. Nf3 1-0");
    assert_eq!(act(&mut socket, json!({"type": "take-back"}))["position"]["ply"], 2);
    socket.play(2, "d4");
    act(&mut socket, json!({"type": "take-back"}));
    assert_eq!(moves_of(&site.pgn(&ticket.id)), "1. e4 e5 2. Nf3 1-0");
}

#[test]
fn a_variation_is_promoted_or_deleted_but_never_displaces_a_result() {
    let site = Site::new();
    let (ticket, mut socket, state) = open(&site, "1. e4 e5 (1... c5 2. Nf3 (2. c3)) 1-0");
    assert_eq!(socket.refusal(json!({"type": "promote", "node": node(&state, "Nf3")})), "not-now");
    act(&mut socket, json!({"type": "promote", "node": node(&state, "c3")}));
    act(&mut socket, json!({"type": "delete", "node": node(&state, "Nf3")}));
    assert_eq!(moves_of(&site.pgn(&ticket.id)), "1. e4 e5 (1... c5 2. c3) 1-0");
    assert_eq!(socket.refusal(json!({"type": "look", "node": node(&state, "Nf3")})), "not-now");

    let (ticket, mut socket, state) = open(&site, "1. e4 e5 (1... c5 2. Nf3) *");
    act(&mut socket, json!({"type": "promote", "node": node(&state, "c5")}));
    assert_eq!(moves_of(&site.pgn(&ticket.id)), "1. e4 c5 (1... e5) 2. Nf3 *");
}

#[test]
fn a_recorded_result_outranks_a_repetition_that_nobody_claimed() {
    let site = Site::new();
    let moves = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8";
    for result in ["0-1", "*"] {
        let (ticket, ..) = open(&site, &format!("{moves} {result}"));
        assert_eq!(moves_of(&site.pgn(&ticket.id)), format!("{moves} {result}"));
    }
    let (.., state) = open(&site, &format!("[Termination \"Time forfeit\"]\n\n{moves} 0-1"));
    assert_eq!(state["result"], json!({"score": "0-1", "winner": "black", "reason": "Time forfeit"}));
}

#[test]
fn a_variation_with_an_illegal_move_keeps_its_words() {
    let site = Site::new();
    let (ticket, ..) = open(&site, "1. e4 e5 (1... c5 2. Ke3 d6 {why}) (1... Ke7) *");
    assert_eq!(moves_of(&site.pgn(&ticket.id)), "1. e4 e5 {Ke7} (1... c5 {Ke3 d6 why}) *");
}

#[test]
fn every_game_is_listed_opens_with_its_own_rules_and_keeps_its_changes() {
    let site = Site::new();
    let games =
        "[White \"A\"]\n\n1. e4 1-0\n\n[White \"B\"]\n\n1. e5 *\n\n[White \"C\"]\n[Variant \"shogi\"]\n\n1. c4 0-1\n";
    let (ticket, mut socket, _) = open(&site, games);
    socket.play(0, "d4");
    let state = act(&mut socket, json!({"type": "open", "game": 1}));
    assert_eq!((&state["spec"], &state["seats"]["white"]["name"]), (&json!("shogi"), &json!("C")));
    assert_eq!(socket.refusal(json!({"type": "open", "game": 2})), "not-now");

    let site = site.restart();
    let mut socket = site.join(&ticket);
    socket.send(json!({"type": "games"}));
    let list = socket.next("games");
    assert_eq!((&list["games"][0]["white"], &list["games"][1]["result"]), (&json!("A"), &json!("0-1")));
    assert!(list["unread"][0].as_str().unwrap().starts_with("line 7: illegal move 'e5'"), "{list}");
    let first = site.http("GET", &format!("/api/games/{}/pgn/0", ticket.id), &[], "").into_body();
    assert_eq!(moves_of(&first), "1. e4 (1. d4) 1-0");
    assert!(site.pgn(&ticket.id).starts_with(&first) && site.pgn(&ticket.id).ends_with("1. c4 0-1\n\n"));
}
