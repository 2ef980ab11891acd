//! Positions grouped by the side to move and by how many stones each side has where.

use ponghauki_rules::{
    Blocked, Chains, Jumping, PointSet, Position, Rules, Side, SideRules, Variant,
};

use rustc_hash::FxHashSet;

use crate::bits::subsets::{choose, unrank, unrank_within};

/// How many of one side's stones are on the board, in hand and lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stones {
    pub placed: usize,
    pub hand: usize,
    pub lost: usize,
}

/// The positions with one side to move and the same material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layer {
    pub turn: Side,
    pub mover: Stones,
    pub waiter: Stones,
}

impl Layer {
    /// The layers that play can come to, as far as the numbers of stones tell, the start's first.
    pub fn reached(variant: &Variant) -> Vec<Self> {
        let start = variant.start();
        let [mover, waiter] = [start.turn(), !start.turn()].map(|side| Stones {
            placed: start.stones(side).len(),
            hand: variant.hand(start, side),
            lost: 0,
        });
        let mut found = vec![Self { turn: start.turn(), mover, waiter }];
        let (mut known, mut next) = (FxHashSet::from_iter(found.clone()), 0);
        while let Some(&layer) = found.get(next) {
            found.extend(layer.successors(variant).filter(|&successor| known.insert(successor)));
            next += 1;
        }
        found
    }

    #[inline]
    pub fn side(self, side: Side) -> Stones {
        if side == self.turn { self.mover } else { self.waiter }
    }

    /// The same stones with the other side to move.
    pub fn answered(self) -> Self {
        Self { turn: !self.turn, mover: self.waiter, waiter: self.mover }
    }

    /// Whether the mover, and the waiter, has too few stones.
    #[inline]
    pub fn beaten(self, variant: &Variant) -> [bool; 2] {
        [self.turn, !self.turn]
            .map(|side| self.side(side).placed + self.side(side).hand < variant.fewest(side))
    }

    pub fn flies(self, variant: &Variant) -> bool {
        self.mover.hand == 0 && (1..=variant.flying(self.turn)).contains(&self.mover.placed)
    }

    /// Whether a stone on the board can move, by the numbers of stones.
    fn can_step(self, variant: &Variant) -> bool {
        self.mover.hand == 0 && self.mover.placed > 0 && self.stones() < variant.points().len()
    }

    /// Whether some move may leave the material as it is.
    pub fn can_stay(self, variant: &Variant) -> bool {
        let passes =
            variant.may_pass() || variant.blocked() == Blocked::Passes && self.mover.hand == 0;
        (passes || self.can_step(variant)) && self.beaten(variant) == [false; 2]
    }

    /// The layers that its placements and captures may lead to, by the number of stones taken.
    fn exits(self, variant: &Variant) -> impl Iterator<Item = Self> + use<> {
        // Each rule that can change the material is here, and the others are named as not doing so.
        let Rules {
            sides,
            mills,
            chains,
            points: _,
            neighbours: _,
            start: _,
            jumps: _,
            lines: _,
            mills_protect: _,
            must_capture: _,
            guarded: _,
            banned_first_moves: _,
            blocked: _,
            may_pass: _,
            misere: _,
            max_plies: _,
            repetitions: _,
            derived: _,
        } = variant.rules();
        let SideRules { jumping, stones: _, arrows: _, flying: _, goals: _, fewest: _ } =
            sides[self.turn];
        let (Self { turn, mover, waiter }, placed) = (self, usize::from(self.mover.hand > 0));
        let closes = (placed > 0 || self.can_step(variant))
            && mills.iter().any(|mill| mill.len() <= mover.placed + placed);
        let jumps = self.can_step(variant)
            && jumping == Some(Jumping::Capture)
            && !variant.jumps_of(turn).is_empty();
        let most_taken = if jumps && *chains != Chains::Never {
            waiter.placed
        } else {
            usize::from(closes || jumps)
        };
        let goes_on = self.beaten(variant) == [false; 2];
        (1 - placed..=most_taken.min(waiter.placed)).filter(move |_| goes_on).map(move |taken| {
            Self {
                turn: !turn,
                mover: Stones {
                    placed: waiter.placed - taken,
                    lost: waiter.lost + taken,
                    ..waiter
                },
                waiter: Stones {
                    placed: mover.placed + placed,
                    hand: mover.hand - placed,
                    ..mover
                },
            }
        })
    }

    pub fn has_exits(self, variant: &Variant) -> bool {
        self.exits(variant).next().is_some()
    }

    /// Whether all its moves are slides, jumps that take nothing, and passes.
    pub fn has_plain_moves(self, variant: &Variant) -> bool {
        !self.has_exits(variant) && !self.flies(variant)
    }

    /// The layers that its moves may lead to.
    pub fn successors(self, variant: &Variant) -> impl Iterator<Item = Self> + use<> {
        self.can_stay(variant).then(|| self.answered()).into_iter().chain(self.exits(variant))
    }

    #[inline]
    pub fn stones(self) -> usize {
        self.mover.placed + self.waiter.placed
    }

    /// Whether all stones of both sides are on the board.
    pub fn is_full(self) -> bool {
        [self.mover, self.waiter].iter().all(|side| side.hand + side.lost == 0)
    }

