//! `flenn._native`, the compiled part of the Python package. `flenn/_native.pyi` gives its types.

mod board;
mod engine;
mod errors;
mod game;
mod interruptible;
mod limits;

use pyo3::prelude::*;

/// As dicts and lists.
fn to_python<'py>(py: Python<'py>, json: &serde_json::Value) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json.to_string(),))
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::board::{Board, Catalog, MoveParts, PieceKind};
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::errors::{Error, FenError, FileError, MoveError, SpecError};
    #[pymodule_export]
    use crate::game::{Game, variants};

    #[pymodule_init]
    fn add_version(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
