//! The words of a line of moves.

use flenn_rules::{Game, Move, MoveError, Position};

use crate::error::Flaw;
use crate::limits::MAX_PLIES;
use crate::{GameResult, values};

/// What one word of move text is.
pub enum Word<'a> {
    Move(&'a str),
    NullMove,
    End(Option<GameResult>),
    /// A move number or an annotator's mark.
    Decoration,
}

impl<'a> Word<'a> {
    pub fn of(word: &'a str) -> Self {
        if let Some(result) = values::result(word) {
            return Self::End(Some(result));
        }
        match without_move_number(word) {
            "*" => Self::End(None),
            _ if word == "0000" => Self::NullMove,
            "--" | "Z0" | "0000" | "@@@@" | "null" | "pass" => Self::NullMove,
            "e.p." | "e.p" | "ep" | "N" | "TN" | "D" => Self::Decoration,
            text if text.starts_with('$') => Self::Decoration,
            text => match text.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && !('♔'..='♟').contains(&c)) {
                "" => Self::Decoration,
                text => Self::Move(text),
            },
        }
    }
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.is_empty() || rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

/// Reads a move, which may have a figurine for its piece's letter or end in `e.p.`.
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let text = text.strip_suffix("e.p").unwrap_or(text);
    if text.is_ascii() {
        return position.parse_move(text);
    }
    let letter = |c: char| match c {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        '×' => 'x',
        _ => c,
    };
    position.parse_move(&text.chars().map(letter).collect::<String>())
}

pub fn play(game: &mut Game, text: &str) -> Result<(), Flaw> {
    if game.moves().len() >= MAX_PLIES {
        return Err(Flaw::LongGame);
    }
    game.play(parse_move(game.position(), text)?);
    Ok(())
}

/// The moves of a table's cell or an EPD operation, which may be written as a list.
pub fn moves_in(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', '\n', ',', '[', ']', '\'', '"']).filter_map(|word| match Word::of(word) {
        Word::Move(text) => Some(text),
        Word::NullMove => Some(word),
        Word::End(_) | Word::Decoration => None,
    })
}
