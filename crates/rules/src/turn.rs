//! What the side to move may do, in groups of moves.

use crate::{
    Blocked, Chains, Jump, Jumping, MillsProtect, Move, MustCapture, Point, PointSet, Position,
    Rules, Side, Variant,
};

/// The choices of the side to move in one position, whether or not a side has won.
///
/// [`Variant::moves`] lists them one by one. A solver takes them in groups, and for many
/// arrangements of the mover's stones beside the same enemy.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    rules: &'a Rules,
    mover: PointSet,
    waiter: PointSet,
    /// The gaps that more than plain edges concern. Plain games test only this.
    special_gaps: PointSet,
    phase: Phase,
}

/// Small enough for a register, so that the slow path costs the fast one no copy in memory.
#[derive(Clone, Copy, Debug)]
struct Phase {
    side: Side,
    placing: bool,
    flying: bool,
    has_bans: bool,
    /// Whether [`Turn::sources`] leaves out the moves that close a mill.
    omits_mills: bool,
}

impl Variant {
    /// The choices of the side to move in `position`.
    #[inline(always)]
    pub fn turn(&self, position: Position) -> Turn<'_> {
        let (rules, side) = (self.rules(), position.turn());
        let (mover, waiter, derived) = (position.mover(), position.waiter(), &rules.derived);
        let placing =
            derived.has_hands && mover.len() + position.lost(side) < rules.sides[side].stones;
        let mut phase = Phase { side, placing, flying: false, has_bans: false, omits_mills: false };
        let mut special_gaps = derived.special_gaps;
        if derived.has_flights_or_bans {
            std::hint::cold_path();
            phase.flying = !placing && mover.len() <= rules.sides[side].flying;
            phase.has_bans = position.plies() == 0
                && position == rules.start
                && !rules.banned_first_moves.is_empty();
            special_gaps = if phase.flying || phase.has_bans { rules.points } else { special_gaps };
        }
        Turn { rules, mover, waiter, special_gaps, phase }
    }

    /// Those of a side's `stones` that stand in a mill.
    #[inline(always)]
    pub fn in_mills(&self, stones: PointSet) -> PointSet {
        let held =
            |&mill: &PointSet| if stones.contains_all(mill) { mill } else { PointSet::EMPTY };
        self.mills().iter().map(held).fold(PointSet::EMPTY, |all, mill| all | mill)
    }

    /// Those of a side's `stones` that the other side may remove when it closes a mill.
    #[inline]
    pub fn removable(&self, stones: PointSet) -> PointSet {
        let unprotected = stones - self.in_mills(stones);
        match self.mills_protect() {
            MillsProtect::Never => stones,
            MillsProtect::UnlessAll if unprotected.is_empty() => stones,
            MillsProtect::UnlessAll | MillsProtect::Always => unprotected,
        }
    }
}

