//! A request for a game, then a socket message on each line, sent to a server of its own on loopback.
#![no_main]

#[allow(dead_code)]
#[path = "../../web/tests/server/client.rs"]
mod client;

use serde_json::{Value, json};
use tungstenite::Message;

const LONGEST_MESSAGE: usize = 4000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    thread_local!(static SITE: client::Site = client::Site::new());
    let mut lines = text.lines().filter(|line| line.len() < LONGEST_MESSAGE);
    SITE.with(|site| {
        let json = [("content-type", "application/json")];
        let made = site.http("POST", "/api/games", &json, lines.next().unwrap_or_default());
        let made: Value = serde_json::from_str(made.body()).expect("every answer is JSON");
        let (Some(id), Some(token)) = (made["id"].as_str(), made["token"].as_str()) else { return };
        let mut socket = site.connect(id);
        socket.send(json!({"type": "hello", "token": token}));
        lines.for_each(|line| socket.0.send(Message::text(line)).unwrap());
        // The server answers in order, so by its farewell it has dealt with everything.
        socket.0.close(None).unwrap();
        while socket.0.read().is_ok() {}
        site.pgn(id);
        site.send("DELETE", &format!("/api/games/{id}"), json!({"token": token}));
    });
});
