//! `flenn explain`, `flenn annotate` and the catalogue. Nothing here depends on the net's exact numbers.

use std::path::Path;
use std::process::{Command, Output};

use flenn::{Evaluator, Net};
use flenn_explain::{Catalogue, Sample, explain, picture};
use flenn_formats::{Entry, Judgement, ReadOptions, read};
use flenn_rules::{Catalog, Game, Position, Rules};
use flenn_search::{Engine, Limits, Signals};
use serde_json::{Value, json};

const FORK: &str = "r3k3/8/8/3N4/8/8/PP5P/4K3 w";
const SCHOLARS_MATE: &str = "[White \"Ada\"]\n[ECO \"C23\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

fn flenn(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_flenn")).args(args).output().unwrap()
}

fn explained(args: &[&str]) -> Value {
    let output = flenn(&[&["explain", "--depth", "6", "--json"], args].concat());
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn assert_says(summary: &Value, words: &str) {
    assert!(summary.as_str().unwrap().contains(words), "{summary} lacks '{words}'");
}

fn assert_refused(args: &[&str], cause: &str) {
    let output = flenn(args);
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && error.lines().count() == 1 && error.contains(cause), "{error}");
}

fn wander(rules: &'static Rules, plies: usize, rng: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(rules.start());
    for _ in 0..plies {
        let moves = game.position().legal_moves();
        rng.choice(moves).into_iter().for_each(|mv| game.play(mv));
    }
    game
}

#[test]
fn a_fork_is_named_with_what_it_wins() {
    let found = explained(&["--fen", FORK]);
    assert_eq!((&found["bestmove"], &found["pv"][0], &found["why"]), (&json!("d5c7"), &json!("d5c7"), &Value::Null));
    assert_eq!(found["themes"][0], "fork");
    assert_says(&found["summary"], "Nc7+ forks the king and the rook on a8; every reply loses the rook.");
    let number = |value: &Value| value.as_f64().unwrap();
    let groups: f64 = found["groups"].as_array().unwrap().iter().map(|group| number(&group["cp"])).sum();
    assert!((groups + number(&found["bias"]) - number(&found["static_cp"])).abs() <= 1.0);
    for key in ["possibility", "desirability", "risk", "effectiveness", "feasibility"] {
        assert!((0.0..=1.0).contains(&number(&found["forest"][0]["replies"][0][key])), "{key}");
    }
}

#[test]
fn a_move_that_was_not_chosen_gets_its_refutation() {
    let found = explained(&["--moves", "e4 e5 Bc4 Nc6 Qh5", "--why", "Nf6"]);
    let why = &found["why"];
    assert_eq!(
        (&why["move"], &why["score"], &why["refutation"]),
        (&json!("g8f6"), &json!({"mate": -1}), &json!(["h5f7"]))
    );
    assert!(why["summary"].as_str().unwrap().starts_with("Nf6 allows Qxf7#, which is checkmate."), "{why}");
    assert_eq!((&why["reasons"][0]["kind"], &why["reasons"][0]["line"]), (&json!("allows"), &json!(["g8f6", "h5f7"])));
    assert_says(&found["summary"], "stops the threat of mate");

    let found = explained(&["--fen", FORK, "--why", "Nc7"]);
    assert_eq!((&found["why"]["score"], &found["why"]["pruned_by"]), (&found["score"], &Value::Null));
    assert_says(&found["why"]["summary"], "is the move that was chosen");
    assert_refused(&["explain", "--why", "e5"], "--why");
}

#[test]
fn each_kind_of_ending_has_its_own_words() {
    for (variant, fen, words) in [
        ("chess", "7k/5Q2/6K1/8/8/8/8/8 b", "The game is over: it is drawn (stalemate)."),
        ("chess", "k7/8/1K6/8/8/8/8/6R1 b", "Kb8 is the only legal move."),
        ("chess", "k7/8/1K6/8/8/8/8/6R1 b", "White forces mate in 1: 1... Kb8 2. Rg8#."),
        ("chess", "6rk/6pp/7N/8/8/8/8/6K1 w", "Nf7# is a smothered mate."),
        ("kingofthehill", "k7/p7/8/8/8/2K5/8/8 w", "Kd4# wins the game (king of the hill)."),
        ("antichess", "8/8/8/8/8/1r6/8/R7 w", "forces Black to capture. White forces a win in 1 move"),
        ("crazyhouse", "7k/6pp/8/8/8/8/8/K7[R] w", "is a back-rank mate."),
    ] {
        assert_says(&explained(&["--variant", variant, "--fen", fen])["summary"], words);
    }
}

