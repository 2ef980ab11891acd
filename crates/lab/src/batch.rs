//! One question asked of many games.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ponghauki_rules::Variant;
use ponghauki_solver::{PositionIndex, SolveOptions};
use rayon::prelude::*;

/// Whether a game is so small that it is solved beside others. Larger ones take turns, so that each
/// has all the threads and the whole memory budget.
pub(crate) fn is_small(variant: &Variant) -> bool {
    PositionIndex::count(variant) <= 1 << 18
}

/// The answers in the order of `items`, with a step of progress for each. A thread keeps one state
/// from `prepare` for many items.
pub(crate) fn answer_each<T: Sync, S, A: Send, E: Send>(
    items: &[T],
    is_small: impl Fn(&T) -> bool,
    options: &SolveOptions,
    prepare: impl Fn() -> S + Sync,
    answer: impl Fn(&mut S, &T, &SolveOptions) -> Result<A, E> + Sync,
) -> Result<Vec<A>, E> {
    let (done, quiet) = (AtomicU64::new(0), options.progress(&|_| ()));
    let counted = |state: &mut S, item: &T| {
        let answer = answer(state, item, &quiet);
        options.report(done.fetch_add(1, Relaxed) + 1, items.len() as u64);
        answer
    };
    let mut answers = Vec::with_capacity(items.len());
    for run in items.chunk_by(|a, b| is_small(a) && is_small(b)) {
        answers.append(&mut run.par_iter().map_init(&prepare, counted).collect::<Result<_, _>>()?);
    }
    Ok(answers)
}
