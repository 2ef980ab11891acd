//! A dense numbering of all positions of a variant.

use ponghauki_rules::{Position, Variant};

use crate::SolveError;
use crate::bits::subsets::{choose, rank, rank_within, running_totals};
use crate::index::layers::Layers;

/// Numbers every position of a variant from 0, without gaps and without symmetry.
///
/// That covers both sides to move, every hand, and every number of stones lost up to the capture
/// that ends the game. The plies played are no part of it. The order may change between releases.
///
/// ```
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::PositionIndex;
///
/// let classic = Variant::classic();
/// let index = PositionIndex::new(&classic)?;
/// assert_eq!(index.size(), 60);
/// assert_eq!(index.number(classic.start()).and_then(|n| index.position(n)), Some(classic.start()));
/// # Ok::<(), ponghauki_solver::SolveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionIndex {
    variant: Variant,
    layers: Layers,
    /// The first number of each layer, and last the count of all.
    starts: Vec<u64>,
}

impl PositionIndex {
    /// How many positions the variant has, however large the board.
    pub fn count(variant: &Variant) -> u128 {
        Layers::all(variant).positions()
    }

    /// The numbering for `variant`. It takes no memory to speak of.
    ///
    /// # Errors
    /// If the count does not fit in 64 bits.
    pub fn new(variant: &Variant) -> Result<Self, SolveError> {
        let layers = Layers::all(variant);
        let positions = layers.positions();
        u64::try_from(positions).map_err(|_| SolveError::Uncountable { positions })?;
        let starts = running_totals(layers.list().iter().map(|&layer| layers.size(layer) as u64));
        Ok(Self { variant: variant.clone(), layers, starts })
    }

    /// How many positions are numbered.
    pub fn size(&self) -> u64 {
        self.starts[self.layers.list().len()]
    }

    /// The number of `position`, unless it belongs to other rules.
    #[inline]
    pub fn number(&self, position: Position) -> Option<u64> {
        let number = self.layers.of(position)?;
        let (layer, occupied) = (self.layers.list()[number], position.occupied().bits());
        let colourings = choose(layer.stones(), layer.waiter.placed);
        let first = rank(occupied, layer.stones(), self.layers.points()) * colourings;
        Some(self.starts[number] + first + rank_within(position.waiter().bits(), occupied))
    }

    /// The position with this number, on ply 0.
    pub fn position(&self, number: u64) -> Option<Position> {
        let in_layer = self.starts.partition_point(|&start| start <= number) - 1;
        let (layer, offset) = (*self.layers.list().get(in_layer)?, number - self.starts[in_layer]);
        self.layers.position(&self.variant, layer, offset)
    }

    /// All positions, in the order of their numbers.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        (0..self.size()).filter_map(|number| self.position(number))
    }
}
