//! A table of all arrangements, a layer for each material and side to move.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use ponghauki_rules::{Position, Side, Variant};

use crate::bits::cpu::Cpu;
use crate::generate::Generator;
use crate::generate::plan::Plan;
use crate::index::blocks::Indexer;
use crate::index::layers::Layers;
use crate::index::symmetry::Symmetries;
use crate::store::file;
use crate::store::solved::SolvedLayer;
use crate::{Counts, Reachable, SolveError, SolveOptions, TableError, Value};

/// Tables up to this size are checked whole on opening, which takes a few milliseconds.
const CHECKED_ON_OPENING: u64 = 8 << 20;

pub(crate) struct Layered {
    pub layers: Layers,
    pub symmetries: Symmetries,
    /// Of the positions with all stones on the board.
    pub counts: Counts,
    /// Whether it is from a file of version 1 or 2.
    pub is_released: bool,
    /// The layers that it was made with, by number. Any other is solved when a position asks for it.
    first: Vec<usize>,
    solved: Vec<OnceLock<Box<SolvedLayer>>>,
    /// The bytes that such later solves may still take.
    spare_memory: Mutex<u64>,
}

impl Layered {
    pub fn new(
        layers: Layers,
        symmetries: Symmetries,
        mut first: Vec<SolvedLayer>,
        spare_memory: u64,
    ) -> Self {
        first.sort_unstable_by_key(|layer| layer.shape.number);
        let full = first.iter().filter(|layer| layer.shape.layer.is_full());
        let colours =
            full.flat_map(|layer| std::iter::repeat_n(layer.counts, layers.colours() as usize));
        let table = Self {
            counts: colours.fold(Counts::default(), Counts::merged),
            is_released: false,
            first: first.iter().map(|layer| layer.shape.number).collect(),
            solved: layers.list().iter().map(|_| OnceLock::new()).collect(),
            spare_memory: Mutex::new(spare_memory),
            layers,
            symmetries,
        };
        first.into_iter().for_each(|layer| table.insert(layer));
        table
    }

    pub fn solve(
        variant: &Variant,
        layers: Layers,
        plan: &Plan,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        let solved = solve_in_memory(variant, &layers, plan, Vec::new(), options)?;
        let spare = options.memory.saturating_sub(solved.iter().map(SolvedLayer::memory).sum());
        Ok(Self::new(layers, plan.symmetries.clone(), solved, spare))
    }

    pub fn open(path: &Path, variant: &Variant) -> Result<Self, TableError> {
        let layers = Layers::stored(variant);
        let opened = file::open(path, variant, &layers, true)?;
        let mut table =
            Self::new(layers, opened.symmetries, opened.layers, SolveOptions::QUICK_MEMORY);
        table.is_released = opened.released_counts.is_some();
        table.counts = opened.released_counts.unwrap_or(table.counts);
        if table.first_layers().map(SolvedLayer::bytes).sum::<u64>() <= CHECKED_ON_OPENING {
            table.check(&SolveOptions::default())?;
        }
        Ok(table)
    }

    fn insert(&self, layer: SolvedLayer) {
        self.solved[layer.shape.number].get_or_init(|| Box::new(layer));
    }

    /// The layer of this number, if it is solved already.
    #[inline]
    pub fn get(&self, number: usize) -> Option<&SolvedLayer> {
        self.solved[number].get().map(|layer| &**layer)
    }

    /// The layers that it was made with.
    pub fn first_layers(&self) -> impl Iterator<Item = &SolvedLayer> {
        self.first.iter().filter_map(|&number| self.get(number))
    }

    pub fn check(&self, options: &SolveOptions) -> Result<(), SolveError> {
        self.first_layers().try_for_each(|layer| layer.check(options))
    }

    pub fn write_to(
        &self,
        variant: &Variant,
        out: &mut dyn Write,
        options: &SolveOptions,
    ) -> io::Result<()> {
        file::write(
            variant,
            &self.symmetries,
            &self.first_layers().collect::<Vec<_>>(),
            out,
            options,
        )
    }

    pub fn entry(&self, variant: &Variant, position: Position) -> Result<Value, TableError> {
        // A look-up is mostly counts of bits, for which a portable build has no instruction.
        Cpu::new(false).run(
            #[inline(always)]
            |_| match self.layers.of(position) {
                Some(number) => {
                    self.value(variant, number, position.mover().bits(), position.waiter().bits())
                }
                None => unstored_value(variant, position).ok_or(TableError::ForeignPosition),
            },
        )
    }

    #[inline(always)]
    pub fn value(
        &self,
        variant: &Variant,
        layer: usize,
        mover: u64,
        waiter: u64,
    ) -> Result<Value, TableError> {
        self.layer(variant, layer)?.value(&self.symmetries, mover, waiter)
    }

    #[inline(always)]
    pub fn layer(&self, variant: &Variant, number: usize) -> Result<&SolvedLayer, TableError> {
        self.get(number).map_or_else(|| self.solve_later(variant, number), Ok)
    }

