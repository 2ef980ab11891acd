//! Legal moves, generated without allocation.

use crate::rules::{Adjacency, Rules};
use crate::{Blocked, Move, Point, PointSet, Points, Position, Variant};

/// The legal moves of a position, ordered by the point reached and then by the point left.
/// A pass comes last.
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    turn: Turn<'a>,
    gaps: Points,
    /// The gap being filled, with the stones not yet moved to it.
    current: Option<(Point, Points)>,
    passes: bool,
}

/// What the side to move may do with each gap.
#[derive(Clone, Copy, Debug)]
struct Turn<'a> {
    rules: &'a Rules,
    slide_sources: &'a Adjacency,
    position: Position,
    placing: bool,
    /// The gaps that a ban, a guard or a jump concerns.
    special_gaps: PointSet,
}

impl Turn<'_> {
    /// The points from which a stone may move to `gap`; for a placement, the gap itself.
    #[inline(always)]
    fn sources(&self, gap: Point) -> PointSet {
        if self.special_gaps.contains(gap) {
            special_sources(self.rules, self.position, self.placing, gap)
        } else if self.placing {
            gap.into()
        } else {
            self.slide_sources[gap.index()] & self.position.mover()
        }
    }

    #[inline(always)]
    fn step(&self, from: Point, gap: Point) -> Move {
        if self.special_gaps.contains(gap) && !self.slide_sources[gap.index()].contains(from) {
            self.rules.move_between(self.position.turn(), from, gap)
        } else {
            Move::slide(from, gap)
        }
    }
}

#[inline(always)]
fn banned(rules: &Rules, position: Position) -> &[Move] {
    if position.plies() == 0 && position == rules.start { &rules.banned_first_moves } else { &[] }
}

#[cold]
fn special_sources(rules: &Rules, position: Position, placing: bool, gap: Point) -> PointSet {
    let mut sources = PointSet::from(gap);
    if !placing {
        let sliders = rules.derived.slide_sources[position.turn()][gap.index()] & position.mover();
        let slides = sliders.iter().filter(|&from| !rules.is_guarded(position, from, gap));
        let jumpable = rules.jumpable(position);
        let jumps =
            rules.jumps_to(position.turn(), gap).filter(|jump| jumpable.contains(jump.over));
        sources =
            slides.chain(jumps.map(|jump| jump.from)).collect::<PointSet>() & position.mover();
    }
    let banned = banned(rules, position).iter().filter(|banned| banned.target() == Some(gap));
    sources - banned.map(|banned| banned.source()).collect()
}

#[cold]
fn allows_pass(turn: Turn<'_>) -> bool {
    let Turn { rules, position, .. } = turn;
    let mut gaps = (rules.points - position.occupied()).iter();
    rules.may_pass && !banned(rules, position).contains(&Move::PASS)
        || rules.blocked == Blocked::Passes && gaps.all(|gap| turn.sources(gap).is_empty())
}

impl<'a> Moves<'a> {
    /// The moves that the stones allow, whether or not a side has won.
    #[inline(always)]
    pub(crate) fn ignoring_victory(rules: &'a Rules, position: Position) -> Self {
        let (side, derived) = (position.turn(), &rules.derived);
        let has_bans = !banned(rules, position).is_empty();
        let turn = Turn {
            rules,
            slide_sources: &derived.slide_sources[side],
            position,
            placing: derived.has_hands
                && position.mover().len() + position.lost(side) < rules.sides[side].stones,
            special_gaps: if has_bans { rules.points } else { derived.special_gaps[side] },
        };
        let gaps = (rules.points - position.occupied()).iter();
        Self { turn, gaps, current: None, passes: derived.can_pass && allows_pass(turn) }
    }

    #[inline]
    pub(crate) fn emptied(self) -> Self {
        Self { gaps: PointSet::EMPTY.iter(), current: None, passes: false, ..self }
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
            if let Some((gap, sources)) = &mut self.current
                && let Some(from) = sources.next()
            {
                return Some(self.turn.step(from, *gap));
            }
            let Some(gap) = self.gaps.next() else {
                return std::mem::take(&mut self.passes).then_some(Move::PASS);
            };
            self.current = Some((gap, self.turn.sources(gap).iter()));
        }
    }

    // Two plain loops, which `for_each` and its kin run faster than calls of `next`.
    #[inline]
    fn fold<B, F: FnMut(B, Move) -> B>(self, initial: B, mut step: F) -> B {
        let Self { turn, gaps, current, passes } = self;
        let mut fill = |folded, (gap, sources): (Point, Points)| {
            sources.fold(folded, |folded, from| step(folded, turn.step(from, gap)))
        };
        let folded = current.into_iter().fold(initial, &mut fill);
        let folded = gaps.fold(folded, |folded, gap| fill(folded, (gap, turn.sources(gap).iter())));
        if passes { step(folded, Move::PASS) } else { folded }
    }

    #[inline]
    fn count(self) -> usize {
        let begun = self.current.map_or(0, |(_, sources)| sources.len());
        let rest: usize = self.gaps.map(|gap| self.turn.sources(gap).len()).sum();
        begun + rest + usize::from(self.passes)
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
