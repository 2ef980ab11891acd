//! The memory of tables and bitmaps.

use crate::SolveError;

/// An empty list with room for `count` items.
pub(crate) fn reserve<T>(count: usize) -> Result<Vec<T>, SolveError> {
    let (mut list, bytes) = (Vec::<T>::new(), count.saturating_mul(size_of::<T>()));
    list.try_reserve_exact(count).map_err(|_| SolveError::OutOfMemory { bytes: bytes as u64 })?;
    ask_for_huge_pages(list.as_ptr().cast(), bytes);
    Ok(list)
}

/// Zeroed bytes. `vec!` leaves the zeroing to the threads that first touch each page, but aborts
/// on a refusal. So the system is asked once beforehand.
pub(crate) fn zeroes(bytes: usize) -> Result<Vec<u8>, SolveError> {
    drop(std::hint::black_box(reserve::<u8>(bytes)?));
    let zeroes = vec![0; bytes];
    ask_for_huge_pages(zeroes.as_ptr(), bytes);
    Ok(zeroes)
}

/// Moves lead all over a table, and with small pages most of them miss the TLB.
#[allow(unsafe_code, reason = "the system call has no safe wrapper")]
fn ask_for_huge_pages(start: *const u8, bytes: usize) {
    #[cfg(target_os = "linux")]
    if bytes >= 4 << 20 {
        // Advice for only a part would split the mapping, which could then not grow in place.
        let before = start.addr() % (4 << 10);
        let first_page = start.wrapping_sub(before).cast_mut().cast();
        // SAFETY: these are the pages of one allocation, and the advice changes no content.
        unsafe { libc::madvise(first_page, before + bytes, libc::MADV_HUGEPAGE) };
    }
    _ = (start, bytes);
}
