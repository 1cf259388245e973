//! A UCI engine for tests, which plays any rules and always the same way.
//!
//! Its argument is `greedy`, `aimless`, or a fault to commit as White: `crash`, `illegal`, `hang`, `flood` or `slow`.
//! It reports the option `Score` as its opinion.

use std::error::Error;
use std::time::Duration;

use flenn_rules::{Game, Move, Position, Rules, exchange_value};

fn main() -> Result<(), Box<dyn Error>> {
    let style = std::env::args().nth(1).ok_or("no style given")?;
    let (mut rules, mut score) = (Rules::chess(), 0);
    let mut game = Game::new(rules.start());
    for line in std::io::stdin().lines() {
        let line = line?;
        if line == "uci" {
            println!("id name {style}\noption name Rules type string default");
            println!("option name Score type spin default 0 min -9999 max 9999\nuciok");
        } else if line == "isready" {
            println!("readyok");
        } else if line == "quit" {
            break;
        } else if let Some(spec) = line.strip_prefix("setoption name Rules value ") {
            rules = Rules::parse(spec)?;
        } else if let Some(value) = line.strip_prefix("setoption name Score value ") {
            score = value.parse()?;
        } else if let Some(text) = line.strip_prefix("position fen ") {
            let (fen, moves) = text.split_once(" moves ").unwrap_or((text, ""));
            game = Game::new(rules.position(fen)?);
            moves.split_whitespace().try_for_each(|mv| game.play_text(mv).map(drop))?;
        } else if line.starts_with("go") {
            answer(&style, game.position(), score)?;
        }
    }
    Ok(())
}

fn answer(style: &str, position: &Position, score: i32) -> Result<(), Box<dyn Error>> {
    match position.turn().fold_wb(style, "") {
        "crash" => return Err("out of \"cheese\" 1-0".into()),
        "illegal" => println!("bestmove a1a1"),
        "hang" => {}
        "flood" => loop {
            print!("{}", "chatter ".repeat(1000));
        },
        fault => {
            if fault == "slow" {
                std::thread::sleep(Duration::from_millis(50));
            }
            let mut rng = fastrand::Rng::with_seed(position.hash());
            let appeal = |&mv: &Move| if style == "greedy" { gain(position, mv) } else { 0 } + rng.i32(0..50);
            let best = position.legal_moves().into_iter().max_by_key(appeal).ok_or("the game is over")?;
            println!("info depth 1 score cp {score}\nbestmove {}", position.uci(best));
        }
    }
    Ok(())
}

fn gain(position: &Position, mv: Move) -> i32 {
    match position.play(mv).outcome() {
        Some(outcome) if outcome.winner == Some(position.turn()) => 10_000,
        Some(_) => -10_000,
        None => position.victim(mv).map_or(0, exchange_value),
    }
}
