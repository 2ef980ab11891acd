//! Counting positions up to symmetry and colour.
//!
//! By Burnside's lemma, that is the mean number of positions that a symmetry fixes. The identity
//! fixes all, which the table has counted; another fixes only those whose sides hold whole cycles.

use ponghauki_rules::{Side, Variant};

use super::layered::Layered;
use crate::index::symmetry::{MOST_SYMMETRIES, cycles, whole_group};
use crate::{Counts, SolveError, SolveOptions};

pub(super) fn count(
    variant: &Variant,
    table: &Layered,
    options: &SolveOptions,
) -> Result<Counts, SolveError> {
    let (group, swaps_colours) = whole_group(variant, MOST_SYMMETRIES)
        .ok_or(SolveError::TooSymmetric { most: MOST_SYMMETRIES })?;
    let layers = table.layers.list().iter().enumerate();
    let full: Vec<_> = layers.filter(|(_, layer)| layer.is_full()).collect();
    let [x_stones, o_stones] = Side::BOTH.map(|side| variant.stone_count(side));
    let mut fixed = table.counts;
    for (done, permutation) in group.iter().enumerate().skip(1) {
        options.report(done as u64, group.len() as u64);
        let cycles: Vec<u64> = cycles(permutation).collect();
        each_union(&cycles, x_stones, 0, options, &mut |x| {
            let others: Vec<u64> = cycles.iter().copied().filter(|cycle| cycle & x == 0).collect();
            each_union(&others, o_stones, 0, options, &mut |o| {
                for &(number, layer) in &full {
                    let (mover, waiter) = if layer.turn == Side::X { (x, o) } else { (o, x) };
                    fixed.add(table.value(variant, number, mover, waiter)?, table.layers.colours());
                }
                Ok(())
            })
        })?;
    }
    // A swap of colours changes the side to move, so it fixes nothing.
    let order = group.len() as u64 * if swaps_colours { 2 } else { 1 };
    Ok(Counts {
        win: fixed.win / order,
        loss: fixed.loss / order,
        draw: fixed.draw / order,
        ..fixed
    })
}

/// Calls `visit` with `chosen` and each union of `sets` that has `size` points.
fn each_union(
    sets: &[u64],
    size: usize,
    chosen: u64,
    options: &SolveOptions,
    visit: &mut dyn FnMut(u64) -> Result<(), SolveError>,
) -> Result<(), SolveError> {
    options.spend(1)?;
    if size == 0 {
        return visit(chosen);
    }
    let mut available: usize = sets.iter().map(|set| set.count_ones() as usize).sum();
    for (index, &set) in sets.iter().enumerate() {
        if available < size {
            break;
        }
        available -= set.count_ones() as usize;
        if let Some(left) = size.checked_sub(set.count_ones() as usize) {
            each_union(&sets[index + 1..], left, chosen | set, options, visit)?;
        }
    }
    Ok(())
}
