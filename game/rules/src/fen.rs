//! FEN syntax: splitting one into its fields, and writing one. `admit` decides whether the fields make a position.

use std::fmt::{self, Write};

use shakmaty::{Bitboard, Color, File, Piece, Rank, Role, Square};

use crate::{Position, excerpt};

/// The longest FEN that is read, in bytes.
const MAX_FEN_LENGTH: usize = 1024;

/// A FEN that cannot be read, or that the rules refuse.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("the FEN is longer than {MAX_FEN_LENGTH} characters")]
    TooLong,
    #[error("the FEN has {0} ranks, not 8")]
    RankCount(usize),
    #[error("rank {rank} of the FEN, '{text}', does not have 8 squares")]
    RankLength { rank: usize, text: String },
    #[error("'{}' in the FEN is not a piece of this game", .0.escape_default())]
    Piece(char),
    #[error("the FEN has a bad {field}: '{text}'")]
    Field { field: &'static str, text: String },
    #[error("the FEN has '{text}', which needs {needs}")]
    NotInForce { text: String, needs: &'static str },
    #[error("impossible FEN: a pawn stands on {0}")]
    PawnOnBackRank(Square),
    #[error("impossible FEN: {color} has no {royal}")]
    NoRoyal { color: Color, royal: &'static str },
    #[error("impossible FEN: {0} is in check but not to move")]
    WaitingSideInCheck(Color),
    #[error("impossible FEN: {0}")]
    Impossible(&'static str),
}

impl FenError {
    pub(crate) fn field(field: &'static str, text: &str) -> Self {
        Self::Field { field, text: excerpt(text) }
    }
}

/// The pieces of a FEN's first field.
pub(crate) struct Placement<'a> {
    pub pieces: Vec<(Square, Piece)>,
    pub promoted: Bitboard,
    pub pocket: Option<&'a str>,
}

pub(crate) fn read_piece(letter: char, role_of: impl Fn(char) -> Option<Role>) -> Result<Piece, FenError> {
    Ok(role_of(letter).ok_or(FenError::Piece(letter))?.of(Color::from_white(letter.is_ascii_uppercase())))
}

impl<'a> Placement<'a> {
    pub fn read(field: &'a str, role_of: impl Fn(char) -> Option<Role>) -> Result<Self, FenError> {
        let (board, pocket) = match (field.split_once('['), field.matches('/').count()) {
            (Some((board, rest)), _) => {
                (board, Some(rest.strip_suffix(']').ok_or_else(|| FenError::field("pocket", rest))?))
            }
            (None, 8) => match field.rsplit_once('/') {
                Some((board, pocket)) if !pocket.contains(|c: char| c.is_ascii_digit()) => (board, Some(pocket)),
                _ => (field, None),
            },
            _ => (field, None),
        };
        let rows: Vec<&str> = board.split('/').collect();
        if rows.len() != 8 {
            return Err(FenError::RankCount(rows.len()));
        }
        let mut placement = Self { pieces: Vec::new(), promoted: Bitboard::EMPTY, pocket };
        for (rank, row) in Rank::ALL.into_iter().rev().zip(rows) {
            let wrong_length = || FenError::RankLength { rank: rank.to_usize() + 1, text: excerpt(row) };
            let (mut file, mut letters) = (0, row.chars().peekable());
            while let Some(letter) = letters.next() {
                if let Some(gap @ 1..) = letter.to_digit(10) {
                    file += gap as usize;
                    continue;
                }
                let piece = read_piece(letter, &role_of)?;
                let square = Square::from_coords(*File::ALL.get(file).ok_or_else(wrong_length)?, rank);
                placement.pieces.push((square, piece));
                placement.promoted.set(square, letters.next_if_eq(&'~').is_some());
                file += 1;
            }
            if file != 8 {
                return Err(wrong_length());
            }
        }
        Ok(placement)
    }
}

/// A FEN's fields, as text. Those that it lacks have their defaults.
pub(crate) struct Fields<'a> {
    pub placement: &'a str,
    pub turn: &'a str,
    pub castling: &'a str,
    pub en_passant: &'a str,
    pub counters: Vec<&'a str>,
    pub checks: Option<&'a str>,
    pub tokens: Vec<(&'a str, &'a str)>,
}

impl<'a> Fields<'a> {
    pub fn split(fen: &'a str) -> Result<Self, FenError> {
        if fen.len() > MAX_FEN_LENGTH {
            return Err(FenError::TooLong);
        }
        let mut words = fen.split_whitespace();
        let placement = words.next().ok_or(FenError::Empty)?;
        let (mut plain, mut checks, mut tokens) = (Vec::new(), None, Vec::<(&str, &str)>::new());
        for word in words {
            if let Some((name, value)) = word.split_once('=') {
                if tokens.iter().any(|&(earlier, _)| earlier == name) {
                    return Err(FenError::field("repeated token", word));
                }
                tokens.push((name, value));
            } else if word.contains('+') {
                if checks.replace(word).is_some() {
                    return Err(FenError::field("second check count", word));
                }
            } else {
                plain.push(word);
            }
        }
        if let Some(extra) = plain.get(5) {
            return Err(FenError::field("extra field", extra));
        }
        let mut plain = plain.into_iter();
        let [turn, castling, en_passant] = ["w", "-", "-"].map(|default| plain.next().unwrap_or(default));
        Ok(Self { placement, turn, castling, en_passant, counters: plain.collect(), checks, tokens })
    }
}

impl Position {
    fn piece_letter(&self, piece: Piece) -> char {
        let letter = self.rules.letter(piece.role);
        piece.color.fold_wb(letter, letter.to_ascii_lowercase())
    }

    fn write_placement(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in Rank::ALL.into_iter().rev() {
            let mut gap = 0;
            for square in Bitboard::from_rank(rank) {
                let piece = self.piece_at(square);
                gap += u8::from(piece.is_none());
                if gap > 0 && (piece.is_some() || square.file() == File::H) {
                    f.write_char((b'0' + std::mem::take(&mut gap)).into())?;
                }
                if let Some(piece) = piece {
                    f.write_char(self.piece_letter(piece))?;
                }
                if self.promoted.contains(square) {
                    f.write_char('~')?;
                }
            }
            if rank != Rank::First {
                f.write_char('/')?;
            }
        }
        if self.rules.params.has_drops() {
            f.write_char('[')?;
            for color in [Color::White, Color::Black] {
                for role in Role::ALL.into_iter().rev() {
                    (0..self.pocket(color, role)).try_for_each(|_| f.write_char(self.piece_letter(role.of(color))))?;
                }
            }
            f.write_char(']')?;
        }
        Ok(())
    }

    /// `KQkq` for outermost rooks and the file for an inner one.
    fn write_castling(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for color in [Color::White, Color::Black] {
            let rooks = self.pieces(color, Role::Rook) & color.backrank();
            for rook in (self.castling_rooks & rooks).into_iter().rev() {
                let short = rook > self.castlers[color as usize];
                let outermost = if short { rooks.last() } else { rooks.first() } == Some(rook);
                let letter = if !outermost {
                    rook.file().char()
                } else if short {
                    'k'
                } else {
                    'q'
                };
                f.write_char(color.fold_wb(letter.to_ascii_uppercase(), letter))?;
            }
        }
        if self.castling_rooks.is_empty() { f.write_char('-') } else { Ok(()) }
    }

    fn write_tokens(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |squares: Bitboard| squares.into_iter().map(|at| at.to_string()).collect::<Vec<_>>().join(",");
        if self.mid_turn {
            f.write_str(" half=1")?;
        }
        if self.hurt.any() {
            write!(f, " hurt={}", list(self.hurt))?;
        }
        if self.transfer_spent != [false; 2] {
            let spent = [Color::White, Color::Black].into_iter().filter(|&color| self.transfer_spent[color as usize]);
            write!(f, " royals={} spent={}", list(self.royals), spent.map(Color::char).collect::<String>())?;
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_placement(f)?;
        write!(f, " {} ", self.turn.char())?;
        self.write_castling(f)?;
        match self.en_passant {
            None => f.write_str(" -")?,
            Some(ep) if ep.skipped.file() == ep.pawn.file() => write!(f, " {}", ep.skipped)?,
            Some(ep) => write!(f, " {}{}", ep.skipped, ep.pawn)?,
        }
        let checks_to_win = self.rules.params.checks_to_win;
        if checks_to_win > 0 {
            let left = |color| checks_to_win - self.checks_given(color);
            write!(f, " {}+{}", left(Color::White), left(Color::Black))?;
        }
        write!(f, " {} {}", self.quiet_half_moves, self.move_number)?;
        self.write_tokens(f)
    }
}
