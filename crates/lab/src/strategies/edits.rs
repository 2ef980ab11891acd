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

pub(super) fn plans() -> impl Strategy<Value = Plan> {
    let blocked = select(&[Blocked::Loses, Blocked::Draws, Blocked::Passes][..]);
    let ready = prop_oneof![
        (0..=30_u32).prop_map(Edit::MaxPlies),
        (0..=4_u32).prop_map(Edit::Repetitions),
        (sides_or_both(), 0..=3_usize).prop_map(|(side, stones)| Edit::Fewest(side, stones)),
        blocked.prop_map(Edit::Blocked),
    ];
    prop_oneof![
        6 => any::<Index>().prop_map(Plan::Edge),
        4 => any::<Index>().prop_map(Plan::Switch),
        4 => ready.prop_map(Plan::Ready),
        1 => scatterings().prop_map(Plan::Start),
        1 => (sides_or_both(), any::<[Index; 2]>()).prop_map(|(side, ends)| Plan::Arrow(side, ends)),
        1 => (sides(), vec(any::<Index>(), 1..=3)).prop_map(|(side, goal)| Plan::Goal(side, goal)),
        1 => any::<Index>().prop_map(Plan::Guard),
        1 => any::<Index>().prop_map(Plan::Ban),
    ]
}

impl Plan {
    /// Misère stands in where the variant leaves no room for the edit.
    pub fn on(self, variant: &Variant) -> Edit {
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
