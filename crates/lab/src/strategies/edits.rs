//! Random edits, chosen before the variant is known.

use ponghauki_rules::{Blocked, Edit, Side, Variant};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::extras::distinct;
use super::{Scattering, scatterings, sides, sides_or_both};

#[derive(Clone, Debug)]
pub(super) enum Plan {
    Edge(Index),
    Switch(Index),
    Start(Scattering),
    Arrow(Option<Side>, [Index; 2]),
    Goal(Side, Vec<Index>),
    Guard(Index),
    Ban(Index),
    Ready(Edit),
}

/// Edits that add no kind of move and no way to win.
pub(super) fn plain_plans() -> impl Strategy<Value = Plan> {
    prop_oneof![
        6 => any::<Index>().prop_map(Plan::Edge),
        1 => Just(Plan::Ready(Edit::Misere)),
        1 => scatterings().prop_map(Plan::Start),
        1 => (0..=30_u32).prop_map(|plies| Plan::Ready(Edit::MaxPlies(plies))),
        1 => (0..=4_u32).prop_map(|times| Plan::Ready(Edit::Repetitions(times))),
    ]
}

pub(super) fn plans() -> impl Strategy<Value = Plan> {
    prop_oneof![
        10 => plain_plans(),
        4 => any::<Index>().prop_map(Plan::Switch),
        1 => (sides_or_both(), 0..=3_usize).prop_map(|(side, stones)| Plan::Ready(Edit::Fewest(side, stones))),
        1 => select(Blocked::ALL).prop_map(|rule| Plan::Ready(Edit::Blocked(rule))),
        1 => (sides_or_both(), any::<[Index; 2]>()).prop_map(|(side, ends)| Plan::Arrow(side, ends)),
        1 => (sides(), vec(any::<Index>(), 1..=3)).prop_map(|(side, goal)| Plan::Goal(side, goal)),
        1 => any::<Index>().prop_map(Plan::Guard),
        1 => any::<Index>().prop_map(Plan::Ban),
    ]
}

pub(super) fn fitted((variant, plan): (Variant, Plan)) -> (Variant, Edit) {
    let edit = plan.on(&variant);
    (variant, edit)
}

impl Plan {
    /// Misère stands in where the variant leaves no room for the edit.
    fn on(self, variant: &Variant) -> Edit {
        let name = |point| variant.point_name(point).to_owned();
        let names: Vec<String> = variant.points().iter().map(name).collect();
        let one_of =
            |pick: Index, edits: Vec<Edit>| (!edits.is_empty()).then(|| pick.get(&edits).clone());
        let edit = match self {
            Self::Edge(pick) => one_of(pick, Edit::each_edge(variant)),
            Self::Switch(pick) => one_of(pick, Edit::each_switch(variant)),
            Self::Start(scattering) => {
                let placed = |side| variant.start().stones(side).len()..=variant.stone_count(side);
                let start = variant.position(scattering.stones(variant, placed), scattering.turn);
                start.ok().map(|start| Edit::Start(variant.position_text(start).to_string()))
            }
            Self::Arrow(side, ends) => <[_; 2]>::try_from(distinct(&names, &ends))
                .ok()
                .map(|[a, b]| Edit::Arrow(side, a, b)),
            Self::Goal(side, points) => Some(Edit::Goal(side, distinct(&names, &points))),
            Self::Guard(pick) => {
                let guard = |it| if variant.guarded().contains(it) { Edit::Unguard } else { Edit::Guard }(name(it));
                one_of(pick, variant.points().iter().map(guard).collect())
            }
            Self::Ban(pick) => {
                let ban = |first| Edit::Ban(variant.move_text(first).to_string());
                one_of(pick, variant.moves(variant.start()).map(ban).collect())
            }
            Self::Ready(edit) => Some(edit),
        };
        edit.unwrap_or(Edit::Misere)
    }
}
