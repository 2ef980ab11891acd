//! Which solver takes which variant.

use ponghauki_rules::{Blocked, Jumping, Side, Variant};

/// A way to fill a [`Table`](crate::Table). All give the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// Groups positions by one side's stones, and finds all moves of one position together. It
    /// suits any board.
    Sparse,
    /// Groups positions by their occupied points, and makes one move in many positions together.
    /// It is faster where many stones leave few gaps.
    Crowded,
    /// Lists all moves in a [`Graph`](crate::Graph). It knows any rules, and takes some hundred
    /// times the memory.
    General,
}

impl Kernel {
    /// Whether it knows all rules of `variant`. The general solver takes those that the fast
    /// kernels do not.
    pub fn handles(self, variant: &Variant) -> bool {
        let knows_jumps =
            |side| matches!(variant.jumping(side), None | Some(Jumping::Over | Jumping::Capture));
        self == Self::General
            || Side::BOTH.into_iter().all(knows_jumps)
                && matches!(variant.blocked(), Blocked::Loses | Blocked::Draws | Blocked::Passes)
                && variant.mills().is_empty()
                && Side::BOTH.map(|side| variant.flying(side)) == [0; 2]
                && (variant.chains(), variant.must_capture()) == Default::default()
    }
}
