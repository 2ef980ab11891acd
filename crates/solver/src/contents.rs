//! The bytes of a table, in memory or in a file, and the look-up of a value in them.

pub(crate) mod cell;
mod error;
pub(crate) mod layout;
pub(crate) mod pages;

use ponghauki_rules::{Position, Side, Variant};

use crate::batch::Batch;
use crate::cpu::Cpu;
use crate::subsets::{rank, rank_within};
use crate::{Counts, Value};
use cell::Coding;
pub use error::TableError;
use layout::{ENTRY_BYTES, Layout, block_number};
use pages::PagedFile;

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

/// Where the positions with some key are, and the symmetry that takes them there.
#[derive(Clone, Copy)]
struct Block {
    first_cell: u64,
    symmetry: usize,
    room: u64,
}

impl Contents {
    pub fn entry(&self, variant: &Variant, position: Position) -> Result<Value, TableError> {
        // A look-up is mostly counts of bits, for which a portable build has no instruction.
        Cpu::new(false).run(
            #[inline(always)]
            |_| match self.layout.layers.of(position) {
                Some(layer) => self.value(layer, position.mover().bits(), position.waiter().bits()),
                None => unstored_value(variant, position).ok_or(TableError::ForeignPosition),
            },
        )
    }

    #[inline(always)]
    pub fn value(&self, layer: usize, mover: u64, waiter: u64) -> Result<Value, TableError> {
        let (key, stones) = self.layout.keyed_by.split(mover, waiter);
        Ok(self.coding.value(self.read(self.cell(self.block(layer, key)?, stones))?))
    }

    /// The values of positions of one layer.
    pub fn count(&self, cpu: Cpu, layer: usize, positions: &Batch) -> Result<Counts, TableError> {
        cpu.run(
            #[inline(always)]
            |_| {
                let (mut cells, mut latest) = (Vec::with_capacity(positions.len()), None);
                for (mover, waiter) in positions.iter() {
                    let (key, stones) = self.layout.keyed_by.split(mover, waiter);
                    let block = match latest {
                        Some((same, block)) if same == key => block,
                        _ => latest.insert((key, self.block(layer, key)?)).1,
                    };
                    cells.push(self.cell(block, stones));
                }
                // In a loop of their own, the cache misses overlap.
                let mut contents = vec![0; cells.len()];
                for (content, cell) in contents.iter_mut().zip(cells) {
                    *content = self.read(cell)?;
                }
                Ok(self.coding.count(&contents))
            },
        )
    }

    /// Sums wrap, because a file's directory can hold any number; reading refuses what lies outside
    /// the body.
    #[inline(always)]
    fn block(&self, layer: usize, key: u64) -> Result<Block, TableError> {
        let (layout, sizes) = (&self.layout, self.layout.sizes(layer));
        let (key, symmetry) = layout.symmetries.canonical(key);
        let key_rank = rank(key, sizes.key, layout.layers.points());
        let entry = layout.first_entries[sizes.key] as u64 + key_rank / 64;
        let number = block_number(self.body.read(entry * ENTRY_BYTES as u64)?, key_rank);
        let first_cell =
            number.wrapping_mul(sizes.block()).wrapping_add(layout.first_cells[layer] as u64);
        Ok(Block { first_cell, symmetry, room: layout.room(key) })
    }

    #[inline(always)]
    fn cell(&self, Block { first_cell, symmetry, room }: Block, stones: u64) -> u64 {
        let stones =
            if symmetry == 0 { stones } else { self.layout.symmetries.apply(symmetry, stones) };
        first_cell.wrapping_add(rank_within(stones, room))
    }

    #[inline(always)]
    fn read(&self, cell: u64) -> Result<u16, TableError> {
        let offset =
            |bytes| cell.wrapping_mul(bytes).wrapping_add(self.layout.directory_bytes() as u64);
        Ok(match self.coding.bytes {
            1 => cell::load::<1>(self.body.read(offset(1))?),
            _ => cell::load::<2>(self.body.read(offset(2))?),
        })
    }
}

/// The value of a position of `variant` in which captures have ended the game.
#[cold]
fn unstored_value(variant: &Variant, position: Position) -> Option<Value> {
    let stones = Side::BOTH.map(|side| position.stones(side));
    let hands = Side::BOTH.map(|side| variant.hand(position, side));
    let own = variant.position_with_hands(stones, hands, position.turn()).ok()?;
    let outcome = variant.decision(position).filter(|_| own.repeats(position))?;
    Some(Value::of_outcome(outcome, position.turn()))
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
    pub fn read_into(&self, offset: u64, bytes: &mut [u8]) -> Result<(), TableError> {
        match self {
            Self::Memory(memory) => {
                bytes.copy_from_slice(&memory[offset as usize..][..bytes.len()])
            }
            Self::File(file) => file.read_into(offset, bytes)?,
        }
        Ok(())
    }
}
