//! Runs the cases in `tests/cases`: one file for each preset that keeps the board and the pieces of chess, one for
//! the other presets, one for the common rules and one for exchanges.
//!
//! A case is a paragraph: a title, then `SPEC ; FEN ; STEP ; STEP...`, where a line break also separates steps and
//! the FEN may be `start`. An empty list is written `-`.
//!
//! | step | holds that |
//! |---|---|
//! | `play e4 e7e5` | the moves are legal in turn, and SAN or coordinates write them just so |
//! | `legal Nf3 e4`, `illegal O-O` | each move is legal, or is not |
//! | `only Kd1 Kf1` | these are all the moves |
//! | `from a7: a8q a8n` | these are all the moves of one piece, in coordinates |
//! | `checked e1` | these are all the royals in check |
//! | `is FEN` | the position is written so |
//! | `result 1-0 checkmate`, `result none` | the game has ended so, or goes on |
//! | `gains Rxa5 300` | the exchange that the move begins is worth just so many centipawns |
//! | `refused WORDS` | the FEN is refused, with these words in the error |

use std::collections::BTreeSet;
use std::fmt::Debug;

use flenn_rules::{Game, MoveError, PRESETS, Preset, Rules};

type Verdict = Result<(), Box<dyn std::error::Error>>;

struct Case {
    title: String,
    spec: String,
    fen: String,
    steps: Vec<String>,
}

fn read_cases(name: &str) -> Vec<Case> {
    let path = format!("{}/tests/cases/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let read_case = |paragraph: &str| {
        let fields: Vec<String> = paragraph.lines().flat_map(|line| line.split(" ; ")).map(str::to_owned).collect();
        assert!(fields.len() > 3, "{path}: a case needs a title, a spec, a FEN and a step: {paragraph}");
        let [title, spec, fen] = [0, 1, 2].map(|index| fields[index].clone());
        Case { title, spec, fen, steps: fields[3..].to_vec() }
    };
    text.replace('\r', "").split("\n\n").map(read_case).collect()
}

/// The file with a preset's cases.
fn file_of(preset: &Preset) -> &str {
    if Rules::parse(preset.example.spec).unwrap().is_fairy() { "fairy" } else { preset.name }
}

fn same<T: PartialEq + Debug>(found: T, expected: T) -> Verdict {
    if found == expected { Ok(()) } else { Err(format!("found {found:?}").into()) }
}

fn same_list(found: impl IntoIterator<Item = String>, expected: &str) -> Verdict {
    let mut found: Vec<String> = found.into_iter().collect();
    let mut expected: Vec<String> = expected.split(' ').filter(|&word| word != "-").map(str::to_owned).collect();
    found.sort();
    expected.sort();
    same(found, expected)
}

fn take_step(game: &mut Game, step: &str) -> Verdict {
    let position = *game.position();
    let moves = position.legal_moves();
    let (verb, rest) = step.split_once(' ').ok_or("a step is a verb and what it expects")?;
    match verb {
        "play" => rest.split(' ').try_for_each(|text| {
            let before = *game.position();
            let mv = game.play_text(text)?;
            if before.uci(mv) == text { Ok(()) } else { same(before.san(mv).as_str(), text) }
        }),
        "legal" => rest.split(' ').try_for_each(|text| Ok(position.parse_move(text).map(drop)?)),
        "illegal" => rest.split(' ').try_for_each(|text| match position.parse_move(text) {
            Err(MoveError::Illegal { .. }) => Ok(()),
            other => Err(format!("{text} is {other:?}").into()),
        }),
        "only" => same_list(moves.iter().map(|&mv| position.san(mv).replace(['+', '#'], "")), rest),
        "from" => {
            let (origin, targets) = rest.split_once(": ").ok_or("from needs a colon")?;
            position
                .piece_at(origin.parse().map_err(|()| "no square")?)
                .filter(|piece| piece.color == position.turn())
                .ok_or("no mover")?;
            same_list(moves.iter().filter_map(|&mv| Some(position.uci(mv).strip_prefix(origin)?.to_owned())), targets)
        }
        "checked" => same_list(position.checked_royals().into_iter().map(|square| square.to_string()), rest),
        "is" => same(position.to_string().as_str(), rest),
        "result" => {
            let result = game.outcome().map(|outcome| format!("{} {}", outcome.score(), outcome.reason));
            same(result.as_deref().unwrap_or("none"), rest)
        }
        "gains" => {
            let (text, gain) = rest.split_once(' ').ok_or("gains needs a move and a number")?;
            let (mv, gain) = (position.parse_move(text)?, gain.parse()?);
            same([gain, gain + 1].map(|threshold| position.exchange_gains(mv, threshold)), [true, false])
        }
        _ => Err("unknown step".into()),
    }
}

fn run(case: &Case) -> Verdict {
    let rules = Rules::parse(&case.spec)?;
    let start = if case.fen == "start" { Ok(rules.start()) } else { rules.position(&case.fen) };
    if let (Some(words), Err(error)) = (case.steps[0].strip_prefix("refused "), &start) {
        return if error.to_string().contains(words) { Ok(()) } else { Err(format!("refused as: {error}").into()) };
    }
    let mut game = Game::new(start?);
    case.steps.iter().try_for_each(|step| Ok(take_step(&mut game, step).map_err(|why| format!("{step}: {why}"))?))
}

#[test]
fn every_case_holds() {
    let mut failures = Vec::new();
    for name in PRESETS.iter().map(|preset| file_of(preset)).chain(["common", "exchanges"]).collect::<BTreeSet<_>>() {
        for case in read_cases(name) {
            failures.extend(run(&case).err().map(|why| format!("{name}.txt: {}\n    {why}", case.title)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_preset_has_cases_that_play_it() {
    for preset in PRESETS {
        let plays_it = |case: &&Case| Rules::parse(&case.spec).unwrap().presets().any(|used| used.name == preset.name);
        let count = read_cases(file_of(preset)).iter().filter(plays_it).count();
        assert!(count >= if file_of(preset) == "fairy" { 1 } else { 8 }, "{} has {count} cases", preset.name);
    }
}
