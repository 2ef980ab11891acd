//! Choosing the start of a surveyed board.

use ponghauki_rules::{Position, Side, Variant};
use ponghauki_solver::{Graph, SolveError, SolveOptions, Stopped, Table};

use crate::scan::{has_all_stones, scan};

/// The steps for comparing how far the fair positions reach: enough for any board of nine points.
const MOST_WORK: u64 = 100_000_000;
const MOST_CANDIDATES: usize = 1 << 20;

/// Of the positions with x to move that are drawn, or else take longest to decide, one from which
/// play reaches the most. On a large board, the most among those that the work allows.
pub(super) fn fairest(rules: &Variant, options: &SolveOptions) -> Result<Position, SolveError> {
    let table = Table::solve_with(rules, options)?;
    let (mut fair, mut longest) = (Vec::new(), 0);
    let length = |position: Position| {
        if position.turn() != Side::X || !has_all_stones(rules, position) {
            return Ok(None);
        }
        let plies = table.entry(position)?.plies().unwrap_or(u32::MAX);
        // A blocked draw is no game.
        let plies = if rules.decision(position).is_some() { 0 } else { plies };
        Ok(Some((plies, position)))
    };
    scan(rules, options, length, |(plies, position)| {
        if plies > longest {
            (fair, longest) = (Vec::new(), plies);
        }
        fair.extend((plies == longest && fair.len() < MOST_CANDIDATES).then_some(position));
    })?;
    fair.sort_by_cached_key(|&position| {
        std::cmp::Reverse((rules.moves(position).count(), position))
    });

    let (budget, mut best) = (options.current_budget().with_work(MOST_WORK), (0, fair[0]));
    match widen(rules, &fair, &mut best, &options.budget(&budget)) {
        Ok(()) | Err(SolveError::Outgrown { .. } | SolveError::Stopped(Stopped::OutOfWork)) => {
            Ok(options.current_budget().check().map(|()| best.1)?)
        }
        Err(why) => Err(why),
    }
}

/// Keeps in `best` the candidate that reaches the most positions, and their number.
fn widen(
    rules: &Variant,
    candidates: &[Position],
    best: &mut (usize, Position),
    options: &SolveOptions,
) -> Result<(), SolveError> {
    let (mut graph, mut last_seen_from) = (Graph::new(), Vec::new());
    for &candidate in candidates {
        // What an earlier candidate reaches cannot reach more than that one does.
        if graph.node(&candidate).is_some() {
            continue;
        }
        let root = graph.add(candidate);
        graph.grow(rules, options)?;
        last_seen_from.resize(graph.len(), usize::MAX);
        let (mut pending, mut count) = (vec![root], 0);
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut last_seen_from[node], root) != root {
                pending.extend(graph.children(node));
                count += 1;
            }
        }
        if count > best.0 {
            *best = (count, candidate);
        }
        options.spend(count as u64)?;
    }
    Ok(())
}
