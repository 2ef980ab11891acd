//! The positions that play can reach: a breadth-first walk with one bit a position.
//!
//! The start has no symmetry to lean on, so the walk uses none.

mod marker;

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, PoisonError};

use ponghauki_rules::{Move, Position, Side, Variant};

use crate::batch::Batch;
use crate::blocks::Blocks;
use crate::contents::Contents;
use crate::contents::layout::{KeyedBy, Layout};
use crate::cpu::Cpu;
use crate::expansion::Expansion;
use crate::frontier::Frontier;
use crate::layers::{Layer, Layers, running_totals};
use crate::memory::zeroes;
use crate::steps::Direction;
use crate::subsets::rank_within;
use crate::{Counts, SolveError, SolveOptions, Symmetries, Value};
use marker::{Look, Marker, mark};

/// A walk through the positions that play can reach from the start, a ply at a time.
///
/// It knows no draw rule, but for this: where first moves are banned, the start is met once more if
/// play comes back to it, and has those moves then unless that repetition ends the game.
///
/// ```
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::{Reachable, SolveOptions};
///
/// let (classic, options) = (Variant::classic(), SolveOptions::default());
/// let mut walk = Reachable::begin(&classic, &options)?;
/// let block = loop {
///     if let Some(block) = walk.newest().find(|&it| classic.decision(it).is_some()) {
///         break block;
///     }
///     assert!(walk.advance(&options)?);
/// };
/// assert_eq!(walk.shortest_game(block).map(|moves| moves.len()), Some(block.plies() as usize));
/// # Ok::<(), ponghauki_solver::SolveError>(())
/// ```
pub struct Reachable {
    expansion: Expansion,
    /// Where each region begins in the bitmap.
    first_bytes: Vec<usize>,
    bitmap: Vec<u8>,
    ply: u32,
    /// For each region, what this ply has reached first. Empty on ply 0.
    frontiers: Vec<Frontier>,
    /// The earlier frontiers that are not empty, by ply and region, if they are kept.
    earlier: Option<Vec<((u32, usize), Frontier)>>,
    left: AtomicU64,
}

impl Reachable {
    /// A finished walk, for [`Reachable::contains`] alone.
    ///
    /// # Errors
    /// At once if the work, about three bits a position, could exceed the memory budget; or if it
    /// is stopped.
    pub fn new(variant: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        let mut walk = Self::at_start(variant, options, 0, false)?;
        while walk.advance(options)? {}
        Ok(walk)
    }

    /// A walk that stands at the start, and remembers its way.
    ///
    /// # Errors
    /// As [`Reachable::new`], but the work takes up to eight bytes a position.
    pub fn begin(variant: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        Self::at_start(variant, options, 0, true)
    }

    /// `held` is memory that the caller's work takes already.
    fn at_start(
        variant: &Variant,
        options: &SolveOptions,
        held: u128,
        remembers: bool,
    ) -> Result<Self, SolveError> {
        let none = Symmetries::at_most(variant, 1);
        let layout = Layout::planned(Layers::all(variant), none, KeyedBy::Mover, options.kernel);
        let positions = layout.cells();
        let marks = if remembers { 8 * positions } else { positions / 8 };
        options.afford(positions, held + marks + Expansion::bytes(&layout))?;
        let expansion = Expansion::new(variant, Blocks::new(layout, options)?, Direction::Forward);
        let regions = &expansion.blocks.regions;
        let first_bytes = running_totals(regions.iter().map(|region| region.cells.div_ceil(8)));
        let (bitmap, earlier) = (zeroes(first_bytes[regions.len()])?, remembers.then(Vec::new));
        let (ply, frontiers, left) = Default::default();
        Ok(Self { expansion, first_bytes, bitmap, ply, frontiers, earlier, left })
    }

    /// Goes one ply further. Returns whether that reaches anything new.
    ///
    /// # Errors
    /// If the work is stopped. The walk is then of no more use.
    pub fn advance(&mut self, options: &SolveOptions) -> Result<bool, SolveError> {
        self.advance_looking(options, &|_, _| Ok(()), false)
    }

    fn advance_looking(
        &mut self,
        options: &SolveOptions,
        look: Look,
        endless: bool,
    ) -> Result<bool, SolveError> {
        let (variant, mut next) =
            (self.expansion.variant.clone(), self.expansion.empty_frontiers());
        let start = variant.start();
        if self.ply == 0 {
            if variant.banned_first_moves().is_empty() {
                self.mark(start);
            }
            for (region, offset) in
                variant.moves(start).filter_map(|first| self.mark(start.after(first)))
            {
                next[region].extend(&[offset]);
            }
        } else {
            let return_draws = !endless && variant.repetitions().is_some_and(|times| times <= 2);
            let drawn = Some(start).filter(|_| return_draws);
            let marker =
                Marker { expansion: &self.expansion, options, look, drawn, left: &self.left };
            self.expansion.run(&self.frontiers, &mut self.bitmap, &mut next, &marker, options)?;
        }
        let done = std::mem::replace(&mut self.frontiers, next).into_iter().enumerate();
        if let Some(earlier) = &mut self.earlier {
            let done = done.filter(|(_, frontier)| frontier.len() > 0);
            earlier.extend(done.map(|(region, frontier)| ((self.ply, region), frontier)));
        }
        self.ply += 1;
        Ok(self.frontiers.iter().any(|frontier| frontier.len() > 0))
    }

