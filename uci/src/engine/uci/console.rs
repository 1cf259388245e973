//! The commands that are meant for a person at a terminal, named as in Stockfish.

use flenn_answers::bench::Bench;
use flenn_answers::eval::{Evaluation, FACTS_SHOWN};
use flenn_rules::{Game, Position, Rules, excerpt};

use super::flip::flipped_fen;
use crate::engine::core::{Core, NAME};
use crate::engine::options::Options;

/// No line begins with a word that a GUI would take for an answer.
const COMMANDS: &str = "  uci                                 list the options
  setoption name NAME value VALUE     set one, such as UCI_Variant or BookFile
  position startpos [moves e2e4 ...]  set the position; or: position fen FEN [moves ...]
  go depth N                          search; or nodes N, movetime MS, mate N, infinite, wtime MS btime MS
  go perft N                          count the sequences of N moves
  stop                                end the search
  d                                   print the position's FEN
  eval                                score the position without a search, fact by fact
  flip                                swap the colours and mirror the board
  bench                               search fixed positions, and print the node count and the speed
  xboard                              speak the XBoard protocol
  quit                                leave";

pub fn help() -> String {
    format!(
        "{NAME} plays chess and its variants. It is speaking UCI:\n{COMMANDS}\nRun flenn --help for its other uses."
    )
}

fn position(game: Option<&Game>) -> Result<&Position, String> {
    game.map(Game::position).ok_or_else(|| "there is no valid position".to_owned())
}

pub fn eval(options: &Options, game: Option<&Game>) -> Result<String, String> {
    let evaluation = Evaluation::of(&mut options.evaluator()?, position(game)?, &[]);
    Ok(evaluation.map_err(|cause| cause.to_string())?.text(FACTS_SHOWN))
}

pub fn flip(game: Option<&Game>) -> Result<Game, String> {
    let position = position(game)?;
    let flipped = position.rules().position(&flipped_fen(position));
    flipped.map(Game::new).map_err(|cause| format!("the rules do not allow the flipped position: {cause}"))
}

/// It is no job, so that it finishes even when `quit` or the end of the input follows at once.
pub fn bench(core: &mut Core, arguments: &str) -> Result<String, String> {
    if !arguments.is_empty() {
        return Err(format!("bench takes no arguments, not '{}': set Hash or Threads before it", excerpt(arguments)));
    }
    let (rules, engine) = (core.options.rules(), core.engine.as_mut().ok_or("the engine is busy")?);
    let bench = if std::ptr::eq(rules, Rules::chess()) { Bench::chess() } else { Bench::variant(rules, engine) };
    let totals = bench.run(engine);
    engine.clear();
    Ok(totals.to_string())
}
