//! What a bot reports with a move.

use std::time::Duration;

use ponghauki_protocol::ugi::{Dialect, Info, InfoScore};
use ponghauki_solver::{Score, Value};

/// What came with a move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answer {
    /// The time that it took, without any pause of this process.
    pub elapsed: Duration,
    /// The last score that it reported.
    pub score: Option<Score>,
    /// The last depth that it reported.
    pub depth: Option<u32>,
}

impl Answer {
    /// Takes in an `info` line, unless that is about a second-best move.
    pub(super) fn note(&mut self, info: &Info, dialect: Dialect) {
        if info.multipv.is_some_and(|rank| rank > 1) {
            return;
        }
        let score = info.score.and_then(|score| {
            Some(match score {
                InfoScore::Centipawns(points) => {
                    Score::Estimate(points.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
                }
                InfoScore::Mate(count) => {
                    let length = count.unsigned_abs().min(i32::MAX as u64) as u32;
                    // UCI counts the mover's own moves, and a win ends on one of them.
                    Score::Exact(match (dialect, count > 0) {
                        (Dialect::Ugi, true) => Value::Win(length),
                        (Dialect::Ugi, false) => Value::Loss(length),
                        (Dialect::Uci, true) => Value::Win(2 * length - 1),
                        (Dialect::Uci, false) => Value::Loss(2 * length),
                    })
                }
                _ => return None,
            })
        });
        (self.score, self.depth) = (score.or(self.score), info.depth.or(self.depth));
    }
}
