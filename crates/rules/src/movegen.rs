//! Legal moves, one by one. Only captures allocate.

use crate::{Move, Point, PointSet, Points, Position, Turn, Variant};

/// The legal moves of a position. Those that take no stone are ordered by the point reached and
/// then by the point left; the captures follow, and a pass comes last.
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    turn: Turn<'a>,
    gaps: Points,
    /// The gap being filled, with the stones not yet moved to it.
    gap: Point,
    sources: Points,
    /// The gaps on which some moves remove a stone, and so are among the captures.
    closing_gaps: PointSet,
    captures: Vec<Move>,
    passes: bool,
}

impl<'a> Moves<'a> {
    /// The moves that the stones allow, or none if the game `is_over`.
    #[inline(always)]
    pub(crate) fn new(variant: &'a Variant, position: Position, is_over: bool) -> Self {
        let (turn, none) = (variant.turn(position), PointSet::EMPTY);
        let (captures, closing_gaps, is_forced) = match variant.has_captures() && !is_over {
            true => captures(turn),
            false => (Vec::new(), none, false),
        };
        let is_free = !is_over && !is_forced;
        Self {
            turn,
            gaps: if is_free { turn.gaps() } else { none }.iter(),
            gap: Point::wrapping(0),
            sources: none.iter(),
            closing_gaps,
            captures,
            passes: is_free && turn.allows_pass(),
        }
    }

    /// The points from which a stone may go to `gap` and take nothing.
    #[inline(always)]
    fn quiet_sources(&self, gap: Point) -> PointSet {
        let sources = self.turn.sources(gap);
        if self.closing_gaps.contains(gap) {
            std::hint::cold_path();
            return sources - self.turn.closing_sources(gap);
        }
        sources
    }

    /// Those of them that take stones.
    #[inline]
    pub fn captures(&self) -> &[Move] {
        &self.captures
    }

    /// Whether `wanted` is among them.
    #[inline]
    pub fn contains(&self, wanted: Move) -> bool {
        let (from, gap) = wanted.ends();
        match wanted.taken().is_empty() {
            _ if wanted.is_pass() => self.passes,
            true => {
                self.gaps.clone().any(|open| open == gap) && self.quiet_sources(gap).contains(from)
            }
            false => self.captures.contains(&wanted),
        }
    }
}

/// All captures, the gaps on which a mill can be closed, and whether only those captures are legal.
#[inline(never)]
fn captures(turn: Turn) -> (Vec<Move>, PointSet, bool) {
    let mut captures = Vec::new();
    let is_forced = turn.jump_captures(&mut captures);
    let closing_gaps = if is_forced { PointSet::EMPTY } else { turn.closing_gaps() };
    for gap in closing_gaps {
        for from in turn.closing_sources(gap) {
            captures.extend(turn.removable().iter().map(|it| Move::slide(from, gap).removing(it)));
        }
    }
    (captures, closing_gaps, is_forced)
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        loop {
            if let Some(from) = self.sources.next() {
                return Some(Move::slide(from, self.gap));
            }
            let Some(gap) = self.gaps.next() else {
                let pass = || std::mem::take(&mut self.passes).then_some(Move::PASS);
                return self.captures.pop().or_else(pass);
            };
            (self.gap, self.sources) = (gap, self.quiet_sources(gap).iter());
        }
    }

    // Plain loops, which `for_each` and its kin run faster than calls of `next`.
    #[inline]
    fn fold<B, F: FnMut(B, Move) -> B>(self, initial: B, mut step: F) -> B {
        let mut fill = |folded, gap, sources: Points| {
            sources.fold(folded, |folded, from| step(folded, Move::slide(from, gap)))
        };
        let begun = fill(initial, self.gap, self.sources.clone());
        let gaps = self.gaps.clone();
        let quiet =
            gaps.fold(begun, |folded, gap| fill(folded, gap, self.quiet_sources(gap).iter()));
        let folded = self.captures.iter().rev().copied().fold(quiet, &mut step);
        if self.passes { step(folded, Move::PASS) } else { folded }
    }

    #[inline]
    fn count(self) -> usize {
        let rest: usize = self.gaps.clone().map(|gap| self.quiet_sources(gap).len()).sum();
        self.sources.len() + rest + self.captures.len() + usize::from(self.passes)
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
    #[inline(always)]
    pub fn moves(&self, position: Position) -> Moves<'_> {
        Moves::new(self, position, self.victory(position).is_some())
    }

    /// Whether `candidate` is among [`Variant::moves`].
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert!(!classic.is_legal(classic.start(), Move::PASS));
    /// ```
    #[inline]
    pub fn is_legal(&self, position: Position, candidate: Move) -> bool {
        self.moves(position).contains(candidate)
    }
}
