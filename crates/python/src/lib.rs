//! The native part of the Python package. It converts values and errors, and holds no rules.

mod bot;
mod errors;
mod game;
mod interrupt;
mod lab;
mod measure;
mod pickling;
mod player;
mod steps;
mod table;
mod variant;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        bot::{Limits, speak_ugi},
        errors::IllegalMoveError,
        game::{Game, Outcome},
        lab::{check, compare, odds},
        measure::Measurement,
        player::{Player, levels},
        table::{Table, Value},
        variant::{Variant, variants},
    };
}