    /// It keeps to this thread: one that waited for others here could take up a look-up that waits for the lock.
    #[cold]
    fn solve_later(&self, variant: &Variant, number: usize) -> Result<&SolvedLayer, TableError> {
        let mut spare = self.spare_memory.lock().unwrap_or_else(PoisonError::into_inner);
        let (options, is_solved) =
            (SolveOptions::default().memory(*spare).alone(), |it| self.get(it).is_some());
        let plan = Plan::new(
            variant,
            &self.layers,
            self.symmetries.clone(),
            [number].into_iter(),
            &is_solved,
            &options,
        );
        let mut needed: Vec<_> =
            plan.stages.iter().flat_map(|stage| stage.children.clone()).collect();
        needed.sort_unstable();
        needed.dedup();
        let known: Vec<_> = needed.into_iter().filter_map(|child| self.get(child)).collect();
        let to_unpack = known.iter().map(|layer| layer.bytes() - layer.memory()).sum::<u64>();
        options.afford(
            self.layers.positions(),
            plan.bytes_in_memory(variant) + u128::from(to_unpack),
        )?;
        let unpacked =
            known.iter().map(|layer| layer.unpacked(&options)).collect::<Result<Vec<_>, _>>()?;
        let children = known
            .iter()
            .zip(&unpacked)
            .map(|(&layer, unpacked)| unpacked.as_ref().unwrap_or(layer));
        for layer in solve_in_memory(variant, &self.layers, &plan, children.collect(), &options)? {
            *spare = spare.saturating_sub(layer.memory());
            self.insert(layer);
        }
        Ok(self.get(number).expect("the plan holds its root"))
    }

    pub fn reachable_counts(
        &self,
        variant: &Variant,
        options: &SolveOptions,
    ) -> Result<Counts, SolveError> {
        let in_memory = self.first_layers().map(SolvedLayer::memory).sum::<u64>();
        let largest_unpacked =
            self.first_layers().map(|layer| layer.bytes() - layer.memory()).max();
        let walk = Reachable::endless(
            variant,
            options,
            (in_memory + largest_unpacked.unwrap_or(0)).into(),
        )?;
        let (mut counts, mut indexer) =
            (Counts::default(), Indexer::new(&self.symmetries, options));
        for layer in walk.layers() {
            let solved =
                self.layers.number(layer).map(|number| self.layer(variant, number)).transpose()?;
            let unpacked = solved.map(|solved| solved.unpacked(options)).transpose()?.flatten();
            // A layer is not stored if a capture has just ended the game.
            let ended = if variant.is_misere() { Value::Win(0) } else { Value::Loss(0) };
            let solved = unpacked.as_ref().or(solved);
            let blocks = solved
                .filter(|it| it.memory() > 0)
                .map(|it| indexer.blocks(it.shape, options))
                .transpose()?;
            counts = counts.merged(walk.count(layer, options, |positions| {
                let stones = positions.iter().map(|it| (it.mover().bits(), it.waiter().bits(), 0));
                match (solved, &blocks) {
                    (Some(solved), Some(blocks)) => {
                        Ok(solved.count(blocks, &stones.collect::<Vec<_>>()))
                    }
                    (Some(solved), None) => {
                        stones.map(|it| solved.value(&self.symmetries, it.0, it.1)).collect()
                    }
                    (None, _) => Ok(stones.map(|_| ended).collect()),
                }
            })?);
        }
        Ok(counts)
    }
}

/// Solves the stages of `plan`, whose other children are `known`, and keeps them all.
fn solve_in_memory(
    variant: &Variant,
    layers: &Layers,
    plan: &Plan,
    known: Vec<&SolvedLayer>,
    options: &SolveOptions,
) -> Result<Vec<SolvedLayer>, SolveError> {
    let (mut generator, mut solved) =
        (Generator::new(variant, layers, plan, plan.cells(), options), Vec::new());
    for stage in &plan.stages {
        let all = solved.iter().chain(known.iter().copied());
        let children: Vec<_> = all.filter(|it| stage.children.contains(&it.shape.number)).collect();
        let held = solved.iter().map(|layer| layer.cells().len() as u128).sum();
        let layers = generator.solve(stage, &children, held)?;
        solved.extend(layers);
    }
    Ok(solved)
}

/// The value of a position of `variant` in which captures have ended the game.
#[cold]
pub(super) fn unstored_value(variant: &Variant, position: Position) -> Option<Value> {
    let stones = Side::BOTH.map(|side| position.stones(side));
    let hands = Side::BOTH.map(|side| variant.hand(position, side));
    let own = variant.position_with_hands(stones, hands, position.turn()).ok()?;
    let outcome = variant.decision(position).filter(|_| own.repeats(position))?;
    Some(Value::of_outcome(outcome, position.turn()))
}
