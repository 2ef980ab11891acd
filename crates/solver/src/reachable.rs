//! The positions that play can reach: a breadth-first walk by the rules' own moves, over a bitmap.
//!
//! The start has no symmetry to lean on, so the walk uses none.

mod numbers;

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use ponghauki_rules::{Move, Position, Variant};

use crate::bits::cpu::Cpu;
use crate::index::layers::Layer;
use crate::store::memory::reserve;
use crate::{Counts, SolveError, SolveOptions, TableError};
use numbers::{Numbers, WORD};

/// A ply is gathered only from the pages of so many words that it has touched.
const PAGE: usize = 256;
/// The children of so many positions are fetched together, before any is marked.
const POSITIONS_PER_FETCH: usize = 32;
const WORDS_PER_JOB: usize = 512;

/// The positions that one ply reached first: words by number, each with a bit for a position.
type Newest = Vec<(u32, u32)>;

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
    variant: Variant,
    numbers: Numbers,
    /// The low half of each marks the positions reached, and the high half those of the coming ply.
    words: Vec<AtomicU64>,
    touched: Vec<AtomicBool>,
    ply: u32,
    /// The plies after the start: all of them if it `remembers`, and otherwise the latest.
    plies: Vec<Newest>,
    remembers: bool,
    reached: u64,
}

impl Reachable {
    /// A finished walk, for [`Reachable::contains`] alone.
    ///
    /// # Errors
    /// At once if the work, about four bits a position, could exceed the memory budget; or if it
    /// is stopped.
    pub fn new(variant: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        Self::at_start(variant, options, 0, false)?.finish(options)
    }

    /// A walk that stands at the start, and remembers its way.
    ///
    /// # Errors
    /// As [`Reachable::new`], but the work takes up to eight bytes a position.
    pub fn begin(variant: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        Self::at_start(variant, options, 0, true)
    }

    /// A finished walk of endless play, in which the start is marked like any other position.
    /// `held` is memory that the caller's work takes already.
    pub(crate) fn endless(
        variant: &Variant,
        options: &SolveOptions,
        held: u128,
    ) -> Result<Self, SolveError> {
        let walk = Self::at_start(&variant.endless(), options, held, false)?.finish(options)?;
        walk.numbers.of(variant.start()).into_iter().for_each(|start| walk.mark(start));
        Ok(walk)
    }

    fn at_start(
        variant: &Variant,
        options: &SolveOptions,
        held: u128,
        remembers: bool,
    ) -> Result<Self, SolveError> {
        let numbers = Numbers::new(variant, options, |positions| {
            held + if remembers { 8 * positions } else { positions / 2 }
        })?;
        let mut words = reserve(numbers.words())?;
        words.resize_with(numbers.words(), AtomicU64::default);
        let touched = words.chunks(PAGE).map(|_| AtomicBool::new(false)).collect();
        let (variant, plies) = (variant.clone(), Vec::new());
        Ok(Self { variant, numbers, words, touched, ply: 0, plies, remembers, reached: 0 })
    }

    fn finish(mut self, options: &SolveOptions) -> Result<Self, SolveError> {
        while self.advance(options)? {}
        Ok(self)
    }

    /// Goes one ply further. Returns whether that reaches anything new.
    ///
    /// # Errors
    /// If the work is stopped. The walk is then of no more use.
    pub fn advance(&mut self, options: &SolveOptions) -> Result<bool, SolveError> {
        let start = self.variant.start();
        if let Some(newest) = self.plies.last() {
            options.each(
                newest.len() > 2 * WORDS_PER_JOB,
                newest.chunks(WORDS_PER_JOB),
                |words| {
                    let positions = self.numbers.positions(words.iter().copied());
                    options.spend(positions.len() as u64)?;
                    for part in positions.chunks(POSITIONS_PER_FETCH) {
                        let going_on = part.iter().filter(|&&it| self.goes_on(it));
                        self.expand(options.cpu(), going_on.map(|it| it.with_plies(1)));
                    }
                    Ok(())
                },
            )?;
        } else {
            if self.variant.banned_first_moves().is_empty() {
                let number = self.numbers.of(start).expect("the start has a number");
                *self.words[number / WORD].get_mut() |= 1 << (number % WORD);
            }
            self.expand(options.cpu(), [start].into_iter());
        }
        if !self.remembers {
            self.plies.clear();
        }
        let mut newest = Newest::new();
        for (page, (words, touched)) in
            self.words.chunks_mut(PAGE).zip(&mut self.touched).enumerate()
        {
            if std::mem::take(touched.get_mut()) {
                for (number, word) in (page * PAGE..).zip(words.iter_mut().map(AtomicU64::get_mut))
                {
                    newest.extend(
                        Some((number as u32, (*word >> WORD) as u32)).filter(|it| it.1 != 0),
                    );
                    self.reached += u64::from((*word >> WORD).count_ones());
                    *word &= u64::from(u32::MAX);
                }
            }
        }
        options.report(self.reached, (self.words.len() * WORD) as u64);
        newest.shrink_to_fit();
        let has_grown = !newest.is_empty();
        self.plies.push(newest);
        self.ply += 1;
        Ok(has_grown)
    }

    /// Whether play goes on from a position that it has come to after the start.
    #[inline(always)]
    fn goes_on(&self, position: Position) -> bool {
        !(position.repeats(self.variant.start())
            && self.variant.repetitions().is_some_and(|times| times <= 2))
    }

