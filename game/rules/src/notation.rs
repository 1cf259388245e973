//! Move text: coordinates and SAN.

use shakmaty::{Color, Role};

use crate::{Bitboard, File, Rank, Square};

use crate::fairy::army::Army;
use crate::fairy::extras::Flag;
use crate::{Kind, Move, MoveKind, Position, Stage, excerpt};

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
    Travel { kind: Option<Kind>, origins: Bitboard, to: Square, becomes: Option<Kind>, may_capture: bool },
}

impl Position {
    /// `mv` in coordinates, as UCI writes it: `e2e4`, `e7e8q`, `N@f3`, `e1d1t`; with a flip `b2h8+`, a gate `b1c3h`, or a
    /// wall `e2e4,e4d5`.
    pub fn uci(&self, mv: Move) -> String {
        let (mut from, mut to, letter) = (mv.from(), mv.to(), |kind| self.rules.symbol(kind, Color::Black));
        if mv.gate().is_some_and(|(_, gate)| gate == to) {
            (from, to) = (to, from);
        } else if mv.kind() == MoveKind::Castle && !self.castles_onto_rook(mv) {
            to = self.castling_targets(from, to).0;
        }
        let text = match mv.kind() {
            _ if mv == Move::NULL => String::from("0000"),
            MoveKind::Transfer => format!("{from}{to}t"),
            MoveKind::Drop(kind) => format!("{}@{to}", self.rules.symbol(kind, Color::White)),
            MoveKind::Promotion(kind) => format!("{from}{to}{}", letter(kind)),
            MoveKind::Flip => {
                format!("{from}{to}{}", if self.rules.piece(self.kind_on(from)).is_promoted { '-' } else { '+' })
            }
            _ => format!("{from}{to}{}", mv.gate().map(|(kind, _)| letter(kind)).unwrap_or_default()),
        };
        let trail = self.params().extras().has(Flag::Trail).then_some(from);
        mv.wall().or(trail).filter(|_| mv != Move::NULL).map_or(text.clone(), |wall| format!("{text},{to}{wall}"))
    }

    /// Whether castling is written as a move onto the rook, because the usual form could be another move.
    fn castles_onto_rook(&self, mv: Move) -> bool {
        let lands = self.castling_targets(mv.from(), mv.to()).0;
        let steps_there =
            |army: &Army| army.movement(self.code_at(mv.from())).moves(mv.from()).hits(lands, self.blockers());
        self.rules.castles_onto_rook(self.turn)
            || self.params().army().is_some_and(|army| self.vacant().contains(lands) && steps_there(army))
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
        if let Some((kind, gate)) = mv.gate() {
            text += &format!(
                "/{}{}",
                self.rules.letter(kind),
                if mv.kind() == MoveKind::Castle { gate.to_string() } else { String::new() }
            );
        }
        text.extend(mv.wall().map(|wall| format!(",{wall}")));
        let after = self.play(mv);
        if !after.has_move() && after.outcome_without_moves().winner == Some(self.turn) {
            text.push('#');
        } else if after.checkers_of(!self.turn).any() {
            text.push('+');
        }
        text
    }

    /// The piece that SAN writes without its letter.
    fn unlettered(&self) -> Option<Kind> {
        self.rules.kind_of_letter('P', false)
    }

    fn san_of_travel(&self, mv: Move) -> String {
        let (from, kind, captures) = (mv.from(), self.moved_kind(mv), self.victim(mv).is_some());
        let is_rival = |other: &&Move| {
            travels(**other) && self.moved_kind(**other) == kind && self.victim(**other).is_some() == captures
        };
        let rivals: Bitboard = self.legal_moves_to(mv.to().into()).iter().filter(is_rival).map(|m| m.from()).collect();
        let (rivals, is_pawn) = (rivals.without(from), Some(kind) == self.unlettered());
        let (shares_file, shares_rank) = (rivals.intersects(from.file()), rivals.intersects(from.rank()));
        let mut text = if is_pawn { String::new() } else { self.rules.symbol(kind, Color::White) };
        // A pawn names its file before its rank, or the move would begin like a move number.
        if is_pawn && (captures || shares_file) || rivals.any() && (!shares_file || shares_rank) {
            text.push(from.file().char());
        }
        if shares_file {
            text += &from.rank().to_string();
        }
        if captures {
            text.push('x');
        }
        text += &mv.to().to_string();
        text.extend(self.change_of_kind(mv).map(|kind| format!("={}", self.rules.symbol(kind, Color::White))));
        text
    }

    fn change_of_kind(&self, mv: Move) -> Option<Kind> {
        matches!(mv.kind(), MoveKind::Promotion(_) | MoveKind::Flip).then(|| self.arriving_kind(mv))
    }

