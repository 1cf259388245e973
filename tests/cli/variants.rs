//! `flenn variants`, run as a user runs it, with the variants file that the manual shows.

use std::process::Command;

use flenn_rules::{LAYOUTS, PRESETS};
use serde_json::{Value, json};

fn listing(flags: &[&str]) -> String {
    let manual = include_str!("../../docs/variants.md");
    let (example, _) = manual.split_once("```toml").unwrap().1.split_once("```").unwrap();
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("games.toml");
    std::fs::write(&file, example).unwrap();
    let mut command = Command::new(crate::FLENN);
    let output = command.args(["variants", "--variants-file"]).arg(file).args(flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn json_lists_the_registry_and_the_users_games() {
    let listing: Value = serde_json::from_str(&listing(&["--json"])).unwrap();
    let list = |key: &str| listing[key].as_array().unwrap();
    let entry = |key: &str, name: &str| list(key).iter().find(|entry| entry["name"] == name).unwrap();
    assert_eq!((list("layouts").len(), list("presets").len()), (LAYOUTS.len(), PRESETS.len()));
    assert_eq!(entry("variants", "cylinder")["spec"], "chess+wrap-board");
    assert_eq!(entry("variants", "peasants")["fen"], "1nn1k1n1/4p3/8/8/8/8/PPPPPPPP/4K3 w - - 0 1");
    assert_eq!(entry("layouts", "monster")["suggests"], json!(["monster-rules"]));
    assert_eq!(entry("presets", "king-heals")["requires"], json!(["piece-hp"]));
    assert_eq!(entry("presets", "double-move")["category"], "multi-move");
    assert_eq!(entry("presets", "repetition-wins")["incompatible"], json!(["repetition-loses", "repetition-favours"]));
}

#[test]
fn text_groups_by_category_and_ends_with_the_users_games() {
    let text = listing(&[]);
    let in_order = ["Variants: king", "knightmate ", "Presets: movement", "+wrap-board  ", "Your variants", "storm"];
    assert!(in_order.map(|words| text.find(words).unwrap()).is_sorted(), "{text}");
}
