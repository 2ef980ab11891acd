//! Bot tournaments for Pong Hau K'i with an exact referee.
//!
//! A [`Tournament`] plays programs and built-in levels against each other, an [`Exam`] asks
//! each the same positions, and an [`Examination`] checks one program's protocol and rules.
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
mod control;
mod entrant;
mod error;
mod exam;
mod examination;
mod log;
mod parallel;
mod roster;
mod sandbox;
mod seed;
mod submission;
mod supervisor;
mod system;
mod tournament;

pub use control::{Control, TimeControl};
pub use entrant::Entrant;
pub use error::ArenaError;
pub use exam::Exam;
pub use examination::{Check, Examination, Grade};
pub use sandbox::Sandbox;
pub use supervisor::Supervisor;
pub use tournament::{
    Event, Openings, RECORDS_FILE, Results, RunRecord, Runs, Schedule, Shard, Tournament,
};
