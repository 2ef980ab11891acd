//! The lost positions, grouped by symmetry and colour.

use std::collections::BinaryHeap;

use ponghauki_rules::{Position, Side, Variant};
use ponghauki_solver::{SolveError, SolveOptions, Symmetries, Table, Value};
use rustc_hash::FxHashSet;

use crate::PositionGraph;
use crate::scan::scan;

/// Lost positions that differ only by a symmetry of the board and by which side has which stones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// The positions, on ply 0; never empty. The first has x to move if any has.
    pub positions: Vec<Position>,
    /// The plies to the end: 0 where the game is over.
    pub plies: u32,
    /// Those of the positions that play is known never to reach. Only [`Shape::all_in`] looks.
    pub unreachable: Vec<Position>,
}

impl Shape {
    /// The shapes of all lost positions of `graph`, with stones in hand or captured too. Those that
    /// teach come first: what play can reach before what it cannot, then games that go on before
    /// finished ones, then the soonest lost.
    ///
    /// # Errors
    /// If the options' budget stops the work.
    pub fn all_in(graph: &PositionGraph, options: &SolveOptions) -> Result<Vec<Self>, SolveError> {
        let (variant, symmetries) = (graph.variant(), Symmetries::of(graph.variant()));
        let reached = graph.nodes().iter().filter(|node| node.reachable).map(|node| node.position);
        let reached: FxHashSet<Position> = reached.collect();
        let (mut shapes, mut seen) = (Vec::new(), FxHashSet::default());
        for node in graph.nodes() {
            if let Value::Loss(plies) = node.value
                && !seen.contains(&node.position)
            {
                options.spend(symmetries.order() as u64)?;
                let mut shape = Self::of(variant, &symmetries, node.position, plies);
                seen.extend(shape.positions.iter().copied());
                shape.unreachable.extend(shape.positions.iter().filter(|it| !reached.contains(it)));
                shapes.push(shape);
            }
        }
        shapes.sort_by_key(|it| (it.unreachable == it.positions, it.plies == 0, it.plies));
        Ok(shapes)
    }

    fn of(variant: &Variant, symmetries: &Symmetries, position: Position, plies: u32) -> Self {
        let mut positions: Vec<_> = images(variant, symmetries, position).collect();
        positions.sort_unstable_by_key(|&image| rank(image));
        positions.dedup();
        Self { positions, plies, unreachable: Vec::new() }
    }
    /// Whether `position` has this shape, on whatever ply.
    pub fn contains(&self, position: Position) -> bool {
        self.positions.iter().any(|member| member.repeats(position))
    }
}

/// The shapes of the lost positions that have all stones on the board.
///
/// On a board with more than [`Symmetries::LIMIT`] symmetries, some shapes count more than once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LosingShapes {
    /// How many there are.
    pub count: u64,
    /// As many of them as were asked for, the soonest lost first. See also
    /// [`LosingShapes::unfinished_first`].
    pub shapes: Vec<Shape>,
}

impl LosingShapes {
    /// Counts the shapes and lists `most` of them. That looks at every position of the table once.
    ///
    /// # Errors
    /// If the table fails.
    pub fn new(table: &Table, most: usize, options: &SolveOptions) -> Result<Self, SolveError> {
        Self::least_by(|plies| plies, table, most, options)
    }

    /// As [`LosingShapes::new`], but finished games come last.
    ///
    /// # Errors
    /// If the table fails.
    pub fn unfinished_first(
        table: &Table,
        most: usize,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        Self::least_by(|plies| (plies == 0, plies), table, most, options)
    }

    fn least_by<K: Ord>(
        key: fn(u32) -> K,
        table: &Table,
        most: usize,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        let (variant, symmetries) = (table.variant(), Symmetries::of(table.variant()));
        let first_of_its_shape = |position| {
            let Value::Loss(plies) = table.entry(position)? else { return Ok(None) };
            let mut images = images(variant, &symmetries, position);
            Ok(images.all(|image| rank(image) >= rank(position)).then_some((plies, position)))
        };
        let (mut count, mut soonest) = (0, BinaryHeap::new());
        scan(variant, options, first_of_its_shape, |(plies, position)| {
            count += 1;
            soonest.push((key(plies), plies, position));
            if soonest.len() > most {
                soonest.pop();
            }
        })?;
        let shape = |(_, plies, position)| Shape::of(variant, &symmetries, position, plies);
        Ok(Self { count, shapes: soonest.into_sorted_vec().into_iter().map(shape).collect() })
    }
}

fn rank(position: Position) -> impl Ord {
    (position.turn(), position)
}

/// Some of them more than once. The colours swap only where the rules treat the sides alike.
fn images(
    variant: &Variant,
    symmetries: &Symmetries,
    position: Position,
) -> impl Iterator<Item = Position> {
    let mirrored = symmetries.images(position.mover()).zip(symmetries.images(position.waiter()));
    let (turn, can_swap) = (position.turn(), variant.sides_are_alike());
    let [ours, theirs] = [turn, !turn].map(|side| variant.hand(position, side));
    mirrored.flat_map(move |(mover, waiter)| {
        let coloured = [
            ([mover, waiter], [ours, theirs], Side::X),
            ([waiter, mover], [theirs, ours], Side::O),
        ];
        let allowed = coloured.into_iter().filter(move |&(.., side)| can_swap || side == turn);
        allowed.filter_map(|(stones, hands, side)| {
            variant.position_with_hands(stones, hands, side).ok()
        })
    })
}
