//! A trapper's exact chances under a repetition rule, where they depend on the whole history.
//!
//! A state is a position and how often every position has stood. Each walk starts with an empty
//! memory, and a walk from a later state covers a part of the walk that passed through it. So
//! whether a state is within reach never depends on what has been kept.

use ponghauki_rules::{Game, Move, Position, Variant};
use rustc_hash::FxHashMap;

use super::move_graph::{DISCOUNT, MoveGraph, WinChances};
use crate::counter::Counter;

/// The most states in one walk, which then takes some milliseconds.
const MOST_STATES: usize = 100_000;
/// The walk recurses, and this keeps it within any stack.
const MOST_PLIES: u32 = 500;
/// Some 17 MB. A full store starts again.
const MOST_KEPT: usize = 800_000;

#[derive(Debug)]
pub(super) struct ChancesByHistory {
    /// The chance of the side that has just moved, in the states that it had a choice to enter.
    kept: FxHashMap<u64, f64>,
}

impl ChancesByHistory {
    /// `None` without a repetition rule, or if the start has too many states after it.
    pub fn new(graph: &MoveGraph, rules: &Variant, counter: &mut Counter) -> Option<Self> {
        rules.repetitions()?;
        let (game, mut walked) = (Game::new(rules), Self { kept: FxHashMap::default() });
        for next in game.moves() {
            walked.chance(graph, &game, next, counter)?;
        }
        Some(walked)
    }

    /// The chance of the side that plays `next`, unless that is too much work or is stopped.
    pub fn chance(
        &mut self,
        graph: &MoveGraph,
        game: &Game,
        next: Move,
        counter: &mut Counter,
    ) -> Option<f64> {
        let (rules, child) = (game.variant(), game.position().after(next));
        // With the history, the plies of the first position fix those of all others.
        let plies = rules.max_plies().map_or(0, |_| game.positions()[0].plies().into());
        let keys = game.positions().iter().copied().map(Position::hash_key);
        let history = keys.fold(plies, u64::wrapping_add);
        let state = state_key(history, child.hash_key());
        if let Some(&chance) = self.kept.get(&state) {
            return Some(chance);
        }
        let mut walk = Walk {
            graph,
            limit: rules.repetitions()?,
            cap: rules.plies_left(child),
            stood: vec![0; graph.values.len()],
            seen: FxHashMap::default(),
            choices: Vec::new(),
            counter,
        };
        for &position in game.positions() {
            walk.stood[graph.number(position)?] += 1;
        }
        let chances = walk.enter(graph.number(child)?, history, 0);
        let chance = chances?.waiter;
        if self.kept.len() + walk.choices.len() >= MOST_KEPT {
            self.kept.clear();
        }
        self.kept.extend(walk.choices.into_iter().chain([(state, chance)]));
        Some(chance)
    }
}

/// `history` is the sum of the keys of the positions before this one, so their order is forgotten.
#[inline]
fn state_key(history: u64, position: u64) -> u64 {
    history.wrapping_add(position.rotate_left(32))
}

struct Walk<'a, 'b> {
    graph: &'a MoveGraph,
    limit: u32,
    /// The depth at which the ply cap draws the game.
    cap: Option<u32>,
    stood: Vec<u32>,
    seen: FxHashMap<u64, WinChances>,
    choices: Vec<(u64, f64)>,
    counter: &'a mut Counter<'b>,
}

impl Walk<'_, '_> {
    fn enter(&mut self, number: usize, history: u64, depth: u32) -> Option<WinChances> {
        let (graph, children) = (self.graph, self.graph.children(number));
        if children.len() == 0 || self.stood[number] + 1 >= self.limit || self.cap == Some(depth) {
            return Some(graph.final_chances(number));
        }
        let state = state_key(history, graph.keys[number]);
        if let Some(&chances) = self.seen.get(&state) {
            return Some(chances);
        }
        if depth > MOST_PLIES {
            return None;
        }
        let (history, is_choice) = (history.wrapping_add(graph.keys[number]), children.len() > 1);
        let mut is_complete = true;
        self.stood[number] += 1;
        let all_chances = children.map_while(|child| {
            let chances = self.enter(child, history, depth + 1);
            is_complete = chances.is_some();
            let chance = chances?.waiter;
            if is_choice && chance >= 0.0 {
                self.choices.push((state_key(history, graph.keys[child]), chance));
            }
            chances
        });
        let chances = WinChances::before(all_chances, DISCOUNT);
        self.stood[number] -= 1;
        if !is_complete {
            return None;
        }
        self.seen.insert(state, chances);
        (self.seen.len() <= MOST_STATES && self.counter.spend(1).is_ok()).then_some(chances)
    }
}
