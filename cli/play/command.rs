//! What a player types.

use flenn_rules::{Move, MoveError, Position, Square, excerpt};

pub const HELP: &str = "\
Type a move in SAN (Nf3, exd8=Q, O-O, N@f3) or coordinates (g1f3, e7e8q), or:
  moves [SQUARE]  list the legal moves, or those from a square
  hint            ask the engine for a move
  undo            take back your last move
  go              change sides: the engine makes this move
  resign          give up
  new             start again
  board, flip     show the board, or turn it round
  fen, pgn        print the position, or the game
  save FILE       add the game to a PGN file
  quit            leave";

pub enum Command<'a> {
    Move(&'a str),
    Moves(&'a str),
    Hint,
    Undo,
    Go,
    Resign,
    New,
    Board,
    Flip,
    Fen,
    Pgn,
    Save(&'a str),
    Help,
    Quit,
}

impl<'a> Command<'a> {
    pub fn read(line: &'a str) -> Self {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (&*word.to_ascii_lowercase(), rest.trim()) {
            ("moves", square) => Self::Moves(square),
            ("save", path) => Self::Save(path.trim_matches(['"', '\''])),
            ("hint", "") => Self::Hint,
            ("undo" | "takeback", "") => Self::Undo,
            ("go" | "switch", "") => Self::Go,
            ("resign", "") => Self::Resign,
            ("new", "") => Self::New,
            ("board" | "", "") => Self::Board,
            ("flip", "") => Self::Flip,
            ("fen", "") => Self::Fen,
            ("pgn", "") => Self::Pgn,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => Self::Move(line),
        }
    }
}

/// Reads a move whatever its case and spaces, or says what is wrong with it.
pub fn read_move(position: &Position, typed: &str) -> Result<Move, String> {
    let text: String = typed.split_whitespace().collect();
    let lower = text.to_ascii_lowercase();
    let mut capitalised = lower.clone();
    capitalised.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    // `Bc4` names a bishop, and must not become a move of the b-pawn.
    let lower =
        if text.starts_with('B') && !text[1..].starts_with(|c: char| c.is_ascii_digit()) { &text } else { &lower };
    let readings = [&text, &capitalised, lower].map(|text| position.parse_move(text));
    if let Some(&mv) = readings.iter().flatten().next() {
        return Ok(mv);
    }
    let typed = excerpt(typed);
    let promotions = sans(position, |mv| {
        mv.promotion().is_some_and(|role| {
            position.parse_move(&format!("{lower}={}", position.rules().letter(role))).is_ok_and(|meant| meant == mv)
        })
    });
    let errors = || readings.iter().filter_map(|reading| reading.as_ref().err());
    Err(if !promotions.is_empty() {
        format!("Say what the pawn becomes: {}", promotions.join(" "))
    } else if errors().any(|error| matches!(error, MoveError::Ambiguous { .. })) {
        let target = sans(position, |mv| lower.contains(&mv.to().to_string()));
        format!("{typed} could be more than one move: {}", target.join(" "))
    } else if errors().any(|error| matches!(error, MoveError::Illegal { .. })) {
        format!("{typed} is not legal{}. Type moves for those that are.", constraint(position))
    } else {
        format!("'{typed}' is neither a move nor a command. Type help for the commands.")
    })
}

fn constraint(position: &Position) -> &'static str {
    let captures = || position.legal_moves().iter().any(|&mv| position.victim(mv).is_some());
    if position.in_check() {
        ": you are in check"
    } else if position.rules().params().captures_are_compulsory() && captures() {
        ": you must capture"
    } else {
        ""
    }
}

/// The legal moves, or those from `square` unless it is empty.
pub fn list_moves(position: &Position, square: &str) -> Result<String, String> {
    let from = (!square.is_empty()).then(|| square.to_ascii_lowercase().parse::<Square>()).transpose();
    let from = from.map_err(|_| format!("'{}' is not a square.", excerpt(square)))?;
    let moves = sans(position, |mv| from.is_none_or(|from| mv.from() == from));
    if moves.is_empty() {
        return Err(format!("There is no move from {square}."));
    }
    Ok(moves.chunks(12).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"))
}

fn sans(position: &Position, is_wanted: impl Fn(Move) -> bool) -> Vec<String> {
    let mut moves: Vec<_> =
        position.legal_moves().into_iter().filter(|&mv| is_wanted(mv)).map(|mv| position.san(mv)).collect();
    moves.sort();
    moves
}