    /// Reads a legal move in coordinates, SAN or long algebraic notation. Marks such as `+` and `!?` are ignored.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        if self.rules.is_fairy()
            && let Some((from, _)) = Square::split_off(text.trim())
        {
            let mut found = None;
            let origins = Bitboard::from(from).with(self.castlers[self.turn as usize]);
            self.for_each_move(Stage::All, origins, Bitboard::FULL, |mv| {
                found = found.or(Some(mv).filter(|&mv| self.uci(mv) == text.trim()))
            });
            if let Some(mv) = found {
                return Ok(mv);
            }
        }
        let unreadable = || MoveError::Unreadable { text: excerpt(text) };
        let bare = text.trim().trim_end_matches(['+', '#', '!', '?']).trim_end_matches("e.p.");
        let (bare, suffix) =
            bare.split_at(bare.find(['/', ',']).filter(|_| self.rules.is_fairy()).unwrap_or(bare.len()));
        let wanted = self.read_wanted(bare).ok_or_else(unreadable)?;
        let mut found = match wanted {
            Wanted::Castle { .. } => self.legal_moves_to(self.castling_rooks),
            Wanted::Exactly { to, .. } | Wanted::Travel { to, .. } => self.legal_moves_to(to.into()),
        };
        found.retain(|mv| self.fits(&wanted, *mv));
        if let (true, Wanted::Travel { kind, origins, to, becomes: None, .. }) = (found.is_empty(), wanted) {
            // Coordinates may write castling as a move onto the rook or as the castling piece's own move. XBoard's
            // SAN does the latter for a royal knight.
            found = self.legal_moves_to(self.castling_rooks);
            found.retain(|mv| {
                let lands =
                    mv.to() == to || self.castling_targets(mv.from(), mv.to()).0 == to && mv.from().distance(to) > 1;
                let is_named = kind.is_none_or(|kind| kind == Role::Knight.into() && kind == self.moved_kind(*mv));
                mv.kind() == MoveKind::Castle && origins.contains(mv.from()) && is_named && lands
            });
        }
        found.retain(|mv| self.has_suffix(*mv, suffix));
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

    /// Whether `suffix` names the piece that enters with `mv`, or its wall.
    fn has_suffix(&self, mv: Move, suffix: &str) -> bool {
        match (mv.gate(), mv.wall()) {
            (Some((kind, gate)), _) => {
                let square = suffix.strip_prefix('/').and_then(|rest| rest.strip_prefix(self.rules.letter(kind)));
                square.is_some_and(|square| square.is_empty() || square.parse() == Ok(gate))
            }
            (_, Some(wall)) => suffix.starts_with(',') && suffix.ends_with(&wall.to_string()),
            _ => suffix.is_empty(),
        }
    }

    fn fits(&self, wanted: &Wanted, mv: Move) -> bool {
        match *wanted {
            Wanted::Castle { short } => mv.kind() == MoveKind::Castle && (mv.to() > mv.from()) == short,
            Wanted::Exactly { from, to, kind } => mv == Move::new(from, to, kind),
            Wanted::Travel { kind, origins, becomes, may_capture, .. } => {
                // Other programs name a promoted form by the piece that it moves like.
                let is = |named: Kind, kind: Kind| named == kind || named == self.rules.piece(kind).counts_as;
                travels(mv)
                    && origins.contains(mv.from())
                    && kind.is_none_or(|kind| kind == self.moved_kind(mv))
                    && becomes
                        .zip(self.change_of_kind(mv))
                        .map_or(becomes == self.change_of_kind(mv), |(named, kind)| is(named, kind))
                    && (may_capture || self.victim(mv).is_none())
            }
        }
    }

    /// Reads a letter of either case, with `+` before it for a promoted form.
    fn read_kind(&self, text: &str) -> Option<Kind> {
        self.rules.kind_of_letter(text.strip_prefix('+').unwrap_or(text).parse().ok()?, text.starts_with('+'))
    }

    fn read_wanted(&self, text: &str) -> Option<Wanted> {
        let castling = text.replace(['0', 'o'], "O");
        if castling == "O-O" || castling == "O-O-O" {
            return Some(Wanted::Castle { short: castling == "O-O" });
        }
        if let Some((piece, to)) = text.split_once(['@', '*']) {
            let (kind, to) =
                (if piece.is_empty() { self.unlettered() } else { self.read_kind(piece) }?, to.parse().ok()?);
            return Some(Wanted::Exactly { from: to, to, kind: MoveKind::Drop(kind) });
        }
        let transfer = |(from, rest): (Square, &str)| {
            let to = rest.strip_prefix('>').or(rest.strip_suffix('t').filter(|_| self.params().transfers))?;
            Some(Wanted::Exactly { from, to: to.parse().ok()?, kind: MoveKind::Transfer })
        };
        Square::split_off(text).and_then(transfer).or_else(|| self.read_travel(text))
    }

    fn read_travel(&self, text: &str) -> Option<Wanted> {
        let (text, becomes) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
        let becomes =
            if becomes.is_empty() { None } else { Some(self.read_kind(becomes.strip_prefix('=').unwrap_or(becomes))?) };
        let (text, target) = text.split_at(text.rfind(|c: char| c.is_ascii_lowercase())?);
        let (piece, text) = text.split_at(text.find(|c: char| c.is_ascii_uppercase()).map_or(0, |at| at + 1));
        let named = if piece.is_empty() { None } else { Some(self.read_kind(piece)?) };
        let origin = text.strip_suffix(['x', '-']).unwrap_or(text);
        let square = origin.parse::<Square>().ok().map(Bitboard::from);
        let origins = if origin.is_empty() { Bitboard::FULL } else { square.or(file_or_rank(origin))? };
        let kind = if named.is_none() && square.is_none() { Some(self.unlettered()?) } else { named };
        // A bare square is a pawn's step, never its capture.
        let may_capture = named.is_some() || !text.is_empty();
        Some(Wanted::Travel { kind, origins, to: target.parse().ok()?, becomes, may_capture })
    }
}

/// The squares of the file or rank with this name.
pub(crate) fn file_or_rank(name: &str) -> Option<Bitboard> {
    name.parse().ok().and_then(File::from_char).map(Bitboard::from).or(Rank::from_name(name).map(Bitboard::from))
}

fn travels(mv: Move) -> bool {
    matches!(mv.kind(), MoveKind::Plain | MoveKind::EnPassant | MoveKind::Promotion(_) | MoveKind::Flip)
}
