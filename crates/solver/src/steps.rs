//! One side's slides and jumps, restated for speed: a bit for each pair of points that one joins.
//! [`Kernel::handles`](crate::Kernel::handles) says which rules the restatement knows.

use ponghauki_rules::{Jumping, Point, PointSet, Side, Variant};

use crate::byte_tables::ByteTables;
use crate::subsets::bits_of;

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

/// A step that some positions on a set of occupied points may have.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The point that the side which moves must hold.
    pub stone: u64,
    /// The points that change for that side, and for the other.
    pub moved: u64,
    pub taken: u64,
    /// Points of which the other side must hold one.
    pub needs_one_of: Option<u64>,
}

/// Up to 64 pairs of points.
pub(crate) struct Pairs {
    pub ends: [u64; 64],
    /// For each pair the step from its lower point, and the step to it.
    pub conditions: Vec<[Condition; 2]>,
    /// The pairs that are more than a plain edge.
    pub conditional: u64,
    all: u64,
    /// Map a set of points to the pairs with exactly one end in it, and with any end.
    odd: ByteTables,
    touched: ByteTables,
}

impl Pairs {
    fn new(pairs: &[(u64, [Condition; 2])], points: usize) -> Self {
        let (mut ends, mut touching, mut conditional) = ([0; 64], [0; 64], 0);
        for (number, &(pair, conditions)) in pairs.iter().enumerate() {
            ends[number] = pair;
            bits_of(pair).for_each(|point| touching[point] |= 1 << number);
            conditional |= u64::from(conditions != [Condition::ALWAYS; 2]) << number;
        }
        Self {
            ends,
            conditions: pairs.iter().map(|&(_, conditions)| conditions).collect(),
            conditional,
            all: PointSet::first(pairs.len()).bits(),
            odd: ByteTables::new(&touching[..points], |a, b| a ^ b),
            touched: ByteTables::new(&touching[..points], |a, b| a | b),
        }
    }

    /// The pairs with no end in `set`.
    #[inline(always)]
    pub fn clear_of(&self, set: u64) -> u64 {
        self.all & !self.touched.combine(set, |a, b| a | b)
    }

    /// The pairs with exactly one end in `set`.
    #[inline(always)]
    fn straddling(&self, set: u64) -> u64 {
        self.odd.combine(set, |a, b| a ^ b)
    }

    /// That of the step along `pair` of the stone that is in `own`.
    #[inline(always)]
    fn condition(&self, pair: usize, own: u64, direction: Direction) -> Condition {
        let holds_lower = own & self.ends[pair] & self.ends[pair].wrapping_neg() != 0;
        self.conditions[pair][usize::from(holds_lower == (direction == Direction::Backward))]
    }

    /// The steps between a point of `occupied` and a gap, with their conditions.
    #[inline]
    fn steps_from(
        &self,
        occupied: u64,
        direction: Direction,
    ) -> impl Iterator<Item = (Step, Condition)> {
        bits_of(self.straddling(occupied)).map(move |pair| {
            let moved = self.ends[pair];
            let step = Step { stone: moved & occupied, moved, taken: 0, needs_one_of: None };
            (step, self.condition(pair, occupied, direction))
        })
    }

    /// The pairs along which a stone of `own` can step. `support` is what counts as the other
    /// side's in a [`Condition`].
    #[inline(always)]
    pub fn open(&self, own: u64, other: u64, support: u64, direction: Direction) -> u64 {
        let mut open = self.straddling(own) & self.clear_of(other);
        for pair in bits_of(open & self.conditional) {
            let condition = self.condition(pair, own, direction);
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

    /// The slides that some colouring of `occupied` allows.
    #[inline]
    pub fn slides_from(&self, occupied: u64, direction: Direction) -> impl Iterator<Item = Step> {
        let all = self.slides.iter().flat_map(move |pairs| pairs.steps_from(occupied, direction));
        all.filter_map(move |(step, Condition { own, other })| {
            // Where one's own stone will do, so will any.
            let needs_one_of = (own & occupied == 0).then_some(other & occupied);
            (needs_one_of != Some(0)).then_some(Step { needs_one_of, ..step })
        })
    }

    /// The captures that some colouring of `occupied` allows.
    #[inline]
    pub fn captures_from(&self, occupied: u64, direction: Direction) -> impl Iterator<Item = Step> {
        let all = self.captures.iter().flat_map(move |pairs| pairs.steps_from(occupied, direction));
        all.filter_map(move |(step, Condition { other: taken, .. })| match direction {
            Direction::Forward => {
                (taken & occupied != 0).then_some(Step { taken, needs_one_of: Some(taken), ..step })
            }
            Direction::Backward => (taken & !occupied != 0).then_some(Step { taken, ..step }),
        })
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
