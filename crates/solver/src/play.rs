//! Choosing moves at a level.

mod level;
mod lines;
mod memo;
mod player;
mod traps;

pub use level::{Level, UnknownLevel};
pub use player::{Choice, Player, Source};
