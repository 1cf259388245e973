//! The words of a line of moves.

use flenn_rules::{Game, Move, MoveError, Position};

use crate::error::Flaw;
use crate::limits::MAX_PLIES;
use crate::{GameResult, values};

/// What one word of move text is.
pub enum Word<'a> {
    /// A move, without its number and marks.
    Move(&'a str),
    /// A pass, in any spelling.
    NullMove,
    /// A result, or `*`.
    End(Option<GameResult>),
    /// A move number or an annotator's mark.
    Decoration,
}

impl<'a> Word<'a> {
    /// Sorts a word by its shape alone.
    pub fn of(word: &'a str) -> Self {
        if let Some(result) = values::result(word) {
            return Self::End(Some(result));
        }
        match without_move_number(word) {
            "*" => Self::End(None),
            _ if word == "0000" => Self::NullMove,
            "--" | "Z0" | "0000" | "@@@@" | "null" | "pass" => Self::NullMove,
            text if text.starts_with('$') => Self::Decoration,
            text => match text.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && !('♔'..='♟').contains(&c)) {
                "" | "e.p" | "ep" | "N" | "TN" | "D" => Self::Decoration,
                text => Self::Move(text),
            },
        }
    }
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.is_empty() || rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

/// Reads a move, which may have a figurine for its piece's letter or end in `e.p.` or `ep`.
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let text = text.strip_suffix("e.p").or(text.strip_suffix("ep")).unwrap_or(text);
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
    append(game, parse_move(game.position(), text)?)
}

pub fn play_null_move(game: &mut Game) -> Result<(), Flaw> {
    if !game.position().allows_null_move() {
        return Err(Flaw::IllegalNullMove(game.position().to_string()));
    }
    append(game, Move::NULL)
}

fn append(game: &mut Game, mv: Move) -> Result<(), Flaw> {
    if game.moves().len() >= MAX_PLIES {
        return Err(Flaw::LongGame);
    }
    game.play(mv);
    Ok(())
}

/// Whether `text` has the form of a move in any language, legal or not.
pub fn is_shaped_like_a_move(text: &str) -> bool {
    let names_square = text.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let is_short =
        text.chars().count() <= 8 && text.chars().all(|c| c.is_alphanumeric() || "-=@>×".contains(c) || !c.is_ascii());
    let letters = text.chars().filter(|c| c.is_ascii_alphabetic() && !matches!(c, 'a'..='h' | 'x')).count();
    names_square && is_short && letters <= 2 || ["O-O", "0-0", "O-O-O", "0-0-0"].contains(&text)
}

/// The moves of a table's cell or an EPD operation, which may be written as a list.
pub fn moves_in(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', '\n', ',', '[', ']', '\'', '"']).filter_map(|word| match Word::of(word) {
        Word::Move(text) => Some(text),
        Word::NullMove => Some(word),
        Word::End(_) | Word::Decoration => None,
    })
}
