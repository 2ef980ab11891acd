//! The value of every position, computed before play.

pub(crate) mod cell;
mod file;
pub(crate) mod layout;
mod pages;

use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use ponghauki_rules::{Move, Position, Variant};

use crate::subsets::rank_within;
use crate::{Counts, SolveError, SolveOptions, Value, reachable, retrograde};
use cell::Coding;
use layout::{ENTRY_BYTES, Layout};
use pages::PagedFile;

/// The value and distance of every position of a variant. Cloning is cheap.
///
/// A look-up can fail only for a position of other rules, or in a table file that is damaged.
#[derive(Clone)]
pub struct Table {
    variant: Variant,
    contents: Arc<Contents>,
}

pub(crate) struct Contents {
    pub layout: Layout,
    pub coding: Coding,
    pub counts: Counts,
    pub body: Body,
}

pub(crate) enum Body {
    Memory(Vec<u8>),
    File(PagedFile),
}

/// Why a table gave no value, or its file could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The position has other points or stones than the table's variant.
    #[error("the position does not belong to the table's rules")]
    ForeignPosition,
    /// The table's values do not hold for the game that it was asked about.
    #[error("the table was solved for other rules")]
    OtherRules,
    /// The file could not be read.
    #[error("{:.300}: {cause}", path.to_string_lossy())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is not a sound table for these rules.
    #[error("{}: {problem}", path.display())]
    Refused {
        /// The file.
        path: PathBuf,
        /// The cause and the cure.
        problem: String,
    },
}

impl Table {
    /// Solves `variant` with the default options.
    ///
    /// # Errors
    /// As [`Table::solve_with`].
    pub fn solve(variant: &Variant) -> Result<Self, SolveError> {
        Self::solve_with(variant, &SolveOptions::default())
    }

    /// Solves `variant` by retrograde analysis.
    ///
    /// # Errors
    /// At once if it could exceed the memory budget; later if a win takes some 65,000 plies.
    pub fn solve_with(variant: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        let contents = Arc::new(retrograde::solve(variant, options)?);
        Ok(Self { variant: variant.clone(), contents })
    }

    /// The most bytes that solving `variant` can take while its wins stay short enough for
    /// one-byte cells. The answer comes at once for any board.
    pub fn memory_needed(variant: &Variant) -> u128 {
        retrograde::memory_needed(variant)
    }

    /// The rules that it was solved or opened for.
    #[inline]
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The values of all arrangements with every stone on the board and either side to move.
    pub fn counts(&self) -> Counts {
        self.contents.counts
    }

    /// The values of all positions that endless play can reach from the start.
    ///
    /// # Errors
    /// If the work, about two bits a position, exceeds the memory budget, or a look-up fails.
    pub fn reachable_counts(&self, options: &SolveOptions) -> Result<Counts, SolveError> {
        reachable::count(&self.variant, &self.contents, options)
    }

    /// The value of `position` in endless play, with the banned first moves respected.
    ///
    /// # Errors
    /// See [`Table`].
    #[inline]
    pub fn value(&self, position: Position) -> Result<Value, TableError> {
        if position != self.variant.start() || self.variant.banned_first_moves().is_empty() {
            return self.entry(position);
        }
        if let Some(outcome) = self.variant.decision(position) {
            return Ok(Value::of_outcome(outcome, position.turn()));
        }
        Ok(self.move_values(position)?.first().map_or(Value::Draw, |&(_, value)| value))
    }

    /// The legal moves with their values in endless play, the best first. Each value is as its
    /// player sees it, the move itself counted.
    ///
    /// # Errors
    /// See [`Table`].
    pub fn move_values(&self, position: Position) -> Result<Vec<(Move, Value)>, TableError> {
        let valued = |next| Ok((next, self.entry(position.after(next))?.of_move()));
        let mut moves = self.variant.moves(position).map(valued).collect::<Result<Vec<_>, _>>()?;
        moves.sort_by_key(|&(next, value)| (std::cmp::Reverse(value), next));
        Ok(moves)
    }

    /// The stored value of `position`, which knows nothing of banned first moves.
    ///
    /// # Errors
    /// See [`Table`].
    #[inline]
    #[doc(alias = "probe")]
    pub fn entry(&self, position: Position) -> Result<Value, TableError> {
        let layout = &self.contents.layout;
        let Some(layer) = layout.layers.of(position) else {
            return Err(TableError::ForeignPosition);
        };
        let (shape, symmetry) = layout.symmetries.canonical(position.occupied().bits());
        let waiter = layout.symmetries.apply(symmetry, position.waiter().bits());
        let first_cell = self.contents.first_cell(layer, shape)?;
        self.contents.value(first_cell, rank_within(waiter, shape))
    }
}

impl Contents {
    /// Where the block of a canonical shape begins. Sums wrap, because a file's directory can hold
    /// any number; reading refuses what lies outside the body.
    #[inline(always)]
    pub fn first_cell(&self, layer_number: usize, shape: u64) -> Result<u64, TableError> {
        let layer = self.layout.layers.list()[layer_number];
        let mark = self.layout.mark_of(shape, layer.stones());
        let block = mark.shape_number(self.body.read(mark.entry * ENTRY_BYTES as u64)?);
        Ok(block
            .wrapping_mul(layer.colourings())
            .wrapping_add(self.layout.first_cells[layer_number] as u64))
    }

    /// The value of the position of this rank in the block that begins at `first_cell`.
    #[inline(always)]
    pub fn value(&self, first_cell: u64, rank: u64) -> Result<Value, TableError> {
        let offset = |bytes| {
            first_cell
                .wrapping_add(rank)
                .wrapping_mul(bytes)
                .wrapping_add(self.layout.directory_bytes() as u64)
        };
        Ok(self.coding.value(match self.coding.bytes {
            1 => cell::load::<1>(self.body.read(offset(1))?),
            _ => cell::load::<2>(self.body.read(offset(2))?),
        }))
    }
}

impl Body {
    #[inline(always)]
    fn read<const BYTES: usize>(&self, offset: u64) -> Result<[u8; BYTES], TableError> {
        let mut bytes = [0; BYTES];
        self.read_into(offset, &mut bytes)?;
        Ok(bytes)
    }

    /// The bytes must lie within one page.
    #[inline(always)]
    fn read_into(&self, offset: u64, bytes: &mut [u8]) -> Result<(), TableError> {
        match self {
            Self::Memory(memory) => {
                bytes.copy_from_slice(&memory[offset as usize..][..bytes.len()])
            }
            Self::File(file) => file.read_into(offset, bytes)?,
        }
        Ok(())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("variant", &self.variant.name()).field("counts", &self.counts());
        table.finish_non_exhaustive()
    }
}