    /// The positions that the latest ply has reached first, with their plies, in a fixed order.
    pub fn newest(&self) -> impl Iterator<Item = Position> + '_ {
        let (variant, blocks) = (&self.expansion.variant, &self.expansion.blocks);
        let regions = blocks.regions.iter().zip(&self.frontiers);
        let reached = regions
            .flat_map(|(region, frontier)| blocks.positions(variant, region, frontier.ascending()));
        let plies = variant.start().plies().saturating_add(self.ply);
        (self.ply == 0)
            .then(|| variant.start())
            .into_iter()
            .chain(reached.map(move |(it, _)| it.with_plies(plies)))
    }

    /// Whether the walk has reached `position`, on whatever ply.
    pub fn contains(&self, position: Position) -> bool {
        position.repeats(self.expansion.variant.start()) || self.is_marked(position)
    }

    /// A shortest game to a position that [`Reachable::newest`] has given, with its plies.
    pub fn shortest_game(&self, mut position: Position) -> Option<Vec<Move>> {
        let (variant, earlier) = (&self.expansion.variant, self.earlier.as_ref()?);
        let (start, mut moves) = (variant.start(), Vec::new());
        let stood = |parent: Position, ply: u32| match self.locate(parent) {
            _ if parent.repeats(start) && variant.repetitions().is_some_and(|times| times <= 2) => {
                ply == 0
            }
            Some((region, offset)) if ply > 0 => {
                let found = earlier.binary_search_by_key(&(ply, region), |&(place, _)| place);
                found.is_ok_and(|index| earlier[index].1.contains(offset))
            }
            _ => parent == start && ply == 0,
        };
        for ply in (0..position.plies().checked_sub(start.plies())?).rev() {
            let last = last_moves(variant, position).find(|&last| {
                let parent = position.before(last);
                stood(parent, ply) && variant.moves(parent).any(|legal| legal == last)
            })?;
            position = position.before(last);
            moves.push(last);
        }
        moves.reverse();
        (position == start).then_some(moves)
    }

    /// The region of `position`, and its offset there.
    fn locate(&self, position: Position) -> Option<(usize, usize)> {
        let blocks = &self.expansion.blocks;
        let layer = blocks.layer(blocks.layout.layers.of(position)?);
        let (key, stones) =
            blocks.layout.keyed_by.split(position.mover().bits(), position.waiter().bits());
        let block = layer.keys.finder().find(key);
        let region = layer.first_region + (block >> layer.region_shift);
        let first = (block - blocks.regions[region].blocks.start) * layer.ranking.count;
        Some((region, first + rank_within(stones, blocks.layout.room(key)) as usize))
    }

    fn is_marked(&self, position: Position) -> bool {
        self.locate(position).is_some_and(|(region, offset)| {
            self.bitmap[self.first_bytes[region] + offset / 8] >> (offset % 8) & 1 == 1
        })
    }

    /// Marks `position`, and returns its region and offset if it is new.
    fn mark(&mut self, position: Position) -> Option<(usize, usize)> {
        let (region, offset) = self.locate(position)?;
        (mark(&mut self.bitmap[self.first_bytes[region]..], &mut [offset]) == 1)
            .then_some((region, offset))
    }
}

impl fmt::Debug for Reachable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable").field("ply", &self.ply).finish_non_exhaustive()
    }
}

/// Every move that the material allows to have led to `position`, legal or not.
fn last_moves(variant: &Variant, position: Position) -> impl Iterator<Item = Move> {
    let (side, gaps) = (!position.turn(), variant.points() - position.occupied());
    let slides = position.waiter().iter().flat_map(move |to| {
        gaps.iter().map(move |from| Move::slide(from, to)).chain([Move::place(to)])
    });
    let captures = variant.jumps_of(side).iter().filter_map(move |jump| {
        let mut stones = Side::BOTH.map(|side| position.stones(side));
        stones[side] = stones[side] ^ jump.from.into() ^ jump.to.into();
        stones[!side] = stones[!side] ^ jump.over.into();
        let hands = Side::BOTH.map(|side| variant.hand(position, side));
        let parent = variant.position_with_hands(stones, hands, side).ok()?.with_plies(1);
        variant.moves(parent).find(|&last| parent.after(last).repeats(position))
    });
    slides.chain(captures).chain([Move::PASS])
}

/// The values in `table` of all positions that play can reach.
pub(crate) fn count(
    variant: &Variant,
    table: &Contents,
    options: &SolveOptions,
) -> Result<Counts, SolveError> {
    let (all, start) = (Mutex::new(Counts::default()), variant.start());
    let look = |layer: Layer, positions: &Batch| {
        let mut counts = Counts::default();
        match table.layout.layers.like(layer) {
            Some(stored) => counts = table.count(Cpu::new(options.portable), stored, positions)?,
            // A capture has just ended the game.
            None => {
                let value = if variant.is_misere() { Value::Win(0) } else { Value::Loss(0) };
                counts.add(value, positions.len() as u64);
            }
        }
        let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
        *all = all.merged(counts);
        Ok(())
    };
    let held = table.layout.body_bytes(table.coding.bytes);
    let mut walk = Reachable::at_start(variant, options, held, false)?;
    while walk.advance_looking(options, &look, true)? {}
    let mut counts = all.into_inner().unwrap_or_else(PoisonError::into_inner);
    if variant.banned_first_moves().is_empty() || !walk.is_marked(start) {
        counts.add(table.entry(variant, start)?, 1);
    }
    Ok(counts)
}
