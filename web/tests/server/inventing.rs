//! What the editor asks of the server.

use serde_json::json;

use crate::client::Site;

#[test]
fn a_pasted_ini_gives_its_games_and_names_what_it_cannot_play() {
    let site = Site::new();
    let text = "\u{feff}[tiny:losalamos]\r\nstalemateValue = loss\r\n\r\n[odd:chess]\r\nconnectN = 4\r\n";
    let defined = site.send("POST", "/api/definitions", json!({"text": text}));
    assert_eq!(defined["games"][0]["name"], "tiny");
    assert!(defined["refused"][0].as_str().unwrap().starts_with("line 5: [odd]"), "{defined}");
    assert_eq!(site.send("POST", "/api/preview", json!({"spec": defined["games"][0]["spec"]}))["files"], 6);
    assert_eq!(site.send("POST", "/api/definitions", json!({"text": "[[variant]"}))["code"], "bad-game");
}

#[test]
fn a_movement_has_its_name_and_its_steps() {
    let site = Site::new();
    let piece = site.send("POST", "/api/piece", json!({"moves": "fW"}));
    assert_eq!((&piece["name"], &piece["steps"][0]["forward"]), (&json!("shogi pawn"), &json!(1)));
    assert_eq!(site.send("POST", "/api/piece", json!({"moves": "fX"}))["code"], "bad-request");
}

#[test]
fn the_balance_is_that_of_the_given_start() {
    let site = Site::new();
    let mut trial = json!({"spec": "chess", "fen": "4k3/7p/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1", "games": 6});
    assert_eq!(site.send("POST", "/api/balance", trial.clone())["white"], 6);
    trial["games"] = json!(401);
    assert_eq!(site.send("POST", "/api/balance", trial)["code"], "bad-request");
}
