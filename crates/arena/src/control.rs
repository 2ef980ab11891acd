//! The limits that players move under, and the clocks that keep them.

mod clocks;
mod limits;
mod time_control;

pub(crate) use clocks::Clocks;
pub use limits::Control;
pub(crate) use limits::OwnLimits;
pub use time_control::TimeControl;
