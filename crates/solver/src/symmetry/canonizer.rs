//! Finding the smallest image of a set, eight symmetries at a time where the board allows.

use std::cmp::Ordering;

use super::Symmetries;
use crate::cpu::{Cpu, Images};

/// The smallest image of a set, the first symmetry that gives it, and how many do.
#[derive(Clone, Copy)]
pub(crate) struct Least {
    pub image: u64,
    pub first: usize,
    pub count: usize,
}

impl Least {
    #[inline(always)]
    fn or(self, later: Self) -> Self {
        let tied = Self { count: self.count + later.count, ..self };
        let least = std::hint::select_unpredictable(later.image < self.image, later, self);
        std::hint::select_unpredictable(later.image == self.image, tied, least)
    }
}

pub(crate) struct Canonizer {
    symmetries: Symmetries,
    /// For each eight symmetries and each byte of a set, the images of its 256 values. Empty on a
    /// board of over 32 points.
    tables: Vec<[[Images; 256]; 4]>,
}

impl Canonizer {
    pub fn new(symmetries: &Symmetries) -> Self {
        let mut tables = Vec::new();
        if symmetries.order() > 1 && symmetries.bytes <= 4 {
            // Spare lanes hold the largest image, and `least` leaves them out of a tie.
            let spare = [[Images([u32::MAX; 8]); 256]; 4];
            tables = vec![spare; symmetries.order().div_ceil(8)];
            for symmetry in 0..symmetries.order() {
                for (byte, table) in tables[symmetry / 8].iter_mut().enumerate() {
                    for (value, images) in (0..).zip(table) {
                        images.0[symmetry % 8] =
                            symmetries.apply(symmetry, value << (8 * byte)) as u32;
                    }
                }
            }
        }
        Self { symmetries: symmetries.clone(), tables }
    }

    #[inline(always)]
    fn least_of_eight(&self, cpu: Cpu, eighth: usize, set: u64) -> Least {
        let ([a, b, c, d], bytes) =
            (&self.tables[eighth], (set as u32).to_le_bytes().map(usize::from));
        let (image, lanes) = cpu.least([&a[bytes[0]], &b[bytes[1]], &c[bytes[2]], &d[bytes[3]]]);
        let count = (lanes.count_ones() as usize).min(self.symmetries.order() - 8 * eighth);
        Least { image: image.into(), first: 8 * eighth + lanes.trailing_zeros() as usize, count }
    }

    #[inline(always)]
    pub fn least(&self, cpu: Cpu, set: u64) -> Least {
        if self.tables.is_empty() {
            let mut least = Least { image: set, first: 0, count: 1 };
            for first in 1..self.symmetries.order() {
                least =
                    least.or(Least { image: self.symmetries.apply(first, set), first, count: 1 });
            }
            return least;
        }
        let mut least = self.least_of_eight(cpu, 0, set);
        for eighth in 1..self.tables.len() {
            least = least.or(self.least_of_eight(cpu, eighth, set));
        }
        least
    }

    /// How many symmetries fix `set`, if none makes it smaller.
    #[inline(always)]
    pub fn fixing_if_canonical(&self, cpu: Cpu, set: u64) -> Option<usize> {
        let (narrow, mut fixing) = (!self.tables.is_empty(), 0);
        for part in 0..if narrow { self.tables.len() } else { self.symmetries.order() } {
            let least = match narrow {
                true => self.least_of_eight(cpu, part, set),
                false => Least { image: self.symmetries.apply(part, set), first: part, count: 1 },
            };
            match least.image.cmp(&set) {
                Ordering::Less => return None,
                Ordering::Equal => fixing += least.count,
                Ordering::Greater => {}
            }
        }
        Some(fixing)
    }

    /// The first symmetry, from number `from` on, that maps `set` to `image`.
    #[inline(always)]
    pub fn first_mapping(&self, set: u64, image: u64, from: usize) -> Option<usize> {
        (from..self.symmetries.order())
            .find(|&symmetry| self.symmetries.apply(symmetry, set) == image)
    }
}
