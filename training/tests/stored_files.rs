//! The files that users have: which may be replaced, and that those of version 0.1 still open.

mod support;

use std::fs;

use flenn::{Evaluator, Net};
use flenn_rules::Rules;
use serde_json::Value;
use support::{command, fails, succeeds};
use tempfile::TempDir;

const OLD_NET: &[u8] = include_bytes!("../../flenn/fixtures/version-3.safetensors.zst");
const QUICK_LEARN: &str = "learn --variant atomic --games 20 --nodes 30 --rounds 1 --distil-positions 40000";

/// A folder with these files, and with `one.txt`, which holds one scored position.
fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let (folder, position) = (tempfile::tempdir().unwrap(), format!("{} | 300 | 1.0\n", Rules::chess().start()));
    for (name, bytes) in files.iter().chain([&("one.txt", position.as_bytes())]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, bytes)).unwrap();
    }
    folder
}

fn bytes(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

fn load(folder: &TempDir, name: &str) -> Net {
    Net::load(&folder.path().join(name)).unwrap()
}

#[test]
fn distil_brings_an_older_net_into_the_present_form() {
    let folder = folder_of(&[("old.net", OLD_NET)]);
    let report = succeeds(folder.path(), "distil old.net --out new.net --distil-positions 300000");
    let error = |when: &str| report[when]["score_error"].as_f64().unwrap();
    assert!(error("held_out") < error("before") / 2.0 && !load(&folder, "new.net").is_older(), "{report}");
    assert!(bytes(&folder, "old.net") == OLD_NET);
}

#[test]
fn fit_replaces_only_a_net_and_keeps_that() {
    let mine = ["notes", "b.net.loss.svg", "a.net.imported/mine", "pages/patterns.md"];
    let folder = folder_of(&[&mine.map(|name| (name, &b"mine"[..]))[..], &[("a.net", OLD_NET)]].concat());
    fails(folder.path(), "fit one.txt --steps 1 --out one.txt --force", "is the input");
    fails(folder.path(), "fit one.txt --steps 1 --out notes", "--force");
    fails(folder.path(), "fit one.txt --steps 1 --out b.net", "b.net.loss.svg");
    fails(folder.path(), "motifs a.net one.txt --out pages", "--force");
    assert_eq!(succeeds(folder.path(), "fit one.txt --steps 1 --out a.net")["previous"], "a.net.previous");
    assert!(bytes(&folder, "a.net.previous") == OLD_NET && mine.iter().all(|name| bytes(&folder, name) == b"mine"));

    for again in ["fit one.txt --steps 2 --out a.net", "fit one.txt --steps 1 --out notes --force"] {
        succeeds(folder.path(), again);
    }
    for _ in 0..2 {
        succeeds(folder.path(), "motifs a.net one.txt --out catalogue");
    }
}

#[test]
fn learn_keeps_the_net_that_it_replaces_and_a_users_folder() {
    let shipped = Net::builtin().to_bytes();
    let folder = folder_of(&[("a.net", &shipped), ("b.net", OLD_NET), ("c.net.learn/net-1.safetensors", b"mine")]);
    fails(folder.path(), &format!("{QUICK_LEARN} --out c.net"), "c.net.learn exists");
    assert_eq!(bytes(&folder, "c.net.learn/net-1.safetensors"), b"mine");
    assert_eq!(
        succeeds(folder.path(), &format!("{QUICK_LEARN} --from a.net --out b.net"))["previous"],
        "b.net.previous"
    );
    assert!(bytes(&folder, "b.net.previous") == OLD_NET && !folder.path().join("b.net.learn").exists());
}

#[test]
fn a_checkpoint_of_version_3_is_distilled_and_goes_on_with_its_metrics() {
    let folder = folder_of(&[
        ("a.net.checkpoint", &zstd::decode_all(&include_bytes!("fixtures/checkpoint-3.zst")[..]).unwrap()),
        ("a.net.metrics.json", include_bytes!("fixtures/metrics-1.json")),
        ("parent.net", OLD_NET),
        ("recipe.toml", b"steps = 40\nbatch = 16\nlearning_rate = 0.002\n"),
    ]);
    let fit = "fit one.txt --from parent.net --recipe recipe.toml --out a.net --resume --distil-positions 100000";
    let output = command(folder.path(), fit).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("distilling"), "{output:?}");
    let (report, net): (Value, _) = (serde_json::from_slice(&output.stdout).unwrap(), load(&folder, "a.net"));
    assert!(report["first_step"] == 7 && !net.is_older(), "{report}");
    let score = Evaluator::new(net.into()).score(&Rules::chess().start());
    assert!((score - 327).abs() <= 60, "{score}");
    let metrics: Value = serde_json::from_slice(&bytes(&folder, "a.net.metrics.json")).unwrap();
    assert_eq!([0, 1, 2].map(|row| metrics["rows"][row]["step"].as_u64()), [0, 4, 7].map(Some));
}

#[test]
fn a_learn_journal_of_version_1_resumes() {
    let folder = folder_of(&[
        ("a.net.learn/lock", b""),
        ("a.net.learn/journal.json", include_bytes!("fixtures/learn-journal-1.json")),
        ("a.net.learn/net-0.safetensors", OLD_NET),
        ("a.net.learn/games-1/selfplay-3146844b-33014230-000000.shard", include_bytes!("fixtures/learn-games-1.shard")),
    ]);
    let learnt = succeeds(folder.path(), &format!("{QUICK_LEARN} --out a.net"));
    assert!(learnt["resumed"] == true && learnt["rounds"][0]["positions"] == 628, "{learnt}");
    assert!(!load(&folder, "a.net").is_older());
}
