//! Exact tables, alpha-beta search and playing levels for Pong Hau K'i and its sister games.
//!
//! ```
//! use ponghauki_rules::{Game, Variant};
//! use ponghauki_solver::{Level, Player, Table, Value};
//!
//! let classic = Variant::classic();
//! let table = Table::solve(&classic)?;
//! assert_eq!(table.value(classic.start())?, Value::Draw);
//!
//! let mut player = Player::new(Level::Perfect, Some(7));
//! player.set_table(Some(table));
//! let mut game = Game::new(&classic);
//! while let Some(chosen) = player.pick(&game)? {
//!     game.play(chosen)?;
//! }
//! assert_eq!(game.outcome().and_then(|outcome| outcome.winner), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Budget`] bounds and stops any work, a [`TablePolicy`] decides which tables to make, and a
//! [`Ruleset`] brings rules that no variant can say.
//!
//! Large boards are solved on the current rayon thread pool.

mod batch;
pub mod benchmark;
mod blocks;
mod budget;
mod byte_tables;
mod contents;
mod counter;
mod cpu;
mod distinct;
mod expansion;
mod frontier;
mod graph;
mod index;
mod judge;
mod kernel;
mod layers;
mod memory;
mod options;
mod play;
mod policy;
mod ranking;
mod reachable;
mod report;
mod retrograde;
mod ruleset;
mod search;
mod steps;
mod subsets;
mod symmetry;
mod table;
mod value;

pub use budget::{Budget, CancelOnDrop, Stopped};
pub use contents::TableError;
pub use graph::{Graph, Parents, Solution};
pub use index::PositionIndex;
pub use judge::{Judge, Judgement};
pub use kernel::Kernel;
pub use options::{Progress, SolveError, SolveOptions};
pub use play::{Choice, Level, Player, Source, UnknownLevel};
pub use policy::{PendingTable, TablePolicy};
pub use reachable::Reachable;
pub use report::{Line, Observer, Report, Score};
pub use ruleset::Ruleset;
pub use search::{Clock, Limits, Search};
pub use symmetry::Symmetries;
pub use table::Table;
pub use value::{Counts, Value};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/own-rules.md")]
struct OwnRules;
