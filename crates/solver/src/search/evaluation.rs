//! What the search asks about a position that it does not play out.

use ponghauki_rules::{Blocked, Move, PointSet, Position, Variant};

/// For each edge at a point that is held.
pub(super) const CONNECTION: i16 = 10;
/// For each slide that a side has.
pub(super) const MOBILITY: i16 = 30;

/// -1 if a side with no move wins, so that it wants few moves, and otherwise 1.
pub(super) fn sign_of_mobility(variant: &Variant) -> i16 {
    if variant.blocked() == Blocked::Wins { -1 } else { 1 }
}

/// A position on the current path.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub position: Position,
    /// Plies from the root.
    pub ply: i32,
    /// The estimate for the side to move, where the evaluation is incremental.
    pub estimate: i32,
}

impl Node {
    #[inline]
    pub fn after(self, next: Move, gain: i32) -> Self {
        Self {
            position: self.position.after(next),
            ply: self.ply + 1,
            estimate: -(self.estimate + gain),
        }
    }
}

/// A position as the side to move sees it.
pub(super) struct Appraisal {
    pub estimate: i32,
    /// The points on which the other side would win with its next move.
    pub threats: PointSet,
    /// False only if it has no capture.
    pub may_capture: bool,
}

pub(super) trait Evaluation {
    /// Whether [`Node::estimate`] says all. Then leaves are cheap, and gains order the moves.
    const IS_INCREMENTAL: bool;

    /// The estimate of the root.
    fn root_estimate(&self) -> i32 {
        0
    }

    /// What `next` adds to the estimate of the node on `ply`.
    fn gain(&self, _ply: i32, _next: Move) -> i32 {
        0
    }

    /// Notes that the path goes on from `ply` with `next`.
    fn descend(&mut self, _ply: i32, _next: Move) {}

    fn appraise(&self, node: Node) -> Appraisal {
        Appraisal { estimate: node.estimate, threats: PointSet::EMPTY, may_capture: false }
    }
}
