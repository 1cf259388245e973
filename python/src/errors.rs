//! The package's exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, PyTypeInfo, create_exception};

create_exception!(flenn, Error, PyValueError, "Input that flenn refuses.");
create_exception!(flenn, SpecError, Error, "A spec that names no game that flenn can play.");
create_exception!(flenn, FenError, Error, "A FEN that cannot be read, or that the rules refuse.");
create_exception!(flenn, MoveError, Error, "Text that names no single legal move.");
create_exception!(flenn, FileError, Error, "A net or a variants file that cannot be used.");

/// An exception of type `E`, with the message of `cause`.
pub fn raise<E: PyTypeInfo>(cause: impl Display) -> PyErr {
    PyErr::new::<E, _>(cause.to_string())
}
