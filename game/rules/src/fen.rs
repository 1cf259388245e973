//! FEN syntax: splitting one into its fields, and writing one. `admit` decides whether the fields make a position.

use std::fmt::{self, Write};

use shakmaty::Color;

use crate::{Bitboard, Kind, Rank, Rules, Size, Square};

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
    #[error("the board has {files} files and {ranks} ranks, but at most 12 files and 10 ranks are possible")]
    BoardSize { files: usize, ranks: usize },
    #[error("the FEN has {found} ranks, not {wanted}")]
    RankCount { found: usize, wanted: usize },
    #[error("rank {rank} of the FEN, '{text}', does not have {wanted} squares")]
    RankLength { rank: usize, text: String, wanted: usize },
    #[error("'{}' in the FEN is not a piece of this game", .0.escape_default())]
    Piece(char),
    #[error("the FEN has a bad {field}: '{text}'")]
    Field { field: &'static str, text: String },
    #[error("the FEN has '{text}', which needs {needs}")]
    NotInForce { text: String, needs: &'static str },
    #[error("impossible FEN: a pawn stands on {0}")]
    PawnOnBackRank(Square),
    #[error("impossible FEN: {color} has no {royal}")]
    NoRoyal { color: Color, royal: String },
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
    pub pieces: Vec<(Square, Kind, Color)>,
    pub promoted: Bitboard,
    pub walls: Bitboard,
    pub pocket: Option<&'a str>,
}

pub(crate) fn read_piece(letter: char, is_promoted: bool, rules: &Rules) -> Result<(Kind, Color), FenError> {
    let kind =
        rules.kind_of_letter(letter, is_promoted).ok_or(FenError::Piece(if is_promoted { '+' } else { letter }))?;
    Ok((kind, Color::from_white(letter.is_ascii_uppercase())))
}

/// Each character of a row but its numbers, with the file that it concerns, and the row's length. Only on a wide board
/// are two digits one number.
fn cells(row: &str, is_wide: bool) -> (Vec<(usize, char)>, usize) {
    let (mut cells, mut file, mut letters) = (Vec::new(), 0, row.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter.to_digit(10) {
            Some(1) if is_wide && let Some(second) = letters.next_if(char::is_ascii_digit) => {
                file += 10 + second as usize - '0' as usize
            }
            Some(gap @ 1..) => file += gap as usize,
            _ => {
                cells.push((file, letter));
                file += usize::from(!"+~".contains(letter));
            }
        }
    }
    (cells, file)
}

impl<'a> Placement<'a> {
    /// The size of the board that a layout describes. One of a single rank ends with a slash.
    pub fn size_of(board: &str) -> Result<Size, FenError> {
        let rows: Vec<&str> = board.split_terminator('/').collect();
        let widths = |is_wide| rows.iter().map(move |row| cells(row, is_wide).1);
        let is_wide = board.contains('0')
            || widths(false).min() != widths(false).max() && widths(true).min() == widths(true).max();
        // The width that most rows have, so that an error names the odd one.
        let files =
            widths(is_wide).max_by_key(|&width| widths(is_wide).filter(|&other| other == width).count()).unwrap_or(0);
        Size::new(files, rows.len()).ok_or(FenError::BoardSize { files, ranks: rows.len() })
    }

    pub fn read(field: &'a str, rules: &Rules) -> Result<Self, FenError> {
        let (files, ranks) = (rules.size().files(), rules.size().ranks());
        let (board, pocket) = match field.split_once('[') {
            Some((board, rest)) => {
                (board, Some(rest.strip_suffix(']').ok_or_else(|| FenError::field("pocket", rest))?))
            }
            None => match field.rsplit_once('/').filter(|_| field.matches('/').count() == ranks.len()) {
                Some((board, pocket)) if !pocket.contains(|c: char| c.is_ascii_digit()) => (board, Some(pocket)),
                _ => (field, None),
            },
        };
        let rows: Vec<&str> = board.split('/').collect();
        if rows.len() != ranks.len() {
            return Err(FenError::RankCount { found: rows.len(), wanted: ranks.len() });
        }
        let mut placement = Self { pieces: Vec::new(), promoted: Bitboard::EMPTY, walls: Bitboard::EMPTY, pocket };
        for (&rank, row) in ranks.iter().rev().zip(rows) {
            let wrong_length =
                || FenError::RankLength { rank: rank.to_usize() + 1, text: excerpt(row), wanted: files.len() };
            let (cells, length) = cells(row, files.len() > 9);
            let mut cells = cells.into_iter().peekable();
            while let Some((file, first)) = cells.next() {
                let letter =
                    cells.next_if(|&(next, _)| first == '+' && next == file).map_or(first, |(_, letter)| letter);
                let piece = if letter == '*' && rules.is_fairy() {
                    None
                } else {
                    Some(read_piece(letter, first == '+', rules)?)
                };
                let square = Square::from_coords(*files.get(file).ok_or_else(wrong_length)?, rank);
                placement.walls.set(square, piece.is_none());
                placement.pieces.extend(piece.map(|(kind, color)| (square, kind, color)));
                placement.promoted.set(square, cells.next_if_eq(&(file + 1, '~')).is_some() && piece.is_some());
            }
            if length != files.len() {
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
        // Games without castling may be written without that field and the next.
        if plain.len() == 3 && plain[1..].iter().all(|word| word.parse::<u32>().is_ok()) {
            plain.splice(1..1, ["-", "-"]);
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
    fn write_placement(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.rules.size();
        for &rank in size.ranks().iter().rev() {
            let (mut gap, row) = (0, size.squares() & rank);
            for square in row {
                let is_empty = self.vacant().contains(square);
                gap += u8::from(is_empty);
                if gap > 0 && (!is_empty || Some(square) == row.last()) {
                    write!(f, "{}", std::mem::take(&mut gap))?;
                }
                match self.kind_at(square) {
                    Some(kind) => f.write_str(&self.rules.symbol(kind, self.color_on(square)))?,
                    None if !is_empty => f.write_char('*')?,
                    None => (),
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
                for piece in self.rules.pieces().iter().rev() {
                    (0..self.held(color, piece.kind))
                        .try_for_each(|_| f.write_str(&self.rules.symbol(piece.kind, color)))?;
                }
            }
            f.write_char(']')?;
        }
        Ok(())
    }

    /// `KQkq` for outermost rooks and the file for an inner one, and then the files of the other gates.
    fn write_castling(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for color in [Color::White, Color::Black] {
            let (castler, rights) = (self.castlers[color as usize], self.castling_rooks & self.side(color));
            let rooks = self.of_kinds(color, self.rules.params.extras.castling.rooks) & castler.rank();
            let mut write = |letter: char| f.write_char(color.fold_wb(letter.to_ascii_uppercase(), letter));
            for rook in rights.into_iter().rev() {
                let (outermost, letter) = if rook > castler { (rooks.last(), 'k') } else { (rooks.first(), 'q') };
                write(if outermost == Some(rook) || self.rules.is_fairy() && !self.rules.is_chess960() {
                    letter
                } else {
                    rook.file().char()
                })?;
            }
            let implied = rights | Bitboard::from(castler).only_if(rights.any());
            (self.fairy.gates.get() & self.side(color) & !implied)
                .into_iter()
                .try_for_each(|gate| write(gate.file().char()))?;
        }
        if (self.castling_rooks | self.fairy.gates.get()).is_empty() { f.write_char('-') } else { Ok(()) }
    }

    fn write_tokens(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |squares: Bitboard| squares.into_iter().map(|at| at.to_string()).collect::<Vec<_>>().join(",");
        if self.mid_turn {
            write!(f, " half={}", self.fairy.half_moves_made.max(1))?;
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
        let [limit, counted] = self.fairy.count;
        match self.en_passant {
            _ if limit > 0 => write!(f, " {limit}")?,
            None => f.write_str(" -")?,
            Some(ep) if ep.skipped.file() == ep.pawn.file() => write!(f, " {}", ep.skipped)?,
            Some(ep) => write!(f, " {}{}", ep.skipped, ep.pawn)?,
        }
        let checks_to_win = self.rules.params.checks_to_win;
        if checks_to_win > 0 {
            let left = |color| checks_to_win - self.checks_given(color);
            write!(f, " {}+{}", left(Color::White), left(Color::Black))?;
        }
        write!(f, " {} {}", if limit > 0 { counted } else { self.quiet_half_moves }, self.move_number)?;
        self.write_tokens(f)
    }
}
