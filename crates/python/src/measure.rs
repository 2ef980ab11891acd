//! A policy's blunders, counted over the whole game instead of sampled.

use ponghauki_rules::{self as rules, Move};
use ponghauki_solver::{Graph, Table};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{bad_value, illegal, unsolved};
use crate::game::Game;
use crate::interrupt;
use crate::pickling::{Reduced, reduce};

/// How a policy fares against the table. A blunder is a move that worsens the result of endless play.
#[pyclass(module = "ponghauki", frozen, eq, get_all)]
#[derive(PartialEq)]
pub struct Measurement {
    /// The positions that play can reach and that offer a blunder.
    positions: usize,
    /// The mean over those positions of the chance that the policy blunders; 0 if there are none.
    blunder_rate: f64,
    /// Each position in which it may blunder, the nearest to the start first, with that chance.
    blunders: Vec<(String, f64)>,
}

#[pymethods]
impl Measurement {
    fn __repr__(&self) -> String {
        format!(
            "<Measurement: blunder rate {:.4} over {} positions>",
            self.blunder_rate, self.positions
        )
    }

    #[staticmethod]
    fn _restore(positions: usize, blunder_rate: f64, blunders: Vec<(String, f64)>) -> Self {
        Self { positions, blunder_rate, blunders }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, (self.positions, self.blunder_rate, &self.blunders))
    }
}

pub fn measure(
    table: &Table,
    policy: &Bound<'_, PyAny>,
    memory: Option<u64>,
) -> PyResult<Measurement> {
    let (py, variant) = (policy.py(), table.variant().endless());
    let graph =
        interrupt::run(py, memory, |options| Graph::of(&variant, options).map_err(unsolved))?;
    let (mut positions, mut blunders) = (0, Vec::new());
    for &position in graph.states() {
        py.check_signals()?;
        let mut wrong = table.move_values(position).map_err(bad_value)?;
        let best = wrong.first().map(|(_, value)| value.sign());
        wrong.retain(|(_, value)| Some(value.sign()) < best);
        if wrong.is_empty() {
            continue;
        }
        let game = rules::Game::from_position(&variant, position);
        let chances = read_chances(&game, &policy.call1((Game(game.clone()),))?)?;
        let is_wrong = |next: &Move| wrong.iter().any(|(blunder, _)| blunder == next);
        let chance: f64 =
            chances.iter().filter(|(next, _)| is_wrong(next)).map(|(_, chance)| chance).sum();
        positions += 1;
        if chance > 0.0 {
            blunders.push((variant.position_text(position).to_string(), chance));
        }
    }
    let total = blunders.iter().fold(0.0, |total, (_, chance)| total + chance);
    Ok(Measurement { positions, blunder_rate: total / positions.max(1) as f64, blunders })
}

/// A policy's answer as legal moves whose chances sum to 1.
fn read_chances(game: &rules::Game, answer: &Bound<'_, PyAny>) -> PyResult<Vec<(Move, f64)>> {
    let legal = |text: &Bound<'_, PyAny>| game.clone().play_text(text.extract()?).map_err(illegal);
    let Ok(weights) = answer.cast::<PyDict>() else { return Ok(vec![(legal(answer)?, 1.0)]) };
    // A copy, since reading a weight can run code that changes the dict.
    let read = |(text, weight): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        Ok((legal(&text)?, weight.extract()?))
    };
    let weights = weights.copy()?.iter().map(read).collect::<PyResult<Vec<(Move, f64)>>>()?;
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    if !total.is_normal() || weights.iter().any(|&(_, weight)| weight < 0.0) {
        return Err(bad_value("a policy's weights must be finite, none negative and not all 0"));
    }
    Ok(weights.into_iter().map(|(next, weight)| (next, weight / total)).collect())
}
