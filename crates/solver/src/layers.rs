//! Positions grouped by the side to move and by how many stones each side has where.

use ponghauki_rules::{PointSet, Position, Side, Variant};

use crate::subsets::choose;

/// How many of one side's stones are on the board, in hand and lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Material {
    pub placed: usize,
    pub hand: usize,
    pub lost: usize,
}

/// The positions with one side to move and the same material.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub turn: Side,
    pub mover: Material,
    pub waiter: Material,
}

impl Layer {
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
        let hands =
            Side::BOTH.map(|side| if side == self.turn { self.mover } else { self.waiter }.hand);
        variant.position_with_hands(stones.map(PointSet::from_bits), hands, self.turn).ok()
    }
}

/// The moves that change the material alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Place,
    /// A slide, or a jump that takes nothing.
    Slide,
    Capture,
    Pass,
}

/// All the material that one side can have: by stones lost, then by stones on the board.
#[derive(Clone, Debug)]
struct Materials {
    list: Vec<Material>,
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
            list.extend(hands.map(|hand| Material { placed: stones - lost - hand, hand, lost }));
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
        Self::new(variant, 1, false)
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

    /// The positions with all stones on the board.
    pub fn full_positions(&self) -> u128 {
        let full = self.list.iter().filter(|layer| layer.is_full());
        full.map(|&layer| self.size(layer)).sum::<u128>() * u128::from(self.colours())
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
    pub fn like(&self, Layer { turn, mover, waiter }: Layer) -> Option<usize> {
        self.find(turn, [mover.placed, mover.lost], [waiter.placed, waiter.lost])
    }

    /// The layer that a move of this kind leads to, if the material allows one and it is here.
    pub fn after(&self, Layer { turn, mover, waiter }: Layer, kind: MoveKind) -> Option<usize> {
        let (placed, taken) = (kind == MoveKind::Place, usize::from(kind == MoveKind::Capture));
        if kind != MoveKind::Pass && placed != (mover.hand > 0) {
            return None;
        }
        let next_mover = [waiter.placed.checked_sub(taken)?, waiter.lost + taken];
        self.find(!turn, next_mover, [mover.placed + usize::from(placed), mover.lost])
    }
}

/// Where each of a row of parts begins, and last where they end.
pub(crate) fn running_totals<T: Copy + Default + std::ops::Add<Output = T>>(
    sizes: impl Iterator<Item = T>,
) -> Vec<T> {
    let mut totals = vec![T::default()];
    for (index, size) in sizes.enumerate() {
        totals.push(totals[index] + size);
    }
    totals
}
