//! The solved game as positions and the moves between them.

use std::collections::VecDeque;
use std::hash::Hash;

use ponghauki_rules::{Move, Position, Variant};
use ponghauki_solver::{Graph, SolveError, SolveOptions, Table, TableError, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::orbits::Orbits;
use crate::reached::{as_listed, grow, table_size};
use crate::scan::full_boards;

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

impl Scope {
    pub(crate) fn check(self, table: &Table) -> Result<(), TableError> {
        (self == Self::Reachable || table.has_all_arrangements())
            .then_some(())
            .ok_or(TableError::OnlyReached)
    }
}

/// A position of a [`PositionGraph`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The position, on ply 0. Where the start has banned moves, a return to it is on ply 2.
    pub position: Position,
    /// Its value in endless play.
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
    is_up_to_symmetry: bool,
}

impl PositionGraph {
    /// The graph of the table's variant.
    ///
    /// # Errors
    /// At once if it could exceed the memory allowed; later if the budget stops or the table fails.
    pub fn new(table: &Table, scope: Scope, options: &SolveOptions) -> Result<Self, SolveError> {
        let (variant, mut graph) = (table.variant(), Graph::new());
        scope.check(table)?;
        let count = table_size(table);
        options.afford(count, count * bytes_per_node(variant) as u128)?;
        grow(&mut graph, variant, [variant.start()], options)?;
        let reachable = graph.len();
        if scope == Scope::All {
            grow(&mut graph, variant, full_boards(variant).map(|it| it.with_plies(1)), options)?;
        }

        let node = |(place, &position): (usize, &Position)| {
            let link = |(played, value)| {
                let target = graph.node(&as_listed(variant, position.after(played)))?;
                Some(Link { played, target, value })
            };
            let links: Vec<_> = table.move_values(position)?.into_iter().filter_map(link).collect();
            options.spend(links.len() as u64)?;
            Ok(Node {
                position,
                value: table.value(position)?,
                reachable: place < reachable,
                links,
            })
        };
        let nodes = graph.states().iter().enumerate().map(node);
        let nodes = nodes.collect::<Result<_, SolveError>>()?;
        Ok(Self { variant: variant.clone(), nodes, is_up_to_symmetry: false })
    }

    /// The graph in which one position stands for all that a symmetry of the board turns it into,
    /// and one move for all that lead to the same of those.
    ///
    /// # Errors
    /// If the board has too many symmetries, or the budget stops.
    pub fn up_to_symmetry(&self, options: &SolveOptions) -> Result<Self, SolveError> {
        let (variant, orbits) = (&self.variant, Orbits::of_board(&self.variant)?);
        let (mut places, mut nodes) = (FxHashMap::default(), Vec::new());
        for node in &self.nodes {
            let place = *places.entry(node.position).or_insert(nodes.len());
            if place == nodes.len() {
                // A start with banned moves is like no other position.
                let listed = |image: Position| as_listed(variant, image.with_plies(1));
                if listed(node.position) == node.position {
                    places.extend(orbits.images(node.position).map(|it| (listed(it), place)));
                }
                nodes.push(node.clone());
            }
            options.spend(1)?;
        }
        for node in &mut nodes {
            let mut targets = FxHashSet::default();
            node.links.retain_mut(|link| {
                link.target = places[&self.nodes[link.target].position];
                targets.insert(link.target)
            });
        }
        Ok(Self { variant: variant.clone(), nodes, is_up_to_symmetry: true })
    }

    /// Whether it comes from [`PositionGraph::up_to_symmetry`].
    pub fn is_up_to_symmetry(&self) -> bool {
        self.is_up_to_symmetry
    }

    /// The rules.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The positions: the start, the others that play can reach, and then the rest.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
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
