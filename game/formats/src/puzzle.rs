//! Turns a line of moves into a puzzle with the solver to move.

use flenn_rules::{Color, Game};

use crate::error::Flaw;
use crate::{FirstMove, Kind, Record};

/// What a file's kind says about its lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// As in every puzzle database, the solver moves last.
    SolversMove,
    /// A study or a book may stop a line anywhere.
    Anywhere,
}

pub fn pose(mut record: Record, first_move: FirstMove, ending: Ending) -> Result<Record, Flaw> {
    let movers: Vec<Color> = record.game.replay().map(|(position, _)| position.turn()).collect();
    let (&first, &last) = movers.first().zip(movers.last()).ok_or(Flaw::NoSolution)?;
    let winner = record.game.position().outcome().and_then(|outcome| outcome.winner);
    let solver = match first_move {
        FirstMove::Solver => first,
        FirstMove::Opponent => !first,
        FirstMove::Auto => winner.unwrap_or(if ending == Ending::SolversMove { last } else { first }),
    };
    let set_up = movers.iter().position(|&mover| mover == solver).ok_or(Flaw::NoSolution)?;
    let (preamble, solution) = record.game.moves().split_at(set_up);
    let mut game = Game::new(preamble.iter().fold(*record.game.start(), |position, &mv| position.play(mv)));
    solution.iter().for_each(|&mv| game.play(mv));
    record.game = game;
    record.evals.drain(..set_up);
    if winner == Some(solver) {
        let turns = movers.chunk_by(Color::eq).filter(|turn| turn[0] == solver).count();
        record.mate_in = i32::try_from(turns).ok();
    }
    record.kind = Kind::Puzzle;
    Ok(record)
}
