//! The libraries' errors as Python's exceptions.

use std::fmt::Display;

use ponghauki_rules::MoveError;
use ponghauki_solver::SolveError;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(ponghauki, IllegalMoveError, PyValueError, "The text is no legal move here.");

pub fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn illegal(error: MoveError) -> PyErr {
    IllegalMoveError::new_err(error.to_string())
}

pub fn unsolved(error: SolveError) -> PyErr {
    match error {
        SolveError::OverBudget { .. }
        | SolveError::OutOfMemory { .. }
        | SolveError::Outgrown { .. } => PyMemoryError::new_err(error.to_string()),
        _ => bad_value(error),
    }
}
