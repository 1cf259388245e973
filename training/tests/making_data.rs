//! `import`, `label`, `selfplay` and `learn`: on any number of threads, killed, and short of disk.
#![cfg(unix)]

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use flenn::Net;
use flenn_formats::write_pgn;
use flenn_rules::Rules;
use flenn_rules::testing::random_game;
use serde_json::json;
use support::{command, fails, succeeds};

const LEARN: &str = "learn --variant chess+suicide-chess+berolina-pawns --games 150 --nodes 30 --rounds 2 --threads 2";

/// Every file of a folder, hidden ones included.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter_map(|path| Some((path.file_name()?.to_str()?.to_owned(), fs::read(&path).ok()?))).collect()
}

fn has_shard(folder: &Path) -> bool {
    files(folder).keys().any(|name| name.ends_with(".shard"))
}

fn kill_when(folder: &Path, args: &str, is_time: impl Fn() -> bool) {
    let mut child = command(folder, args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !is_time() {
        assert!(child.try_wait().unwrap().is_none(), "{args} ended too soon");
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
}

/// Random games, each with `padding` bytes of comment.
fn games(count: usize, padding: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let comments = [Some("x".repeat(padding))];
    (0..count).map(|_| write_pgn(&[], &random_game(Rules::chess(), &mut rng, 20), &comments, None)).collect()
}

#[test]
fn a_large_import_is_the_same_on_any_threads_and_keeps_what_it_stored() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let text = games(300, 20_000) + "[Event \"a\"]\n1. e4 e4 *\n\n[Event \"b\"]\n1. e4 -- 2. d4 *\n";
    fs::write(folder.join("games.pgn"), &text).unwrap();
    let whole = succeeds(folder, "import games.pgn --out whole --threads 1");
    let lines = text.lines().count();
    assert_eq!(
        json!([whole["games"], whole["skipped"][0]["line"], whole["shortened"][0]["line"]]),
        json!([301, lines - 3, lines])
    );

    // What a kill leaves: some of the shards, and half of another.
    succeeds(folder, "import games.pgn --out data --threads 3");
    let (lost, _) = files(&folder.join("data")).pop_first().unwrap();
    fs::rename(folder.join("data").join(&lost), folder.join("data/.flenn-abcdef.tmp")).unwrap();
    let resumed = succeeds(folder, "import games.pgn --out data");
    let [stored, known] = ["games", "known"].map(|key| resumed[key].as_u64().unwrap());
    assert!(stored > 0 && known > 0 && stored + known == 301, "{resumed}");
    assert!(["skipped", "shortened"].iter().all(|key| resumed[key] == whole[key]));
    assert!(files(&folder.join("data")) == files(&folder.join("whole")));

    fs::write(folder.join("data").join(&lost), "FLENNSHD\x01\0\0\0cut").unwrap();
    fails(folder, "import games.pgn --out data", &format!("{lost}: damaged"));
    fails(folder, "label data --nodes 1", &format!("{lost}: damaged"));
}

#[test]
fn a_file_that_has_grown_adds_only_its_new_games() {
    let folder = tempfile::tempdir().unwrap();
    let counts = |text: String| {
        fs::write(folder.path().join("a.pgn"), text).unwrap();
        let imported = succeeds(folder.path(), "import a.pgn --out data");
        json!([imported["games"], imported["known"]])
    };
    assert_eq!(counts(games(70, 1)), json!([70, 0]));
    assert_eq!(counts(games(71, 1)), json!([1, 70]));
    succeeds(folder.path(), "label data --nodes 1");
    assert_eq!(counts("1. e4 1-0\n1. e4 1-0\n".to_owned() + &games(71, 1)), json!([2, 71]));
}

#[test]
fn the_same_text_under_other_rules_is_other_data() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), "1. e4 e5 *").unwrap();
    for (variant, kept) in [("chess", 0), ("atomic", 0), ("atomic", 1)] {
        assert_eq!(succeeds(folder.path(), &format!("import a.pgn --out data --variant {variant}"))["known"], kept);
    }
}

