//! A game of any rules, solved.

use std::cmp::Reverse;
use std::hash::Hash;

use crate::{Counts, Graph, Ruleset, SolveError, SolveOptions, Value};

/// The exact value of every state that play can reach under a [`Ruleset`], which has an example.
#[derive(Clone, Debug)]
pub struct Solution<S, M> {
    graph: Graph<S, M>,
    values: Vec<Value>,
}

impl<S: Clone + Eq + Hash, M: Copy> Solution<S, M> {
    /// Solves `rules`.
    ///
    /// # Errors
    /// If the states outgrow the memory allowed, or the budget stops.
    pub fn of<R>(rules: &R, options: &SolveOptions) -> Result<Self, SolveError>
    where
        R: Ruleset<State = S, Move = M>,
    {
        let graph = Graph::of(rules, options)?;
        Ok(Self { values: graph.solve(options)?, graph })
    }

    /// The states and moves, the start first and the furthest from it last.
    pub fn graph(&self) -> &Graph<S, M> {
        &self.graph
    }

    /// The value of each node of the graph.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The value of the start.
    pub fn start(&self) -> Value {
        self.values[0]
    }

    /// The value of `state`, if play can reach it.
    pub fn value(&self, state: &S) -> Option<Value> {
        self.graph.node(state).map(|node| self.values[node])
    }

    /// How many states are won, lost and drawn.
    pub fn counts(&self) -> Counts {
        self.values.iter().copied().collect()
    }

    /// The moves of `state` with their values, the best first. Each value is as its player sees
    /// it, the move itself counted.
    pub fn move_values(&self, state: &S) -> Vec<(M, Value)> {
        let moves = self.graph.node(state).into_iter().flat_map(|node| self.graph.moves(node));
        let mut moves: Vec<_> = moves.map(|(next, to)| (next, self.values[to].of_move())).collect();
        moves.sort_by_key(|&(_, value)| Reverse(value));
        moves
    }

    /// The wanted state that is nearest to the start, and a shortest game to it.
    pub fn shortest(&self, mut is_wanted: impl FnMut(&S, Value) -> bool) -> Option<(&S, Vec<M>)> {
        let states = self.graph.states();
        let node = (0..states.len()).find(|&node| is_wanted(&states[node], self.values[node]))?;
        Some((&states[node], self.graph.path(node)))
    }
}
