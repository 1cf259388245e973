//! `flenn.Game` and `flenn.variants`

use std::collections::BTreeMap;
use std::path::PathBuf;

use flenn_answers::moves;
use flenn_formats::GameResult;
use flenn_rules::{Catalog, Move, Square};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::{FenError, FileError, MoveError, SpecError, raise};
use crate::to_python;

fn catalog(variants_file: Option<PathBuf>) -> PyResult<Catalog> {
    variants_file
        .map_or_else(|| Ok(Catalog::default()), |path| flenn_formats::read_variants(&path).map_err(raise::<FileError>))
}

/// The named variants, layouts and presets, as `flenn variants --json` prints them.
#[pyfunction]
#[pyo3(signature = (variants_file=None))]
pub fn variants(py: Python<'_>, variants_file: Option<PathBuf>) -> PyResult<Bound<'_, PyAny>> {
    let listing = py.detach(|| flenn_formats::variants_json(&catalog(variants_file)?).map_err(raise::<SpecError>))?;
    to_python(py, &listing)
}

/// A game of any variant, from its start or from a FEN.
///
/// `spec` is a name with any presets, such as "atomic" or "chess+double-move". `moves` are played at once.
#[pyclass(module = "flenn")]
pub struct Game(pub flenn_rules::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (spec="chess", fen=None, moves="", *, variants_file=None))]
    fn new(spec: &str, fen: Option<&str>, moves: &str, variants_file: Option<PathBuf>) -> PyResult<Self> {
        let rules = catalog(variants_file)?.rules(spec).map_err(raise::<SpecError>)?;
        let start = fen.map_or(Ok(rules.start()), |fen| rules.position_or_chess960(fen)).map_err(raise::<FenError>)?;
        let mut game = Self(flenn_rules::Game::new(start));
        game.play(moves)?;
        Ok(game)
    }

    /// Plays a move, or several with spaces between them, in coordinates or SAN. If one is refused, none is played.
    fn play(&mut self, moves: &str) -> PyResult<()> {
        let mut position = *self.0.position();
        let read = |text| position.parse_move(text).inspect(|&mv| position = position.play(mv));
        let line: Vec<Move> =
            moves.split_whitespace().map(read).collect::<Result<_, _>>().map_err(raise::<MoveError>)?;
        line.into_iter().for_each(|mv| self.0.play(mv));
        Ok(())
    }

    /// Takes back the last half-move, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        let &last = self.0.moves().last().ok_or_else(|| raise::<MoveError>("there is no move to take back"))?;
        self.0 = self.0.truncated(self.0.moves().len() - 1);
        Ok(self.0.position().uci(last))
    }

    /// The legal moves, in coordinates or in SAN. There are none once the game has a result.
    #[pyo3(signature = (*, san=false))]
    fn legal_moves(&self, san: bool) -> Vec<String> {
        let position = self.0.position();
        moves::legal(&self.0).into_iter().map(|mv| if san { position.san(mv) } else { position.uci(mv) }).collect()
    }

    /// The moves so far, in coordinates or in SAN.
    #[pyo3(signature = (*, san=false))]
    fn moves(&self, san: bool) -> Vec<String> {
        self.0.replay().map(|(position, mv)| if san { position.san(mv) } else { position.uci(mv) }).collect()
    }

    /// A legal move in SAN.
    #[pyo3(signature = (text, /))]
    fn san(&self, text: &str) -> PyResult<String> {
        let position = self.0.position();
        Ok(position.san(position.parse_move(text).map_err(raise::<MoveError>)?))
    }

    /// The current position.
    fn fen(&self) -> String {
        self.0.position().to_string()
    }

    /// The game's built-in name, or else its whole spec.
    fn spec(&self) -> &'static str {
        self.0.position().rules().spec()
    }

    /// "white" or "black". In some games a side moves twice in a row.
    fn turn(&self) -> String {
        self.0.position().turn().to_string()
    }

    /// The squares of the royal pieces that are in check.
    fn checked(&self) -> Vec<String> {
        moves::checked(&self.0)
    }

    /// The piece on each occupied square, as a FEN writes it.
    fn pieces(&self) -> BTreeMap<String, String> {
        pieces(self.0.position())
    }

    /// None while the game goes on, and then a dict such as {"score": "1-0", "reason": "checkmate"}.
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.outcome().map(|outcome| to_python(py, &moves::result_json(outcome))).transpose()
    }

    /// The game as PGN, with the tags that let flenn read it back.
    fn pgn(&self) -> String {
        let result = self.0.outcome().map(|outcome| GameResult::from_winner(outcome.winner));
        flenn_formats::write_pgn(&[], &self.0, &[], result)
    }

    /// The board as SVG, with an arrow for the last move.
    fn svg(&self) -> String {
        flenn_explain::game_picture(&self.0)
    }

    /// A game that can go on separately.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __repr__(&self) -> String {
        format!("Game({:?}, {:?})", self.spec(), self.fen())
    }

    /// For `pickle` and `copy`.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str, String, String)) {
        (py.get_type::<Self>(), (self.spec(), self.0.start().to_string(), self.moves(false).join(" ")))
    }
}

pub fn pieces(position: &flenn_rules::Position) -> BTreeMap<String, String> {
    let symbol = |square: Square| position.rules().symbol(position.kind_on(square), position.color_on(square));
    position.occupied().into_iter().map(|square| (square.to_string(), symbol(square))).collect()
}