#[test]
fn a_recapture_wins_nothing() {
    let found = explained(&["--fen", "3qk3/ppp5/8/8/8/8/PPP5/3QK3 b", "--moves", "Qxd1+"]);
    assert_says(&found["summary"], "recaptures on d1");
    assert!(!found["summary"].as_str().unwrap().contains("queen"), "{}", found["summary"]);
}

#[test]
fn every_variant_is_explained_and_drawn() {
    let (mut engine, mut rng, catalog) = (Engine::default(), fastrand::Rng::with_seed(1), Catalog::default());
    for variant in catalog.variants() {
        let game = wander(catalog.rules(&variant.name).unwrap(), rng.usize(..60), &mut rng);
        let (position, why) = (game.position(), rng.choice(game.position().legal_moves()));
        let found = explain(&mut engine, &game, &Limits::nodes(1000), &Signals::default(), why);
        assert!(found.summary.starts_with(found.san.as_deref().unwrap_or("The game is over")), "{position}");
        assert!(found.summary.ends_with('.') && found.why.is_some() == game.outcome().is_none(), "{position}");
        let svg = picture(position, &found);
        // A piece that chess lacks is a disc with a letter.
        let drawn = svg.matches("<use ").count() + svg.matches(r#" r="17" "#).count();
        assert_eq!(drawn, position.occupied().count(), "{position:?}");
    }
}

#[test]
fn the_picture_is_written_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fork.svg");
    explained(&["--fen", FORK, "--svg", text(&path)]);
    assert!(std::fs::read_to_string(&path).unwrap().contains(">fork</text>"));
    assert_refused(&["explain", "--depth", "1", "--svg", text(&folder.path().join("no/board.svg"))], "cannot write");
}

#[test]
fn annotated_games_read_back_with_their_marks_and_scores() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["in.pgn", "out.pgn"].map(|name| folder.path().join(name));
    let games =
        format!("{SCHOLARS_MATE}[White \"Bad\"]\n\n1. e5 *\n\n[Variant \"chess+double-move\"]\n\n1. e4 d4 e5 *\n");
    std::fs::write(&input, &games).unwrap();
    let run = flenn(&["annotate", text(&input), "--depth", "4", "--side", "black", "--out", text(&output), "--json"]);
    let report: Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!((&report["games"], &report["skipped"][0]["line"]), (&json!(2), &json!(8)));

    let written = std::fs::read_to_string(&output).unwrap().replace('\n', " ");
    assert!(written.contains("[White \"Ada\"]") && written.contains("[ECO \"C23\"]"), "{written}");
    assert!(written.contains("Nf6?? {[%eval #1] Blunder. Nf6 allows Qxf7#"), "{written}");
    let mut records = read(&output, &ReadOptions::default()).unwrap();
    let Some(Ok(Entry::Record(record))) = records.next() else { panic!("{written}") };
    let scored: Vec<usize> = (0..record.evals.len()).filter(|&ply| record.evals[ply].is_some()).collect();
    assert_eq!((record.game.moves().len(), scored), (7, vec![2, 4, 6]));
    assert!(records.annotations().marked.iter().any(|mark| (mark.ply, mark.judgement) == (5, Judgement::Blunder)));

    assert_refused(&["annotate", text(&input), "--out", text(&input)], "is the input");
    assert_eq!(std::fs::read_to_string(&input).unwrap(), games);
}

#[test]
fn the_details_and_further_lines_are_printed_on_request() {
    let printed = |more: &[&str]| {
        String::from_utf8(flenn(&[&["explain", "--fen", FORK, "--depth", "6"], more].concat()).stdout).unwrap()
    };
    let (plain, full) = (printed(&[]), printed(&["--details", "--multipv", "2"]));
    assert!(plain.contains("line: Nc7+") && plain.contains("passers"), "{plain}");
    for part in ["largest gates", "made without a search", "rules fired", "\n2. "] {
        assert!(full.contains(part) && !plain.contains(part), "{part}: {full}");
    }
}