    /// Marks the children of `positions`.
    fn expand(&self, cpu: Cpu, positions: impl Iterator<Item = Position>) {
        let mut children = Vec::with_capacity(1024);
        cpu.run(
            #[inline(always)]
            |cpu| {
                for position in positions {
                    // The children of moves that take nothing and are no pass share a row.
                    let mut shared = None;
                    for next in self.variant.moves(position) {
                        let child = position.after(next);
                        let row = match shared {
                            Some(row) if next.taken().is_empty() && !next.is_pass() => row,
                            _ => *shared.insert(self.numbers.row(child).expect("a known material")),
                        };
                        let number = row.number(cpu, child);
                        cpu.prefetch(self.words.as_ptr().wrapping_add(number / WORD).addr());
                        children.push(number);
                    }
                }
            },
        );
        children.into_iter().for_each(|number| self.mark(number));
    }

    #[inline(always)]
    fn mark(&self, number: usize) {
        let (word, bits) = (&self.words[number / WORD], (1 << WORD | 1) << (number % WORD));
        if word.load(Relaxed) & bits == 0 {
            word.fetch_or(bits, Relaxed);
            let touched = &self.touched[number / WORD / PAGE];
            if !touched.load(Relaxed) {
                touched.store(true, Relaxed);
            }
        }
    }

    /// The positions that the latest ply has reached first, with their plies, in a fixed order.
    pub fn newest(&self) -> impl Iterator<Item = Position> + '_ {
        self.first_reached(self.ply, self.plies.last())
    }

    fn first_reached<'a>(
        &'a self,
        ply: u32,
        words: Option<&'a Newest>,
    ) -> impl Iterator<Item = Position> + 'a {
        let (start, parts) =
            (self.variant.start(), words.into_iter().flat_map(|words| words.chunks(8)));
        let later = parts.flat_map(|words| self.numbers.positions(words.iter().copied()));
        (ply == 0)
            .then_some(start)
            .into_iter()
            .chain(later.map(move |it| it.with_plies(start.plies().saturating_add(ply))))
    }

    /// Whether the walk has reached `position`, on whatever ply.
    pub fn contains(&self, position: Position) -> bool {
        let is_marked =
            |number: usize| self.words[number / WORD].load(Relaxed) >> (number % WORD) & 1 == 1;
        position.repeats(self.variant.start()) || self.numbers.of(position).is_some_and(is_marked)
    }

    /// In how many parts [`Reachable::part`] gives the positions, for threads to share.
    pub fn parts(&self) -> usize {
        self.words.len().div_ceil(WORDS_PER_JOB)
    }

    /// Some of the positions that the walk has reached, on ply 0. Each is in one part.
    pub fn part(&self, number: usize) -> Vec<Position> {
        let words = self.words.iter().enumerate().skip(number * WORDS_PER_JOB).take(WORDS_PER_JOB);
        let marks = words.map(|(place, word)| (place as u32, word.load(Relaxed) as u32));
        let mut positions = self.numbers.positions(marks);
        // A start with banned moves is marked only if play comes back to it.
        let start = self.variant.start().with_plies(0);
        positions.retain(|&it| it != start);
        positions.extend((number == 0).then_some(start));
        positions
    }

    /// A shortest game to a position that [`Reachable::newest`] has given, with its plies.
    pub fn shortest_game(&self, mut position: Position) -> Option<Vec<Move>> {
        let (variant, mut moves) = (&self.variant, Vec::new());
        let length =
            position.plies().checked_sub(variant.start().plies()).filter(|_| self.remembers)?;
        for ply in (0..length).rev() {
            let words = ply.checked_sub(1).and_then(|before| self.plies.get(before as usize));
            let is_near = |parent: &Position| {
                parent.waiter().contains_all(position.mover())
                    && (ply == 0 || self.goes_on(*parent))
            };
            let last = self.first_reached(ply, words).filter(is_near).find_map(|parent| {
                variant.moves(parent).find(|&last| parent.after(last).repeats(position))
            })?;
            position = position.before(last);
            moves.push(last);
        }
        moves.reverse();
        (position == variant.start()).then_some(moves)
    }

    /// The layers in which it can have reached positions.
    pub(crate) fn layers(&self) -> impl Iterator<Item = Layer> {
        self.numbers.layers()
    }

    /// The values of the positions reached in `layer`, given a way to `count` those of some.
    pub(crate) fn count(
        &self,
        layer: Layer,
        options: &SolveOptions,
        count: impl Fn(&[Position]) -> Result<Counts, TableError> + Sync,
    ) -> Result<Counts, SolveError> {
        let words = self.numbers.words_of(layer);
        let parts = options.each(
            words.len() > 2 * WORDS_PER_JOB,
            words.clone().step_by(WORDS_PER_JOB),
            |first| {
                let part = (first..words.end.min(first + WORDS_PER_JOB))
                    .map(|it| (it as u32, self.words[it].load(Relaxed) as u32));
                let positions = self.numbers.positions(part);
                options.spend(positions.len() as u64)?;
                Ok(count(&positions)?)
            },
        )?;
        Ok(parts.into_iter().fold(Counts::default(), Counts::merged))
    }
}

impl fmt::Debug for Reachable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable").field("ply", &self.ply).finish_non_exhaustive()
    }
}
