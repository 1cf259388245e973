//! The plain facts of a game that `flenn.pyffish` puts into Fairy-Stockfish's words. None of this is public.

use std::collections::BTreeMap;

use flenn_rules::{Color, Game, Move, MoveKind, Outcome, Position, Reason, Rules, Square, excerpt};
use pyo3::prelude::*;

use crate::errors::{FenError, FileError, MoveError, SpecError, raise};

/// The built-in games, and those of the text of a `variants.ini`.
#[pyclass(module = "flenn._native", frozen)]
pub struct Catalog(flenn_rules::Catalog);

#[pymethods]
impl Catalog {
    #[new]
    #[pyo3(signature = (ini=None, name=""))]
    fn new(py: Python<'_>, ini: Option<&str>, name: &str) -> PyResult<Self> {
        let read = py.detach(|| ini.map(|text| flenn_formats::read_ini_variants(text, name)).transpose());
        Ok(Self(read.map_err(raise::<FileError>)?.unwrap_or_default()))
    }

    fn names(&self) -> Vec<String> {
        self.0.variants().iter().map(|variant| variant.name.clone()).collect()
    }

    fn start(&self, spec: &str) -> PyResult<Board> {
        Ok(Board(Game::new(self.0.rules(spec).map_err(raise::<SpecError>)?.start())))
    }
}

/// A kind of piece in a game.
#[pyclass(module = "flenn._native", frozen, get_all)]
pub struct PieceKind {
    /// White's, as a FEN writes it.
    symbol: String,
    name: String,
    betza: String,
    is_royal: bool,
    /// The symbol of what it becomes when it is turned over.
    other_side: Option<String>,
}

/// What a legal move does.
#[pyclass(module = "flenn._native", frozen, get_all)]
pub struct MoveParts {
    /// "plain", "castle", "drop", "flip" or "promotion".
    kind: &'static str,
    /// White's symbol for the piece, before and after.
    piece: String,
    becomes: String,
    /// For a drop, the target.
    origin: String,
    /// For castling, the rook's square.
    target: String,
    /// The square of the captured piece.
    victim: Option<String>,
    /// The symbol of the piece that enters behind it, and its square.
    gate: Option<(String, String)>,
    wall: Option<String>,
}

/// A game that never changes. Unlike `flenn.Game`, it plays on after a draw that must be claimed.
#[pyclass(module = "flenn._native", frozen)]
pub struct Board(Game);

impl Board {
    fn position(&self) -> &Position {
        self.0.position()
    }

    fn rules(&self) -> &'static Rules {
        self.position().rules()
    }

    /// 1 if the side to move has won, -1 if it has lost, and 0 for a draw.
    fn for_mover(&self, outcome: Outcome) -> i32 {
        outcome.winner.map_or(0, |winner| if winner == self.position().turn() { 1 } else { -1 })
    }
}

/// Only the exact coordinates, so that a server which stores what it has checked stores one spelling.
fn read_move(position: &Position, text: &str) -> PyResult<Move> {
    let mv = position.parse_move(text).map_err(raise::<MoveError>)?;
    match position.uci(mv) {
        exact if exact == text => Ok(mv),
        exact => Err(raise::<MoveError>(format!("the move '{}' must be written '{exact}'", excerpt(text)))),
    }
}

#[pymethods]
impl Board {
    /// Another position of the same game.
    fn at(&self, fen: &str) -> PyResult<Self> {
        Ok(Self(Game::new(self.rules().position(fen).map_err(raise::<FenError>)?)))
    }

    fn after(&self, moves: Vec<String>) -> PyResult<Self> {
        let mut game = self.0.clone();
        for text in moves {
            game.play(read_move(game.position(), &text)?);
        }
        Ok(Self(game))
    }

    fn spec(&self) -> String {
        self.rules().full_spec()
    }

    /// The numbers of files and ranks.
    fn size(&self) -> (usize, usize) {
        (self.rules().size().files().len(), self.rules().size().ranks().len())
    }

    fn kinds(&self) -> Vec<PieceKind> {
        let (rules, symbol) = (self.rules(), |kind| self.rules().symbol(kind, Color::White));
        let describe = |piece: &flenn_rules::PieceType| PieceKind {
            symbol: symbol(piece.kind),
            name: piece.name.clone(),
            betza: piece.betza().to_owned(),
            is_royal: rules.params().is_royal(piece.kind),
            other_side: piece.other_side.map(symbol),
        };
        rules.pieces().iter().map(describe).collect()
    }

    fn fen(&self) -> String {
        self.position().to_string()
    }

    fn white_to_move(&self) -> bool {
        self.position().turn().is_white()
    }

    fn pieces(&self) -> BTreeMap<String, String> {
        crate::game::pieces(self.position())
    }

    /// The squares of the rooks that may still castle.
    fn castling_rooks(&self) -> Vec<String> {
        self.position().castling_rooks().into_iter().map(|square| square.to_string()).collect()
    }

    fn in_check(&self) -> bool {
        self.position().in_check()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.position().legal_moves().into_iter().map(|mv| self.position().uci(mv)).collect()
    }

    fn parts(&self, text: &str) -> PyResult<MoveParts> {
        let (position, mv) = (self.position(), read_move(self.position(), text)?);
        let (symbol, name) = (|kind| self.rules().symbol(kind, Color::White), |square: Square| square.to_string());
        Ok(MoveParts {
            kind: match mv.kind() {
                MoveKind::Castle => "castle",
                MoveKind::Drop(_) => "drop",
                MoveKind::Flip => "flip",
                MoveKind::Promotion(_) => "promotion",
                MoveKind::Plain | MoveKind::EnPassant | MoveKind::Transfer => "plain",
            },
            piece: symbol(position.moved_kind(mv)),
            becomes: symbol(position.arriving_kind(mv)),
            origin: name(mv.from()),
            target: name(mv.to()),
            victim: position.victim_square(mv).map(name),
            gate: mv.gate().map(|(kind, square)| (symbol(kind), name(square))),
            wall: mv.wall().map(name),
        })
    }

    /// The result, if a variant's own rule has ended the game.
    fn verdict(&self) -> Option<i32> {
        self.position().verdict().map(|outcome| self.for_mover(outcome))
    }

    /// The result, given that there is no legal move.
    fn result_without_moves(&self) -> i32 {
        self.for_mover(self.position().outcome_without_moves())
    }

    /// The rule by which a player could end the game, "repetition", "counting" or "moves", and its result.
    fn claim(&self) -> Option<(&'static str, i32)> {
        let (position, outcome) = (self.position(), self.0.outcome().filter(|_| self.position().has_move())?);
        // The outcome names one reason only, which may be dead material.
        let visits = 1 + self.0.repeatable().iter().filter(|&&hash| hash == position.hash()).count();
        let rule = match outcome.reason {
            _ if position.repetitions_to_end().is_some_and(|most| visits >= most) => "repetition",
            _ if position.move_limit_used() < 100 => return None,
            Reason::Counted => "counting",
            _ => "moves",
        };
        Some((rule, self.for_mover(outcome)))
    }
}
