//! Counting up to symmetry and colour.

use std::collections::HashMap;

use ponghauki_rules::{Side, Variant};
use ponghauki_solver::{Counts, SolveError, SolveOptions, Symmetries, Table};
use proptest::prelude::*;
use serde_json::json;

use super::naive;
use super::tables::{graph, symmetric_variants};
use crate::support::{json, seeded, text};

fn distinct(variant: &Variant) -> Result<Counts, SolveError> {
    Table::solve(variant)?.distinct_counts(&SolveOptions::default())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn each_class_counts_once(variant in symmetric_variants()) {
        let (table, symmetries) = (Table::solve(&variant)?, Symmetries::of(&variant));
        let [x, o] = Side::BOTH.map(|side| variant.stone_count(side));
        // Larger groups are cut down, and unlike sides may still mirror each other.
        if symmetries.order() < 48 && (x != o || variant.sides_are_alike()) {
            let full = naive::positions(&variant).into_iter().filter(|&it| naive::is_full(&variant, it));
            let classes: HashMap<_, _> = full
                .map(|position| {
                    let images = symmetries.images(position.mover()).zip(symmetries.images(position.waiter()));
                    ((images.min(), (x != o).then(|| position.turn())), table.entry(position).unwrap())
                })
                .collect();
            prop_assert_eq!(distinct(&variant)?, classes.into_values().collect());
        }
    }
}

#[test]
fn the_published_counts_come_out() {
    let classic = json(&["solve", "--distinct"]);
    assert_eq!(classic["distinct"], json!({"total": 16, "win": 2, "loss": 1, "draw": 13}));
    assert_eq!(json(&["solve", "--distinct", "--variant", "mu-torere"])["distinct"]["total"], 46);
    assert!(text(&["solve", "--distinct"]).contains("up to symmetry and colour"));
}

#[test]
fn sides_that_mirror_each_other_count_as_one() {
    let mut race = graph(4, [1, 1], |a, b| b == a + 1);
    race.goals = [vec![vec!["p3".into()]], vec![vec!["p0".into()]]];
    assert_eq!(distinct(&race.build().unwrap()).unwrap().total(), 12);
    race.goals[1] = vec![vec!["p1".into()]];
    assert_eq!(distinct(&race.build().unwrap()).unwrap().total(), 24);
}

#[test]
fn the_whole_group_counts_or_nothing_does() {
    let complete = |points| graph(points, [2, 2], |_, _| true).build().unwrap();
    assert_eq!(distinct(&complete(7)).unwrap().total(), 1);
    assert!(matches!(distinct(&complete(10)), Err(SolveError::TooSymmetric { .. })));
}
