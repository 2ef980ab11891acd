//! Numbering the subsets of one size. Ranks follow the numeric order of the bitboards.

use ponghauki_rules::PointSet;

/// By `k`, and then by `n`.
static BINOMIALS: [[u64; 65]; 66] = {
    let mut rows = [[0; 65]; 66];
    rows[0] = [1; 65];
    let mut n = 1;
    while n <= 64 {
        let mut k = 1;
        while k <= n {
            rows[k][n] = rows[k - 1][n - 1] + rows[k][n - 1];
            k += 1;
        }
        n += 1;
    }
    rows
};

/// The number of ways to choose `k` of `n` things, for `n` up to 64.
#[inline]
pub(crate) fn choose(n: usize, k: usize) -> u64 {
    BINOMIALS[k][n]
}

/// The indices of the set bits, lowest first.
#[inline]
pub(crate) fn bits_of(set: u64) -> impl Iterator<Item = usize> {
    PointSet::from_bits(set).iter().map(|point| point.index())
}

/// The lowest `count` bits.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    PointSet::first(count).bits()
}

/// The rank of `set` among the sets of its size.
#[inline(always)]
fn rank_by_members(set: u64) -> u64 {
    bits_of(set).zip(&BINOMIALS[1..]).map(|(bit, binomials)| binomials[bit]).sum()
}

/// The rank of `set` among the `size`-subsets of the lowest `width` bits.
#[inline(always)]
pub(crate) fn rank(set: u64, size: usize, width: usize) -> u64 {
    // Complements come in the opposite order, and crowded boards have few gaps to loop over.
    if 2 * size > width {
        choose(width, size) - 1 - rank_by_members(!set & low_bits(width))
    } else {
        rank_by_members(set)
    }
}

/// The inverse of [`rank`].
#[inline]
pub(crate) fn unrank(rank: u64, size: usize, width: usize) -> u64 {
    let (mut rank, members, mut set) = match 2 * size > width {
        true => (choose(width, size) - 1 - rank, width - size, low_bits(width)),
        false => (rank, size, 0),
    };
    for binomials in BINOMIALS[1..=members].iter().rev() {
        let highest = binomials[..64].partition_point(|&sets_below| sets_below <= rank) - 1;
        rank -= binomials[highest];
        set ^= 1 << highest;
    }
    set
}

/// The rank of `set` among the subsets of `universe` that have its size.
#[inline(always)]
pub(crate) fn rank_within(set: u64, universe: u64) -> u64 {
    let mut rank = 0;
    for (bit, binomials) in bits_of(set).zip(&BINOMIALS[1..]) {
        rank += binomials[(universe & low_bits(bit)).count_ones() as usize];
    }
    rank
}

/// The inverse of [`rank_within`].
pub(crate) fn unrank_within(mut rank: u64, mut size: usize, mut universe: u64) -> u64 {
    let mut set = 0;
    for slot in (0..universe.count_ones() as usize).rev() {
        let highest = 1 << universe.ilog2();
        universe ^= highest;
        if size > 0 && rank >= choose(slot, size) {
            rank -= choose(slot, size);
            size -= 1;
            set |= highest;
        }
    }
    set
}

/// The next larger set of the same size. After the largest, the result has no meaning.
#[inline]
pub(crate) fn successor(set: u64) -> u64 {
    let carried = set.wrapping_add(set & set.wrapping_neg());
    carried | ((set ^ carried) >> 2).wrapping_shr(set.trailing_zeros())
}

/// `first` and the sets that follow it, without end.
pub(crate) fn ascending(first: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(first), |&set| Some(successor(set)))
}

/// Where each of a row of parts begins, and last where they end.
pub(crate) fn running_totals<T: Copy + Default + std::ops::Add<Output = T>>(
    sizes: impl Iterator<Item = T>,
) -> Vec<T> {
    let mut totals = vec![T::default()];
    for (index, size) in sizes.enumerate() {
        totals.push(totals[index] + size);
    }
    totals
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_up_through_every_subset() {
        for (width, size) in [(1, 0), (1, 1), (9, 4), (9, 7), (64, 2), (64, 62), (64, 64)] {
            let universe = low_bits(width);
            for (expected, set) in (0..choose(width, size)).zip(ascending(low_bits(size))) {
                assert_eq!(rank(set, size, width), expected);
                assert_eq!(unrank(expected, size, width), set);
                assert_eq!(rank_within(set, universe), expected);
                assert_eq!(unrank_within(expected, size, universe), set);
            }
        }
    }
}
