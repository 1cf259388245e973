//! Move text: coordinates and SAN.

use shakmaty::{Bitboard, File, Rank, Role, Square};

use crate::castling::destinations;
use crate::families::General;
use crate::{Move, MoveKind, Position, excerpt};

/// Move text that names no single legal move.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum MoveError {
    #[error("'{text}' is not a move in coordinates or SAN")]
    Unreadable { text: String },
    #[error("illegal move '{text}' in {fen}")]
    Illegal { text: String, fen: String },
    #[error("ambiguous move '{text}' in {fen}")]
    Ambiguous { text: String, fen: String },
}

/// What a move text says about its move.
enum Wanted {
    Castle { short: bool },
    Exactly { from: Square, to: Square, kind: MoveKind },
    Travel { role: Option<Role>, origins: Bitboard, to: Square, promotion: Option<Role>, may_capture: bool },
}

impl Position {
    /// `mv` in coordinates, as UCI writes it: `e2e4`, `e7e8q`, `N@f3`, `e1d1t`.
    pub fn uci(&self, mv: Move) -> String {
        let (from, to) = (mv.from(), mv.to());
        match mv.kind() {
            _ if mv == Move::NULL => String::from("0000"),
            MoveKind::Castle if !self.rules.castles_onto_rook(self.turn) => {
                format!("{from}{}", destinations(from, to).0)
            }
            MoveKind::Transfer => format!("{from}{to}t"),
            MoveKind::Drop(role) => format!("{}@{to}", self.rules.letter(role)),
            MoveKind::Promotion(role) => format!("{from}{to}{}", self.rules.letter(role).to_ascii_lowercase()),
            _ => format!("{from}{to}"),
        }
    }

    /// A legal `mv` in standard algebraic notation, with `#` if it wins at once and `+` if it leaves a check.
    pub fn san(&self, mv: Move) -> String {
        let (from, to) = (mv.from(), mv.to());
        let mut text = match mv.kind() {
            _ if mv == Move::NULL => return String::from("--"),
            MoveKind::Castle => String::from(if to > from { "O-O" } else { "O-O-O" }),
            MoveKind::Transfer => format!("{from}>{to}"),
            MoveKind::Drop(_) => self.uci(mv),
            _ => self.san_of_travel(mv),
        };
        let after = self.play(mv);
        if after.legal_moves().is_empty() && after.outcome_without_moves().winner == Some(self.turn) {
            text.push('#');
        } else if after.checkers_of::<General>(!self.turn).any() {
            text.push('+');
        }
        text
    }

    fn san_of_travel(&self, mv: Move) -> String {
        let (from, role, captures) = (mv.from(), self.moved_role(mv), self.victim(mv).is_some());
        let is_rival = |other: &&Move| {
            travels(**other) && self.moved_role(**other) == role && self.victim(**other).is_some() == captures
        };
        let rivals: Bitboard = self.legal_moves_to(mv.to().into()).iter().filter(is_rival).map(|m| m.from()).collect();
        let rivals = rivals.without(from);
        let (shares_file, shares_rank) = (rivals.intersects(from.file()), rivals.intersects(from.rank()));
        let mut text = String::new();
        if role != Role::Pawn {
            text.push(self.rules.letter(role));
        }
        // A pawn names its file before its rank, or the move would begin like a move number.
        if role == Role::Pawn && (captures || shares_file) || rivals.any() && (!shares_file || shares_rank) {
            text.push(from.file().char());
        }
        if shares_file {
            text.push(from.rank().char());
        }
        if captures {
            text.push('x');
        }
        mv.to().append_to_string(&mut text);
        text.extend(mv.promotion().into_iter().flat_map(|role| ['=', self.rules.letter(role)]));
        text
    }

