//! From game records and exam papers to judged games, ratings, ranks and marks. It starts no process.
//!
//! ```
//! use ponghauki_formats::record::Records;
//! use ponghauki_rules::Variant;
//! use ponghauki_solver::{Judge, Table};
//! use ponghauki_standings::{RecordJudge, Standings};
//!
//! let line = r#"{"x": "Ada", "o": "Bo", "position": "startpos", "moves": "a3b2 a1a3 b2a1 c1b2 a1c1 a3a1", "result": "p2win", "reason": "blocked"}"#;
//! let (classic, mut standings) = (Variant::classic(), Standings::default());
//! let mut judge = RecordJudge::new(Judge::new(&Table::solve(&classic)?));
//! for record in Records::new(line.as_bytes(), &classic) {
//!     let record = record?;
//!     let review = judge.review(&record)?;
//!     assert_eq!(review.first_losing_ply(), Some(5));
//!     standings.add(&record, Some(review));
//! }
//! assert_eq!(standings.ranking().players[0].standing.name, "Bo");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accuracy;
mod caps;
mod exam;
mod judge;
mod rating;
mod run_check;
mod sprt;
mod standings;
mod submitted;
mod tally;
mod timing;

pub use accuracy::Accuracy;
pub use caps::Caps;
pub use exam::{
    EXAM_FILE, ExamAnswer, ExamLimits, ExamPaper, ExamResults, Question, join_sittings,
};
pub use judge::{Judges, RecordJudge, Review};
pub use rating::{Pentanomial, Rating};
pub use run_check::{RunCheck, unfinished};
pub use sprt::{Hypothesis, Sprt};
pub use standings::{
    Entry, Forfeits, Incident, Note, Pairing, Ranked, Ranking, Standing, Standings,
};
pub use submitted::Submitted;
pub use tally::Tally;
pub use timing::Timing;

/// The name of the records in a run's folder.
pub const RECORDS_FILE: &str = "games.jsonl";
