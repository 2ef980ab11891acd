//! The stages of a solve, in order of dependency, and what they take.
//!
//! A capture or a placement is never part of a cycle. So a *stage* is one material: with both sides
//! to move where play can go round in it, and otherwise with one.

use ponghauki_rules::Variant;

use super::retrograde;
use crate::SolveOptions;
use crate::bits::subsets::choose;
use crate::index::blocks::Indexer;
use crate::index::layers::Layers;
use crate::index::shape::{KeyedBy, SMALL, Shape};
use crate::index::symmetry::Symmetries;

/// A smaller layer stays in the cache, whatever its key.
const FEWEST_REKEYED: u128 = 1 << 20;

pub(crate) struct Stage {
    /// One layer, or two. The quiet moves of each lead to the other, if it `has_cycles`.
    pub shapes: Vec<Shape>,
    pub has_cycles: bool,
    /// The shape in which a layer without cycles is seeded, if that is not the one in which it is kept.
    pub seeded_as: Option<Shape>,
    /// The layers of earlier stages that its moves lead to, by number.
    pub children: Vec<usize>,
}

impl Stage {
    pub fn cells(&self) -> u128 {
        self.shapes.iter().map(Shape::cells).sum()
    }

    pub fn seeded(&self) -> &[Shape] {
        if self.seeded_as.is_some() { self.seeded_as.as_slice() } else { &self.shapes }
    }

    /// The bytes that solving it takes, beside its children, if a cell has this many.
    pub fn bytes(&self, variant: &Variant, cell_bytes: usize) -> u128 {
        let own = |shape: &Shape| {
            let exits = if !shape.layer.has_exits(variant) && self.has_cycles {
                0
            } else {
                // Each thread's rows of children, and when each cell's best exit counts.
                let row = u128::from(
                    choose(shape.slots, (shape.stones + 1).min(shape.slots)).max(shape.block()),
                );
                14 * row * u128::from(shape.keys.min(rayon::current_num_threads() as u64))
                    + if self.has_cycles { 2 * shape.cells() } else { 0 }
            };
            let cycles = if self.has_cycles { retrograde::bytes(variant, shape) } else { 0 };
            shape.cells() * cell_bytes as u128 + exits + cycles
        };
        let rekeyed = self.seeded_as.map_or(0, |_| self.cells() * cell_bytes as u128);
        self.seeded().iter().map(own).sum::<u128>() + rekeyed
    }
}

pub(crate) struct Plan {
    pub symmetries: Symmetries,
    pub stages: Vec<Stage>,
}

impl Plan {
    /// For a whole table: the stages that play can come to, and those with all stones on the board.
    pub fn whole(variant: &Variant, layers: &Layers, options: &SolveOptions) -> Self {
        let useful = if layers.positions() < SMALL { 1 } else { Symmetries::LIMIT };
        let symmetries = Symmetries::at_most(variant, options.tuning.symmetries.unwrap_or(useful));
        let full = (0..layers.list().len()).filter(|&number| layers.list()[number].is_full());
        let roots = layers.of(variant.start()).into_iter().chain(full);
        Self::new(variant, layers, symmetries, roots, &|_| false, options)
    }

    /// The stages that `roots` need, but for those whose layers are `solved`.
    pub fn new(
        variant: &Variant,
        layers: &Layers,
        symmetries: Symmetries,
        roots: impl Iterator<Item = usize>,
        solved: &dyn Fn(usize) -> bool,
        options: &SolveOptions,
    ) -> Self {
        let (orbits, crowded) = (symmetries.orbit_counts(), options.tuning.crowded);
        let planned = (0..layers.list().len()).map(solved).collect();
        let mut planner = Planner { variant, layers, orbits, crowded, planned, stages: Vec::new() };
        roots.for_each(|root| planner.add(root));
        Self { symmetries, stages: planner.stages }
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.stages.iter().flat_map(|stage| &stage.shapes)
    }

    pub fn cells(&self) -> u128 {
        self.shapes().map(Shape::cells).sum()
    }

    pub fn index_bytes(&self) -> u128 {
        Indexer::bytes(
            &self.symmetries,
            self.shapes().chain(self.stages.iter().flat_map(Stage::seeded)),
        )
    }

    /// About the most bytes that the solve takes if it keeps every stage, with cells of one byte.
    pub fn bytes_in_memory(&self, variant: &Variant) -> u128 {
        let mut kept = 0;
        let peak = |stage: &Stage| {
            kept += stage.cells();
            kept - stage.cells() + stage.bytes(variant, 1)
        };
        self.stages.iter().map(peak).max().unwrap_or(0) + self.index_bytes()
    }
}

struct Planner<'a> {
    variant: &'a Variant,
    layers: &'a Layers,
    orbits: Vec<u64>,
    crowded: Option<bool>,
    planned: Vec<bool>,
    stages: Vec<Stage>,
}

impl Planner<'_> {
    /// Adds the stage of a layer after those that it needs, so that it follows one of them directly.
    fn add(&mut self, number: usize) {
        if self.planned[number] {
            return;
        }
        let (variant, layers) = (self.variant, self.layers);
        let layer = layers.list()[number];
        let has_cycles = layer.can_stay(variant) && layer.answered().can_stay(variant);
        let mut own = vec![number];
        own.extend(layers.number(layer.answered()).filter(|&other| has_cycles && other != number));
        own.sort_unstable();
        own.iter().for_each(|&number| self.planned[number] = true);
        let next = own.iter().flat_map(|&number| layers.list()[number].successors(variant));
        let mut children: Vec<_> = next.filter_map(|next| layers.number(next)).collect();
        children.retain(|child| !own.contains(child));
        children.iter().rev().for_each(|&child| self.add(child));

        let shapes = |keyed_by| {
            let shape =
                |&number: &usize| Shape::new(number, layers.list()[number], keyed_by, &self.orbits);
            Stage {
                shapes: own.iter().map(shape).collect(),
                has_cycles,
                seeded_as: None,
                children: children.clone(),
            }
        };
        let (sparse, crowded) = (shapes(KeyedBy::Waiter), shapes(KeyedBy::Occupied));
        let is_plain = |shape: &Shape| shape.layer.has_plain_moves(variant);
        let suits = has_cycles && sparse.shapes.iter().all(is_plain);
        let is_crowded = suits && self.crowded.unwrap_or_else(|| is_faster(&crowded, &sparse));
        let is_rekeyed = !has_cycles && self.crowded.unwrap_or(sparse.cells() >= FEWEST_REKEYED);
        self.stages.push(match (is_crowded, is_rekeyed) {
            (true, _) => crowded,
            (_, true) => Stage { seeded_as: Some(sparse.shapes[0]), ..shapes(KeyedBy::Mover) },
            _ => sparse,
        });
    }
}

/// Whether the crowded layout beats the sparse one. It pays for each step in each block on each
/// ply, and symmetry saves nothing within a block. The figures are where the times cross.
fn is_faster(crowded: &Stage, sparse: &Stage) -> bool {
    let shape = &crowded.shapes[0];
    sparse.cells() >= SMALL
        && shape.points - shape.key_size <= 3
        && shape.block() >= 4000
        && crowded.cells() <= 2 * sparse.cells()
}
