//! Everything that affects play, in the form that move generation reads.

use std::fmt;

use crate::{Move, Point, PointSet, Position, Side};

/// What a side's jumps do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Jumping {
    /// It jumps any stone, which stays.
    Over,
    /// It jumps an enemy stone, which leaves the game.
    Capture,
}

/// What a side with no move does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blocked {
    /// It loses.
    #[default]
    Loses,
    /// The game is drawn.
    Draws,
    /// It passes, and the game goes on.
    Passes,
}

macro_rules! named_choices {
    ($rule:ident { $($choice:ident => $name:literal),* }) => {
        impl $rule {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$choice),*];

            /// Its word in a variant file.
            ///
            /// ```
            #[doc = concat!("use ponghauki_rules::", stringify!($rule), " as Rule;")]
            $(#[doc = concat!("assert_eq!(Rule::", stringify!($choice), ".name(), \"", $name, "\");")])*
            /// ```
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$choice => $name),*
                }
            }

            /// The choice of this name, in either case.
            ///
            /// ```
            #[doc = concat!("use ponghauki_rules::", stringify!($rule), " as Rule;")]
            $(#[doc = concat!("assert_eq!(Rule::from_name(\"", $name, "\"), Some(Rule::", stringify!($choice), "));")])*
            /// ```
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name))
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
named_choices!(Blocked { Loses => "loses", Draws => "draws", Passes => "passes" });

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

/// Lists are sorted and free of doubles, so that equal rules compare equal however they were written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub points: PointSet,
    pub neighbours: Adjacency,
    pub sides: [SideRules; 2],
    pub start: Position,
    pub jumps: Vec<[Point; 3]>,
    pub lines: Vec<PointSet>,
    pub guarded: PointSet,
    pub banned_first_moves: Vec<Move>,
    pub blocked: Blocked,
    pub may_pass: bool,
    pub misere: bool,
    pub max_plies: u32,
    pub repetitions: u32,
    pub derived: Derived,
}

/// The rules that may differ by side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SideRules {
    pub stones: usize,
    pub arrows: Vec<(Point, Point)>,
    pub jumping: Option<Jumping>,
    pub goals: Vec<PointSet>,
    pub fewest: usize,
}

/// What follows from the rules, kept so that a game pays only for the rules that it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Derived {
    /// For each side and point, the points from which that side slides to it.
    pub slide_sources: [Adjacency; 2],
    /// For each side, its jumps, sorted by the point reached.
    pub jumps: [Vec<Jump>; 2],
    /// For each side and point, the points from which that side jumps to it.
    pub jump_sources: [Adjacency; 2],
    /// The points that are guarded, or that an arrow or a jump leads to.
    pub special_gaps: PointSet,
    pub has_hands: bool,
    pub has_captures: bool,
    /// Whether a side can win other than by a block.
    pub has_victories: bool,
    /// Whether a side can win by a goal or by captures.
    pub has_own_victories: bool,
    pub can_pass: bool,
}

impl Default for Derived {
    fn default() -> Self {
        Self {
            slide_sources: [UNJOINED; 2],
            jumps: Default::default(),
            jump_sources: [UNJOINED; 2],
            special_gaps: PointSet::EMPTY,
            has_hands: false,
            has_captures: false,
            has_victories: false,
            has_own_victories: false,
            can_pass: false,
        }
    }
}

impl Rules {
    /// Brings the derived data up to date after any change.
    pub fn derive(&mut self) {
        let derived = &mut self.derived;
        (derived.has_hands, derived.has_own_victories) = (false, false);
        derived.has_captures = self.sides.iter().any(|own| own.jumping == Some(Jumping::Capture));
        derived.can_pass = self.may_pass || self.blocked == Blocked::Passes;
        derived.special_gaps = self.guarded;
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
            jumps.sort_unstable_by_key(|jump| (jump.to, jump.from));

            derived.jump_sources[side] = UNJOINED;
            for jump in jumps.iter() {
                derived.jump_sources[side][jump.to.index()] |= jump.from.into();
            }

            let heads = own.arrows.iter().map(|&(_, to)| to);
            derived.special_gaps |= heads.chain(jumps.iter().map(|jump| jump.to)).collect();
            derived.has_hands |= self.start.stones(side).len() < own.stones;
            derived.has_own_victories |= !own.goals.is_empty() || own.fewest > 0;
        }
        derived.has_victories = derived.has_own_victories || !self.lines.is_empty();
    }

    #[inline]
    pub fn jumps_to(&self, side: Side, to: Point) -> impl Iterator<Item = &Jump> {
        let jumps = &self.derived.jumps[side];
        let first = jumps.partition_point(|jump| jump.to < to);
        jumps[first..].iter().take_while(move |jump| jump.to == to)
    }

    #[inline]
    pub fn jump(&self, side: Side, from: Point, to: Point) -> Option<&Jump> {
        let exists = self.derived.jump_sources[side][to.index()].contains(from);
        exists.then(|| self.jumps_to(side, to).find(|jump| jump.from == from))?
    }

    /// The stones that `side` may jump, if it jumps at all.
    #[inline]
    pub fn jumpable(&self, side: Side, own: PointSet, enemies: PointSet) -> PointSet {
        if self.sides[side].jumping == Some(Jumping::Capture) { enemies } else { own | enemies }
    }

    /// Whether the guard forbids the slide from `from` to `to`.
    #[inline]
    pub fn is_guarded(&self, enemies: PointSet, from: Point, to: Point) -> bool {
        self.guarded.contains(to) && (self.neighbours[from.index()] & enemies).is_empty()
    }

    /// The move of `side` between two points, with what it captures.
    #[cold]
    pub fn move_between(&self, side: Side, from: Point, to: Point) -> Move {
        let captures = self.sides[side].jumping == Some(Jumping::Capture);
        let jump = self.jump(side, from, to).filter(|_| captures);
        jump.map_or(Move::slide(from, to), |jump| Move::capture(from, jump.over, to))
    }
}
