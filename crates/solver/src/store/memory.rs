//! The memory of tables and bitmaps.

use crate::SolveError;

/// Zeroed bytes. `vec!` leaves the zeroing to the threads that first touch each page, but aborts
/// on a refusal. So the system is asked once beforehand.
pub(crate) fn zeroes(bytes: usize) -> Result<Vec<u8>, SolveError> {
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes).map_err(|_| SolveError::OutOfMemory { bytes: bytes as u64 })?;
    drop(std::hint::black_box(trial));
    let zeroes = vec![0; bytes];
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(&zeroes);
    Ok(zeroes)
}

/// Moves lead all over a table, and with small pages most of them miss the TLB.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the system call has no safe wrapper")]
fn ask_for_huge_pages(bytes: &[u8]) {
    const PAGE: usize = 4 << 10;
    if bytes.len() >= 4 << 20 {
        // Advice for only a part would split the mapping, which could then not grow in place.
        let before = bytes.as_ptr().addr() % PAGE;
        let start = bytes.as_ptr().wrapping_sub(before).cast_mut().cast();
        // SAFETY: these are the pages of `bytes`, and the advice changes no content.
        unsafe { libc::madvise(start, before + bytes.len(), libc::MADV_HUGEPAGE) };
    }
}
