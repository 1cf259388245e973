//! `flenn.Engine`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, TryLockError};

use flenn::{Evaluator, Net};
use flenn_answers::bestmove;
use flenn_answers::eval::Evaluation;
use flenn_search::{DEFAULT_HASH_MB, MAX_ELO, MAX_HASH_MB, MAX_THREADS, MIN_ELO, Signals};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;

use crate::errors::{Error, FileError, MoveError, raise};
use crate::game::Game;
use crate::limits::{Keywords, within};
use crate::{interruptible, to_python};

/// Searches, scores and explains positions of any game.
///
/// `hash` is in megabytes, and `net` is a file to use in place of the shipped nets. Each search starts afresh, and so
/// answers as the command does, unless `keep_hash` lets it use what earlier ones found.
#[pyclass(module = "flenn", frozen)]
pub struct Engine {
    engine: Mutex<flenn_search::Engine>,
    /// Of the latest search.
    signals: Mutex<Arc<Signals>>,
    keep_hash: bool,
}

/// A copy, so that other threads may play on while it is searched.
fn snapshot(game: &Bound<'_, Game>) -> PyResult<flenn_rules::Game> {
    Ok(game.try_borrow()?.0.clone())
}

#[pymethods]
#[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
impl Engine {
    #[new]
    #[pyo3(signature = (*, threads=1, hash=16, net=None, keep_hash=false))]
    fn new(threads: i64, hash: i64, net: Option<PathBuf>, keep_hash: bool) -> PyResult<Self> {
        let threads = within("threads", threads, 1..=MAX_THREADS as i64)? as usize;
        let hash = within("hash", hash, 1..=MAX_HASH_MB as i64)? as usize;
        let net = net.as_deref().map(Net::load).transpose().map_err(raise::<FileError>)?;
        let mut engine = flenn_search::Engine::new(net.map(Arc::new).map_or_else(Evaluator::default, Evaluator::new));
        engine.set_threads(threads).map_err(raise::<PyMemoryError>)?;
        if hash != DEFAULT_HASH_MB {
            engine.set_hash(hash).map_err(raise::<PyMemoryError>)?;
        }
        Ok(Self { engine: engine.into(), signals: Mutex::default(), keep_hash })
    }

    /// Searches for the best move, and returns what `flenn bestmove --json` prints.
    ///
    /// It ends at the first of `depth`, `nodes` and `movetime` (milliseconds), or without any after one second.
    /// With `elo` it plays about that well.
    #[pyo3(signature = (game, *, depth=None, nodes=None, movetime=None, multipv=1, broad=false, opponent_rating=None, elo=None))]
    fn bestmove<'py>(
        &self,
        game: &Bound<'py, Game>,
        depth: Option<i64>,
        nodes: Option<i64>,
        movetime: Option<i64>,
        multipv: i64,
        broad: bool,
        opponent_rating: Option<i64>,
        elo: Option<i64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (game.py(), snapshot(game)?);
        let mut limits = Keywords { depth, nodes, movetime, multipv, broad, opponent_rating }.limits()?;
        let elo = elo.map(|elo| within("elo", elo, MIN_ELO.into()..=MAX_ELO.into())).transpose()?;
        limits.elo = elo.map(|elo| elo as u32);
        if let Some(outcome) = game.outcome() {
            return to_python(py, &bestmove::game_over_json(game.position(), outcome));
        }
        let report = self.search(py, |engine, signals| engine.search_with(&game, &limits, signals, |_| ()))?;
        to_python(py, &bestmove::json(game.position(), &report))
    }

    /// Scores the position without a search, and returns what `flenn eval --json` prints.
    ///
    /// `set` forces the truths of nodes, by their names in "terms".
    #[pyo3(signature = (game, *, set=None))]
    fn eval<'py>(&self, game: &Bound<'py, Game>, set: Option<BTreeMap<String, f64>>) -> PyResult<Bound<'py, PyAny>> {
        let (py, position, forced) =
            (game.py(), *game.try_borrow()?.0.position(), Vec::from_iter(set.unwrap_or_default()));
        let json = self.with_engine(|engine| {
            let json = py.detach(|| Evaluation::of(engine.evaluator(), &position, &forced).map(|found| found.json()));
            json.map_err(raise::<Error>)
        })?;
        to_python(py, &json)
    }

    /// Searches as `bestmove` does, and returns what `flenn explain --json` prints.
    ///
    /// `why` is a move to compare with the best. With `svg`, the key "svg" holds a picture of the explanation.
    #[pyo3(signature = (game, *, depth=None, nodes=None, movetime=None, multipv=1, broad=false, opponent_rating=None, why=None, svg=false))]
    fn explain<'py>(
        &self,
        game: &Bound<'py, Game>,
        depth: Option<i64>,
        nodes: Option<i64>,
        movetime: Option<i64>,
        multipv: i64,
        broad: bool,
        opponent_rating: Option<i64>,
        why: Option<&str>,
        svg: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (game.py(), snapshot(game)?);
        let limits = Keywords { depth, nodes, movetime, multipv, broad, opponent_rating }.limits()?;
        if why.is_some() && game.outcome().is_some() {
            return Err(raise::<MoveError>("why: the game is over, so no move is chosen"));
        }
        let why = why.map(|text| game.position().parse_move(text)).transpose().map_err(raise::<MoveError>)?;
        let found = self.search(py, |engine, signals| flenn_explain::explain(engine, &game, &limits, signals, why))?;
        let mut json = serde_json::to_value(&found).map_err(raise::<PyRuntimeError>)?;
        if svg {
            json["svg"] = flenn_explain::picture(game.position(), &found).into();
        }
        to_python(py, &json)
    }

    /// Makes a search that is running in another thread return what it has found so far.
    fn stop(&self) {
        self.signals.lock().unwrap_or_else(PoisonError::into_inner).stop();
    }
}

impl Engine {
    /// It never waits for the engine, since Ctrl-C could not end that wait.
    fn with_engine<T>(&self, work: impl FnOnce(&mut flenn_search::Engine) -> PyResult<T>) -> PyResult<T> {
        match self.engine.try_lock() {
            Ok(mut engine) => work(&mut engine),
            Err(TryLockError::Poisoned(cause)) => work(&mut cause.into_inner()),
            Err(TryLockError::WouldBlock) => {
                Err(raise::<PyRuntimeError>("this Engine is busy: give each thread an Engine of its own"))
            }
        }
    }

    fn search<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut flenn_search::Engine, &Signals) -> T + Send,
    ) -> PyResult<T> {
        self.with_engine(|engine| {
            let signals = Arc::<Signals>::default();
            *self.signals.lock().unwrap_or_else(PoisonError::into_inner) = Arc::clone(&signals);
            interruptible::run(py, &signals, || {
                if !self.keep_hash {
                    engine.clear();
                }
                work(engine, &signals)
            })
        })
    }
}
