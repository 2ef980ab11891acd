//! The explicit graph and the general solver.

use std::collections::HashSet;

use ponghauki_lab::strategies::variants;
use ponghauki_rules::Game;
use ponghauki_solver::{Budget, Graph, Ruleset, Solution, SolveError, SolveOptions, Value};
use proptest::prelude::*;

use super::naive;
use crate::support::seeded;

/// Take one, two or three from a heap; whoever cannot has lost. From a heap of 0 up, it never ends.
struct Heap {
    size: u64,
    grows: bool,
}

impl Ruleset for Heap {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        self.size
    }

    fn moves(&self, &size: &u64) -> impl Iterator<Item = (u64, u64)> {
        let after =
            move |taken| if self.grows { Some(size + taken) } else { size.checked_sub(taken) };
        (1..=3).filter_map(move |taken| Some((taken, after(taken)?)))
    }

    fn result(&self, _: &u64) -> Option<Value> {
        None
    }
}

#[test]
fn a_game_with_no_board_gets_its_known_values() {
    let solution =
        Solution::of(&Heap { size: 400_001, grows: false }, &SolveOptions::default()).unwrap();
    assert_eq!((solution.start(), solution.counts().loss), (Value::Win(200_001), 100_001));
    assert_eq!(solution.move_values(&6)[0], (2, Value::Win(3)));
    let nearest_loss = solution.shortest(|_, value| value.sign() < 0);
    assert_eq!(nearest_loss, Some((&400_000, vec![1])));
}

#[test]
fn an_endless_game_is_stopped_by_memory_or_work_and_can_still_be_searched() {
    let (endless, options) = (Heap { size: 0, grows: true }, SolveOptions::default());
    let outgrown = Solution::of(&endless, &options.memory(1 << 20)).unwrap_err();
    assert!(matches!(outgrown, SolveError::Outgrown { positions: 5000..20_000, .. }), "{outgrown}");
    let budget = Budget::new().with_work(1000);
    assert!(matches!(
        Solution::of(&endless, &options.budget(&budget)),
        Err(SolveError::Stopped(_))
    ));

    let mut graph = Graph::new();
    graph.add(0);
    let found = graph.find(&endless, &options, |&size, _| Ok::<_, SolveError>(size == 9));
    assert_eq!(graph.path(found.unwrap().unwrap()), [3, 3, 3]);
}

#[test]
fn results_with_a_distance_are_merged_in_order() {
    let (mut graph, options) = (Graph::new(), SolveOptions::default());
    graph.add("root");
    graph.expand(None, [((), "far"), ((), "near")], &options).unwrap();
    graph.expand(Some(Value::Loss(6)), [], &options).unwrap();
    graph.expand(None, [((), "won")], &options).unwrap();
    graph.expand(Some(Value::Win(1)), [], &options).unwrap();
    assert_eq!(graph.solve(&options).unwrap()[0], Value::Win(3));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_variant_gets_the_naive_values_and_shortest_games(variant in variants()) {
        let (variant, truth) = (variant.endless(), naive::solve(&variant));
        let solution = Solution::of(&variant, &SolveOptions::default())?;
        let (graph, mut nearest) = (solution.graph(), vec![0]);
        let reached: HashSet<_> = graph.states().iter().map(|it| it.with_plies(1)).collect();
        prop_assert_eq!(reached, naive::reachable(&variant));
        prop_assert_eq!(solution.start(), naive::from_children(&variant, variant.start(), |it| truth[&it]));
        for (node, position) in graph.states().iter().enumerate().skip(1) {
            prop_assert_eq!(solution.values()[node], truth[&position.with_plies(1)]);
            let mut game = Game::new(&variant);
            graph.path(node).into_iter().try_for_each(|next| game.play(next))?;
            prop_assert!(game.position().repeats(*position));
            nearest.push(game.played().len());
        }
        for node in 0..graph.len() {
            prop_assert!(graph.children(node).all(|child| nearest[child] <= nearest[node] + 1));
        }
    }
}
