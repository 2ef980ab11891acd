//! The positions that a symmetry turns into each other.

use ponghauki_rules::{Position, Side, Variant};
use ponghauki_solver::{SolveError, Symmetries};

pub(crate) struct Orbits {
    variant: Variant,
    symmetries: Symmetries,
    swaps_colours: bool,
}

impl Orbits {
    /// Under all symmetries of the board.
    pub fn of_board(variant: &Variant) -> Result<Self, SolveError> {
        let symmetries = Symmetries::all(variant)?;
        Ok(Self { variant: variant.clone(), symmetries, swaps_colours: false })
    }

    /// Under as many symmetries as can be listed, and a swap of sides that have the same rules.
    pub fn with_colours(variant: &Variant) -> Self {
        let symmetries = Symmetries::all(variant).unwrap_or_else(|_| Symmetries::of(variant));
        Self { variant: variant.clone(), symmetries, swaps_colours: variant.sides_are_alike() }
    }

    /// The images of `position` on ply 0, some more than once.
    pub fn images(&self, position: Position) -> impl Iterator<Item = Position> {
        let Self { variant, symmetries, swaps_colours } = self;
        let turn = position.turn();
        let [ours, theirs] = [turn, !turn].map(|side| variant.hand(position, side));
        let turned = symmetries.images(position.mover()).zip(symmetries.images(position.waiter()));
        turned.flat_map(move |(mover, waiter)| {
            let coloured = [
                ([mover, waiter], [ours, theirs], Side::X),
                ([waiter, mover], [theirs, ours], Side::O),
            ];
            let allowed = coloured.into_iter().filter(move |it| *swaps_colours || it.2 == turn);
            allowed.filter_map(|(stones, hands, side)| {
                variant.position_with_hands(stones, hands, side).ok()
            })
        })
    }

    /// Whether `position` stands for its images in a set: it is the first of them by [`rank`].
    pub fn is_first(&self, position: Position, is_in_set: impl Fn(Position) -> bool) -> bool {
        self.images(position).all(|image| rank(image) >= rank(position) || !is_in_set(image))
    }
}

/// Puts x to move first.
pub(crate) fn rank(position: Position) -> impl Ord {
    (position.turn(), position)
}
