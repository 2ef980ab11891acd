//! The solved game as positions and the moves between them.

use std::collections::VecDeque;
use std::hash::Hash;

use ponghauki_rules::{Move, Position, Variant};
use ponghauki_solver::{Graph, PositionIndex, SolveError, SolveOptions, Table, Value};

use crate::scan::has_all_stones;

/// Which positions some work covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Those that play can reach from the start.
    #[default]
    Reachable,
    /// Those, and every other arrangement with all stones on the board and either side to move.
    All,
}

/// A position of a [`PositionGraph`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The position, on ply 0.
    pub position: Position,
    /// Its value in endless play, with no first move banned.
    pub value: Value,
    /// Whether endless play can reach it from the start.
    pub reachable: bool,
    /// Its moves, the best first.
    pub links: Vec<Link>,
}

/// A move of a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The move.
    pub played: Move,
    /// The place in [`PositionGraph::nodes`] of the position that it leads to.
    pub target: usize,
    /// Its value as its player sees it, itself counted.
    pub value: Value,
    /// Whether it leaves the start and is banned as the first move of a game.
    pub banned_first: bool,
}

/// Positions with their values and moves in endless play.
///
/// ```
/// use ponghauki_lab::{PositionGraph, Scope};
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::{SolveOptions, Table};
///
/// let table = Table::solve(&Variant::classic())?;
/// let graph = PositionGraph::new(&table, Scope::Reachable, &SolveOptions::default())?;
/// assert_eq!(graph.nodes().len(), 56);
/// # Ok::<(), ponghauki_solver::SolveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionGraph {
    variant: Variant,
    nodes: Vec<Node>,
    start: usize,
}

impl PositionGraph {
    /// The graph of the table's variant.
    ///
    /// # Errors
    /// At once if it could exceed the memory budget, or later if the table fails.
    pub fn new(table: &Table, scope: Scope, options: &SolveOptions) -> Result<Self, SolveError> {
        let variant = table.variant();
        let (count, start) = (PositionIndex::count(variant), variant.start());
        options.afford(count, count * bytes_per_node(variant) as u128)?;
        let child = |position: Position, next| position.after(next).with_plies(0);
        let grow = |graph: &mut Graph<Position, ()>| -> Result<(), SolveError> {
            while let Some(&position) = graph.next_open() {
                let moves = variant.moves(position.with_plies(1));
                graph.expand(None, moves.map(|next| ((), child(position, next))), options)?;
            }
            Ok(())
        };
        // The start has its banned moves only if play comes back to it.
        let mut graph = Graph::new();
        variant.moves(start).for_each(|next| _ = graph.add(child(start, next)));
        grow(&mut graph)?;
        let (start, reachable) = (graph.add(start.with_plies(0)), graph.len());
        if scope == Scope::All {
            let index = PositionIndex::new(variant)?;
            index
                .positions()
                .filter(|&it| has_all_stones(variant, it))
                .for_each(|it| _ = graph.add(it));
            grow(&mut graph)?;
        }

        let node = |(place, &position): (usize, &Position)| {
            let link = |(played, value)| {
                let banned_first = !variant.is_legal(position, played);
                Some(Link {
                    played,
                    target: graph.node(&child(position, played))?,
                    value,
                    banned_first,
                })
            };
            let links: Vec<_> =
                table.move_values(position.with_plies(1))?.into_iter().filter_map(link).collect();
            options.spend(links.len() as u64)?;
            Ok(Node {
                position,
                value: table.entry(position)?,
                reachable: place < reachable,
                links,
            })
        };
        let nodes =
            graph.states().iter().enumerate().map(node).collect::<Result<_, SolveError>>()?;
        Ok(Self { variant: variant.clone(), nodes, start })
    }

    /// The rules.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The positions. Their order is the same on every run, but may change between releases.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The place of the start among the nodes.
    pub fn start(&self) -> usize {
        self.start
    }
}

/// For each node, the fewest moves to one of `goals`, if any leads there.
pub(crate) fn distances_to<S: Clone + Eq + Hash, M: Copy>(
    graph: &Graph<S, M>,
    goals: impl Iterator<Item = usize>,
) -> Vec<Option<u32>> {
    let (parents, mut distances) = (graph.parents(), vec![None; graph.len()]);
    let mut pending: VecDeque<_> = goals.map(|goal| (goal, 0)).collect();
    while let Some((node, distance)) = pending.pop_front() {
        if distances[node].is_none() {
            distances[node] = Some(distance);
            pending.extend(parents.of(node).map(|parent| (parent, distance + 1)));
        }
    }
    distances
}

/// With room for the spare capacity of lists and maps. An edge offers a move in at most a quarter
/// of all positions for each of its two directions.
fn bytes_per_node(variant: &Variant) -> usize {
    let moves = variant.points().len().max(variant.edges().count() / 2);
    size_of::<Node>() + 4 * size_of::<Position>() + moves * size_of::<Link>()
}