#[test]
fn a_review_keeps_the_games_own_notes_and_sums_up_a_player() {
    const OWN: &str = "{Before.} 1. e4 $14 e5 {[%clk 0:01:00] Solid.} (1... c5 {Sharp.} (1... e6) 2. Nf3) 2. Bc4!? Nc6 \
        3. Qh5 Nf6?! 4. Qxf7# 1-0";
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("in.pgn");
    let games = ["Ada", "Bo"].map(|name| format!("[White \"{name}\"]\n[Black \"Cy\"]\n\n{OWN}\n\n"));
    std::fs::write(&input, games.concat()).unwrap();
    let run = flenn(&["annotate", text(&input), "--depth", "5", "--json"]);
    let report: Value = serde_json::from_slice(&run.stdout).unwrap();
    let (pgn, review) = (report["pgn"].as_str().unwrap().replace('\n', " "), &report["reviews"][0]);
    for part in [
        "{Before.}",
        "$14",
        "{[%clk 0:01:00] Solid.} (1... c5 {Sharp.} (1... e6) 2. Nf3)",
        "Bc4!?",
        "Nf6??",
        "$6 (3... ",
    ] {
        assert!(pgn.contains(part), "{part}: {pgn}");
    }
    let blunder = &review["moves"][5];
    assert_eq!(
        (&blunder["mark"], &blunder["score"], &review["errors"]["black"]["blunders"]),
        (&json!("??"), &json!({"mate": -1}), &json!(1))
    );
    assert!(
        blunder["best"] != blunder["san"]
            && review["accuracy"]["white"].as_f64() > review["accuracy"]["black"].as_f64()
    );
    assert_says(&review["turning_points"][0]["text"], "3... Nf6??");
    let (player, habit) = (&report["player"], &report["player"]["errors"][0]);
    assert_eq!(
        (&player["name"], &habit["kind"], &habit["games"]),
        (&json!("Cy"), &json!("allowed a forced win"), &json!(2))
    );
}

#[test]
fn a_gate_has_the_effect_that_the_catalogue_gives_it() {
    const ODDS_CP: f64 = 300.0;
    let (mut evaluator, mut rng) = (Evaluator::new(Net::builtin()), fastrand::Rng::with_seed(2));
    let points = |cp: f64| 1.0 / (1.0 + (-cp / ODDS_CP).exp());
    let positions: Vec<Position> = (0..80).map(|plies| *wander(Rules::chess(), plies, &mut rng).position()).collect();
    let readings: Vec<_> =
        positions.iter().map(|position| flenn_explain::read(&mut evaluator, position, &[]).unwrap()).collect();
    let targets = readings.iter().map(|reading| Some(points(reading.cp.into()) as f32));
    let samples: Vec<_> =
        positions.into_iter().zip(targets).map(|(at, expected)| Sample { expected, ..Sample::of(at) }).collect();
    let catalogue = Catalogue::of(&mut evaluator, &samples, ODDS_CP as f32);
    assert!(catalogue.error.unwrap() < 1e-12);

    let best = &catalogue.patterns[0];
    let term = |reading: &flenn_explain::Reading| reading.terms.iter().find(|term| term.node == best.node).unwrap().cp;
    let mean = readings.iter().map(term).sum::<f64>() / 80.0;
    let errors = readings.iter().map(|at| (points(f64::from(at.cp) - term(at) + mean) - points(at.cp.into())).powi(2));
    assert!((errors.sum::<f64>() / 80.0 / best.error_rise.unwrap() - 1.0).abs() < 0.01);

    assert!(catalogue.discoveries.len() == 10 && catalogue.discoveries.iter().all(|entry| entry.facts.len() == 2));

    let files = catalogue.files("flenn-train motifs");
    let pages: String = files.iter().filter(|(name, _)| name.ends_with(".md")).map(|(_, page)| page.as_str()).collect();
    assert_eq!(files.len(), catalogue.patterns.len() + catalogue.discoveries.len() + 2);
    assert!(files.iter().all(|(name, _)| name.ends_with(".md") || pages.contains(name)));
}
