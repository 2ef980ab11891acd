//! The breadth-first walk.

use std::collections::HashMap;

use ponghauki_lab::strategies::variants;
use ponghauki_rules::{Game, Variant};
use ponghauki_solver::{Reachable, SolveOptions};
use proptest::prelude::*;

use super::naive;
use super::tables::graph;
use crate::support::seeded;

/// Replays a shortest game to one in `sparseness` of the positions.
fn assert_equals_naive_walk(variant: &Variant, sparseness: usize) {
    let (options, start) = (SolveOptions::default(), variant.start());
    let (mut walk, mut met) = (Reachable::begin(variant, &options).unwrap(), HashMap::new());
    assert!(walk.newest().eq([start]));
    while walk.advance(&options).unwrap() {
        for position in walk.newest() {
            assert_eq!(met.insert(position.with_plies(1), position.plies() - start.plies()), None);
        }
        for position in walk.newest().step_by(sparseness) {
            let mut game = Game::new(variant);
            for next in walk.shortest_game(position).unwrap() {
                game.play(next).unwrap();
            }
            assert_eq!(game.position(), position);
        }
    }
    let mut expected = naive::distances(variant);
    if variant.banned_first_moves().is_empty() {
        expected.remove(&start.with_plies(1));
    }
    assert!(met == expected);
    for position in naive::positions(variant) {
        assert_eq!(walk.contains(position), position.repeats(start) || met.contains_key(&position));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_walk_meets_each_position_on_its_earliest_ply(variant in variants()) {
        assert_equals_naive_walk(&variant.endless(), 3);
    }
}

#[test]
fn a_walk_of_many_regions_equals_the_naive_one() {
    let board = graph(15, [3, 3], |a, b| b == a + 1 && b % 5 != 0 || b == a + 5);
    assert_equals_naive_walk(&board.build().unwrap(), 5000);
}

#[test]
fn a_return_to_the_start_frees_the_banned_moves_unless_it_draws() {
    let mut path = graph(5, [0, 1], |a, b| b == a + 1 && b != 3);
    (path.start[0], path.banned_first_moves) = (vec!["p1".into()], vec!["p1p2".into()]);
    for (repetitions, is_reached) in [(0, true), (2, false), (3, true)] {
        let variant = path.build().unwrap().with_repetitions(repetitions);
        let walk = Reachable::new(&variant, &SolveOptions::default()).unwrap();
        assert_eq!(walk.contains(variant.parse_position("..x.o o").unwrap()), is_reached);
    }
}
