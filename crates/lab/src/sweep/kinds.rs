//! The single edits that a sweep combines.

use ponghauki_rules::{Edit, PointSet, Side, Variant};

use crate::scan::{arrangements, subsets};

/// A family of edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum EditKind {
    /// Each edge added or cut.
    Edge,
    /// Each arrow, for one side or both. Along an edge it counts only once that is cut.
    Arrow,
    /// Each guard set or lifted.
    Guard,
    /// Each goal of one or two points.
    Goal,
    /// Each of [`Edit::each_switch`], alone or after another of them.
    Switch,
    /// Each way to set up the stones of the start, with either side to move and the game not over.
    Start,
}

impl EditKind {
    pub(crate) fn edits(self, base: &Variant) -> Vec<Edit> {
        let name = |point| base.point_name(point).to_owned();
        let points = base.points().iter();
        match self {
            Self::Edge => Edit::each_edge(base),
            Self::Arrow => {
                let pairs =
                    points.flat_map(|a| (base.points() - a.into()).iter().map(move |b| (a, b)));
                let sides = [None, Some(Side::X), Some(Side::O)];
                pairs
                    .flat_map(|(a, b)| sides.map(|side| Edit::Arrow(side, name(a), name(b))))
                    .collect()
            }
            Self::Guard => {
                let edit = |it| if base.guarded().contains(it) { Edit::Unguard } else { Edit::Guard }(name(it));
                points.map(edit).collect()
            }
            Self::Goal => {
                let goal = |side, set: PointSet| Edit::Goal(side, set.iter().map(name).collect());
                let sets = (1..=2).flat_map(|size| subsets(base.points(), size));
                sets.flat_map(|set| Side::BOTH.map(|side| goal(side, set))).collect()
            }
            Self::Switch => {
                let mut edits = Edit::each_switch(base);
                let edited: Vec<_> =
                    edits.iter().filter_map(|edit| edit.apply(base).ok()).collect();
                for edit in edited.iter().flat_map(Edit::each_switch) {
                    let is_new =
                        !edits.contains(&edit) && edit.apply(base).is_ok_and(|it| it != *base);
                    edits.extend(is_new.then_some(edit));
                }
                edits
            }
            Self::Start => {
                let turns = [base.start().turn(), !base.start().turn()].into_iter();
                let starts = turns.flat_map(|turn| arrangements(base, stones(base), turn));
                starts.map(|start| Edit::Start(base.position_text(start).to_string())).collect()
            }
        }
    }
}

fn stones(base: &Variant) -> [usize; 2] {
    Side::BOTH.map(|side| base.start().stones(side).len())
}

/// How many starts there are, without listing them.
pub(super) fn count_starts(base: &Variant) -> u128 {
    let (points, [x, o]) = (base.points().len(), stones(base));
    2 * choose(points, x) * choose(points - x, o)
}

pub(super) fn choose(all: usize, some: usize) -> u128 {
    (0..some).fold(1, |ways, taken| ways * all.saturating_sub(taken) as u128 / (taken as u128 + 1))
}
