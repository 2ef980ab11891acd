//! Legal moves, one by one. Only captures allocate.

use crate::{Move, Point, PointSet, Points, Position, Turn, Variant};

/// The legal moves of a position. Those that take no stone are ordered by the point reached and
/// then by the point left; the captures follow, and a pass comes last.
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    /// Without the moves that are among the captures.
    turn: Turn<'a>,
    gaps: Points,
    /// The gap being filled, with the stones not yet moved to it.
    gap: Point,
    sources: Points,
    captures: Vec<Move>,
    passes: bool,
}

impl<'a> Moves<'a> {
    /// The moves that the stones allow, or none if the game `is_over`.
    #[inline(always)]
    pub(crate) fn new(variant: &'a Variant, position: Position, is_over: bool) -> Self {
        let (turn, none) = (variant.turn(position), PointSet::EMPTY);
        let (captures, closing_gaps, is_forced) = match variant.has_captures() && !is_over {
            true => captures(variant, position),
            false => (Vec::new(), none, false),
        };
        let is_free = !is_over && !is_forced;
        Self {
            turn: turn.without_mills(closing_gaps),
            gaps: if is_free { turn.gaps() } else { none }.iter(),
            gap: Point::wrapping(0),
            sources: none.iter(),
            captures,
            passes: is_free && turn.allows_pass(),
        }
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
                self.gaps.clone().any(|open| open == gap) && self.turn.sources(gap).contains(from)
            }
            false => self.captures.contains(&wanted),
        }
    }
}

/// All captures, the gaps on which some close a mill, and whether only those captures are legal.
#[cold]
fn captures(variant: &Variant, position: Position) -> (Vec<Move>, PointSet, bool) {
    let (turn, mut captures) = (variant.turn(position), Vec::new());
    let is_forced = turn.jump_captures(&mut captures);
    let gaps = if is_forced { PointSet::EMPTY } else { turn.closing_gaps() };
    let victims = if gaps.is_empty() { gaps } else { variant.removable(position.waiter()) };
    for gap in gaps {
        for from in turn.closing_sources(gap) {
            captures.extend(victims.iter().map(|it| Move::slide(from, gap).removing(it)));
        }
    }
    (captures, if victims.is_empty() { victims } else { gaps }, is_forced)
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
            (self.gap, self.sources) = (gap, self.turn.sources(gap).iter());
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
            gaps.fold(begun, |folded, gap| fill(folded, gap, self.turn.sources(gap).iter()));
        let folded = self.captures.iter().rev().copied().fold(quiet, &mut step);
        if self.passes { step(folded, Move::PASS) } else { folded }
    }

    #[inline]
    fn count(self) -> usize {
        let rest: usize = self.gaps.clone().map(|gap| self.turn.sources(gap).len()).sum();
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
