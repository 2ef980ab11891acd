//! The positions that endless play can reach.

use ponghauki_rules::{Position, Variant};
use ponghauki_solver::{
    Counts, Graph, PositionIndex, Reachable, SolveError, SolveOptions, Stopped, Table, TableError,
    Value,
};

use crate::orbits::Orbits;
use crate::scan::scan_parts;

/// Up to this many positions, listing them is quicker than setting up a mark for each.
const FEW_POSITIONS: u128 = 5_000;
const POSITIONS_PER_PART: usize = 1 << 14;

/// A set of positions that endless play can reach.
#[derive(Debug)]
pub struct Reached {
    variant: Variant,
    positions: Positions,
}

#[derive(Debug)]
enum Positions {
    Marked(Box<Reachable>),
    Listed(Graph<Position, ()>),
}

impl Reached {
    /// All that play can reach from the start of the table's variant.
    ///
    /// # Errors
    /// If the work exceeds its memory or its budget.
    pub fn new(table: &Table, options: &SolveOptions) -> Result<Self, SolveError> {
        let variant = table.variant();
        if !table.has_all_arrangements() || PositionIndex::count(variant) <= FEW_POSITIONS {
            return Self::from_roots(variant, [variant.start()], options);
        }
        let positions = Positions::Marked(Reachable::new(&variant.endless(), options)?.into());
        Ok(Self { variant: variant.clone(), positions })
    }

    /// The positions nearest to the start, as many as `steps` of work find.
    ///
    /// # Errors
    /// As [`Reached::new`].
    pub fn near_start(
        variant: &Variant,
        steps: u64,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        let (mut graph, budget) = (Graph::new(), options.current_budget().with_work(steps));
        match grow(&mut graph, variant, [variant.start()], &options.budget(&budget)) {
            Err(SolveError::Stopped(Stopped::OutOfWork)) => options.current_budget().check()?,
            grown => grown?,
        }
        Ok(Self { variant: variant.clone(), positions: Positions::Listed(graph) })
    }

    pub(crate) fn from_roots(
        variant: &Variant,
        roots: impl IntoIterator<Item = Position>,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        let mut graph = Graph::new();
        grow(&mut graph, variant, roots, options)?;
        Ok(Self { variant: variant.clone(), positions: Positions::Listed(graph) })
    }

    /// Whether it holds `position`, on whatever ply.
    pub fn contains(&self, position: Position) -> bool {
        match &self.positions {
            Positions::Marked(marks) => marks.contains(position),
            Positions::Listed(graph) => graph.node(&position.with_plies(0)).is_some(),
        }
    }

    /// How many positions it holds, if those that a symmetry of the board makes alike count as one.
    ///
    /// # Errors
    /// If the board has too many symmetries, or the budget stops.
    pub fn distinct(&self, options: &SolveOptions) -> Result<u64, SolveError> {
        let (orbits, mut count) = (Orbits::of_board(&self.variant)?, 0);
        let is_first =
            |position| Ok(orbits.is_first(position, |it| self.contains(it)).then_some(()));
        self.scan(options, is_first, |()| count += 1).map(|()| count)
    }

    pub(crate) fn counts(
        &self,
        table: &Table,
        options: &SolveOptions,
    ) -> Result<Counts, SolveError> {
        let mut counts = Counts::default();
        self.scan(options, |it| table.entry(it).map(Some), |value| counts.add(value, 1))?;
        Ok(counts)
    }

    /// The drawn positions that offer a losing move.
    pub(crate) fn traps(&self, table: &Table, options: &SolveOptions) -> Result<u64, SolveError> {
        let mut count = 0;
        self.scan(options, |it| Ok(is_trap(table, it)?.then_some(())), |()| count += 1)?;
        Ok(count)
    }

    /// As [`scan_parts`], with each position once and on ply 0.
    pub(crate) fn scan<T: Send>(
        &self,
        options: &SolveOptions,
        look: impl Fn(Position) -> Result<Option<T>, TableError> + Sync,
        take: impl FnMut(T),
    ) -> Result<(), SolveError> {
        scan_parts(self.parts(), |number| self.part(number), options, look, take)
    }

    /// Each once and on ply 0.
    pub(crate) fn positions(&self, options: &SolveOptions) -> impl Iterator<Item = Position> {
        let parts =
            (0..self.parts()).inspect(|&done| options.report(done as u64, self.parts() as u64));
        parts.flat_map(|number| self.part(number))
    }

    fn parts(&self) -> usize {
        match &self.positions {
            Positions::Marked(marks) => marks.parts(),
            Positions::Listed(graph) => graph.len().div_ceil(POSITIONS_PER_PART),
        }
    }

    fn part(&self, number: usize) -> Vec<Position> {
        match &self.positions {
            Positions::Marked(marks) => marks.part(number),
            Positions::Listed(graph) => {
                let part =
                    graph.states()[number * POSITIONS_PER_PART..].iter().take(POSITIONS_PER_PART);
                part.copied().filter(|it| it.plies() == 0).collect()
            }
        }
    }
}

/// How many positions a table has: those of the materials that play can come to.
pub fn table_size(table: &Table) -> u128 {
    match table.materials() {
        Some(materials) => materials.iter().map(|it| u128::from(it.counts.total())).sum(),
        None if table.has_all_arrangements() => PositionIndex::count(table.variant()),
        None => table.reachable_counts(&SolveOptions::default()).map_or(0, |it| it.total().into()),
    }
}

pub(crate) fn is_trap(table: &Table, position: Position) -> Result<bool, TableError> {
    if table.entry(position)? == Value::Draw {
        for next in table.variant().moves(position) {
            if table.entry(position.after(next))? != Value::Draw {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// A ply on which the side that began is to move again.
const LATER_PLY: u32 = 2;

/// `position` as a graph holds it. That is on ply 0, but for a return to a start that has banned
/// moves: there they are allowed, so it is another position.
pub(crate) fn as_listed(variant: &Variant, position: Position) -> Position {
    let has_ban = !variant.banned_first_moves().is_empty() && variant.start().plies() == 0;
    let is_return = has_ban && position.plies() > 0 && position.repeats(variant.start());
    position.with_plies(if is_return { LATER_PLY } else { 0 })
}

/// Adds `roots` to `graph`, and all that they lead to.
pub(crate) fn grow(
    graph: &mut Graph<Position, ()>,
    variant: &Variant,
    roots: impl IntoIterator<Item = Position>,
    options: &SolveOptions,
) -> Result<(), SolveError> {
    for root in roots {
        graph.add(as_listed(variant, root));
        while let Some(&position) = graph.next_open() {
            let child = |next| ((), as_listed(variant, position.after(next)));
            graph.expand(None, variant.moves(position).map(child), options)?;
        }
    }
    Ok(())
}
