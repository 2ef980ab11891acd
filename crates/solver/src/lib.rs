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

#![cfg_attr(target_family = "wasm", allow(unused, reason = "WebAssembly has no table files"))]

pub mod benchmark;
mod bits;
mod budget;
mod clock;
mod counter;
mod error;
mod generate;
mod graph;
mod index;
mod judge;
mod options;
mod play;
mod policy;
mod reachable;
mod report;
mod ruleset;
mod search;
#[cfg(not(target_family = "wasm"))]
mod staged;
mod store;
mod table;
mod value;

pub use budget::{Budget, CancelOnDrop, Stopped};
pub use error::{SolveError, TableError};
pub use graph::{Graph, Parents, Solution};
pub use index::numbering::PositionIndex;
pub use index::symmetry::Symmetries;
pub use judge::{Judge, Judgement};
#[cfg(feature = "testing")]
pub use options::Tuning;
pub use options::{Progress, SolveOptions};
pub use play::{Choice, Level, Player, Source, UnknownLevel};
pub use policy::{PendingTable, TablePolicy};
pub use reachable::Reachable;
pub use report::{Line, Observer, Report, Score};
pub use ruleset::Ruleset;
pub use search::{Clock, Limits, Search};
#[cfg(not(target_family = "wasm"))]
pub use staged::{Estimate, StagedSolve};
pub use table::{Material, Table};
pub use value::{Counts, Value};
