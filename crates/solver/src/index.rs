//! Where each position is: its layer, its block under symmetry, and its rank there.

pub(crate) mod blocks;
pub(crate) mod keys;
pub(crate) mod layers;
pub(crate) mod numbering;
pub(crate) mod shape;
pub(crate) mod symmetry;
