//! Numbers that a seed fixes, and samples that are shared evenly among groups.

use std::collections::HashMap;

/// SplitMix64, spelt out so that a seed means the same in every release.
pub(crate) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// A seed that is small enough to type, and to survive any reader of JSON.
pub(crate) fn draw() -> u64 {
    rand::random::<u32>().into()
}

/// Puts the first of each group first, then the second of each, and so on.
pub(crate) fn interleave<T>(items: &mut [T], group: impl Fn(&T) -> u64) {
    let mut counts = HashMap::new();
    items.sort_by_cached_key(|it| *counts.entry(group(it)).and_modify(|n| *n += 1).or_insert(0));
}
