//! Everything that affects play, in the form that move generation reads.

use std::fmt;
use std::ops::BitOr;

use crate::{Move, Point, PointSet, Position, Side};

/// What a side's jumps do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Jumping {
    /// It jumps any stone, which stays.
    Over,
    /// It jumps an enemy stone, which leaves the game.
    Capture,
}

/// What a side with no move does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blocked {
    /// It loses.
    #[default]
    Loses,
    /// The game is drawn.
    Draws,
    /// It passes, and the game goes on.
    Passes,
    /// It wins.
    Wins,
}

/// Whether a stone in a mill is safe from removal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MillsProtect {
    /// Unless all stones of its side on the board are in mills.
    #[default]
    UnlessAll,
    /// Always.
    Always,
    /// Never.
    Never,
}

/// Whether a stone captures again after a capturing jump, in the same move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Chains {
    /// A move is one jump at most.
    #[default]
    Never,
    /// It may, while it can.
    May,
    /// It must, while it can.
    Must,
}

/// Whether a side that has a capturing jump must make one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MustCapture {
    /// It need not.
    #[default]
    Never,
    /// It must make one of its choice.
    Any,
    /// It must make one that takes the most stones.
    Most,
}

macro_rules! named_choices {
    ($rule:ident { $($choice:ident => $name:literal),* }) => {
        impl $rule {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$choice),*];

            pub(crate) const NAMES: &[&str] = &[$($name),*];

            /// Its word in a variant file.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl fmt::Display for $rule {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

named_choices!(Jumping { Over => "over", Capture => "capture" });
named_choices!(Blocked { Loses => "loses", Draws => "draws", Passes => "passes", Wins => "wins" });
named_choices!(MillsProtect { UnlessAll => "unless-all", Always => "always", Never => "never" });
named_choices!(Chains { Never => "never", May => "may", Must => "must" });
named_choices!(MustCapture { Never => "never", Any => "any", Most => "most" });

/// A jump in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Jump {
    /// The point left.
    pub from: Point,
    /// The point that must hold a stone.
    pub over: Point,
    /// The point reached.
    pub to: Point,
}

pub(crate) type Adjacency = [PointSet; Point::LIMIT];

pub(crate) const UNJOINED: Adjacency = [PointSet::EMPTY; Point::LIMIT];

/// Everything that affects play. Code that must know every rule, as a solver must, takes it apart
/// with no `..`, so that a new rule fails to compile there.
///
/// Lists are sorted and free of doubles, so that equal rules compare equal however they were written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each field is the checked form of that of `Draft`")]
pub struct Rules {
    pub points: PointSet,
    pub neighbours: [PointSet; Point::LIMIT],
    pub sides: [SideRules; 2],
    pub start: Position,
    pub jumps: Vec<[Point; 3]>,
    pub lines: Vec<PointSet>,
    pub mills: Vec<PointSet>,
    pub mills_protect: MillsProtect,
    pub chains: Chains,
    pub must_capture: MustCapture,
    pub guarded: PointSet,
    pub banned_first_moves: Vec<Move>,
    pub blocked: Blocked,
    pub may_pass: bool,
    pub misere: bool,
    pub max_plies: u32,
    pub repetitions: u32,
    pub derived: Derived,
}

/// The [`Rules`] that may differ by side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each field is the checked form of that of `Draft`")]
pub struct SideRules {
    pub stones: usize,
    pub arrows: Vec<(Point, Point)>,
    pub jumping: Option<Jumping>,
    pub flying: usize,
    pub goals: Vec<PointSet>,
    pub fewest: usize,
}

/// What follows from the [`Rules`], kept so that a game pays only for the rules that it has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Derived {
    /// For each side and point, the points from which that side slides to it.
    pub(crate) slide_sources: [Adjacency; 2],
    /// For each side, its jumps, sorted by the point left.
    pub(crate) jumps: [Vec<Jump>; 2],
    /// For each side and point, where the jumps from it begin in that list.
    first_jumps: [[u16; Point::LIMIT + 1]; 2],
    /// For each side, the points from which it jumps.
    pub(crate) jumpers: [PointSet; 2],
    /// For each side and point, the points from which that side jumps to it.
    pub(crate) jump_sources: [Adjacency; 2],
    /// For each point, the other points of each of its mills.
    mill_rests: Vec<Vec<PointSet>>,
    /// The points that are guarded, or that an arrow or a jump that takes nothing leads to.
    pub(crate) special_gaps: PointSet,
    pub(crate) has_hands: bool,
    pub(crate) has_flights_or_bans: bool,
    pub(crate) has_captures: bool,
    /// Whether a side can win other than by a block.
    pub(crate) has_victories: bool,
    /// Whether a side can win by a goal or by captures.
    pub(crate) has_own_victories: bool,
    pub(crate) can_pass: bool,
}

