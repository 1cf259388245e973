//! Each kind of game plays as it should.

use std::collections::HashSet;

use flenn_rules::Catalog;
use serde_json::json;

use crate::client::Site;

#[test]
fn every_named_variant_plays_and_comes_back_from_its_pgn_and_its_file() {
    let (site, mut rng, mut played) = (Site::new(), fastrand::Rng::with_seed(7), Vec::new());
    let catalog = Catalog::default();
    for variant in catalog.variants() {
        let ticket = site.create(json!({"mode": "analysis", "spec": variant.name}));
        let mut socket = site.join(&ticket);
        let mut state = socket.next("state");
        for ply in 0..if catalog.is_fairy(&variant.name).unwrap() { 4 } else { 12 } {
            let Some(mv) = rng.choice(state["position"]["moves"].as_array().unwrap()) else { break };
            state = socket.play(ply, mv["uci"].as_str().unwrap());
        }
        let copy = site.create(json!({"mode": "analysis", "pgn": site.pgn(&ticket.id)}));
        assert_eq!(site.state(&copy.id)["position"], state["position"], "{}", variant.name);
        let roles: HashSet<_> = state["army"].as_array().unwrap().iter().map(|kind| kind["role"].to_string()).collect();
        assert_eq!(roles.len(), state["army"].as_array().unwrap().len(), "{}", variant.name);
        let pieces = state["position"]["pieces"].as_object().unwrap();
        assert!(pieces.values().all(|piece| roles.contains(&piece["role"].to_string())), "{}", variant.name);
        played.push((ticket.id, state));
    }
    let site = site.restart();
    for (id, state) in played {
        assert_eq!(site.state(&id)["position"], state["position"], "{}", state["spec"]);
    }
}

#[test]
fn random_colours_and_chess960_arrays_are_drawn_when_the_room_is_made() {
    let site = Site::new();
    let (mut colors, mut specs) = (HashSet::new(), HashSet::new());
    for _ in 0..40 {
        let host = site.create(json!({"mode": "friend", "spec": "chess960", "color": "random"}));
        assert_ne!(site.sit(&host.id).sides, host.sides);
        colors.insert(host.sides.to_string());
        specs.insert(site.state(&host.id)["spec"].to_string());
    }
    assert_eq!(colors.len(), 2);
    assert!(specs.len() > 20);
    let numbered = site.create(json!({"mode": "friend", "spec": "layout:chess960:518"}));
    assert!(site.state(&numbered.id)["position"]["fen"].as_str().unwrap().starts_with("rnbqkbnr/"));
}

#[test]
fn the_engine_plays_its_whole_turn_and_only_its_own() {
    let site = Site::new();
    let ticket = site.create(json!({"mode": "engine", "spec": "doublemove", "color": "black", "strength": 800}));
    let mut socket = site.join(&ticket);
    assert_eq!(socket.state_at(2)["position"]["turn"], "black");
    socket.play(2, "a6");
    socket.send(json!({"type": "take-back"}));
    socket.state_at(2);
}

#[test]
fn the_engine_plays_itself_to_the_end_once_it_is_resumed() {
    let site = Site::new();
    let mut socket = site.join(&site.create(json!({"mode": "watch", "fen": "k7/8/1K6/8/8/8/8/7R b - - 0 1"})));
    socket.send(json!({"type": "pause", "paused": true}));
    socket.until(|state| state["paused"] == true);
    assert_eq!(socket.refused_move("Kb8"), "not-now");
    socket.send(json!({"type": "pause", "paused": false}));
    assert_eq!(socket.until(|state| state["result"].is_object())["result"]["reason"], "checkmate");
}

