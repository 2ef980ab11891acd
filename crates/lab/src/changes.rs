//! The positions that two sets of rules value differently.

use ponghauki_rules::{Move, Point, PointSet, Position, Side, Variant};
use ponghauki_solver::{Graph, SolveError, SolveOptions, Stopped, Table, TableError, Value};

use crate::reached::Reached;

/// For the positions that a table of what play reaches has left out: some seconds.
const MOST_EXTRA_WORK: u64 = 30_000_000;

/// A position that two sets of rules value differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The position under the first rules.
    pub position: Position,
    /// Its value under the first rules.
    pub before: Value,
    /// Its value under the second.
    pub after: Value,
}

/// How two sets of rules differ in endless play, over each position that play can reach under
/// either and that is a position under both. Points are matched by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The positions that have another result.
    pub results: u64,
    /// The positions that have the same winner after another number of plies.
    pub distances: u64,
    /// As many of them as were asked for, those with another result first.
    pub listed: Vec<Change>,
}

impl Changes {
    /// Counts the changes and lists `most` of them. `None` if no position can be compared, or
    /// those that one table lacks are too many to solve.
    pub(crate) fn between(
        (before, reached_before): (&Table, &Reached),
        (after, reached_after): (&Table, &Reached),
        most: usize,
        options: &SolveOptions,
    ) -> Result<Option<Self>, SolveError> {
        let (old, new) = (before.variant(), after.variant());
        let Some((forth, back)) = translation(old, new).zip(translation(new, old)) else {
            return Ok(None);
        };
        let before =
            Values::new(before, reached_after.positions(options).filter_map(&back), options)?;
        let after =
            Values::new(after, reached_before.positions(options).filter_map(&forth), options)?;
        let Some((before, after)) = before.zip(after) else { return Ok(None) };
        let values = |position, twin| {
            Ok(Change { position, before: before.entry(position)?, after: after.entry(twin)? })
        };
        let (mut is_any, mut counts, mut lists) = (false, [0; 2], [Vec::new(), Vec::new()]);
        let mut note = |change: Change| {
            is_any = true;
            if change.before != change.after {
                let kind = usize::from(change.before.sign() == change.after.sign());
                counts[kind] += 1;
                lists[kind].extend((counts[kind] <= most as u64).then_some(change));
            }
        };
        let known = |position| forth(position).map(|twin| values(position, twin)).transpose();
        reached_before.scan(options, known, &mut note)?;
        let newly_reached = |twin| {
            let position = back(twin).filter(|&it| !reached_before.contains(it));
            position.map(|position| values(position, twin)).transpose()
        };
        reached_after.scan(options, newly_reached, &mut note)?;
        let listed = lists.into_iter().flatten().take(most).collect();
        Ok(is_any.then_some(Self { results: counts[0], distances: counts[1], listed }))
    }
}

/// A table, and the values of some positions that it lacks.
struct Values<'a> {
    table: &'a Table,
    graph: Graph<Position, Move>,
    extra: Vec<Value>,
}

impl<'a> Values<'a> {
    fn new(
        table: &'a Table,
        needed: impl Iterator<Item = Position>,
        options: &SolveOptions,
    ) -> Result<Option<Self>, SolveError> {
        let (mut graph, budget) =
            (Graph::new(), options.current_budget().with_work(MOST_EXTRA_WORK));
        let needed = needed.take_while(|_| !table.has_all_arrangements());
        needed
            .filter(|&it| table.entry(it).is_err())
            .for_each(|it| _ = graph.add(state(table, it)));
        match graph.grow(table.variant(), &options.budget(&budget)) {
            Err(SolveError::Outgrown { .. } | SolveError::Stopped(Stopped::OutOfWork)) => Ok(None),
            grown => {
                Ok(Some(Self { table, extra: grown.and_then(|()| graph.solve(options))?, graph }))
            }
        }
    }

    fn entry(&self, position: Position) -> Result<Value, TableError> {
        let extra = || self.graph.node(&state(self.table, position)).map(|node| self.extra[node]);
        self.table.entry(position).or_else(|why| extra().ok_or(why))
    }
}

/// As a variant's `Ruleset` has a position that is not the start.
fn state(table: &Table, position: Position) -> Position {
    position.with_plies((!table.variant().banned_first_moves().is_empty()).into())
}

/// What turns a position of `from` into the same of `to`, if that has all its points.
fn translation(from: &Variant, to: &Variant) -> Option<impl Fn(Position) -> Option<Position>> {
    let namesakes = from.points().iter().map(|point| to.point(from.point_name(point)));
    let namesakes = namesakes.collect::<Option<Vec<Point>>>()?;
    Some(move |position: Position| {
        let image = |set: PointSet| set.iter().map(|point| namesakes[point.index()]).collect();
        let stones = Side::BOTH.map(|side| image(position.stones(side)));
        let hands = Side::BOTH.map(|side| from.hand(position, side));
        to.position_with_hands(stones, hands, position.turn()).ok()
    })
}
