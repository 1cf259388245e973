//! Every row of `motifs.txt`.

use flenn_tactics::Report;
use serde_json::Value;

#[test]
fn each_case_is_reported_as_written() {
    let mut failures = Vec::new();
    for (row, position, cells) in crate::cases(include_str!("motifs.txt")) {
        let [list, square, expected] = cells[..] else { panic!("{row}: expected five cells") };
        let report = serde_json::to_value(Report::of(&position)).unwrap();
        let mut entries = report[list].as_array().unwrap().iter().filter(|entry| entry["square"] == square);
        let has_fields = |entry: &Value| {
            expected
                .split_whitespace()
                .map(|field| field.split_once('=').unwrap())
                .all(|(key, value)| entry[key].to_string().replace(['"', '[', ']'], "") == value)
        };
        if if expected == "none" { entries.next().is_some() } else { !entries.any(has_fields) } {
            failures.push(format!("{row}\n    found {}", report[list]));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