#[test]
fn a_draw_needs_both_players_and_a_move_declines_it() {
    let site = Site::new();
    let (_, mut white, mut black) = site.room("chess");
    white.send(json!({"type": "draw"}));
    white.send(json!({"type": "draw"}));
    assert_eq!(white.play(0, "e4")["draw_offer"], "white");
    assert!(black.play(1, "e5")["draw_offer"].is_null());
    black.send(json!({"type": "draw"}));
    white.until(|state| state["draw_offer"] == "black");
    white.send(json!({"type": "draw"}));
    assert_eq!(black.until(|state| state["result"].is_object())["result"]["reason"], "agreement");
}

#[test]
fn a_pgn_keeps_its_names_comments_and_result_beside_a_side_line() {
    let site = Site::new();
    let pgn = "\u{feff}Games with e4\r\n[White \"A \\\"B\\\" é\"]\r\n[Black \"?\"]\r\n\r\n1.e4! {<b>best</b>\r\nby test} e5 (1... c5 {sharp} 2. Nf3) \
               2. ♘f3 $1 ; develops\r\n2... Nc6 {last} 1-0\r\n\r\n[White \"Next\"]\r\n\r\n1. d4 {other game} *";
    let ticket = site.create(json!({"mode": "analysis", "pgn": pgn}));
    let mut socket = site.join(&ticket);
    let imported = socket.next("state");
    let comments: Vec<_> = imported["history"].as_array().unwrap().iter().map(|ply| ply["comment"].as_str()).collect();
    assert_eq!(comments, [Some("<b>best</b> by test"), None, Some("develops"), Some("last")]);
    assert_eq!([&imported["seats"]["white"]["name"], &imported["seats"]["black"]["name"]], ["A \"B\" é", ""]);
    assert!(site.pgn(&ticket.id).contains("Nc6 {last} 1-0\n\n"));

    assert_eq!(socket.play(1, "c5")["branched"], true);
    socket.send(json!({"type": "main-line"}));
    assert_eq!(socket.next("state"), imported);
}

#[test]
fn an_offer_is_declined_or_withdrawn() {
    let site = Site::new();
    let (_, mut white, mut black) = site.room("chess");
    for is_withdrawn in [true, false] {
        white.send(json!({"type": "draw"}));
        black.until(|state| state["draw_offer"] == "white");
        if is_withdrawn { &mut white } else { &mut black }.send(json!({"type": "no-draw"}));
        assert!(black.until(|state| state["draw_offer"].is_null())["result"].is_null());
    }
}

#[test]
fn a_rematch_needs_both_players_changes_their_colours_and_keeps_the_last_game() {
    let site = Site::new();
    let (host, mut first, mut second) = site.room("chess");
    first.play(0, "e4");
    assert_eq!(first.refusal(json!({"type": "rematch"})), "not-now");
    first.send(json!({"type": "resign"}));
    first.send(json!({"type": "rematch"}));
    assert_eq!(second.until(|state| state["rematch_offer"] == "white")["game"], 0);
    second.send(json!({"type": "rematch"}));
    assert_eq!(second.next("welcome")["sides"], json!(["white"]));
    assert_eq!(second.play(0, "d4")["game"], 1);
    let pgn = site.restart().pgn(&host.id);
    assert!(pgn.contains("1. e4 0-1") && pgn.ends_with("1. d4 *\n\n"), "{pgn}");
}

#[test]
fn the_host_frees_the_seat_of_an_absent_guest_and_a_finished_game_seats_nobody() {
    let site = Site::new();
    let (host, mut white, mut black) = site.room("chess");
    assert_eq!(white.refusal(json!({"type": "free-seat"})), "not-now");
    assert_eq!(black.refusal(json!({"type": "free-seat"})), "not-now");
    drop(black);
    white.until(|state| state["seats"]["black"]["online"] == false);
    white.send(json!({"type": "free-seat"}));
    white.until(|state| state["seats"]["black"]["open"] == true);
    white.send(json!({"type": "resign"}));
    assert_eq!(white.until(|state| state["result"].is_object())["seats"]["black"]["open"], false);
    assert_eq!(site.send("POST", &format!("/api/games/{}/seat", host.id), json!({}))["code"], "seats-taken");
}
