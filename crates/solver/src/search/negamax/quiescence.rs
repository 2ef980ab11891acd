//! Past the search's depth: captures, and answers to a threat, until the position is quiet.

use ponghauki_rules::MustCapture;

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
        let Appraisal { estimate, threats, may_capture } = self.evaluation.appraise(node);
        if threats.is_empty() && !may_capture || plies == 0 || estimate >= NEARLY_WON {
            return Ok(estimate);
        }
        let is_compulsory = self.variant.must_capture() != MustCapture::Never;
        if threats.is_empty() && !is_compulsory && estimate >= beta {
            return Ok(estimate);
        }
        let moves = self.variant.moves(node.position);
        // A side that is under threat, or must capture, cannot leave things as they are.
        let must_capture =
            is_compulsory && moves.captures().iter().any(|it| it.removed().is_none());
        let mut best = if threats.is_empty() && !must_capture { estimate } else { -NEARLY_WON };
        let answers =
            (!threats.is_empty()).then(|| moves.clone()).into_iter().flatten().filter(|it| {
                it.taken().is_empty() && it.target().is_some_and(|to| threats.contains(to))
            });
        for next in moves.captures().iter().copied().chain(answers) {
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
