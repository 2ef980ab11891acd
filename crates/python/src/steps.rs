//! Moves as actions of a fixed list. A mill's removal and each further jump is an action of its own.

use std::collections::BTreeSet;

use ponghauki_rules::{Chains, Move, Point, PointSet, Position, Side, Switch, Variant};

/// Ends a chain that could go on. No move is written with spaces.
const END_OF_CHAIN: &str = "end of chain";

/// An action, the board after it, and the index of the point on which the moved stone then stands.
pub type Step = (String, String, Option<usize>);

/// `x`, `o` or `.` for each point.
pub fn board(variant: &Variant, stones: [PointSet; 2]) -> String {
    let owner = |point| Side::BOTH.into_iter().find(|&side| stones[side].contains(point));
    variant.points().iter().map(|point| owner(point).map_or(".", Side::name)).collect()
}

fn removal(variant: &Variant, point: Point) -> String {
    format!("{}{}", if variant.has_square_names() { 'x' } else { ':' }, variant.point_name(point))
}

/// Every action that the board has room for.
pub fn all(variant: &Variant) -> Vec<String> {
    let (points, mut moves) = (variant.points(), BTreeSet::new());
    for side in Side::BOTH {
        moves.extend(variant.jumps_of(side).iter().map(|jump| Move::slide(jump.from, jump.to)));
        for to in points {
            let flies = variant.flying(side) > 0;
            let sources = if flies { points - to.into() } else { variant.slide_sources(side, to) };
            moves.extend(sources.iter().map(|from| Move::slide(from, to)));
            moves.extend(variant.has_hands().then_some(Move::place(to)));
        }
    }
    moves.extend(variant.can_pass().then_some(Move::PASS));
    let removals = points.iter().filter(|_| !variant.mills().is_empty());
    let may_stop = variant.chains() == Chains::May && Switch::Chains.applies_to(variant);
    (moves.into_iter().map(|each| variant.move_text(each).to_string()))
        .chain(removals.map(|point| removal(variant, point)))
        .chain(may_stop.then(|| END_OF_CHAIN.to_owned()))
        .collect()
}

/// The actions that make a legal move, but for the end of a chain.
pub fn of(variant: &Variant, position: Position, whole: Move) -> Vec<Step> {
    let (mover, mut stones) = (position.turn(), Side::BOTH.map(|side| position.stones(side)));
    let Some(to) = whole.target() else {
        return vec![(variant.move_text(whole).to_string(), board(variant, stones), None)];
    };
    let mut step = |action: String, [from, to]: [Point; 2], taken: PointSet| {
        stones[mover] = (stones[mover] - from.into()) | to.into();
        stones[!mover] = stones[!mover] - taken;
        (action, board(variant, stones), Some(to.index()))
    };
    let text = |[from, to]: [Point; 2]| variant.move_text(Move::slide(from, to)).to_string();
    let mut steps = Vec::new();
    for jump in variant.capturing_jumps(whole) {
        steps.push(step(text([jump.from, jump.to]), [jump.from, jump.to], jump.over.into()));
    }
    if steps.is_empty() {
        let ends = [whole.from().unwrap_or(to), to];
        steps.push(step(text(ends), ends, PointSet::EMPTY));
    }
    steps.extend(
        whole.removed().map(|victim| step(removal(variant, victim), [to, to], victim.into())),
    );
    steps
}