    /// Reads a legal move in coordinates, SAN or long algebraic notation. Marks such as `+` and `!?` are ignored.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let wanted = self.read_wanted(text).ok_or_else(|| MoveError::Unreadable { text: excerpt(text) })?;
        let mut found = match wanted {
            Wanted::Castle { .. } => self.legal_moves_to(self.castling_rooks),
            Wanted::Exactly { to, .. } | Wanted::Travel { to, .. } => self.legal_moves_to(to.into()),
        };
        found.retain(|mv| self.fits(&wanted, *mv));
        if let (true, Wanted::Travel { role: role @ (None | Some(Role::Knight)), origins, to, promotion: None, .. }) =
            (found.is_empty(), wanted)
        {
            // Coordinates may write castling as a move onto the rook or as the castling piece's own move. XBoard's
            // SAN does the latter for a royal knight.
            found = self.legal_moves_to(self.castling_rooks);
            found.retain(|mv| {
                let lands = mv.to() == to || destinations(mv.from(), mv.to()).0 == to && mv.from().distance(to) > 1;
                let is_named = origins.contains(mv.from()) && role.is_none_or(|role| role == self.moved_role(*mv));
                mv.kind() == MoveKind::Castle && is_named && lands
            });
        }
        // A pawn may step to the square on which another captures en passant.
        let agrees = |mv: &Move| self.victim(*mv).is_some() == text.contains('x');
        if found.len() > 1 && found.iter().any(agrees) {
            found.retain(|mv| agrees(mv));
        }
        match found[..] {
            [mv] => Ok(mv),
            [] => Err(MoveError::Illegal { text: excerpt(text), fen: self.to_string() }),
            _ => Err(MoveError::Ambiguous { text: excerpt(text), fen: self.to_string() }),
        }
    }

    fn fits(&self, wanted: &Wanted, mv: Move) -> bool {
        match *wanted {
            Wanted::Castle { short } => mv.kind() == MoveKind::Castle && (mv.to() > mv.from()) == short,
            Wanted::Exactly { from, to, kind } => mv == Move::new(from, to, kind),
            Wanted::Travel { role, origins, promotion, may_capture, .. } => {
                travels(mv)
                    && origins.contains(mv.from())
                    && role.is_none_or(|role| role == self.moved_role(mv))
                    && mv.promotion() == promotion
                    && (may_capture || self.victim(mv).is_none())
            }
        }
    }

    fn read_wanted(&self, text: &str) -> Option<Wanted> {
        let text = text.trim().trim_end_matches(['+', '#', '!', '?']).trim_end_matches("e.p.").as_bytes();
        let square = |name: &[u8]| Square::from_ascii(name).ok();
        let role = |letter: u8| self.rules.role_of_letter(letter.into());
        let exactly =
            |from: &[u8], to: &[u8], kind| Some(Wanted::Exactly { from: square(from)?, to: square(to)?, kind });
        match *text {
            [b'O' | b'0' | b'o', b'-', b'O' | b'0' | b'o'] => Some(Wanted::Castle { short: true }),
            [b'O' | b'0' | b'o', b'-', b'O' | b'0' | b'o', b'-', b'O' | b'0' | b'o'] => {
                Some(Wanted::Castle { short: false })
            }
            [a, b, b'>', c, d] | [a, b, c, d, b't'] => exactly(&[a, b], &[c, d], MoveKind::Transfer),
            [b'@', c, d] => exactly(&[c, d], &[c, d], MoveKind::Drop(Role::Pawn)),
            [letter, b'@', c, d] => exactly(&[c, d], &[c, d], MoveKind::Drop(role(letter)?)),
            _ => self.read_travel(text),
        }
    }

    fn read_travel(&self, text: &[u8]) -> Option<Wanted> {
        let (promotion, text) = match text {
            [rest @ .., b'=', letter] | [rest @ .., letter] if letter.is_ascii_alphabetic() => {
                (Some(self.rules.role_of_letter((*letter).into())?), rest)
            }
            _ => (None, text),
        };
        let (text, target) = text.split_last_chunk::<2>()?;
        let (named_role, text) = match text {
            [letter, rest @ ..] if letter.is_ascii_uppercase() => {
                (Some(self.rules.role_of_letter((*letter).into())?), rest)
            }
            _ => (None, text),
        };
        let origin = text.strip_suffix(b"x").or(text.strip_suffix(b"-")).unwrap_or(text);
        let origins = match *origin {
            [] => Bitboard::FULL,
            [c] => file_or_rank(c)?,
            _ => Square::from_ascii(origin).ok()?.into(),
        };
        let role = named_role.or((origin.len() < 2).then_some(Role::Pawn));
        // A bare square is a pawn's step, never its capture.
        let may_capture = named_role.is_some() || !text.is_empty();
        Some(Wanted::Travel { role, origins, to: Square::from_ascii(target).ok()?, promotion, may_capture })
    }
}

/// The squares of the file or rank that one character names.
pub(crate) fn file_or_rank(name: u8) -> Option<Bitboard> {
    File::from_char(name.into()).map(Bitboard::from).or(Rank::from_char(name.into()).map(Bitboard::from))
}

fn travels(mv: Move) -> bool {
    matches!(mv.kind(), MoveKind::Plain | MoveKind::EnPassant | MoveKind::Promotion(_))
}
