//! Random edits, chosen before the variant is known.

use ponghauki_rules::{Edit, Side, Switch, Variant};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::extras::distinct;
use super::{Scattering, bans, scatterings, sides, sides_or_both};
use crate::sweep::EditKind;

#[derive(Clone, Debug)]
pub(super) enum Plan {
    Edge(Index),
    Switch(Index),
    Start(Scattering),
    Arrow(Option<Side>, [Index; 2]),
    Goal(Side, Vec<Index>),
    Mill(Vec<Index>),
    Guard(Index),
    Ban(Index),
    Set(Switch, Option<Side>, u32),
}

pub(super) fn plans() -> impl Strategy<Value = Plan> {
    let set = |switch, most: u32| {
        (sides_or_both(), 0..=most).prop_map(move |(side, value)| Plan::Set(switch, side, value))
    };
    prop_oneof![
        6 => any::<Index>().prop_map(Plan::Edge),
        5 => any::<Index>().prop_map(Plan::Switch),
        1 => scatterings().prop_map(Plan::Start),
        1 => set(Switch::MaxPlies, 30),
        1 => set(Switch::Repetitions, 4),
        1 => set(Switch::Fewest, 3),
        1 => set(Switch::Blocked, 3),
        1 => set(Switch::Flying, 3),
        1 => vec(any::<Index>(), 2..=3).prop_map(Plan::Mill),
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
            Self::Guard(pick) => one_of(pick, EditKind::Guard.edits(variant)),
            Self::Ban(pick) => one_of(pick, bans(variant).into_iter().map(Edit::Ban).collect()),
            Self::Mill(points) => Some(Edit::Mill(distinct(&names, &points))),
            Self::Set(switch, side, value) => {
                Some(Edit::Set(switch, side.filter(|_| switch.is_by_side()), value))
            }
        };
        edit.unwrap_or(Edit::Set(Switch::Misere, None, 1))
    }
}
