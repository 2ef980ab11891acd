//! Legal moves, generated without allocation.

use crate::rules::Rules;
use crate::{Blocked, Move, Point, PointSet, Points, Position, Side, Variant};

/// The legal moves of a position, ordered by the point reached and then by the point left.
/// A pass comes last.
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    turn: Turn<'a>,
    gaps: Points,
    /// The gap being filled, with the stones not yet moved to it.
    gap: Point,
    sources: Points,
    passes: bool,
}

/// What the side to move may do with each gap.
#[derive(Clone, Copy, Debug)]
struct Turn<'a> {
    rules: &'a Rules,
    /// The mover's stones, and the other side's.
    stones: (PointSet, PointSet),
    phase: Phase,
    /// The gaps that a ban, a guard, an arrow or a jump concerns. Plain games test only this.
    special_gaps: PointSet,
}

/// Small enough for a register, so that the slow path costs the fast one no copy in memory.
#[derive(Clone, Copy, Debug)]
struct Phase {
    side: Side,
    placing: bool,
    has_bans: bool,
}

impl Turn<'_> {
    /// The points from which a stone may move to `gap`; for a placement, the gap itself.
    #[inline(always)]
    fn sources(self, gap: Point) -> PointSet {
        if self.special_gaps.contains(gap) {
            special_sources(self.rules, self.stones, self.phase, gap)
        } else if self.phase.placing {
            gap.into()
        } else {
            self.rules.neighbours[gap.index()] & self.stones.0
        }
    }

    #[inline(always)]
    fn step(self, from: Point, gap: Point) -> Move {
        if self.rules.derived.has_captures {
            std::hint::cold_path();
            self.rules.move_between(self.phase.side, from, gap)
        } else {
            Move::slide(from, gap)
        }
    }
}

#[cold]
fn special_sources(
    rules: &Rules,
    (mover, waiter): (PointSet, PointSet),
    phase: Phase,
    gap: Point,
) -> PointSet {
    let (side, mut sources) = (phase.side, PointSet::from(gap));
    if !phase.placing {
        sources = rules.derived.slide_sources[side][gap.index()] & mover;
        if rules.guarded.contains(gap) {
            sources = sources.iter().filter(|&from| !rules.is_guarded(waiter, from, gap)).collect();
        }
        let jumpers = rules.derived.jump_sources[side][gap.index()] & mover;
        if !jumpers.is_empty() {
            let jumpable = rules.jumpable(side, mover, waiter);
            let jumps = rules.jumps_to(side, gap).filter(|jump| jumpable.contains(jump.over));
            sources |= jumpers & jumps.map(|jump| jump.from).collect();
        }
    }
    if phase.has_bans {
        let banned = rules.banned_first_moves.iter().filter(|banned| banned.target() == Some(gap));
        sources = sources - banned.map(|banned| banned.source()).collect();
    }
    sources
}

#[cold]
fn allows_pass(rules: &Rules, stones: (PointSet, PointSet), phase: Phase) -> bool {
    let mut gaps = (rules.points - stones.0 - stones.1).iter();
    rules.may_pass && !(phase.has_bans && rules.banned_first_moves.contains(&Move::PASS))
        || rules.blocked == Blocked::Passes
            && gaps.all(|gap| special_sources(rules, stones, phase, gap).is_empty())
}

impl<'a> Moves<'a> {
    /// The moves that the stones allow, whether or not a side has won.
    #[inline(always)]
    pub(crate) fn ignoring_victory(rules: &'a Rules, position: Position) -> Self {
        let (side, derived) = (position.turn(), &rules.derived);
        let placing = derived.has_hands
            && position.mover().len() + position.lost(side) < rules.sides[side].stones;
        let has_bans = position.plies() == 0 && position == rules.start;
        let special_gaps = if has_bans { rules.points } else { derived.special_gaps };
        let (stones, phase) =
            ((position.mover(), position.waiter()), Phase { side, placing, has_bans });
        Self {
            turn: Turn { rules, stones, phase, special_gaps },
            gaps: (rules.points - position.occupied()).iter(),
            gap: Point::wrapping(0),
            sources: PointSet::EMPTY.iter(),
            passes: derived.can_pass && allows_pass(rules, stones, phase),
        }
    }

    #[inline]
    pub(crate) fn emptied(self) -> Self {
        Self { gaps: PointSet::EMPTY.iter(), passes: false, ..self }
    }

    /// The move among these that leaves and reaches the points of `wanted`.
    #[inline]
    pub(crate) fn with_ends_of(mut self, wanted: Move) -> Option<Move> {
        let Some(gap) = wanted.target() else { return self.passes.then_some(Move::PASS) };
        let is_legal =
            self.gaps.any(|open| open == gap) && self.turn.sources(gap).contains(wanted.source());
        is_legal.then(|| self.turn.step(wanted.source(), gap))
    }
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        loop {
            if let Some(from) = self.sources.next() {
                return Some(self.turn.step(from, self.gap));
            }
            let Some(gap) = self.gaps.next() else {
                return std::mem::take(&mut self.passes).then_some(Move::PASS);
            };
            (self.gap, self.sources) = (gap, self.turn.sources(gap).iter());
        }
    }

    // Two plain loops, which `for_each` and its kin run faster than calls of `next`.
    #[inline]
    fn fold<B, F: FnMut(B, Move) -> B>(self, initial: B, mut step: F) -> B {
        let Self { turn, gaps, gap, sources, passes } = self;
        let mut fill = |folded, gap, sources: Points| {
            sources.fold(folded, |folded, from| step(folded, turn.step(from, gap)))
        };
        let begun = fill(initial, gap, sources);
        let folded = gaps.fold(begun, |folded, gap| fill(folded, gap, turn.sources(gap).iter()));
        if passes { step(folded, Move::PASS) } else { folded }
    }

    #[inline]
    fn count(self) -> usize {
        let rest: usize = self.gaps.map(|gap| self.turn.sources(gap).len()).sum();
        self.sources.len() + rest + usize::from(self.passes)
    }
}

impl Variant {
    /// The legal moves in endless play: none once a side has won, and the draw rules ignored.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// let moves: Vec<Move> = classic.moves(classic.start()).collect();
    /// assert_eq!(classic.moves_text(&moves).to_string(), "a3b2 c3b2");
    /// ```
    #[inline]
    pub fn moves(&self, position: Position) -> Moves<'_> {
        let moves = Moves::ignoring_victory(self.rules(), position);
        if self.victory(position).is_some() { moves.emptied() } else { moves }
    }

    /// Whether `candidate` is among [`Variant::moves`].
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert!(!classic.is_legal(classic.start(), classic.parse_move("a1b2")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_legal(&self, position: Position, candidate: Move) -> bool {
        self.legal_move(position, candidate) == Some(candidate)
    }

    /// The legal move that is written like `candidate`, with what it captures in this position.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let rules = Edit::Capture.apply(&Variant::classic())?;
    /// let [a3, b2, c1] = ["a3", "b2", "c1"].map(|name| rules.point(name).unwrap());
    /// let found = rules.legal_move(rules.parse_position("xxoo. x")?, Move::slide(a3, c1));
    /// assert_eq!(found, Some(Move::capture(a3, b2, c1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn legal_move(&self, position: Position, candidate: Move) -> Option<Move> {
        self.moves(position).with_ends_of(candidate)
    }
}
