//! Going through many positions.

use ponghauki_rules::{PointSet, Position, Side, Variant};
use ponghauki_solver::{PositionIndex, SolveError, SolveOptions, TableError};
use rayon::prelude::*;

const POSITIONS_PER_PART: u64 = 1 << 14;
/// Bounds the findings that are held at once.
const PARTS_PER_BATCH: usize = 32;

/// Hands to `take` what `look` finds in each position of the variant, in the same order for any
/// number of threads.
pub(crate) fn scan<T: Send>(
    variant: &Variant,
    options: &SolveOptions,
    look: impl Fn(Position) -> Result<Option<T>, TableError> + Sync,
    take: impl FnMut(T),
) -> Result<(), SolveError> {
    let index = PositionIndex::new(variant)?;
    let part = |part: usize| {
        let first = part as u64 * POSITIONS_PER_PART;
        (first..index.size().min(first + POSITIONS_PER_PART))
            .filter_map(|it| index.position(it))
            .collect()
    };
    scan_parts(index.size().div_ceil(POSITIONS_PER_PART) as usize, part, options, look, take)
}

/// As [`scan`], over the positions of each `part`.
pub(crate) fn scan_parts<T: Send>(
    parts: usize,
    part: impl Fn(usize) -> Vec<Position> + Sync,
    options: &SolveOptions,
    look: impl Fn(Position) -> Result<Option<T>, TableError> + Sync,
    mut take: impl FnMut(T),
) -> Result<(), SolveError> {
    let job = |number: usize| -> Result<Vec<T>, SolveError> {
        let positions = part(number);
        options.spend(positions.len() as u64)?;
        Ok(positions.into_iter().filter_map(|it| look(it).transpose()).collect::<Result<_, _>>()?)
    };
    for first in (0..parts).step_by(PARTS_PER_BATCH) {
        options.report(first as u64, parts as u64);
        let found: Result<Vec<_>, _> = match parts {
            1 => job(0).map(|found| vec![found]),
            _ => (first..parts.min(first + PARTS_PER_BATCH)).into_par_iter().map(job).collect(),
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
