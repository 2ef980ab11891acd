//! Where a game was lost, to what shape, and how not to lose it.

use ponghauki_rules::{Move, Point, PointSet, Position, Reason, Side, Variant};

use super::{Voice, points, sets};
use crate::geometry::coordinates;
use crate::geometry::plane::bounds;
use crate::{counted, listed};

/// The most moves of a forced win that are written out.
const MOST_SHOWN: usize = 9;

impl Voice {
    /// `The losing move was c1a1, on ply 1; a3a1 would have held the draw.`
    pub fn losing_move(
        self,
        variant: &Variant,
        before: Position,
        played: Move,
        better: Move,
        would_have_won: bool,
    ) -> String {
        format!(
            "The losing move was {}, on {} {}; {} would have {}.",
            variant.move_text(played),
            if self == Self::Terminal { "ply" } else { "move" },
            before.after(played).plies(),
            variant.move_text(better),
            if would_have_won { "won" } else { "held the draw" },
        )
    }

    /// `It let o win in 1 ply: c3c1`, where `line` is the win or its beginning.
    pub fn forced_win(self, variant: &Variant, winner: Side, plies: u32, line: &[Move]) -> String {
        let shown = &line[..line.len().min(MOST_SHOWN)];
        let more = if plies as usize > shown.len() { " ..." } else { "" };
        let (winner, plies) = (self.side(winner), self.plies(plies));
        format!("It let {winner} win in {plies}: {}{more}", variant.moves_text(shown))
    }

    /// What decides the game in `position`, such as `x is shut in on a3 and a1, and cannot reach c3`.
    /// `None` if only a draw rule could end it there.
    pub fn shape(self, variant: &Variant, position: Position) -> Option<String> {
        let all = points(variant, deciding_points(variant, position), "and");
        Some(match variant.decision(position)?.reason {
            Reason::Line(side) => {
                let held = sets::kind_held(variant, position.stones(side));
                format!("{} holds the {held} {all}", self.side(side))
            }
            Reason::Goal(side) => format!("{} holds the goal {all}", self.side(side)),
            Reason::Captured(side) => {
                let left = (variant.stone_count(side) - position.lost(side)) as u64;
                let (left, needed) = (counted(left, "stone"), variant.fewest(side));
                format!("{} has {left} left, and needs {needed}", self.side(side))
            }
            Reason::Blocked(side) => {
                let gaps = points(variant, variant.points() - position.occupied(), "or");
                let side = self.side(side);
                match (all.is_empty(), gaps.is_empty()) {
                    (_, true) => format!("the board is full, and {side} is to move"),
                    (true, _) => format!("{side} has no stone to move"),
                    _ => format!("{side} is shut in on {all}, and cannot reach {gaps}"),
                }
            }
            reason => self.reason(reason),
        })
    }
}

/// The points to mark in a finished game: the trapped stones, or the line or goal that is held.
pub fn deciding_points(variant: &Variant, position: Position) -> PointSet {
    match variant.decision(position).map(|outcome| outcome.reason) {
        Some(Reason::Blocked(side)) => position.stones(side),
        _ => variant.winning_points(position),
    }
}

/// Two sentences that forbid ending a move on all points of any of `dangers`. Each comes with the
/// point that the opponent then steps off, if that is always the same.
pub fn safety_rule(
    variant: &Variant,
    dangers: &[(PointSet, Option<Point>)],
    blocks_at_once: bool,
) -> String {
    let held = listed(dangers.iter().map(|&(held, _)| region(variant, held)), "or");
    let opened = dangers.iter().map(|&(_, opened)| Some(variant.point_name(opened?)));
    let fate = match opened.collect::<Option<Vec<_>>>() {
        Some(opened) if blocks_at_once => {
            format!("then steps off {}, and you are blocked", listed(opened.into_iter(), "or"))
        }
        _ if blocks_at_once => "can then block you at once".to_owned(),
        _ => "can then force a win".to_owned(),
    };
    format!(
        "Never end your move holding {held}: your opponent {fate}. Every other move keeps the draw."
    )
}

/// Such as `the left side (a3 and a1)`, `both b2 and c1` or `b2`.
fn region(variant: &Variant, set: PointSet) -> String {
    let (names, (least, most)) = (points(variant, set, "and"), bounds(&coordinates(variant)));
    let rims =
        [("left side", 0, least), ("right side", 0, most), ("bottom", 1, least), ("top", 1, most)];
    let rim = rims.into_iter().find(|&(_, axis, corner)| {
        let is_on_rim = |&point: &Point| variant.coordinates(point)[axis] == corner[axis];
        set == variant.points().iter().filter(is_on_rim).collect()
    });
    match (set.len(), rim) {
        (1, _) => names,
        (_, Some((rim, ..))) => format!("the {rim} ({names})"),
        (2, None) => format!("both {names}"),
        _ => format!("all of {names}"),
    }
}
