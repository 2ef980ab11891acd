//! Solving one stage at a time.
//!
//! Each cell is [`seed`]ed from its position's moves. Captures and placements come from the rules'
//! own generator, and are looked up in finished stages. Where play can go round, [`retrograde`]
//! analysis then takes back the quiet moves, which alone are restated, in [`steps`].

mod meter;
pub(crate) mod plan;
mod rekey;
mod retrograde;
mod schedule;
mod seed;
mod steps;

use ponghauki_rules::Variant;

use crate::index::blocks::{Blocks, Indexer};
use crate::index::layers::{Layer, Layers};
use crate::index::shape::Shape;
use crate::store::cell::{Coding, DRAW};
use crate::store::memory::zeroes;
use crate::store::solved::{Body, SolvedLayer};
use crate::{Counts, SolveError, SolveOptions};
use meter::Meter;
use plan::{Plan, Stage};
use retrograde::{OpenLayer, Retrograde};
use seed::{Child, Seeder};
use steps::Steps;

pub(crate) struct Generator<'a> {
    variant: &'a Variant,
    layers: &'a Layers,
    options: &'a SolveOptions<'a>,
    indexer: Indexer,
    index_bytes: u128,
    /// By side, and by whether it flies.
    steps: [[Option<Steps>; 2]; 2],
    meter: Meter<'a>,
}

impl<'a> Generator<'a> {
    /// For stages of `plan` that have this many cells in all.
    pub fn new(
        variant: &'a Variant,
        layers: &'a Layers,
        plan: &Plan,
        cells: u128,
        options: &'a SolveOptions<'a>,
    ) -> Self {
        let indexer = Indexer::new(&plan.symmetries, options);
        let index_bytes = plan.index_bytes();
        let (steps, meter) = (Default::default(), Meter::new(cells, options));
        Self { variant, layers, options, indexer, index_bytes, steps, meter }
    }

    /// Solves `stage`. Its `children` are in memory, where the caller holds `held` bytes in all.
    pub fn solve(
        &mut self,
        stage: &Stage,
        children: &[&SolvedLayer],
        held: u128,
    ) -> Result<Vec<SolvedLayer>, SolveError> {
        let (variant, options) = (self.variant, self.options);
        let held = held + self.index_bytes;
        let afford =
            |bytes| options.afford(self.layers.positions(), held + stage.bytes(variant, bytes));
        for Shape { layer, .. } in &stage.shapes {
            let flies = layer.flies(variant);
            self.steps[layer.turn][usize::from(flies)]
                .get_or_insert_with(|| Steps::new(variant, layer.turn, flies));
        }
        let steps = |layer: Layer| {
            self.steps[layer.turn][usize::from(layer.flies(variant))].as_ref().expect("made above")
        };
        let most_moves =
            stage.shapes.iter().map(|shape| steps(shape.layer).most_moves(shape)).max();
        // Beside its steps, a position can have a pass and its best exit.
        let last_open =
            DRAW + most_moves.filter(|_| stage.has_cycles).map_or(1, |most| most as u16 + 2);
        let mut coding = Coding::new(variant, 1, last_open);
        let deepest = children.iter().map(|child| child.deepest).max().unwrap_or(0);
        if last_open > 200 || coding.decided(u32::from(deepest) + 2).is_none() {
            coding.bytes = 2;
        }
        afford(coding.bytes)?;

        let plain = stage.has_cycles
            && stage.shapes.iter().all(|shape| shape.layer.has_plain_moves(variant));
        self.meter.begin_stage(
            stage.cells(),
            if plain {
                0.04
            } else if stage.has_cycles {
                0.3
            } else {
                1.0
            },
        );
        let mut open = Vec::new();
        for &shape in stage.seeded() {
            let (layer, blocks) = (shape.layer, self.indexer.blocks(shape, options)?);
            let mut cells = zeroes(shape.cells() as usize * coding.bytes)?;
            let seeder = Seeder {
                variant,
                blocks: &blocks,
                steps: steps(layer),
                coding,
                options,
                meter: &self.meter,
            };
            let exits = if stage.has_cycles && layer.has_plain_moves(variant) {
                seeder.seed_by_block(&mut cells).map(|()| Vec::new())?
            } else {
                let mut exits: Vec<Option<Child>> = Vec::new();
                for next in layer
                    .successors(variant)
                    .filter(|&next| !stage.has_cycles || next != layer.answered())
                {
                    let number = self.layers.number(next);
                    let solved = children.iter().find(|child| Some(child.shape.number) == number);
                    let taken = layer.waiter.placed - next.mover.placed;
                    exits.resize_with(exits.len().max(taken + 1), || None);
                    exits[taken] =
                        Some(Child::new(solved.copied(), coding, &mut self.indexer, options)?);
                }
                let stones = shape.stones + usize::from(layer.mover.hand > 0);
                let row = self.indexer.ranking(shape.slots, stones);
                seeder.seed_by_position(&mut cells, &exits, &row, stage.has_cycles)?
            };
            open.push(OpenLayer { blocks, steps: steps(layer), cells, exits });
        }
        if stage.has_cycles {
            let meter = &mut self.meter;
            Retrograde { variant, layers: &mut open, coding: &mut coding, options, meter }
                .run(&|| afford(2))?;
        }
        if let ([layer], Some(_)) = (&mut open[..], stage.seeded_as) {
            let kept = self.indexer.blocks(stage.shapes[0], options)?;
            layer.cells =
                rekey::rekey((&layer.blocks, &layer.cells), &kept, coding.bytes, options)?;
            layer.blocks = kept;
        }
        self.meter.end_stage();
        open.into_iter().map(|layer| close(&layer.blocks, layer.cells, coding, options)).collect()
    }
}

/// Gives all draws one cell, which compresses far better than leftover counters, and counts the values.
fn close(
    blocks: &Blocks,
    mut cells: Vec<u8>,
    coding: Coding,
    options: &SolveOptions,
) -> Result<SolvedLayer, SolveError> {
    let (shape, block) = (blocks.shape, blocks.ranking.count * coding.bytes);
    let regions = blocks.regions().zip(blocks.split(&mut cells, coding.bytes));
    let parts = options.each(shape.is_large(), regions, |(keys, mut cells)| {
        let (mut counts, mut deepest) = (Counts::default(), 0);
        for alike in keys.chunk_by(|a, b| a.images == b.images) {
            let (weight, run) =
                (alike[0].images.into(), cells.split_off_mut(..alike.len() * block));
            for part in run.into_iter().flat_map(|run| run.chunks_mut(1 << 15)) {
                deepest = deepest.max(coding.close(blocks.cpu, part, weight, &mut counts));
            }
        }
        options.spend((keys.len() * block / 256) as u64).map(|()| (counts, deepest))
    })?;
    let counts = parts.iter().fold(Counts::default(), |all, part| all.merged(part.0));
    let deepest = parts.iter().map(|part| part.1).max().unwrap_or(0);
    let body = Body::Memory { directory: blocks.keys.directory.clone(), cells };
    Ok(SolvedLayer { shape, coding: coding.closed(), counts, deepest, body })
}
