//! Thinking output: `depth score centiseconds nodes play`.

use ponghauki_solver::{Score, Value};

use super::Board;
use crate::engine::Analysis;

/// A forced win in N moves scores this plus N.
const MATE: i64 = 100_000;
/// XBoard keeps some 500 characters of a line.
const LONGEST_PLAY: usize = 40;

pub(super) fn line(board: &Board, analysis: &Analysis) -> String {
    let Analysis { depth, score, nodes, time, pv } = analysis;
    let (points, verdict) = match *score {
        Score::Exact(value) => (points(value), format!(" {{{value}}}")),
        Score::Estimate(points) => (points.into(), String::new()),
    };
    let play: Vec<_> = pv.iter().take(LONGEST_PLAY).map(|&next| board.move_text(next)).collect();
    let time = time.unwrap_or_default().as_millis() / 10;
    format!("{depth} {points} {time} {nodes} {}{verdict}", play.join(" "))
}

pub(super) fn points(value: Value) -> i64 {
    i64::from(value.sign()) * (MATE + i64::from(value.plies().unwrap_or(0).div_ceil(2)))
}
