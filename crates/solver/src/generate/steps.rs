//! One side's quiet moves, restated so that they can be counted and taken back quickly: a bit for
//! each pair of points that a slide, a flight or a jump that takes nothing joins.

use std::collections::BTreeMap;

use ponghauki_rules::{Jumping, Point, PointSet, Rules, Side, SideRules, Variant};

use crate::bits::byte_tables::ByteTables;
use crate::bits::subsets::bits_of;
use crate::index::shape::Shape;

/// Whether moves are made or taken back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

/// A step is legal if the mover holds one of `own` or the other side one of `other`, unless
/// the other side holds one of `unless`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Condition {
    pub own: u64,
    pub other: u64,
    pub unless: u64,
}

impl Condition {
    pub const ALWAYS: Self = Self { own: u64::MAX, other: 0, unless: 0 };
}

/// A step that some positions on a set of occupied points may have.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The point that the side which moves must hold.
    pub stone: u64,
    /// The points that change.
    pub moved: u64,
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
            let step = Step { stone: moved & occupied, moved, needs_one_of: None };
            (step, self.condition(pair, occupied, direction))
        })
    }

    /// The pairs with one end in `first` and the other in `second`, which share no point.
    #[inline(always)]
    pub fn between(&self, first: u64, second: u64) -> u64 {
        self.straddling(first) & self.straddling(second)
    }

    /// The pairs along which a stone of `own` can step.
    #[inline(always)]
    pub fn open(&self, own: u64, other: u64, direction: Direction) -> u64 {
        self.open_among(self.clear_of(other), own, other, direction)
    }

    /// The same, given the pairs that are `clear` of `other`.
    #[inline(always)]
    pub fn open_among(&self, clear: u64, own: u64, other: u64, direction: Direction) -> u64 {
        let mut open = self.straddling(own) & clear;
        for pair in bits_of(open & self.conditional) {
            let condition = self.condition(pair, own, direction);
            let is_met = (own & condition.own | other & condition.other != 0)
                & (other & condition.unless == 0);
            open ^= u64::from(!is_met) << pair;
        }
        open
    }
}

pub(crate) struct Steps {
    pub slides: Vec<Pairs>,
    /// The lines and goals that win for the side, and for the other.
    pub lines: [Vec<u64>; 2],
}

impl Steps {
    /// Those of `side`, while it `flies` or while it does not.
    pub fn new(variant: &Variant, side: Side, flies: bool) -> Self {
        let Rules {
            points,
            neighbours,
            guarded,
            lines,
            sides,
            // Read below as the jumps that the side makes.
            jumps: _,
            // The rules' own generator applies these. A move that closes a mill is not taken back.
            mills: _,
            mills_protect: _,
            chains: _,
            must_capture: _,
            // Passes and the end of a blocked side are part of each ply and of the seeds.
            blocked: _,
            may_pass: _,
            misere: _,
            // A table holds endless play from any start.
            start: _,
            banned_first_moves: _,
            max_plies: _,
            repetitions: _,
            derived: _,
        } = variant.rules();
        let SideRules { jumping, arrows: _, goals: _, flying: _, stones: _, fewest: _ } =
            &sides[side];
        let bit = |point: Point| PointSet::from(point).bits();
        let mut pairs: BTreeMap<u64, [Condition; 2]> = BTreeMap::new();
        let mut step = |from, to, change: &dyn Fn(&mut Condition)| {
            change(&mut pairs.entry(bit(from) | bit(to)).or_default()[usize::from(to < from)]);
        };
        for from in *points {
            let guard =
                Condition { other: neighbours[from.index()].bits(), ..Condition::default() };
            for to in if flies { *points - from.into() } else { variant.slide_targets(side, from) }
            {
                step(from, to, &|it| {
                    *it = if guarded.contains(to) { guard } else { Condition::ALWAYS }
                });
            }
        }
        for jump in variant.jumps_of(side) {
            let over = bit(jump.over);
            match jumping {
                Some(Jumping::Over) => step(jump.from, jump.to, &|it| {
                    (it.own, it.other) = (it.own | over, it.other | over)
                }),
                // A stone cannot fly where it can capture.
                Some(Jumping::Capture) if flies => step(jump.from, jump.to, &|it| it.unless = over),
                Some(Jumping::Capture) | None => {}
            }
        }
        let pairs: Vec<_> = pairs.into_iter().collect();
        let lines = [side, !side]
            .map(|side| lines.iter().chain(variant.goals(side)).map(|line| line.bits()).collect());
        Self {
            slides: pairs.chunks(64).map(|pairs| Pairs::new(pairs, points.len())).collect(),
            lines,
        }
    }

    /// A bound on the steps of any position of a layer.
    pub fn most_moves(&self, shape: &Shape) -> usize {
        let count = |of: &dyn Fn(&Pairs) -> u64| {
            self.slides.iter().map(|pairs| of(pairs).count_ones() as usize).sum()
        };
        let degree =
            (0..shape.points).map(|point| count(&|pairs| pairs.straddling(1 << point))).max();
        let (stones, gaps) = (shape.layer.mover.placed, shape.points - shape.layer.stones());
        (stones * gaps).min(stones.min(gaps) * degree.unwrap_or(0)).min(count(&|pairs| pairs.all))
    }

    /// The steps that some colouring of `occupied` allows, for a side that does not fly.
    #[inline]
    pub fn slides_from(&self, occupied: u64, direction: Direction) -> impl Iterator<Item = Step> {
        let all = self.slides.iter().flat_map(move |pairs| pairs.steps_from(occupied, direction));
        all.filter_map(move |(step, Condition { own, other, unless: _ })| {
            // Where one's own stone will do, so will any.
            let needs_one_of = (own & occupied == 0).then_some(other & occupied);
            (needs_one_of != Some(0)).then_some(Step { needs_one_of, ..step })
        })
    }

    /// Whether a stone of `own` can step.
    pub fn any(&self, own: u64, other: u64) -> bool {
        self.slides.iter().any(|pairs| pairs.open(own, other, Direction::Forward) != 0)
    }
}

#[inline]
pub(crate) fn has_line(lines: &[u64], stones: u64) -> bool {
    lines.iter().any(|line| line & !stones == 0)
}
