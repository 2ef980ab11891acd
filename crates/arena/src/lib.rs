//! Bot tournaments for Pong Hau K'i with an exact referee.
//!
//! A [`Tournament`] plays programs and built-in levels against each other, an [`Exam`] asks
//! each the same positions, and a [`Conformance`] checks one program's protocol and rules.
//!
//! ```
//! use ponghauki_arena::{Entrant, Tournament};
//! use ponghauki_rules::Variant;
//! use ponghauki_solver::Table;
//!
//! let classic = Variant::classic();
//! let entrants = vec![Entrant::parse("level:perfect")?, Entrant::parse("level:random")?];
//! let mut tournament = Tournament::new(&classic, entrants);
//! tournament.table = Some(Table::solve(&classic)?);
//! let results = tournament.play(&|_event| {})?;
//! assert_eq!(results.standings.between("level:perfect", "level:random").losses, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod channel;
mod command_line;
mod confine;
mod conformance;
mod control;
mod entrant;
mod error;
mod event;
mod exam;
mod failure;
mod folder_lock;
mod greeting;
mod log;
mod mover;
mod opponent;
mod parallel;
mod program;
mod runner;
mod sandbox;
mod seed;
mod submission;
mod supervisor;
mod system;
mod tournament;
mod tournament_file;
mod watchdog;

pub use confine::confine;
pub use conformance::{Check, Conformance, Grade};
pub use control::{Control, TimeControl};
pub use entrant::Entrant;
pub use error::ArenaError;
pub use event::Event;
pub use exam::Exam;
pub use opponent::Opponent;
pub use supervisor::Supervisor;
pub use tournament::{Openings, Results, RunRecord, Runs, Schedule, Shard, Tournament};
