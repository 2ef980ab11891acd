//! The places of positions in the walk's bitmap: by layer, then by the mover's stones, so that the
//! children of a position lie close together, and then by the waiter's.

use std::ops::Range;

use ponghauki_rules::{PointSet, Position, Variant};

use crate::bits::cpu::Cpu;
use crate::bits::ranking::{Ranker, Ranking};
use crate::bits::subsets::{bits_of, low_bits};
use crate::index::layers::{Layer, Layers};
use crate::{SolveError, SolveOptions};

/// The positions in a word.
pub(super) const WORD: usize = 32;

struct Numbered {
    layer: Layer,
    example: Position,
    words: Range<usize>,
    movers: Ranking,
    waiters: Ranking,
}

pub(super) struct Numbers {
    layers: Layers,
    /// For each layer that play can come to, its place in the list.
    places: Vec<Option<u32>>,
    list: Vec<Numbered>,
    cpu: Cpu,
}

/// The positions of a layer in which the mover holds the same points.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    first: usize,
    ranker: Ranker<'a>,
}

impl Row<'_> {
    #[inline(always)]
    pub fn number(self, cpu: Cpu, position: Position) -> usize {
        self.first
            + self.ranker.rank(cpu.squeeze(position.waiter().bits(), !position.mover().bits()))
    }
}

impl Numbers {
    /// `bytes` says what a walk over so many positions takes.
    pub fn new(
        variant: &Variant,
        options: &SolveOptions,
        bytes: impl Fn(u128) -> u128,
    ) -> Result<Self, SolveError> {
        let (layers, reached) = (Layers::all(variant), Layer::reached(variant));
        let positions: u128 = reached.iter().map(|&layer| layers.size(layer)).sum();
        options.afford(positions, bytes(positions))?;
        if positions / WORD as u128 + reached.len() as u128 > u32::MAX.into() {
            return Err(SolveError::Uncountable { positions });
        }
        let (mut places, mut list, points) =
            (vec![None; layers.list().len()], Vec::<Numbered>::new(), layers.points());
        for layer in reached {
            options.spend(1)?;
            places[layers.number(layer).expect("all layers are listed")] = Some(list.len() as u32);
            let first = list.last().map_or(0, |last| last.words.end);
            let words = first..first + (layers.size(layer) as usize).div_ceil(WORD);
            let movers = Ranking::new(points, layer.mover.placed).two_way();
            let waiters = Ranking::new(points - layer.mover.placed, layer.waiter.placed).two_way();
            let mover = low_bits(layer.mover.placed);
            let example = layer
                .position(variant, mover, low_bits(layer.stones()) ^ mover)
                .expect("its own stones");
            list.push(Numbered { layer, example, words, movers, waiters });
        }
        Ok(Self { layers, places, list, cpu: options.cpu() })
    }

    pub fn words(&self) -> usize {
        self.list.last().map_or(0, |last| last.words.end)
    }

    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        self.list.iter().map(|numbered| numbered.layer)
    }

    pub fn words_of(&self, layer: Layer) -> Range<usize> {
        let place = self.layers.number(layer).and_then(|number| self.places[number]);
        place.map_or(0..0, |place| self.list[place as usize].words.clone())
    }

    #[inline(always)]
    pub fn row(&self, position: Position) -> Option<Row<'_>> {
        let Numbered { words, movers, waiters, .. } =
            &self.list[self.places[self.layers.of(position)?]? as usize];
        let first =
            words.start * WORD + movers.ranker().rank(position.mover().bits()) * waiters.count;
        Some(Row { first, ranker: waiters.ranker() })
    }

    pub fn of(&self, position: Position) -> Option<usize> {
        self.row(position).map(|row| row.number(self.cpu, position))
    }

    /// The positions, on ply 0, that these words mark. The words come by ascending number.
    pub fn positions(&self, words: impl Iterator<Item = (u32, u32)>) -> Vec<Position> {
        let (mut positions, mut place) = (Vec::new(), 0);
        self.cpu.run(
            #[inline(always)]
            |cpu| {
                for (word, marks) in words.filter(|word| word.1 != 0) {
                    while self.list[place].words.end <= word as usize {
                        place += 1;
                    }
                    let Numbered { example, words, movers, waiters, .. } = &self.list[place];
                    for offset in
                        bits_of(marks.into()).map(|bit| (word as usize - words.start) * WORD + bit)
                    {
                        let (mover, slots) = (
                            movers.unrank(offset / waiters.count),
                            waiters.unrank(offset % waiters.count),
                        );
                        let [mover, waiter] =
                            [mover, cpu.spread(slots, mover)].map(PointSet::from_bits);
                        positions.push(example.rearranged(mover, waiter));
                    }
                }
            },
        );
        positions
    }
}
