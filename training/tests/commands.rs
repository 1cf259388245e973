//! The `flenn-train` program, from a file of games to a net.
#![cfg(unix)]

mod support;

use std::path::Path;
use std::process::Stdio;

use flenn::{Evaluator, Net};
use flenn_formats::{GameResult, write_pgn};
use flenn_rules::testing::random_game;
use flenn_rules::{Position, Role, Rules, exchange_value};
use flenn_train::Shard;
use serde_json::json;
use support::{command, fails, succeeds};
use tempfile::TempDir;

fn white_material(position: &Position) -> i32 {
    let count = |color, role| position.pieces(color, role).count() as i32;
    let lead = |role| count(flenn_rules::Color::White, role) - count(flenn_rules::Color::Black, role);
    Role::ALL.into_iter().map(|role| lead(role) * exchange_value(role)).sum()
}

/// A folder with `games.pgn`, random games scored by material, and `small.toml`.
fn folder_with_data(games: usize) -> TempDir {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let pgn = (0..games).map(|_| {
        let game = random_game(Rules::chess(), &mut rng, 60);
        let eval =
            |(position, mv): (Position, _)| Some(format!("[%eval {}]", white_material(&position.play(mv)) / 100));
        write_pgn(&[], &game, &game.replay().map(eval).collect::<Vec<_>>(), Some(GameResult::Draw))
    });
    std::fs::write(folder.path().join("games.pgn"), pgn.collect::<String>()).unwrap();
    std::fs::write(folder.path().join("small.toml"), "\u{feff}batch = 512\r\nmove_batch = 128\r\nresult_share = 0\r\n")
        .unwrap();
    folder
}

