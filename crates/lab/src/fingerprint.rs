//! A hash that can stand for what was hashed.

use std::hash::{DefaultHasher, Hasher};

/// With 128 bits, two things are far less likely to be confused than the machine is to fail.
pub(crate) fn fingerprint(feed: impl FnOnce(&mut DefaultHasher)) -> u128 {
    let mut hasher = DefaultHasher::new();
    feed(&mut hasher);
    let high = hasher.finish();
    hasher.write_u8(0);
    u128::from(high) << 64 | u128::from(hasher.finish())
}
