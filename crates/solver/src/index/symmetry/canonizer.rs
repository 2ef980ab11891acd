//! Finding the smallest image of a set, for many symmetries at a time.

use std::hint::select_unpredictable;

use super::Symmetries;
use crate::bits::cpu::{Cpu, Lanes};
use crate::bits::subsets::{bits_of, low_bits};

/// The smallest image of a set, the first symmetry that gives it, and how many do.
#[derive(Clone, Copy)]
pub(crate) struct Least {
    pub image: u64,
    pub first: usize,
    pub count: usize,
}

impl Least {
    const NONE: Self = Self { image: u64::MAX, first: usize::MAX, count: 0 };

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let tied =
            Self { first: self.first.min(other.first), count: self.count + other.count, ..self };
        let least = select_unpredictable(other.image < self.image, other, self);
        select_unpredictable(other.image == self.image, tied, least)
    }
}

pub(crate) struct Canonizer {
    pub symmetries: Symmetries,
    board: u64,
    /// On up to 32 points: for each eight symmetries and each byte of a set, the images of its 256
    /// values. Spare lanes hold the largest image.
    by_byte: Vec<[[Lanes; 256]; 4]>,
    /// On more, where a set has or lacks few points: for each four symmetries, the image of each point.
    by_point: Vec<[[u64; 4]; 64]>,
}

impl Canonizer {
    /// About what it and its symmetries take.
    pub fn bytes(symmetries: &Symmetries) -> usize {
        symmetries.order() * (16 << 10)
    }

    pub fn new(symmetries: &Symmetries) -> Self {
        let (points, order) = (symmetries.permutations[0].len(), symmetries.order());
        let (mut by_byte, mut by_point) = (Vec::new(), Vec::new());
        if points > 32 || order == 1 {
            by_point = vec![[[0; 4]; 64]; order.div_ceil(4)];
            for (symmetry, images) in symmetries.permutations.iter().enumerate() {
                by_point[symmetry / 4]
                    .iter_mut()
                    .zip(images)
                    .for_each(|(lanes, image)| lanes[symmetry % 4] = 1 << image);
            }
        } else {
            by_byte = vec![[[Lanes([u32::MAX; 8]); 256]; 4]; order.div_ceil(8)];
            for symmetry in 0..order {
                for (byte, table) in by_byte[symmetry / 8].iter_mut().enumerate() {
                    for (value, lanes) in (0..).zip(table) {
                        lanes.0[symmetry % 8] =
                            symmetries.apply(symmetry, value << (8 * byte)) as u32;
                    }
                }
            }
        }
        Self { symmetries: symmetries.clone(), board: low_bits(points), by_byte, by_point }
    }

    /// The images of each byte of `set` under eight symmetries.
    #[inline(always)]
    fn parts(&self, eight: usize, set: u64) -> [&Lanes; 4] {
        let ([a, b, c, d], byte) =
            (&self.by_byte[eight], |byte: u32| usize::from((set >> (8 * byte)) as u8));
        [&a[byte(0)], &b[byte(1)], &c[byte(2)], &d[byte(3)]]
    }

    #[inline(always)]
    fn least_of_eight(&self, cpu: Cpu, eight: usize, set: u64) -> Least {
        let parts = self.parts(eight, set);
        let image = cpu.least(parts);
        let lanes = cpu.equal(parts, image);
        let count = (lanes.count_ones() as usize).min(self.symmetries.order() - 8 * eight);
        Least { image: image.into(), first: 8 * eight + lanes.trailing_zeros() as usize, count }
    }

    /// The images of `set` under four symmetries. Those past the last have no meaning.
    #[inline(always)]
    fn four_images(&self, four: usize, set: u64) -> [u64; 4] {
        let flip = if 2 * set.count_ones() > self.board.count_ones() { self.board } else { 0 };
        let (table, mut images) = (&self.by_point[four], [flip; 4]);
        for point in bits_of(set ^ flip) {
            for (image, moved) in images.iter_mut().zip(table[point]) {
                *image ^= moved;
            }
        }
        images
    }

