//! Doing the same for each player, a few at a time.

use std::io;
use std::num::NonZeroUsize;

use rayon::prelude::*;

use crate::ArenaError;

/// The results of `work` in the order of `items`, or the first error, after which no more is begun.
pub(crate) fn map_in_parallel<T: Sync, R: Send>(
    items: &[T],
    at_once: NonZeroUsize,
    work: impl Fn(&T) -> Result<R, ArenaError> + Sync,
) -> Result<Vec<R>, ArenaError> {
    let threads = at_once.get().min(items.len()).max(1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(io::Error::other)?
        .install(|| items.par_iter().with_max_len(1).map(&work).collect())
}
