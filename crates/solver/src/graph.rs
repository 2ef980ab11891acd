//! States and the moves between them, listed one by one.

mod retrograde;
mod solution;

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use crate::{Ruleset, SolveError, SolveOptions, Value};
pub use retrograde::Parents;
pub use solution::Solution;

/// Beside the state itself: its entries here and in a solve, and a hash table that is growing.
const BYTES_PER_NODE: usize = 56;
/// Beside the move itself: its target, and its reverse in a solve.
const BYTES_PER_MOVE: usize = 8;
/// Nodes and moves are numbered in 32 bits, with room for the moves of one more state.
const MOST_ITEMS: usize = 4_000_000_000;
const NODES_BETWEEN_REPORTS: usize = 1 << 16;

/// A game's states `S` and the moves `M` between them.
///
/// Nodes are numbered from 0 in the order found, and expanded in that order, so breadth first.
/// The memory budget covers the graph and its solve, but not what a state owns on the heap.
///
/// ```
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::{Graph, SolveOptions};
///
/// let graph = Graph::of(&Variant::classic(), &SolveOptions::default())?;
/// assert_eq!((graph.len(), graph.children(0).len()), (56, 2));
/// # Ok::<(), ponghauki_solver::SolveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph<S, M> {
    states: Vec<S>,
    nodes: HashTable<u32>,
    /// For each node, the one from which it was first reached; for a root, itself.
    origins: Vec<u32>,
    /// For each expanded node.
    results: Vec<Option<Value>>,
    /// Where the moves of each expanded node begin, and last where they end.
    first_moves: Vec<u32>,
    moves: Vec<M>,
    targets: Vec<u32>,
}

impl<S, M> Default for Graph<S, M> {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            nodes: HashTable::new(),
            origins: Vec::new(),
            results: Vec::new(),
            first_moves: vec![0],
            moves: Vec::new(),
            targets: Vec::new(),
        }
    }
}

impl<S: Clone + Eq + Hash, M: Copy> Graph<S, M> {
    /// A graph with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// All that play can reach. The start is node 0.
    ///
    /// # Errors
    /// As [`Graph::expand`].
    pub fn of<R>(rules: &R, options: &SolveOptions) -> Result<Self, SolveError>
    where
        R: Ruleset<State = S, Move = M>,
    {
        let mut graph = Self::new();
        graph.add(rules.start());
        graph.grow(rules, options).map(|()| graph)
    }

    /// The node of `state`, which becomes a root if it is new.
    pub fn add(&mut self, state: S) -> usize {
        self.reach(state, self.states.len()) as usize
    }

    /// Expands every node.
    ///
    /// # Errors
    /// As [`Graph::expand`].
    pub fn grow<R>(&mut self, rules: &R, options: &SolveOptions) -> Result<(), SolveError>
    where
        R: Ruleset<State = S, Move = M>,
    {
        self.find(rules, options, |_, _| Ok(false)).map(drop)
    }

    /// Expands nodes until one is wanted, which it returns. `is_wanted` gets each state and result.
    ///
    /// # Errors
    /// As [`Graph::expand`], or that of `is_wanted`.
    pub fn find<R: Ruleset<State = S, Move = M>, E: From<SolveError>>(
        &mut self,
        rules: &R,
        options: &SolveOptions,
        mut is_wanted: impl FnMut(&S, Option<Value>) -> Result<bool, E>,
    ) -> Result<Option<usize>, E> {
        while let Some(state) = self.next_open().cloned() {
            let node = self.results.len();
            match rules.result(&state) {
                None => self.expand(None, rules.moves(&state), options)?,
                result => self.expand(result, [], options)?,
            }
            if is_wanted(&state, self.result(node))? {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    /// The state that [`Graph::expand`] is about, unless all are expanded.
    #[inline]
    pub fn next_open(&self) -> Option<&S> {
        self.states.get(self.results.len())
    }

    /// Gives the next open node its result or else its moves, as a [`Ruleset`] would.
    ///
    /// # Errors
    /// If the graph has outgrown the memory allowed, or the budget stops.
    ///
    /// # Panics
    /// If no node is open.
    #[inline]
    pub fn expand(
        &mut self,
        result: Option<Value>,
        moves: impl IntoIterator<Item = (M, S)>,
        options: &SolveOptions,
    ) -> Result<(), SolveError> {
        let (node, before) = (self.results.len(), self.moves.len());
        assert!(node < self.len(), "no node is open");
        if result.is_none() {
            moves.into_iter().for_each(|(next, child)| {
                let target = self.reach(child, node);
                self.moves.push(next);
                self.targets.push(target);
            });
        }
        let (nodes, moves) = (self.len(), self.moves.len());
        self.results.push(result.or((moves == before).then_some(Value::Loss(0))));
        self.first_moves.push(moves as u32);
        let bytes = nodes as u64 * (size_of::<S>() + BYTES_PER_NODE) as u64
            + moves as u64 * (size_of::<M>() + BYTES_PER_MOVE) as u64;
        if bytes > options.memory || nodes.max(moves) > MOST_ITEMS {
            return Err(SolveError::Outgrown { positions: node as u128, budget: options.memory });
        }
        if (node + 1).is_multiple_of(NODES_BETWEEN_REPORTS) {
            options.report(node as u64, nodes as u64);
        }
        options.spend((1 + moves - before) as u64)
    }

    #[inline]
    fn reach(&mut self, state: S, origin: usize) -> u32 {
        let (states, hash) = (&self.states, |state: &S| FxBuildHasher.hash_one(state));
        let at = |&node: &u32| &states[node as usize];
        match self.nodes.entry(hash(&state), |node| *at(node) == state, |node| hash(at(node))) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(vacant) => {
                let node = *vacant.insert(self.states.len() as u32).get();
                self.states.push(state);
                self.origins.push(origin as u32);
                node
            }
        }
    }

    /// The node of `state`, if it has been found.
    #[inline]
    pub fn node(&self, state: &S) -> Option<usize> {
        let is_it = |&node: &u32| self.states[node as usize] == *state;
        self.nodes.find(FxBuildHasher.hash_one(state), is_it).map(|&node| node as usize)
    }

    /// The moves of `node`, each with the node that it leads to.
    #[inline]
    pub fn moves(&self, node: usize) -> impl ExactSizeIterator<Item = (M, usize)> + Clone {
        self.moves[self.move_range(node)].iter().copied().zip(self.children(node))
    }

    /// A shortest way to `node` from the root that first led to it.
    pub fn path(&self, mut node: usize) -> Vec<M> {
        let mut path = Vec::new();
        loop {
            let origin = self.origins[node] as usize;
            if origin == node {
                path.reverse();
                return path;
            }
            path.extend(self.moves(origin).find(|&(_, child)| child == node).map(|it| it.0));
            node = origin;
        }
    }
}

impl<S, M> Graph<S, M> {
    /// How many states have been found.
    #[inline]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Whether it has no node.
    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    /// How many moves have been found.
    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// The state of each node.
    #[inline]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The value of `node` if it has been expanded and the game ends there.
    #[inline]
    pub fn result(&self, node: usize) -> Option<Value> {
        self.results.get(node).copied().flatten()
    }

    /// The nodes that the moves of `node` lead to: none until it has been expanded.
    #[inline]
    pub fn children(&self, node: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.targets[self.move_range(node)].iter().map(|&child| child as usize)
    }

    #[inline]
    fn move_range(&self, node: usize) -> std::ops::Range<usize> {
        self.first_moves.get(node..node + 2).map_or(0..0, |ends| ends[0] as usize..ends[1] as usize)
    }
}