#[test]
fn killed_self_play_ends_with_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let play = "selfplay --variant atomic --nodes 100 --games 60 --exploration 50 --shaping 5 --random-lines 2";
    kill_when(folder, &format!("{play} --out data --checkpoint-every 0 --threads 1"), || {
        has_shard(&folder.join("data"))
    });
    let resumed = succeeds(folder, &format!("{play} --out data --threads 3"));
    assert!((1..60).contains(&resumed["already_played"].as_u64().unwrap()), "{resumed}");
    succeeds(folder, &format!("{play} --out whole --threads 1"));
    assert!(files(&folder.join("data")) == files(&folder.join("whole")));
}

#[test]
fn killed_labelling_goes_on_within_its_shard() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("games.pgn"), games(20, 1)).unwrap();
    let all = succeeds(folder, "import games.pgn --out data")["positions"].as_u64().unwrap();
    let (name, unlabelled) = files(&folder.join("data")).pop_first().unwrap();
    let has_changed = || fs::read(folder.join("data").join(&name)).unwrap() != unlabelled;
    kill_when(folder, "label data --nodes 1000 --threads 1 --checkpoint-every 0", has_changed);
    let rest = succeeds(folder, "label data --nodes 1000")["positions"].as_u64().unwrap();
    assert!((1..=all - 8).contains(&rest), "{rest} of {all}");
    assert_eq!(succeeds(folder, "label data --nodes 1000")["already_labelled"], 1);
    assert_eq!(files(&folder.join("data")).len(), 1);
}

#[test]
fn a_killed_run_of_learn_resumes_and_beats_its_start() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, learn) = (folder.path(), &format!("{LEARN} --from chess.net --out a.net --checkpoint-every 0"));
    fs::write(folder.join("chess.net"), Net::builtin().to_bytes()).unwrap();
    let run_folder = folder.join("a.net.learn");
    kill_when(folder, learn, || has_shard(&run_folder.join("games-1")));
    assert!(Net::load(&folder.join("a.net")).is_ok());
    fails(folder, &format!("{learn} --seed 1"), "another variant, seed");
    kill_when(folder, learn, || run_folder.join("net-1.safetensors").exists());

    let journal = fs::read_to_string(run_folder.join("journal.json")).unwrap();
    fs::write(run_folder.join("journal.json"), journal.replace("150", "151")).unwrap();
    fails(folder, learn, "journal.json");
    fs::write(run_folder.join("journal.json"), journal).unwrap();

    let learnt = succeeds(folder, learn);
    assert_eq!(json!([learnt["resumed"], learnt["rounds"][0]["games"]]), json!([true, 150]));
    assert!(learnt["against_start"]["elo"].as_f64() > learnt["against_start"]["error"].as_f64(), "{learnt}");
    assert!(!run_folder.exists() && files(folder).len() == 2);
    assert!(Net::load(&folder.join("a.net")).unwrap().to_bytes() != Net::builtin().to_bytes());
}

#[test]
fn a_disk_that_takes_no_more_is_a_clear_error_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("games.pgn"), games(50, 1)).unwrap();
    fs::write(folder.join("more.pgn"), games(100, 1)).unwrap();
    succeeds(folder, "import games.pgn --out data");
    let before = files(&folder.join("data"));
    for args in [
        "import more.pgn --out data",
        "label data --nodes 1",
        "selfplay --out data --games 9 --nodes 1",
        &format!("{LEARN} --out a.net"),
    ] {
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {args}");
        let mut shell = Command::new("sh");
        let output =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_flenn-train")]).current_dir(folder).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains("error: writing "), "{args}: {message}");
        assert!(files(&folder.join("data")) == before && !folder.join("a.net").exists(), "{args}");
    }
}

#[test]
fn learn_refuses_bad_input_before_it_writes() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("notes.txt"), "mine").unwrap();
    for (args, cause) in [
        ("learn --out notes.txt", "not a flenn net"),
        ("learn --out a.net --minutes 0", "above 0"),
        ("learn --out a.net --variant tictactoe", "tictactoe"),
        ("learn --out missing/a.net", "missing/a.net"),
    ] {
        fails(folder, args, cause);
    }
    assert_eq!((fs::read_dir(folder).unwrap().count(), &*files(folder)["notes.txt"]), (1, &b"mine"[..]));
}
