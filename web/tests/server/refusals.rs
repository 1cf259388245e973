//! The server judges every move, and guards the seats.

use serde_json::json;
use tungstenite::Message;

use crate::client::{Site, Ticket};

#[test]
fn illegal_moves_change_nothing() {
    let site = Site::new();
    let (host, mut white, _black) = site.room("chess");
    for text in ["e2e5", "e7e5", "Ke2", "e1d1t", "Q@e4", "", "♞"] {
        assert_eq!(white.refused_move(text), "illegal-move", "{text}");
    }
    assert_eq!(site.state(&host.id)["history"], json!([]));
    white.play(0, "e4");
}

#[test]
fn nobody_moves_out_of_turn_or_for_the_other_seat() {
    let site = Site::new();
    let (host, mut white, mut black) = site.room("chess");
    assert_eq!(black.refused_move("e7e5"), "not-your-turn");
    assert_eq!(black.refused_move("e2e4"), "not-your-turn");
    white.play(0, "e4");
    assert_eq!(white.refused_move("d2d4"), "not-your-turn");
    assert_eq!(white.refused_move("e7e5"), "not-your-turn");
    assert_eq!(site.state(&host.id)["position"]["ply"], 1);
}

#[test]
fn a_turn_of_two_moves_is_one_players_and_a_repeated_message_is_one_move() {
    let site = Site::new();
    let (_, mut white, mut black) = site.room("doublemove");
    assert_eq!(white.play(0, "e3")["position"]["half_move"], 2);
    assert_eq!(black.refused_move("e5"), "not-your-turn");
    assert_eq!(white.refusal(json!({"type": "move", "move": "d4", "ply": 0})), "stale-move");
    white.play(1, "d4");
    assert_eq!(white.refused_move("c4"), "not-your-turn");
}

#[test]
fn a_second_transfer_is_refused() {
    let site = Site::new();
    let (_, mut white, mut black) = site.room("royaltransfer");
    let state = white.play(0, "e1d1t");
    assert_eq!(state["history"][0]["san"], "e1>d1");
    assert_eq!(state["position"]["pieces"]["d1"]["royal"], true);
    black.play(1, "e5");
    assert_eq!(white.refused_move("d1e1t"), "illegal-move");
    white.play(2, "e4");
    black.play(3, "e8a8t");
}

#[test]
fn of_many_guests_at_once_one_is_seated() {
    let site = Site::new();
    let path = format!("/api/games/{}/seat", site.create(json!({"mode": "friend"})).id);
    let answers = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| site.send("POST", &path, json!({})))).map(|guest| guest.join().unwrap())
    });
    assert_eq!(answers.iter().filter(|answer| answer["sides"] == json!(["black"])).count(), 1);
    assert_eq!(answers.iter().filter(|answer| answer["code"] == "seats-taken").count(), 7);
}

#[test]
fn only_a_room_has_a_seat_for_a_guest() {
    let site = Site::new();
    for mode in ["engine", "watch", "analysis"] {
        let path = format!("/api/games/{}/seat", site.create(json!({"mode": mode})).id);
        assert_eq!(site.send("POST", &path, json!({}))["code"], "seats-taken", "{mode}");
    }
}

#[test]
fn without_the_token_one_can_only_watch() {
    let site = Site::new();
    let (host, other) = (site.create(json!({"mode": "friend"})), site.create(json!({"mode": "friend"})));
    assert_eq!(host.token.len(), 32);
    assert!(!site.state(&host.id).to_string().contains(&host.token));
    for token in ["", &host.id, &other.token] {
        let mut watcher = site.join(&Ticket { id: host.id.clone(), token: token.into(), sides: json!([]) });
        assert_eq!(watcher.refused_move("e4"), "no-seat");
        assert_eq!(watcher.refusal(json!({"type": "resign"})), "no-seat");
        assert_eq!(site.send("DELETE", &format!("/api/games/{}", host.id), json!({"token": token}))["code"], "no-seat");
    }
}

#[test]
fn a_room_allows_no_taking_back_no_help_and_no_move_after_its_end() {
    let site = Site::new();
    let (host, mut white, mut black) = site.room("chess");
    white.play(0, "e4");
    assert_eq!(white.refusal(json!({"type": "take-back"})), "not-now");
    assert_eq!(black.refusal(json!({"type": "reasons", "ply": 1})), "not-now");
    assert_eq!(
        site.send("DELETE", &format!("/api/games/{}", host.id), json!({"token": host.token}))["code"],
        "not-now"
    );
    white.send(json!({"type": "resign"}));
    assert_eq!(black.until(|state| state["result"].is_object())["result"]["score"], "0-1");
    assert_eq!(black.refused_move("e5"), "game-over");
    assert_eq!(black.refusal(json!({"type": "resign"})), "game-over");
}

#[test]
fn a_bad_message_is_answered_and_the_socket_lives_on() {
    let site = Site::new();
    let mut socket = site.join(&site.create(json!({"mode": "analysis"})));
    for message in [Message::text("{"), Message::text("[]"), Message::binary(vec![0])] {
        socket.0.send(message).unwrap();
        assert_eq!(socket.next("error")["code"], "bad-request");
    }
    assert_eq!(socket.refusal(json!({"type": "rules", "spec": "atomic"})), "bad-request");
    assert_eq!(socket.refusal(json!({"type": "look", "ply": -1})), "bad-request");
    assert_eq!(socket.refusal(json!({"type": "look", "ply": 1})), "not-now");
    assert_eq!(socket.refusal(json!({"type": "move", "move": "e4", "ply": 9})), "not-now");
    socket.play(0, "e4");
}

#[test]
fn a_bad_game_is_refused_with_its_cause() {
    let site = Site::new();
    for (wish, cause) in [
        (json!({"mode": "friend", "spec": "coregal+dual-king"}), "cannot be combined"),
        (json!({"mode": "friend", "spec": "chess+racing-kings"}), "over before it starts"),
        (json!({"mode": "friend", "color": "green"}), "green"),
        (json!({"mode": "friend", "colour": "black"}), "colour"),
        (json!({"mode": "engine", "strength": 5}), "strength"),
        (json!({"mode": "engine", "clock": {"base": 0}}), "a clock has"),
        (json!({"mode": "analysis", "fen": "8/8/8"}), "FEN"),
        (json!({"mode": "analysis", "pgn": "[Event \"?\"]\n\n1. e4 e4"}), "line 3: illegal move 'e4'"),
        (json!({"mode": "analysis", "pgn": ""}), "the text is empty"),
    ] {
        let message = site.send("POST", "/api/games", wish)["message"].take();
        assert!(message.as_str().is_some_and(|message| message.contains(cause)), "{message} lacks {cause}");
    }
    assert_eq!(site.folder.path().read_dir().unwrap().count(), 0);
}