impl Turn<'_> {
    /// The same turn with the mover's stones, as many as before, on other points, and no move banned.
    #[inline(always)]
    #[must_use]
    pub fn with_mover(self, mover: PointSet) -> Self {
        Self { mover, phase: Phase { has_bans: false, ..self.phase }, ..self }
    }

    /// The empty points.
    #[inline(always)]
    pub fn gaps(self) -> PointSet {
        self.rules.points - self.mover - self.waiter
    }

    /// The gaps on which one more stone would close a mill.
    #[inline(always)]
    pub fn closing_gaps(self) -> PointSet {
        let last_point = |&mill: &PointSet| {
            let missing = (mill - self.mover).bits();
            if missing & missing.wrapping_sub(1) == 0 { missing } else { 0 }
        };
        let points = self.rules.mills.iter().map(last_point).fold(0, |all, point| all | point);
        PointSet::from_bits(points) & self.gaps()
    }

    /// The mover's stones that would close a mill on `gap` if they could go there.
    #[inline(always)]
    pub fn closers(self, gap: Point) -> PointSet {
        self.rules.closers(self.mover, gap) & self.mover
    }

    /// Those of [`Turn::sources`] that close a mill on `gap`.
    #[inline(always)]
    pub(crate) fn closing_sources(self, gap: Point) -> PointSet {
        self.sources(gap) & self.rules.closers(self.mover, gap)
    }

    /// The same turn without the moves that close a mill on one of `gaps`.
    #[inline(always)]
    pub(crate) fn without_mills(self, gaps: PointSet) -> Self {
        let phase = Phase { omits_mills: !gaps.is_empty(), ..self.phase };
        Self { special_gaps: self.special_gaps | gaps, phase, ..self }
    }

    /// The points from which a stone may go to `gap` without jumping an enemy to capture it; for a
    /// placement, the gap itself.
    #[inline(always)]
    pub(crate) fn sources(self, gap: Point) -> PointSet {
        if self.special_gaps.contains(gap) {
            special_sources(self.rules, (self.mover, self.waiter), self.phase, gap)
        } else if self.phase.placing {
            gap.into()
        } else {
            self.rules.neighbours[gap.index()] & self.mover
        }
    }

    /// Whether the mover's jumps capture now.
    #[inline(always)]
    pub(crate) fn can_jump_to_capture(self) -> bool {
        self.rules.sides[self.phase.side].jumping == Some(Jumping::Capture) && !self.phase.placing
    }

    /// Fills `jumps` with the single capturing jumps that the waiter's stones allow, wherever the
    /// mover's stand. One can be made if the mover holds its first point and not its last.
    #[inline]
    pub fn first_jumps(self, jumps: &mut Vec<Move>) {
        jumps.clear();
        if self.can_jump_to_capture() {
            for from in self.rules.derived.jumpers[self.phase.side] - self.waiter {
                let begun = Move::before_jumps(self.phase.side, from);
                self.with_mover(from.into()).each_next_jump(begun, |jump| jumps.push(jump));
            }
        }
    }

    /// Whether each of [`Turn::first_jumps`] is a whole move, and leaves all other moves legal.
    #[inline(always)]
    pub fn jumps_are_single(self) -> bool {
        (self.rules.chains, self.rules.must_capture) == (Chains::Never, MustCapture::Never)
    }

    /// Fills `captures` with the legal moves that take stones by jumping. Returns whether the mover
    /// must make one of them.
    #[inline(always)]
    pub fn jump_captures(self, captures: &mut Vec<Move>) -> bool {
        captures.clear();
        if !self.can_jump_to_capture() {
            return false;
        }
        for from in self.mover & self.rules.derived.jumpers[self.phase.side] {
            self.each_next_jump(Move::before_jumps(self.phase.side, from), |it| captures.push(it));
        }
        if self.rules.chains != Chains::Never {
            self.continue_chains(captures);
        }
        if self.phase.has_bans {
            captures.retain(|&capture| !self.rules.bans(capture));
        }
        if self.rules.must_capture == MustCapture::Most {
            let most = captures.iter().map(|capture| capture.taken().len()).max();
            captures.retain(|capture| Some(capture.taken().len()) == most);
        }
        self.rules.must_capture != MustCapture::Never && !captures.is_empty()
    }

    /// Calls `visit` with each way in which `begun` can take one more stone.
    #[inline(always)]
    pub(crate) fn each_next_jump(self, begun: Move, mut visit: impl FnMut(Move)) {
        let (start, at) = begun.ends();
        let (victims, gaps) =
            (self.waiter - begun.taken(), self.gaps() | begun.taken() | start.into());
        let jumps = self.rules.jumps_from(self.phase.side, at);
        // Gathered first, since a branch for each jump would often be guessed wrong.
        let is_open = |jump: &Jump| victims.contains(jump.over) & gaps.contains(jump.to);
        let open = jumps.iter().rev().fold(0, |open, jump| open << 1 | u64::from(is_open(jump)));
        for number in PointSet::from_bits(open) {
            let jump = jumps[number.index()];
            visit(begun.jumping_on(jump.over, jump.to));
        }
    }

    /// Lengthens the single jumps in `chains` a victim at a time, and merges those that meet.
    fn continue_chains(self, chains: &mut Vec<Move>) {
        let (mut kept, mut next) = (0, 0);
        while next < chains.len() {
            let longer = chains.len();
            for index in next..longer {
                let (begun, before) = (chains[index], chains.len());
                self.each_next_jump(begun, |chain| chains.push(chain));
                if self.rules.chains == Chains::May || chains.len() == before {
                    chains[kept] = begun;
                    kept += 1;
                }
            }
            chains[longer..].sort_unstable();
            let mut distinct = longer;
            for index in longer..chains.len() {
                if index == longer || chains[index].effect() != chains[distinct - 1].effect() {
                    chains[distinct] = chains[index];
                    distinct += 1;
                }
            }
            chains.truncate(distinct);
            next = longer;
        }
        chains.truncate(kept);
    }

    /// Whether a stone can be placed or moved.
    #[inline(always)]
    pub(crate) fn can_move_a_stone(self) -> bool {
        self.gaps().iter().any(|gap| !self.sources(gap).is_empty())
            || self.can_jump_to_capture() && self.has_jump_capture()
    }

    #[cold]
    fn has_jump_capture(self) -> bool {
        let mut captures = Vec::new();
        self.jump_captures(&mut captures);
        !captures.is_empty()
    }

    /// Whether the mover may pass, if no capture is compulsory.
    #[inline(always)]
    pub(crate) fn allows_pass(self) -> bool {
        let rules = self.rules;
        rules.derived.can_pass
            && (rules.may_pass && !(self.phase.has_bans && rules.bans(Move::PASS))
                || rules.blocked == Blocked::Passes && !self.can_move_a_stone())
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
        let sliders = rules.derived.slide_sources[side][gap.index()];
        sources = if phase.flying { mover } else { sliders & mover };
        if rules.guarded.contains(gap) {
            sources = sources.iter().filter(|&from| !rules.is_guarded(waiter, from, gap)).collect();
        }
        let captures = rules.sides[side].jumping == Some(Jumping::Capture);
        let jumps = rules.derived.jump_sources[side][gap.index()] & mover;
        // A stone cannot fly where it could capture.
        if !jumps.is_empty() && (phase.flying || !captures) {
            let jumpable = rules.jumpable(side, mover, waiter);
            let is_open = |&from: &Point| {
                rules.jump(side, from, gap).is_some_and(|jump| jumpable.contains(jump.over))
            };
            let jumpers = jumps.iter().filter(is_open).collect();
            sources = if captures { sources - jumpers } else { sources | jumpers };
        }
    }
    if phase.omits_mills {
        sources = sources - rules.closers(mover, gap);
    }
    if phase.has_bans {
        sources = sources.iter().filter(|&from| !rules.bans(Move::slide(from, gap))).collect();
    }
    sources
}
