//! The lost positions that play can reach, grouped by symmetry and colour.

use std::collections::BinaryHeap;

use ponghauki_rules::Position;
use ponghauki_solver::{SolveError, SolveOptions, Table, Value};

use crate::orbits::{Orbits, rank};
use crate::reached::Reached;

/// Lost positions that differ only by a symmetry of the board and by which side has which stones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// Those that play can reach, on ply 0; never empty. The first has x to move if any has.
    pub positions: Vec<Position>,
    /// The plies to the end: 0 where the game is over.
    pub plies: u32,
}

/// The shapes of a game's lost positions. On a board with over 100,000 symmetries, some count more
/// than once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LosingShapes {
    /// How many there are.
    pub count: u64,
    /// As many as were asked for: games that go on before finished ones, then the soonest lost.
    pub shapes: Vec<Shape>,
}

impl LosingShapes {
    /// Counts the shapes among the `reached` positions, and lists `most` of them.
    ///
    /// # Errors
    /// If the budget stops, or the table fails.
    pub fn new(
        table: &Table,
        reached: &Reached,
        most: usize,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        let orbits = Orbits::with_colours(table.variant());
        let first_of_its_shape = |position| {
            let Value::Loss(plies) = table.entry(position)? else { return Ok(None) };
            Ok(orbits.is_first(position, |it| reached.contains(it)).then_some((plies, position)))
        };
        let (mut count, mut first) = (0, BinaryHeap::new());
        reached.scan(options, first_of_its_shape, |(plies, position)| {
            count += 1;
            first.push((plies == 0, plies, position));
            if first.len() > most {
                first.pop();
            }
        })?;
        let shape = |(_, plies, position)| {
            let mut positions: Vec<_> =
                orbits.images(position).filter(|&it| reached.contains(it)).collect();
            positions.sort_unstable_by_key(|&image| rank(image));
            positions.dedup();
            Shape { positions, plies }
        };
        Ok(Self { count, shapes: first.into_sorted_vec().into_iter().map(shape).collect() })
    }
}