    /// The position of this layer with these stones, on ply 0.
    #[inline]
    pub fn position(self, variant: &Variant, mover: u64, waiter: u64) -> Option<Position> {
        let stones = Side::BOTH.map(|side| if side == self.turn { mover } else { waiter });
        let hands = Side::BOTH.map(|side| self.side(side).hand);
        variant.position_with_hands(stones.map(PointSet::from_bits), hands, self.turn).ok()
    }
}

/// All the material that one side can have: by stones lost, then by stones on the board.
#[derive(Clone, Debug)]
struct Materials {
    list: Vec<Stones>,
    /// For each number of stones lost where its part of the list begins, and last the length.
    starts: Vec<usize>,
}

impl Materials {
    /// `shortfall` is how far below its fewest stones the side may fall.
    fn new(variant: &Variant, side: Side, shortfall: usize) -> Self {
        let (stones, most_in_hand) =
            (variant.stone_count(side), variant.hand(variant.start(), side));
        let spare = (stones + shortfall).saturating_sub(variant.fewest(side)).min(stones);
        let (mut list, mut starts) = (Vec::new(), vec![0]);
        for lost in 0..=if variant.can_be_captured(side) { spare } else { 0 } {
            let hands = (0..=most_in_hand.min(stones - lost)).rev();
            list.extend(hands.map(|hand| Stones { placed: stones - lost - hand, hand, lost }));
            starts.push(list.len());
        }
        Self { list, starts }
    }

    #[inline(always)]
    fn find(&self, placed: usize, lost: usize) -> Option<usize> {
        let &[start, end] = self.starts.get(lost..)?.first_chunk()?;
        let number = start + placed.checked_sub(self.list[start].placed)?;
        (number < end).then_some(number)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layers {
    points: usize,
    materials: [Materials; 2],
    /// Whether the layers with x to move stand for those with o to move as well.
    folded: bool,
    list: Vec<Layer>,
}

impl Layers {
    /// Every layer that play can enter, with either side to move.
    pub fn all(variant: &Variant) -> Self {
        Self::new(
            variant,
            if variant.chains() == Chains::Never { 1 } else { variant.points().len() },
            false,
        )
    }

    /// The layers that a table stores: none in which a capture has ended the game, and those of x
    /// alone where swapping the colours changes nothing.
    pub fn stored(variant: &Variant) -> Self {
        let [x_hand, o_hand] = Side::BOTH.map(|side| variant.hand(variant.start(), side));
        Self::new(variant, 0, variant.sides_are_alike() && x_hand == o_hand)
    }

    fn new(variant: &Variant, shortfall: usize, folded: bool) -> Self {
        let materials = Side::BOTH.map(|side| Materials::new(variant, side, shortfall));
        let mut list = Vec::new();
        for turn in Side::BOTH.into_iter().take(if folded { 1 } else { 2 }) {
            for &mover in &materials[turn].list {
                list.extend(materials[!turn].list.iter().map(|&waiter| Layer {
                    turn,
                    mover,
                    waiter,
                }));
            }
        }
        Self { points: variant.points().len(), materials, folded, list }
    }

    #[inline]
    pub fn points(&self) -> usize {
        self.points
    }

    #[inline]
    pub fn list(&self) -> &[Layer] {
        &self.list
    }

    /// How many positions of the game each one here stands for by colour alone.
    pub fn colours(&self) -> u64 {
        if self.folded { 2 } else { 1 }
    }

    pub fn size(&self, layer: Layer) -> u128 {
        u128::from(choose(self.points, layer.stones()))
            * u128::from(choose(layer.stones(), layer.waiter.placed))
    }

    /// The positions that the layers stand for. Under 2^13 × 3^64, so it cannot overflow.
    pub fn positions(&self) -> u128 {
        self.list.iter().map(|&layer| self.size(layer)).sum::<u128>() * u128::from(self.colours())
    }

    /// The position of `layer` at `offset`: by its occupied points, and then by the waiter's among them.
    pub fn position(&self, variant: &Variant, layer: Layer, offset: u64) -> Option<Position> {
        let colourings = choose(layer.stones(), layer.waiter.placed);
        let occupied = unrank(offset / colourings, layer.stones(), self.points);
        let waiter = unrank_within(offset % colourings, layer.waiter.placed, occupied);
        layer.position(variant, occupied ^ waiter, waiter)
    }

    /// Each side comes as its stones on the board and its stones lost.
    #[inline(always)]
    fn find(&self, turn: Side, mover: [usize; 2], waiter: [usize; 2]) -> Option<usize> {
        let (movers, waiters) = (&self.materials[turn], &self.materials[!turn]);
        let first = if self.folded || turn == Side::X { 0 } else { self.list.len() / 2 };
        let row = movers.find(mover[0], mover[1])? * waiters.list.len();
        Some(first + row + waiters.find(waiter[0], waiter[1])?)
    }

    /// The layer that holds `position`, if any does.
    #[inline(always)]
    pub fn of(&self, position: Position) -> Option<usize> {
        let on_board = position.occupied().bits().checked_shr(self.points as u32).unwrap_or(0) == 0;
        let turn = position.turn();
        let mover = [position.mover().len(), position.lost(turn)];
        self.find(turn, mover, [position.waiter().len(), position.lost(!turn)]).filter(|_| on_board)
    }

    /// The layer here that holds the positions of `layer`, if any does.
    pub fn number(&self, Layer { turn, mover, waiter }: Layer) -> Option<usize> {
        self.find(turn, [mover.placed, mover.lost], [waiter.placed, waiter.lost])
    }
}
