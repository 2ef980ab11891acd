//! Which pairs of points get a line, and who may travel it.

use ponghauki_rules::{Point, PointSet, Side, Variant};

/// Two points that an edge, an arrow or one half of a jump joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The points, the earlier first.
    pub ends: [Point; 2],
    /// For each side, whether it may slide away from each end.
    ways: [[bool; 2]; 2],
}

/// Every line of the board, once.
pub fn links(variant: &Variant) -> Vec<Link> {
    let mut jumped = [PointSet::EMPTY; Point::LIMIT];
    for jump in Side::BOTH.iter().flat_map(|&side| variant.jumps_of(side)) {
        for end in [jump.from, jump.to] {
            jumped[end.min(jump.over).index()] |= end.max(jump.over).into();
        }
    }
    let link = |a, b| {
        let slides =
            |side| [(a, b), (b, a)].map(|(a, b)| variant.slide_targets(side, a).contains(b));
        Link { ends: [a, b], ways: Side::BOTH.map(slides) }
    };
    let later = |a: Point| (variant.points() - PointSet::first(a.index() + 1)).iter();
    let all = variant.points().iter().flat_map(|a| later(a).map(move |b| link(a, b)));
    let is_jumped = |[a, b]: [Point; 2]| jumped[a.index()].contains(b);
    all.filter(|link| !link.is_for_jumps_only() || is_jumped(link.ends)).collect()
}

impl Link {
    /// Whether no stone may slide along it.
    pub fn is_for_jumps_only(&self) -> bool {
        self.ways == [[false; 2]; 2]
    }

    /// The side that may slide along it, if the other may not.
    pub fn owner(&self) -> Option<Side> {
        match self.ways.map(|ways| ways.contains(&true)) {
            [true, false] => Some(Side::X),
            [false, true] => Some(Side::O),
            _ => None,
        }
    }

    /// Each side that may slide along it in one direction only, with the end that it leaves.
    /// `None` stands for both sides alike.
    pub fn one_ways(&self) -> Vec<(Option<Side>, Point)> {
        let left = self
            .ways
            .map(|[first, second]| (first != second).then_some(self.ends[usize::from(second)]));
        match left {
            [Some(x), Some(o)] if x == o => vec![(None, x)],
            _ => Side::BOTH.iter().filter_map(|&side| Some((Some(side), left[side]?))).collect(),
        }
    }

    /// The end that is not `end`.
    pub fn other_end(&self, end: Point) -> Point {
        self.ends[usize::from(end == self.ends[0])]
    }
}
