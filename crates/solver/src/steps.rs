//! One side's slides and jumps, restated for speed: a bit for each pair of points that one joins.

use ponghauki_rules::{Jumping, Point, PointSet, Side, Variant};

use crate::subsets::{bits_of, images_of_byte};

/// Whether moves are made or taken back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

/// A step is legal if the mover holds one of `own` or the other side one of `other`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Condition {
    pub own: u64,
    pub other: u64,
}

impl Condition {
    pub const ALWAYS: Self = Self { own: u64::MAX, other: 0 };
}

/// Up to 64 pairs of points.
pub(crate) struct Pairs {
    pub ends: [u64; 64],
    /// For each pair the step from its lower point, and the step to it.
    pub conditions: Vec<[Condition; 2]>,
    /// The pairs that are more than a plain edge.
    pub conditional: u64,
    all: u64,
    /// For each byte of a set of points, the pairs with exactly one end in it, and with any end.
    by_byte: Vec<[[u64; 256]; 2]>,
}

impl Pairs {
    fn new(pairs: &[(u64, [Condition; 2])], points: usize) -> Self {
        let (mut ends, mut touching, mut conditional) = ([0; 64], [0; 64], 0);
        for (number, &(pair, conditions)) in pairs.iter().enumerate() {
            ends[number] = pair;
            bits_of(pair).for_each(|point| touching[point] |= 1 << number);
            conditional |= u64::from(conditions != [Condition::ALWAYS; 2]) << number;
        }
        let tables =
            |byte| [images_of_byte(byte, |a, b| a ^ b), images_of_byte(byte, |a, b| a | b)];
        Self {
            ends,
            conditions: pairs.iter().map(|&(_, conditions)| conditions).collect(),
            conditional,
            all: PointSet::first(pairs.len()).bits(),
            by_byte: touching[..points].chunks(8).map(tables).collect(),
        }
    }

    /// The pairs with no end in `other`.
    #[inline(always)]
    pub fn clear_of(&self, mut other: u64) -> u64 {
        let mut clear = self.all;
        for [_, touched] in &self.by_byte {
            clear &= !touched[usize::from(other as u8)];
            other >>= 8;
        }
        clear
    }

    /// The pairs along which a stone of `own` can step. `support` is what counts as the other
    /// side's in a [`Condition`].
    #[inline(always)]
    pub fn open(&self, own: u64, other: u64, support: u64, direction: Direction) -> u64 {
        let (mut straddling, mut blocked, mut rest) = (0, 0, [own, other]);
        for [odd, touched] in &self.by_byte {
            straddling ^= odd[usize::from(rest[0] as u8)];
            blocked |= touched[usize::from(rest[1] as u8)];
            rest = [rest[0] >> 8, rest[1] >> 8];
        }
        let mut open = straddling & !blocked;
        for pair in bits_of(open & self.conditional) {
            let holds_lower = own & self.ends[pair] & self.ends[pair].wrapping_neg() != 0;
            let to_lower = holds_lower == (direction == Direction::Backward);
            let condition = self.conditions[pair][usize::from(to_lower)];
            open ^= u64::from(own & condition.own | support & condition.other == 0) << pair;
        }
        open
    }

    /// The point that a capture along `pair` jumps.
    #[inline(always)]
    pub fn jumped(&self, pair: usize) -> u64 {
        self.conditions[pair][0].other | self.conditions[pair][1].other
    }
}

#[derive(Default)]
pub(crate) struct Steps {
    /// Slides, and jumps that take nothing.
    pub slides: Vec<Pairs>,
    pub captures: Vec<Pairs>,
    /// The lines and goals that win for the side.
    pub lines: Vec<u64>,
}

impl Steps {
    pub fn new(variant: &Variant, side: Side) -> Self {
        let bit = |point: Point| PointSet::from(point).bits();
        let (mut slides, mut captures) = (Vec::new(), Vec::new());
        for from in variant.points() {
            for to in variant.slide_targets(side, from) {
                let guard = Condition { own: 0, other: variant.neighbours(from).bits() };
                let guarded = variant.guarded().contains(to);
                slides.push((from, to, if guarded { guard } else { Condition::ALWAYS }));
            }
        }
        for jump in variant.jumps_of(side) {
            let other = bit(jump.over);
            match variant.jumping(side) {
                Some(Jumping::Capture) => {
                    captures.push((jump.from, jump.to, Condition { own: 0, other }))
                }
                _ => slides.push((jump.from, jump.to, Condition { own: other, other })),
            }
        }
        let paired = |mut steps: Vec<(Point, Point, Condition)>| {
            steps.sort_unstable_by_key(|&(from, to, _)| bit(from) | bit(to));
            let mut pairs: Vec<(u64, [Condition; 2])> = Vec::new();
            for (from, to, condition) in steps {
                let pair = pairs.pop_if(|last| last.0 == bit(from) | bit(to));
                let (_, mut conditions) = pair.unwrap_or_default();
                conditions[usize::from(to < from)] = condition;
                pairs.push((bit(from) | bit(to), conditions));
            }
            pairs.chunks(64).map(|pairs| Pairs::new(pairs, variant.points().len())).collect()
        };
        let lines = variant.lines().iter().chain(variant.goals(side)).map(|line| line.bits());
        Self { slides: paired(slides), captures: paired(captures), lines: lines.collect() }
    }

    /// Whether a stone of `own` can slide or jump.
    pub fn any(&self, own: u64, other: u64) -> bool {
        let mut all = self.slides.iter().chain(&self.captures);
        all.any(|pairs| pairs.open(own, other, other, Direction::Forward) != 0)
    }

    #[inline]
    pub fn has_line(&self, stones: u64) -> bool {
        self.lines.iter().any(|line| line & !stones == 0)
    }
}
