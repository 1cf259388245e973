//! Games outlive the server.

use std::fs;

use flenn_web::{Config, Server};
use serde_json::json;

use crate::client::{Site, Ticket};

#[test]
fn a_room_survives_a_restart_with_its_seats() {
    let site = Site::new();
    let host = site.create(json!({"mode": "friend", "spec": "doublemove+piece-hp", "color": "black", "name": "Host"}));
    let guest = site.sit(&host.id);
    let before = site.join(&guest).play(0, "e4");
    let saved = fs::read_to_string(site.folder.path().join(format!("{}.json", host.id))).unwrap();
    assert!(!saved.contains(&host.token) && !saved.contains(&guest.token));

    let site = site.restart();
    let mut white = site.join(&guest);
    assert_eq!(white.next("state"), before);
    assert_eq!(site.send("POST", &format!("/api/games/{}/seat", host.id), json!({}))["code"], "seats-taken");
    white.play(1, "d4");
    site.join(&host).play(2, "d5");
}

#[test]
fn a_users_variant_opens_again_without_its_definition() {
    let fen = "8/8/8/8/8/8/k7/7K w - - 0 1";
    let define = |config: &mut Config| config.catalog.define("sprint", "chess+racing-kings", Some(fen)).unwrap();
    let site = Site::in_folder(tempfile::tempdir().unwrap(), define);
    assert_eq!(site.send("POST", "/api/preview", json!({"spec": "sprint"}))["fen"], fen);
    let ticket = site.create(json!({"mode": "analysis", "spec": "sprint"}));
    site.join(&ticket).play(0, "Kh2");
    let site = site.restart();
    site.join(&ticket).play(1, "Ka3");
}

/// The file stands for games that users have saved, so it must never be changed.
#[test]
fn a_version_1_file_opens() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.json"), include_str!("version-1.json")).unwrap();
    let site = Site::in_folder(folder, |_| ());
    let mut socket = site.join(&Ticket { id: "old".into(), token: "token".into(), sides: json!(["white", "black"]) });
    assert_eq!(socket.next("state")["history"][1]["san"], "d5");
    socket.send(json!({"type": "main-line"}));
    let state = socket.until(|state| state["branched"] == false);
    assert_eq!(state["history"][1]["comment"], "the usual");
    assert_eq!(state["result"]["score"], "1-0");
    assert!(site.restart().pgn("old").ends_with("1. e4 e5 {the usual} (1... d5) 1-0\n\n"));
}

#[test]
fn damaged_files_are_reported_and_kept_and_the_rest_are_served() {
    let site = Site::new();
    let ticket = site.create(json!({"mode": "analysis"}));
    site.join(&ticket).play(0, "e4");
    let folder = site.folder.path().to_owned();
    let good = include_str!("version-1.json");
    let damaged = [
        ("cut", good[..good.len() / 2].to_owned(), "EOF"),
        ("empty", String::new(), "EOF"),
        ("huge", " ".repeat(65 << 20), "at most"),
        ("illegal", good.replace("\"e2e4\"", "\"e2e5\""), "illegal move"),
        ("newer", good.replace("\"version\": 1", "\"version\": 3"), "version 3"),
    ];
    for (id, text, _) in &damaged {
        fs::write(folder.join(format!("{id}.json")), text).unwrap();
    }
    let site = site.restart();
    site.join(&ticket).play(1, "e5");
    assert_eq!(site.server.warnings().len(), damaged.len());
    for ((id, text, cause), warning) in damaged.iter().zip(site.server.warnings()) {
        assert!(warning.contains(&format!("{id}.json")) && warning.contains(cause), "{warning}");
        assert!(site.state(id)["message"].as_str().unwrap().contains("damaged"));
        assert_eq!(&fs::read_to_string(folder.join(format!("{id}.json"))).unwrap(), text);
    }
}

#[test]
fn a_log_that_a_crash_cut_short_gives_its_last_whole_line() {
    let site = Site::new();
    let ticket = site.create(json!({"mode": "analysis"}));
    let mut socket = site.join(&ticket);
    socket.play(0, "e4");
    socket.play(1, "e5");
    let crashed = tempfile::tempdir().unwrap();
    for (suffix, lost) in [("json", 0), ("log", 9)] {
        let name = format!("{}.{suffix}", ticket.id);
        let bytes = fs::read(site.folder.path().join(&name)).unwrap();
        fs::write(crashed.path().join(name), &bytes[..bytes.len() - lost]).unwrap();
    }
    let site = Site::in_folder(crashed, |_| ());
    let mut socket = site.join(&ticket);
    socket.play(1, "c5");
    assert_eq!(site.restart().state(&ticket.id)["history"][1]["san"], "c5");
}

#[test]
fn a_game_that_everybody_has_left_is_one_file() {
    let site = Site::new();
    let ticket = site.create(json!({"mode": "analysis"}));
    site.join(&ticket).play(0, "e4");
    let path = site.folder.path().join(format!("{}.json", ticket.id));
    for _ in (0..600).take_while(|_| path.with_extension("log").exists()) {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    assert_eq!(site.folder.path().read_dir().unwrap().count(), 1);
    assert!(fs::read_to_string(path).unwrap().contains("e2e4"));
}

#[test]
fn a_save_that_fails_is_shown_and_made_good_by_the_next() {
    let site = Site::new();
    let ticket = site.create(json!({"mode": "analysis"}));
    let mut socket = site.join(&ticket);
    fs::remove_dir_all(site.folder.path()).unwrap();
    assert!(socket.play(0, "e4")["trouble"].as_str().unwrap().contains("not saved"));
    fs::create_dir(site.folder.path()).unwrap();
    assert!(socket.play(1, "e5")["trouble"].is_null());
    assert_eq!(site.restart().state(&ticket.id)["position"]["ply"], 2);
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let site = Site::new();
    let failure = |folder, port| {
        let mut config = Config::new(folder);
        config.port = port;
        Server::start(config).err().unwrap().to_string()
    };
    assert!(failure(site.folder.path(), site.address().port()).starts_with("cannot listen on 127.0.0.1"));
    assert!(failure(site.folder.path(), 0).starts_with("another server keeps its games in"));
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(failure(file.path(), 0).starts_with("cannot keep games in"));
}
