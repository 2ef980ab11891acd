//! Choosing moves at a level.

mod choice;
mod level;
mod lines;
mod memo;
mod player;
mod traps;

pub use choice::{Choice, Source};
pub use level::{Level, UnknownLevel};
pub use player::Player;