    #[inline(always)]
    pub fn least(&self, cpu: Cpu, set: u64) -> Least {
        if self.by_byte.is_empty() {
            let mut least = Least::NONE;
            for four in 0..self.by_point.len() {
                let images = self.four_images(four, set);
                // After the first few, a smaller image is rare.
                if four < 2 || images.iter().fold(false, |any, &image| any | (image <= least.image))
                {
                    for (first, image) in (4 * four..self.symmetries.order()).zip(images) {
                        least = least.or(Least { image, first, count: 1 });
                    }
                }
            }
            return least;
        }
        let mut least = self.least_of_eight(cpu, 0, set);
        for eight in 1..self.by_byte.len() {
            least = least.or(self.least_of_eight(cpu, eight, set));
        }
        least
    }

    /// How many symmetries fix `set`, if none makes it smaller.
    #[inline(always)]
    pub fn fixing_if_canonical(&self, cpu: Cpu, set: u64) -> Option<usize> {
        // Most sets fail among the first few symmetries.
        let fails_early = match self.by_byte.len() {
            0 => (1..self.symmetries.order().min(8))
                .any(|symmetry| self.symmetries.apply(symmetry, set) < set),
            1 => false,
            _ => self.least_of_eight(cpu, 0, set).image < set,
        };
        if fails_early {
            return None;
        }
        let least = self.least(cpu, set);
        (least.image == set).then_some(least.count)
    }

    /// The ways from the block of `origin`, a key with its number of images, to that of `key`.
    #[inline(always)]
    pub fn routes(&self, (origin, images): (u64, u16), key: u64, least: Least) -> Routes<'_> {
        let copied = (usize::from(images) < self.symmetries.order()).then_some(origin);
        Routes { canonizer: self, key, least, copied }
    }

    /// The first symmetry, from number `from` on, that maps `set` to `image`. There must be one.
    #[inline(always)]
    fn first_mapping(&self, cpu: Cpu, set: u64, image: u64, mut from: usize) -> usize {
        loop {
            let (lanes, width) = if self.by_byte.is_empty() {
                let images = self.four_images(from / 4, set);
                ((0..4).fold(0, |lanes, lane| lanes | u32::from(images[lane] == image) << lane), 4)
            } else {
                (cpu.equal(self.parts(from / 8, set), image as u32), 8)
            };
            match lanes >> (from % width) {
                0 => from += width - from % width,
                lanes => return from + lanes.trailing_zeros() as usize,
            }
        }
    }
}

/// The symmetries under which a move reaches the block of a canonical key.
///
/// The block of a symmetric key holds copies of each position, under all symmetries that fix the key.
/// So the move is made under every symmetry that gives the key. But of those that map the origin's key
/// alike, only the first counts: the origin's copies stand for the others.
pub(crate) struct Routes<'a> {
    canonizer: &'a Canonizer,
    key: u64,
    /// Its first symmetry and its count move on with each route.
    least: Least,
    /// The origin's key, if it is symmetric.
    copied: Option<u64>,
}

impl Routes<'_> {
    #[inline(always)]
    pub fn next(&mut self, cpu: Cpu) -> Option<usize> {
        let (canonizer, least) = (self.canonizer, &mut self.least);
        while least.count > 0 {
            let symmetry = least.first;
            least.count -= 1;
            if least.count > 0 {
                least.first = canonizer.first_mapping(cpu, self.key, least.image, symmetry + 1);
            }
            let Some(origin) = self.copied else { return Some(symmetry) };
            let image = canonizer.symmetries.apply(symmetry, origin);
            if canonizer.first_mapping(cpu, origin, image, 0) == symmetry {
                return Some(symmetry);
            }
        }
        None
    }
}