impl Default for Derived {
    fn default() -> Self {
        Self {
            slide_sources: [UNJOINED; 2],
            jumps: Default::default(),
            first_jumps: [[0; _]; 2],
            jumpers: Default::default(),
            jump_sources: [UNJOINED; 2],
            mill_rests: Vec::new(),
            special_gaps: PointSet::EMPTY,
            has_hands: false,
            has_flights_or_bans: false,
            has_captures: false,
            has_victories: false,
            has_own_victories: false,
            can_pass: false,
        }
    }
}

impl Rules {
    /// Brings the derived data up to date after any change.
    pub(crate) fn derive(&mut self) {
        let derived = &mut self.derived;
        (derived.has_hands, derived.has_own_victories) = (false, false);
        derived.has_captures = !self.mills.is_empty()
            || self.sides.iter().any(|own| own.jumping == Some(Jumping::Capture));
        derived.has_flights_or_bans =
            !self.banned_first_moves.is_empty() || self.sides.iter().any(|own| own.flying > 0);
        derived.can_pass = self.may_pass || self.blocked == Blocked::Passes;
        derived.special_gaps = self.guarded;
        let rests = |point: Point| {
            let through = self.mills.iter().filter(|mill| mill.contains(point));
            through.map(|&mill| mill - point.into()).collect()
        };
        derived.mill_rests = self.points.iter().map(rests).collect();
        for side in Side::BOTH {
            let (own, sources) = (&mut self.sides[side], &mut derived.slide_sources[side]);
            own.arrows.retain(|&(from, to)| !self.neighbours[from.index()].contains(to));
            *sources = self.neighbours;
            own.arrows.iter().for_each(|&(from, to)| sources[to.index()] |= from.into());

            let triples = self.jumps.iter().filter(|_| own.jumping.is_some());
            let both_ways = triples.flat_map(|&[a, over, b]| {
                [Jump { from: a, over, to: b }, Jump { from: b, over, to: a }]
            });
            let jumps = &mut derived.jumps[side];
            *jumps =
                both_ways.filter(|jump| !sources[jump.to.index()].contains(jump.from)).collect();
            jumps.sort_unstable_by_key(|jump| (jump.from, jump.to));
            derived.first_jumps[side] = std::array::from_fn(|point| {
                jumps.partition_point(|jump| jump.from.index() < point) as u16
            });
            derived.jumpers[side] = jumps.iter().map(|jump| jump.from).collect();
            derived.jump_sources[side] = UNJOINED;
            for jump in jumps.iter() {
                derived.jump_sources[side][jump.to.index()] |= jump.from.into();
            }

            let landings = jumps.iter().filter(|_| own.jumping == Some(Jumping::Over));
            let heads = own.arrows.iter().map(|&(_, to)| to);
            derived.special_gaps |= heads.chain(landings.map(|jump| jump.to)).collect();
            derived.has_hands |= self.start.stones(side).len() < own.stones;
            derived.has_own_victories |= !own.goals.is_empty() || own.fewest > 0;
        }
        derived.has_victories = derived.has_own_victories || !self.lines.is_empty();
    }

    #[inline(always)]
    pub(crate) fn jumps_from(&self, side: Side, from: Point) -> &[Jump] {
        let firsts = &self.derived.first_jumps[side];
        &self.derived.jumps[side][firsts[from.index()].into()..firsts[from.index() + 1].into()]
    }

    #[inline]
    pub(crate) fn jump(&self, side: Side, from: Point, to: Point) -> Option<&Jump> {
        self.jumps_from(side, from).iter().find(|jump| jump.to == to)
    }

    /// The stones that `side` may jump, if it jumps at all.
    #[inline]
    pub(crate) fn jumpable(&self, side: Side, own: PointSet, enemies: PointSet) -> PointSet {
        if self.sides[side].jumping == Some(Jumping::Capture) { enemies } else { own | enemies }
    }

    /// The points from which a stone that goes to `gap` closes a mill of `stones`; for a placement,
    /// the gap itself. A stone that leaves a mill does not close it.
    #[inline(always)]
    pub(crate) fn closers(&self, stones: PointSet, gap: Point) -> PointSet {
        let outside = |&rest: &PointSet| {
            if stones.contains_all(rest) { self.points - rest } else { PointSet::EMPTY }
        };
        self.derived.mill_rests[gap.index()].iter().map(outside).fold(PointSet::EMPTY, BitOr::bitor)
    }

    /// Whether the guard forbids the slide or flight from `from` to `to`.
    #[inline]
    pub(crate) fn is_guarded(&self, enemies: PointSet, from: Point, to: Point) -> bool {
        self.guarded.contains(to) && (self.neighbours[from.index()] & enemies).is_empty()
    }

    /// Whether a banned first move has the ends of `first`.
    pub(crate) fn bans(&self, first: Move) -> bool {
        let ends = |it: Move| (it.from(), it.target());
        self.banned_first_moves.iter().any(|&banned| ends(banned) == ends(first))
    }
}
