//! Clocks run on the server.

use serde_json::json;

use crate::client::Site;

#[test]
fn a_side_loses_when_its_time_runs_out_and_the_pgn_says_so() {
    let site = Site::new();
    let host = site.create(json!({"mode": "friend", "pgn": "1. e4 e5", "clock": {"base": 1}}));
    let mut white = site.join(&host);
    assert!(white.next("state")["clock"]["running"].is_null());
    site.sit(&host.id);
    let state = white.until(|state| state["result"].is_object());
    assert_eq!(
        (&state["result"]["score"], &state["clock"]["left"]),
        (&json!("0-1"), &json!({"white": 0, "black": 1000}))
    );
    assert_eq!(white.refused_move("d4"), "game-over");
    assert!(site.restart().pgn(&host.id).contains("[Termination \"time forfeit\"]"));
}

#[test]
fn clocks_start_after_the_first_moves_gain_their_increment_and_outlast_a_restart() {
    const BASE_MS: u64 = 3_600_000;
    let site = Site::new();
    let host = site.create(json!({"mode": "friend", "clock": {"base": 3600, "increment": 180}}));
    let (mut white, mut black) = (site.join(&host), site.join(&site.sit(&host.id)));
    assert!(white.play(0, "e4")["clock"]["running"].is_null());
    assert_eq!(black.play(1, "e5")["clock"]["running"], "white");
    std::thread::sleep(std::time::Duration::from_millis(20));
    let left = white.play(2, "d4")["clock"]["left"]["white"].as_u64().unwrap();
    assert!((BASE_MS + 1..BASE_MS + 180_000).contains(&left), "{left}");

    let site = site.restart();
    assert!(site.state(&host.id)["clock"]["running"].is_null());
    let clock = site.join(&host).next("state")["clock"].take();
    assert!(clock["running"] == "black" && clock["left"]["white"].as_u64() > Some(BASE_MS), "{clock}");
    assert!(site.pgn(&host.id).contains("1. e4 {[%clk 1:00:00]}"));
}
