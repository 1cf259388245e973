//! Measures how often the reasons name the theme of a section of the Strategic Test Suite.
//!
//! ```text
//! cargo run --release -p flenn-explain --example strategy_suite -- sts.epd odd|even NODES
//! ```
//!
//! Only positions in which the search finds the suite's best move count. Their summaries go to standard error.

use std::error::Error;

use flenn_explain::explain;
use flenn_rules::{Game, Rules};
use flenn_search::{Engine, Limits, Signals};

const SECTION: usize = 100;
/// The sections in order, each with the words that count as naming its theme.
const THEMES: [(&str, &[&str]); 15] = [
    ("undermining", &["undermin"]),
    (
        "open files and diagonals",
        &["open a-", "open b-", "open c-", "open d-", "open e-", "open f-", "open g-", "open h-", " diagonal"],
    ),
    (
        "knight outposts and regrouping",
        &["outpost", "reroutes the knight", "regroups the knight", "centralises the knight"],
    ),
    ("square vacancy", &["weak square", "invades"]),
    ("bishop against knight", &["bishop for the knight", "knight for the bishop", "bishop pair", "bad bishop"]),
    ("recapturing", &["recaptur", "restores the material", "wins back"]),
    ("offer of simplification", &["offers a trade", "seeks a trade"]),
    ("kingside pawns", &["on the kingside"]),
    ("queenside pawns", &["on the queenside"]),
    ("simplification", &[" trades ", "simplifies"]),
    (
        "king activity",
        &["activates the king", "brings the king", "takes the king out", "walks the king", "king's shelter"],
    ),
    ("centre control", &["centralises", "in the centre"]),
    ("pawn play in the centre", &["in the centre"]),
    ("seventh rank", &["seventh rank"]),
    ("avoiding a trade", &["avoids a trade"]),
];

fn main() -> Result<(), Box<dyn Error>> {
    let [file, half, nodes] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("usage: strategy_suite FILE odd|even NODES".into());
    };
    let (text, limits, mut engine) = (std::fs::read_to_string(file)?, Limits::nodes(nodes.parse()?), Engine::default());
    let (mut summaries, mut unexplained) = (Vec::new(), 0);
    for (number, line) in text.lines().enumerate().skip((half == "even").into()).step_by(2) {
        let (fen, rest) = line.split_once(" bm ").ok_or("a line has no best move")?;
        let game = Game::new(Rules::chess().position(fen)?);
        let best = game.position().parse_move(rest.split([';', ' ']).next().unwrap_or_default())?;
        engine.clear();
        if engine.search(&game, &limits).best() != Some(best) {
            continue;
        }
        engine.clear();
        let found = explain(&mut engine, &game, &limits, &Signals::default(), None);
        eprintln!("{} | {fen} | {}", number / SECTION + 1, found.summary);
        unexplained += usize::from(found.reasons.is_empty());
        summaries.push((number / SECTION, found.summary));
    }
    let names = |theme: usize, summary: &str| THEMES[theme].1.iter().any(|words| summary.contains(words));
    let percent = |count: usize, all: usize| 100.0 * count as f64 / all.max(1) as f64;
    println!("{:32} moves  named  elsewhere", "theme");
    for (theme, (name, _)) in THEMES.iter().enumerate() {
        let (own, others): (Vec<_>, Vec<_>) = summaries.iter().partition(|(section, _)| *section == theme);
        let [here, elsewhere] =
            [&own, &others].map(|all| percent(all.iter().filter(|(_, text)| names(theme, text)).count(), all.len()));
        println!("{name:32} {:5} {here:5.0}% {elsewhere:9.0}%", own.len());
    }
    let named = summaries.iter().filter(|(section, summary)| names(*section, summary)).count();
    let [named, unexplained] = [named, unexplained].map(|count| percent(count, summaries.len()));
    println!("{} correct moves: {named:.1}% name the theme, and {unexplained:.1}% have no reason", summaries.len());
    Ok(())
}
