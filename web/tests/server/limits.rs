//! What lies past a stated limit is refused.

use flenn_rules::{Game, Rules};
use serde_json::json;
use tungstenite::Message;

use crate::client::Site;

#[test]
fn rooms_are_limited_and_deleting_one_makes_space() {
    let site = Site::in_folder(tempfile::tempdir().unwrap(), |config| config.max_rooms = 2);
    let [first, _] = [(); 2].map(|()| site.create(json!({"mode": "analysis"})));
    assert_eq!(site.send("POST", "/api/games", json!({"mode": "analysis"}))["code"], "full");
    let mut socket = site.join(&first);
    site.send("DELETE", &format!("/api/games/{}", first.id), json!({"token": first.token}));
    assert_eq!(socket.next("error")["code"], "unknown-game");
    site.create(json!({"mode": "analysis"}));
    assert_eq!(site.restart().state(&first.id)["code"], "unknown-game");
}

#[test]
fn a_message_over_4_kib_closes_its_socket_alone() {
    let site = Site::new();
    let ticket = site.create(json!({"mode": "analysis"}));
    let padded = |text: &str, length: usize| {
        Message::text(format!("{:length$}", json!({"type": "move", "move": text}).to_string()))
    };
    let mut socket = site.join(&ticket);
    socket.0.send(padded("e4", 4096)).unwrap();
    socket.state_at(1);
    socket.0.send(padded("e5", 4097)).unwrap();
    assert!(matches!(socket.0.read(), Ok(Message::Close(_)) | Err(_)));
    site.join(&ticket).play(1, "c5");
}

#[test]
fn a_body_over_8_mib_is_refused() {
    let site = Site::new();
    let status = |length: usize| {
        let body = r#"{"mode": "analysis"}"#.chars().chain(std::iter::repeat(' ')).take(length).collect::<String>();
        site.http("POST", "/api/games", &[("content-type", "application/json")], &body).status()
    };
    assert_eq!(status(8 << 20), 200);
    assert_eq!(status((8 << 20) + 1), 413);
}

#[test]
fn a_name_is_one_line_of_at_most_40_characters() {
    let site = Site::new();
    site.create(json!({"mode": "friend", "name": "é".repeat(40)}));
    assert_eq!(
        site.send("POST", "/api/games", json!({"mode": "friend", "name": "é".repeat(41)}))["code"],
        "bad-request"
    );
    let ticket = site.create(json!({"mode": "friend", "name": "a\"]\n[Result \"1-0"}));
    assert!(site.pgn(&ticket.id).contains("[White \"a\\\"] [Result \\\"1-0\"]\n"));
}

#[test]
fn a_game_has_at_most_2000_half_moves() {
    let site = Site::new();
    let mut game = Game::new(Rules::chess().start());
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().take(2001) {
        game.play_text(text).unwrap();
    }
    let pgn = flenn_formats::write_pgn(&[], &game, &[], None);
    assert_eq!(site.send("POST", "/api/games", json!({"mode": "analysis", "pgn": pgn}))["code"], "too-large");
}
