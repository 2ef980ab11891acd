//! Bot tournaments for Pong Hau K'i with an exact referee.
//!
//! A [`Tournament`] plays programs and built-in levels against each other, [`Standings`] adds up
//! any records, and an [`Examination`] checks one program's protocol and rules.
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
mod rating;
mod roster;
mod sandbox;
mod seed;
mod sprt;
mod standings;
mod submission;
mod supervisor;
mod system;
mod tally;
mod tournament;

pub use control::{Control, TimeControl};
pub use entrant::Entrant;
pub use error::ArenaError;
pub use exam::{EXAM_FILE, Exam, ExamAnswer, ExamPaper, ExamResults, Question};
pub use examination::{Check, Examination, Grade};
pub use rating::{Pentanomial, Rating};
pub use sandbox::Sandbox;
pub use sprt::{Hypothesis, Sprt};
pub use standings::{
    Accuracy, Incident, Note, Ranked, Ranking, Standing, Standings, first_losing_ply,
};
pub use supervisor::Supervisor;
pub use tally::Tally;
pub use tournament::{
    Event, Openings, Pairing, RECORDS_FILE, Results, RunRecord, Runs, Schedule, Shard, Tournament,
};
