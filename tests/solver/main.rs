//! The solver against naive solvers, and against its own definition.

mod distinct;
mod files;
mod naive;
mod play;
mod reachable;
mod search;
#[path = "../support/mod.rs"]
mod support;
mod tables;
