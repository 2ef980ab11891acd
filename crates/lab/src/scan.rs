//! Looking at every position of a variant, on all cores.

use ponghauki_rules::{PointSet, Position, Side, Variant};
use ponghauki_solver::{PositionIndex, SolveError, SolveOptions, TableError};
use rayon::prelude::*;

const POSITIONS_PER_JOB: u64 = 1 << 14;
/// Bounds the findings that are held at once.
const JOBS_PER_BATCH: u64 = 32;

/// Hands to `take` what `look` finds, in the same order for any number of threads.
pub(crate) fn scan<T: Send>(
    variant: &Variant,
    options: &SolveOptions,
    look: impl Fn(Position) -> Result<Option<T>, TableError> + Sync,
    mut take: impl FnMut(T),
) -> Result<(), SolveError> {
    let index = PositionIndex::new(variant)?;
    let job = |job: u64| -> Result<Vec<T>, TableError> {
        let numbers = job * POSITIONS_PER_JOB..index.size().min((job + 1) * POSITIONS_PER_JOB);
        let positions = numbers.filter_map(|number| index.position(number));
        positions.filter_map(|position| look(position).transpose()).collect()
    };
    let jobs = index.size().div_ceil(POSITIONS_PER_JOB);
    for first in (0..jobs).step_by(JOBS_PER_BATCH as usize) {
        options.report(first, jobs);
        options.spend(index.size().min(POSITIONS_PER_JOB * JOBS_PER_BATCH))?;
        let found: Result<Vec<_>, _> = match jobs {
            1 => job(0).map(|found| vec![found]),
            _ => (first..jobs.min(first + JOBS_PER_BATCH)).into_par_iter().map(job).collect(),
        };
        found?.into_iter().flatten().for_each(&mut take);
    }
    Ok(())
}

/// Whether no stone is in hand or captured.
pub(crate) fn has_all_stones(variant: &Variant, position: Position) -> bool {
    Side::BOTH.into_iter().all(|side| position.stones(side).len() == variant.stone_count(side))
}

/// Each way to set up these numbers of stones with `turn` to move.
pub(crate) fn arrangements(
    variant: &Variant,
    [x, o]: [usize; 2],
    turn: Side,
) -> impl Iterator<Item = Position> {
    let stones = subsets(variant.points(), x)
        .flat_map(move |x| subsets(variant.points() - x, o).map(move |o| [x, o]));
    stones.filter_map(move |stones| variant.position(stones, turn).ok())
}

/// Each position with all stones on the board.
pub(crate) fn full_boards(variant: &Variant) -> impl Iterator<Item = Position> {
    let stones = Side::BOTH.map(|side| variant.stone_count(side));
    Side::BOTH.into_iter().flat_map(move |turn| arrangements(variant, stones, turn))
}

/// The subsets of `set` that have `size` points, in ascending order.
pub(crate) fn subsets(set: PointSet, size: usize) -> Box<dyn Iterator<Item = PointSet>> {
    let Some(others) = size.checked_sub(1) else {
        return Box::new(std::iter::once(PointSet::EMPTY));
    };
    Box::new(set.iter().skip(others).flat_map(move |last| {
        subsets(set & PointSet::first(last.index()), others).map(move |subset| subset | last.into())
    }))
}
