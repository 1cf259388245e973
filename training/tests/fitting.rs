//! `fit`, `test` and `motifs`: each layer learns from its own kind of lesson.

mod support;

use std::path::Path;

use flenn::layers::{Kind, Part, STAGES, WIDTH};
use flenn::{Evaluator, Net};
use flenn_rules::testing::random_game;
use flenn_rules::{Game, Position, Rules};
use flenn_search::{Engine, Limits};
use serde_json::Value;
use support::{fails, succeeds};
use tempfile::TempDir;

fn folder_with_data() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["games.pgn.zst", "puzzles.csv"] {
        std::fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("sample").join(name), folder.path().join(name))
            .unwrap();
    }
    folder
}

fn evaluator(folder: &Path, net: &str) -> Evaluator {
    Evaluator::new(Net::load(&folder.join(net)).unwrap().into())
}

/// Lichess's columns, with the solver to move. Each puzzle is one move, which `choose` picks and rates.
fn write_puzzles(path: &Path, seed: u64, choose: impl Fn(&Position) -> Option<(String, u32)>) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let positions = (0..400).map(|_| *random_game(Rules::chess(), &mut rng, 30).position());
    let rows = positions.filter_map(|at| choose(&at).map(|(mv, rating)| format!("p,{at},{mv},{rating}\n")));
    std::fs::write(path, format!("PuzzleId,FEN,Moves,Rating\n{}", rows.collect::<String>())).unwrap();
}

fn mark(report: &Value, name: &str) -> f64 {
    report["all"]
        .pointer(&format!("/{name}/value"))
        .and_then(Value::as_f64)
        .unwrap_or_else(|| panic!("{name}: {report}"))
}

#[test]
fn games_teach_a_net_and_leave_marks_a_plot_and_a_catalogue() {
    let folder = folder_with_data();
    let folder = folder.path();
    let recipe = "batch = 512\nmove_batch = 128\nforest_positions = 500\nlearning_rate = 0.01\nsteps = 150\n";
    std::fs::write(folder.join("quick.toml"), recipe).unwrap();
    succeeds(folder, "fit games.pgn.zst puzzles.csv --from none --recipe quick.toml --out a.net");
    let report = succeeds(folder, "test a.net games.pgn.zst --positions 1000");
    assert!(mark(&report, "move_match_at_a_glance") > 0.2 && mark(&report, "share_of_five_labels") > 0.1, "{report}");

    let metrics: Value = serde_json::from_slice(&std::fs::read(folder.join("a.net.metrics.json")).unwrap()).unwrap();
    let rows = metrics["rows"].as_array().unwrap();
    assert_eq!((&rows[0]["step"], &rows[10]["step"]), (&0.into(), &150.into()));
    assert!(rows[10]["score_error"].as_f64() < rows[0]["score_error"].as_f64());
    assert!(std::fs::read_to_string(folder.join("a.net.loss.svg")).unwrap().contains("held-out score error"));
    assert!(std::fs::read_dir(folder).unwrap().all(|entry| entry.unwrap().path().is_file()));

    succeeds(folder, "motifs a.net games.pgn.zst --positions 200 --out catalogue");
    assert!(
        std::fs::read_to_string(folder.join("catalogue/discoveries.md")).unwrap().contains("## 10. When a side has")
    );
    fails(folder, "test games.pgn.zst games.pgn.zst", "not a net");
}

#[test]
fn puzzles_alone_teach_the_forest_and_feasibility_and_change_no_search() {
    let folder = folder_with_data();
    let folder = folder.path();
    // The solution is always a king's move, and it is hard if it goes sideways.
    let choose = |position: &Position| {
        let mv = position.legal_moves().into_iter().find(|mv| position.royals(position.turn()).contains(mv.from()))?;
        Some((position.uci(mv), if mv.from().rank() == mv.to().rank() { 2200 } else { 900 }))
    };
    write_puzzles(&folder.join("train.csv"), 1, choose);
    write_puzzles(&folder.join("test.csv"), 2, choose);
    std::fs::write(folder.join("parent.net"), Net::builtin().to_bytes()).unwrap();
    succeeds(folder, "fit train.csv --first-move solver --out a.net");
    let [before, after] =
        ["parent.net", "a.net"].map(|net| succeeds(folder, &format!("test {net} test.csv --first-move solver")));
    assert!(mark(&after, "puzzle_match") > mark(&before, "puzzle_match") + 0.1, "{before} {after}");
    assert!(mark(&after, "rating_error") < mark(&before, "rating_error") * 0.8, "{before} {after}");

    let search =
        |net| Engine::new(evaluator(folder, net)).search(&Game::new(Rules::chess().start()), &Limits::depth(9));
    let [before, after] = ["parent.net", "a.net"].map(search);
    assert_eq!((before.nodes, before.lines), (after.nodes, after.lines));
}

#[test]
fn a_recipe_leaves_out_the_layers_that_it_names_and_no_others() {
    let folder = folder_with_data();
    let folder = folder.path();
    let write_recipe = |without: &str| {
        let recipe = format!("steps = 20\nbatch = 256\nmove_batch = 64\nforest_positions = 0\nwithout = {without}\n");
        std::fs::write(folder.join("recipe.toml"), recipe).unwrap();
    };
    let fit = "fit games.pgn.zst --from none --recipe recipe.toml --out a.net";
    for (without, expected) in [
        ("['squares', 'gates']", [false, true, false, true, true]),
        ("['relations', 'forest']", [true, false, true, false, true]),
        ("['topics']", [true, true, false, true, false]),
    ] {
        write_recipe(without);
        succeeds(folder, fit);
        let net = Net::load(&folder.join("a.net")).unwrap();
        let knows = |kind: Kind| net.evidence()[kind.numbers()].iter().any(|row| *row != [Default::default(); WIDTH]);
        let joins_topics = net.wiring().inputs.iter().any(|[p, q]| p / WIDTH != q / WIDTH);
        let has_policy = net.values(Part::Service).iter().any(|&weight| weight != 0);
        assert_eq!(
            [knows(Kind::Placement), knows(Kind::Attacked), joins_topics, has_policy, !net.wiring().is_merged],
            expected
        );
    }
    write_recipe("['patterns']");
    fails(folder, fit, "unknown variant `patterns`");
}

#[test]
fn a_low_detail_rate_keeps_the_weights_of_single_facts_near_their_start() {
    let folder = folder_with_data();
    let folder = folder.path();
    let spread = |rate: f32| {
        let recipe = "steps = 30\nbatch = 256\nmove_batch = 0\nforest_positions = 0\nlearning_rate = 0.003\n";
        std::fs::write(folder.join("recipe.toml"), format!("{recipe}detail_rate = {rate}\n")).unwrap();
        succeeds(folder, "fit games.pgn.zst --recipe recipe.toml --out a.net");
        let (net, start) = (Net::load(&folder.join("a.net")).unwrap(), Net::builtin());
        let changes = net.values(Part::Worth).iter().zip(start.values(Part::Worth)).map(|(&a, &b)| i32::from(a - b));
        // What all stages share moves them alike, so only the details set two stages apart.
        let changes = Vec::from_iter(changes);
        changes.iter().zip(&changes[changes.len() / STAGES..]).map(|(a, b)| (a - b).abs()).sum::<i32>()
    };
    assert!(spread(0.05) * 4 < spread(1.0));
    std::fs::write(folder.join("recipe.toml"), "detail_rate = 0.0\n").unwrap();
    fails(folder, "fit games.pgn.zst --recipe recipe.toml --out a.net", "detail_rate must be from 0.01 to 1");
}
