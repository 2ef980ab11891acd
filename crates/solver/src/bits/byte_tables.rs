//! Mapping a set of points to a word, a byte at a time.

/// For each byte of a set and each of its values, the words of its points combined.
#[derive(Clone, Debug)]
pub(crate) struct ByteTables(Vec<[u64; 256]>);

impl ByteTables {
    /// `words` has one for each point.
    pub fn new(words: &[u64], combine: impl Fn(u64, u64) -> u64) -> Self {
        let bytes = words.len().div_ceil(8);
        let mut tables =
            vec![[0; 256]; if bytes <= 1 { 1 } else { bytes.max(4).next_multiple_of(2) }];
        for (point, &word) in words.iter().enumerate() {
            let (without, with) = tables[point / 8].split_at_mut(1 << (point % 8));
            with.iter_mut()
                .zip(without)
                .for_each(|(with, without)| *with = combine(*without, word));
        }
        Self(tables)
    }

    /// Adds to `words` that of each set.
    #[inline]
    pub fn combine_all(
        &self,
        sets: &[u64],
        words: &mut Vec<u64>,
        combine: impl Fn(u64, u64) -> u64 + Copy,
    ) {
        let Ok(tables) = <&[[u64; 256]; 4]>::try_from(&self.0[..]) else {
            return words.extend(sets.iter().map(|&set| self.combine(set, combine)));
        };
        let part = |byte: usize, set: u64| tables[byte][usize::from((set >> (8 * byte)) as u8)];
        words
            .extend(sets.iter().map(|&set| {
                (1..4).fold(part(0, set), |word, byte| combine(word, part(byte, set)))
            }));
    }

    /// The words of the points of `set`, combined as they were in [`ByteTables::new`].
    #[inline(always)]
    pub fn combine(&self, set: u64, combine: impl Fn(u64, u64) -> u64) -> u64 {
        let pair = |[low, high]: &[[u64; 256]; 2], set: u64| {
            combine(low[usize::from(set as u8)], high[usize::from((set >> 8) as u8)])
        };
        // Tests of the length cost less than a loop, and leave the loops around them.
        let [first, second, rest @ ..] = self.0.as_chunks().0 else {
            return self.0[0][usize::from(set as u8)];
        };
        let mut word = combine(pair(first, set), pair(second, set >> 16));
        if let Some(third) = rest.first() {
            word = combine(word, pair(third, set >> 32));
        }
        if let Some(fourth) = rest.get(1) {
            word = combine(word, pair(fourth, set >> 48));
        }
        word
    }
}
