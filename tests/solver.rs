//! The solver against naive solvers, and against its own definition.

mod analyze;
mod budget;
mod captures;
mod distinct;
mod files;
mod general;
mod judge;
mod naive;
mod play;
mod reachable;
mod search;
mod stages;
mod tables;
