//! The search through its public interface.

mod endings;
mod limits;
mod logic;
mod mates;
mod properties;
mod rules;
mod strength;
mod tablebases;

use flenn_rules::{Game, Rules};

fn game(spec: &str, fen: &str) -> Game {
    Game::new(Rules::parse(spec).unwrap().position(fen).unwrap())
}
