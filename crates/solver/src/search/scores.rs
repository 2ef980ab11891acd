//! Scores inside the search: one integer scale for estimates and proven ends.

use crate::Value;

/// The score of a game won at the root. Each ply until the end takes one off.
pub(super) const WON: i32 = 32_000;
pub(super) const BEST_ESTIMATE: i32 = 20_000;
/// The estimate of a side that seems to win with its next move.
pub(super) const NEARLY_WON: i32 = 15_000;

/// The value that a score proves, if any.
pub(super) fn exact_value(score: i32) -> Option<Value> {
    let plies = (WON - score.abs()) as u32;
    (score.abs() > BEST_ESTIMATE).then_some(if score > 0 {
        Value::Win(plies)
    } else {
        Value::Loss(plies)
    })
}

/// Moves a proven score `plies` nearer to its end.
#[inline]
pub(super) fn nearer(score: i32, plies: i32) -> i32 {
    if score.abs() > BEST_ESTIMATE { score + score.signum() * plies } else { score }
}