/// A UCI engine that gives one answer to every position.
fn write_engine(folder: &Path, answer: &str) {
    let script = format!(
        "#!/bin/sh\nwhile read -r line; do case $line in\nuci) echo 'id name Mock'; echo uciok;;\nisready) echo readyok;;\n\
         go*) echo 'info depth 1 score cp 900'; echo 'bestmove {answer}';;\nesac; done\n"
    );
    std::fs::write(folder.join("engine"), script).unwrap();
    std::fs::set_permissions(folder.join("engine"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn a_new_net_learns_what_the_games_teach() {
    let folder = folder_with_data(1000);
    let folder = folder.path();
    let imported = succeeds(folder, "import games.pgn --out data");
    assert_eq!((&imported["games"], &imported["skipped"]), (&json!(1000), &json!([])));
    let fitted = succeeds(folder, "fit data --from none --recipe small.toml --steps 150 --out new.net");
    let mark = |when: &str, name: &str| fitted[when][name].as_f64().unwrap();
    assert!(mark("held_out", "score_error") < mark("before", "score_error") / 3.0, "{fitted}");
    assert!(mark("held_out", "move_error") < mark("before", "move_error"), "{fitted}");

    let mut evaluator = Evaluator::new(Net::load(&folder.join("new.net")).unwrap().into());
    let a_rook_up = Rules::chess().position("1nbqkbn1/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w - - 0 9").unwrap();
    assert!(evaluator.score(&a_rook_up) > 300);
}

#[test]
fn moves_alone_leave_the_scores_alone() {
    let folder = folder_with_data(1);
    let folder = folder.path();
    std::fs::write(folder.join("moves.epd"), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm h4;\n").unwrap();
    std::fs::write(folder.join("fast.toml"), "learning_rate = 0.02\n").unwrap();
    succeeds(folder, "fit moves.epd --recipe fast.toml --steps 40 --out tuned.net");
    let (mut tuned, start) =
        (Evaluator::new(Net::load(&folder.join("tuned.net")).unwrap().into()), Rules::chess().start());
    assert_eq!(start.san(tuned.possibilities(&start)[0].0), "h4");
    for (position, _) in random_game(Rules::chess(), &mut fastrand::Rng::with_seed(2), 40).replay() {
        assert_eq!(tuned.score(&position), Evaluator::new(Net::builtin()).score(&position));
    }
}

#[test]
fn calibrating_fits_the_rules_to_the_game_and_leaves_the_scores_alone() {
    let folder = folder_with_data(20);
    let (folder, rules) = (folder.path(), Rules::parse("racingkings").unwrap());
    std::fs::write(folder.join("chess.net"), Net::builtin().to_bytes()).unwrap();
    let command = "calibrate --variant racingkings --from chess.net --games 20 --search-nodes 1500000 --match-games 4";
    let found = succeeds(folder, &format!("{command} --threads 1 --out race.net"));
    let weight = |name: &str| {
        let rule = found["rules"].as_array().unwrap().iter().find(|rule| rule["name"] == name).unwrap();
        rule["weights"][0].as_f64().unwrap()
    };
    // That game has no pawns.
    assert!(weight("far-pawn") == 0.0 && weight("late") < -1.0, "{found}");

    let race = Net::load(&folder.join("race.net")).unwrap();
    let tables = race.search_tables().clone();
    assert_ne!(&tables, Net::builtin().search_tables());
    assert_eq!(Evaluator::new(race.into()).score(&rules.start()), Evaluator::new(Net::builtin()).score(&rules.start()));
    assert_eq!(succeeds(folder, &format!("{command} --threads 2 --out again.net"))["rules"], found["rules"]);

    succeeds(folder, "fit games.pgn --from race.net --recipe small.toml --steps 2 --out child.net");
    assert_eq!(Net::load(&folder.join("child.net")).unwrap().search_tables(), &tables);
    fails(folder, "calibrate --out games.pgn", "games.pgn");
    fails(folder, "calibrate --search-nodes 10 --out few.net", "--search-nodes");
}

fn kill_at_its_checkpoint(folder: &Path, fit: &str) {
    let mut child = command(folder, fit).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !folder.join("a.net.checkpoint").exists() {
        assert!(child.try_wait().unwrap().is_none(), "it ended without a checkpoint");
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[test]
fn a_killed_fit_resumes_from_its_checkpoint() {
    let folder = folder_with_data(50);
    let (folder, fit) =
        (folder.path(), "fit games.pgn --recipe small.toml --steps 60 --out a.net --checkpoint-every 0");
    kill_at_its_checkpoint(folder, fit);
    fails(folder, fit, "--resume");
    fails(folder, &format!("{} --resume", fit.replace("60", "61")), "another recipe");
    assert!(succeeds(folder, &format!("{fit} --resume"))["first_step"].as_u64().unwrap() > 0);
    assert!(Net::load(&folder.join("a.net")).is_ok() && !folder.join("a.net.checkpoint").exists());
}

#[test]
fn a_killed_stream_resumes_and_stores_no_positions() {
    let folder = folder_with_data(0);
    let folder = folder.path();
    std::fs::remove_file(folder.join("games.pgn")).unwrap();
    std::fs::write(folder.join("quick.toml"), "batch = 512\nforest_positions = 0\nlearning_rate = 0.01\n").unwrap();
    let stream = "stream --variant atomic --depth 1 --lines 8 --from none --recipe quick.toml --steps 60 --out a.net";
    kill_at_its_checkpoint(folder, &format!("{stream} --checkpoint-every 0"));
    fails(folder, &format!("{} --resume", stream.replace("--lines 8", "--lines 9")), "another recipe");
    let fitted = succeeds(folder, &format!("{stream} --resume"));
    let error = |when: &str| fitted[when]["score_error"].as_f64().unwrap();
    assert!(fitted["first_step"].as_u64() > Some(0) && error("held_out") < error("before") * 0.8, "{fitted}");
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["a.net", "a.net.loss.svg", "a.net.metrics.json", "quick.toml", "small.toml"]);
}

#[test]
fn a_teachers_lines_are_stored_by_label_and_learned_by_stream() {
    let folder = folder_with_data(5);
    let folder = folder.path();
    succeeds(folder, "import games.pgn --out data");
    let streamed = succeeds(folder, "stream data --depth 1 --lines 4 --recipe small.toml --steps 3 --out a.net");
    assert!(streamed["steps"] == 3 && Net::load(&folder.join("a.net")).unwrap().recipe().contains("depth 1, 4 lines"));

    let positions = succeeds(folder, "label data --depth 1 --lines 4")["positions"].as_u64().unwrap() as usize;
    let shard = Shard::load(&std::fs::read_dir(folder.join("data")).unwrap().next().unwrap().unwrap().path()).unwrap();
    let (mut evaluator, mut gaps) = (Evaluator::default(), Vec::new());
    for lesson in &shard.lessons {
        let check = |ply, position: &Position| {
            let ends = lesson.side_lines_at(ply).iter().map(|line| line.end(position).unwrap());
            gaps.extend(ends.map(|(end, cp)| (evaluator.score(&end) - i32::from(cp)).abs()));
            Ok(())
        };
        lesson.replay(check).unwrap();
    }
    gaps.sort_unstable();
    assert!(gaps.len() > 3 * positions && gaps[gaps.len() / 2] < 30, "{gaps:?}");
}

#[test]
fn labels_make_bare_positions_worth_training_on() {
    let folder = folder_with_data(0);
    let folder = folder.path();
    std::fs::write(folder.join("bare.epd"), "4k3/8/8/8/8/8/4P3/4K3 w - -\n7k/8/8/8/8/8/4P3/K7 w - -\n").unwrap();
    succeeds(folder, "import bare.epd --out data");
    fails(folder, "fit data --out a.net", "nothing to learn");
    write_engine(folder, "a1a8");
    fails(folder, "label data --engine ./engine --depth 1", "a1a8");
    write_engine(folder, "e2e4");
    assert_eq!(succeeds(folder, "label data --engine ./engine --depth 1")["positions"], 2);
    // Importing again keeps the labels, and labelling again has nothing to do.
    succeeds(folder, "import bare.epd --out data");
    assert_eq!(succeeds(folder, "label data --engine ./engine --depth 1")["already_labelled"], 1);
    succeeds(folder, "fit data --steps 2 --out a.net");
    assert!(Net::load(&folder.join("a.net")).unwrap().recipe().contains("Mock, depth 1"));
}

#[test]
fn self_play_is_seeded_and_goes_on_where_it_stopped() {
    let folder = folder_with_data(0);
    let folder = folder.path();
    let play = |out: &str, games: u32, seed: u32| {
        let args = format!("selfplay --variant atomic --nodes 50 --out {out} --games {games} --seed {seed}");
        assert_eq!(succeeds(folder, &args)["games"], games);
        std::fs::read(std::fs::read_dir(folder.join(out)).unwrap().next().unwrap().unwrap().path()).unwrap()
    };
    play("resumed", 3, 7);
    assert_eq!(play("resumed", 6, 7), play("whole", 6, 7));
    assert_ne!(play("whole", 6, 7), play("other", 6, 8));
    succeeds(folder, "fit whole --steps 2 --out atomic.net");
}

#[test]
fn bad_input_names_its_cause_and_writes_no_net() {
    let folder = folder_with_data(3);
    let folder = folder.path();
    std::fs::write(folder.join("broken.shard"), b"FLENNSHD\x01\0\0\0rubbish").unwrap();
    std::fs::write(folder.join("later.shard"), b"FLENNSHD\x07\0\0\0").unwrap();
    std::fs::write(folder.join("typo.toml"), "steps = 5\nbatchh = 3\n").unwrap();
    std::fs::write(folder.join("illegal.pgn"), "1. e4 e4 *\n").unwrap();
    for (args, cause) in [
        ("fit broken.shard --out a.net", "broken.shard: damaged"),
        ("fit later.shard --out a.net", "version 7"),
        ("fit games.pgn --recipe typo.toml --out a.net", "line 2"),
        ("fit games.pgn --from games.pgn --out a.net", "not a net"),
        ("fit games.pgn --out missing/a.net", "missing/a.net"),
        ("import illegal.pgn --out data", "illegal.pgn:1: illegal move"),
        ("label nowhere --engine none --depth 1", "nowhere"),
    ] {
        fails(folder, args, cause);
    }
    assert!(!folder.join("a.net").exists());
}
