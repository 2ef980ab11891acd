//! Past the search's depth: captures, and answers to a threat, until the position is quiet.

use ponghauki_rules::Move;

use super::Negamax;
use crate::Stopped;
use crate::search::evaluation::{Appraisal, Evaluation, Node};
use crate::search::scores::{BEST_ESTIMATE, NEARLY_WON};

/// Threats can be traded for ever, and on a crowded board captures branch widely.
pub(super) const MOST_PLIES: u32 = 8;

impl<E: Evaluation> Negamax<'_, E> {
    /// An estimate of a node at which the game goes on. It leaves moves out, so it proves nothing.
    pub(super) fn quiesce(
        &mut self,
        node: Node,
        plies: u32,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Stopped> {
        let Appraisal { estimate, threats } = self.evaluation.appraise(node);
        let is_quiet = threats.is_empty() && !self.variant.can_be_captured(!node.position.turn());
        if is_quiet || plies == 0 || estimate >= NEARLY_WON {
            return Ok(estimate);
        }
        // No capture is compulsory, but a side under threat cannot leave things as they are.
        let mut best = if threats.is_empty() { estimate } else { -NEARLY_WON };
        let is_urgent = |next: &Move| {
            next.captured().is_some() || next.target().is_some_and(|to| threats.contains(to))
        };
        for next in self.variant.moves(node.position).filter(is_urgent) {
            if best >= beta {
                break;
            }
            match self.counter.spend(1) {
                // The first ply must give a move whatever the limits.
                Err(_) if self.depth == 1 => return Ok(best.max(estimate)),
                polled => polled?,
            }
            let child = node.after(next, 0);
            best = best.max(-match self.final_score(child) {
                Some(score) => score.clamp(-BEST_ESTIMATE, BEST_ESTIMATE),
                None => self.quiesce(child, plies - 1, (-beta, -alpha.max(best)))?,
            });
        }
        Ok(best)
    }
}
