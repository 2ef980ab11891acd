//! A UGI session whose moves a Python function chooses.

use std::io::{self, BufReader};

use ponghauki_protocol::ugi;
use pyo3::prelude::*;

use crate::errors::illegal;
use crate::game::Game;
use crate::variant::Rules;

/// What a GUI or a runner allows for one move. `None` means no such limit.
#[pyclass(module = "ponghauki", frozen, get_all)]
pub struct Limits {
    /// The time to spend: the fixed time for a move, or a fair share of the clock.
    seconds: Option<f64>,
    /// The most plies to search.
    depth: Option<u32>,
    /// The most positions to search.
    nodes: Option<u64>,
    /// The moves to choose among: all legal ones, unless the GUI names some.
    moves: Vec<String>,
}

/// Answers UGI or UCI on standard input and output until it is told to quit.
#[pyfunction]
pub fn speak_ugi(
    py: Python<'_>,
    choose: Py<PyAny>,
    name: &str,
    variant: Option<Rules>,
) -> PyResult<()> {
    let (variant, input) = (Rules::or_classic(variant), BufReader::new(io::stdin()));
    // An exception travels through the session inside an `io::Error`, and comes out as it was.
    Ok(py.detach(|| {
        ugi::run_bot(name, &variant, input, io::stdout(), |game, limits, _| {
            let mut own = Game(game.clone());
            let allowed = game
                .moves()
                .filter(|next| limits.only_moves.is_empty() || limits.only_moves.contains(next));
            let limits = Limits {
                seconds: limits.time_allowed().map(|time| time.as_secs_f64()),
                depth: limits.depth,
                nodes: limits.nodes,
                moves: allowed.map(|next| own.text(next)).collect(),
            };
            let text: String =
                Python::attach(|py| choose.call1(py, (Game(game.clone()), limits))?.extract(py))?;
            Ok(own.0.play_text(&text).map_err(illegal)?)
        })
    })?)
}
