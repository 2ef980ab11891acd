//! The same strategies with every rule that there is. They will gain each rule that is added.

use ponghauki_rules::{Edit, Game, Position, Variant};
use proptest::prelude::*;

use super::edits::{fitted, plans};
use super::{blueprint, extras, sometimes};
pub use super::{games, games_of, positions, with_position};

/// The [plain variants](super::variants), and any combination of arrows, goals, jumps, captures,
/// a fewest number of stones, passes and blocked draws.
pub fn variants() -> impl Strategy<Value = Variant> {
    blueprint::variants(sometimes(0.6, extras::extras()))
}

/// Edits of every kind that apply to `variant`, and leave each side its number of stones.
pub fn edits(variant: &Variant) -> impl Strategy<Value = Edit> + use<> {
    with_edit(Just(variant.clone())).prop_map(|(_, edit)| edit)
}

/// One of [`variants`] with one of its [`positions`].
pub fn variants_with_position() -> impl Strategy<Value = (Variant, Position)> {
    with_position(variants())
}

/// One of the [`games`] of one of [`variants`].
pub fn variant_games() -> impl Strategy<Value = Game> {
    games_of(variants())
}

/// One of [`variants`] with one of its [`edits()`].
pub fn variants_with_edit() -> impl Strategy<Value = (Variant, Edit)> {
    with_edit(variants())
}

/// Each variant of `variants` with one of its [`edits()`].
pub fn with_edit(
    variants: impl Strategy<Value = Variant>,
) -> impl Strategy<Value = (Variant, Edit)> {
    (variants, plans()).prop_map(fitted)
}
