//! The rule lab of ponghauki: change a rule, and learn exactly what it does.
//!
//! | Question | Answer |
//! |---|---|
//! | Does this hold in every legal game? | [`Check`], [`Statement`] |
//! | Who wins how often, and how soon? | [`Odds`] |
//! | What does this edit change? | [`Comparison`], [`Summary`], [`Changes`], [`Edit`] |
//! | And every other edit? | [`Sweep`] |
//! | Which boards make a good game? | [`Survey`], [`Board`], [`Selection`] |
//! | How is the game lost, and how not? | [`LosingShapes`], [`SafetyRule`] |
//! | What does the whole game look like? | [`PositionGraph`], [`Export`] |
//! | Does this hold under any rules? | `strategies`, with the feature `proptest` |
//!
//! Long work keeps to the memory and the [`Budget`](ponghauki_solver::Budget) of its
//! [`SolveOptions`](ponghauki_solver::SolveOptions), and reports its progress there.

mod advice;
mod changes;
mod check;
mod comparison;
mod error;
mod export;
mod expression;
mod games;
mod graph;
pub mod json;
mod odds;
mod orbits;
mod reached;
mod reports;
mod scan;
mod shapes;
#[cfg(feature = "proptest")]
pub mod strategies;
mod summary;
mod survey;
mod sweep;

pub use advice::{Danger, SafetyRule};
pub use changes::{Change, Changes};
pub use check::{Check, CheckOptions, Counterexample, Property, PropertyError, Statement};
pub use comparison::{Comparison, Profile};
pub use error::LabError;
pub use export::{Export, ExportError};
pub use expression::ExpressionError;
pub use games::{GameCounts, GamesError};
pub use graph::{Link, Node, PositionGraph, Scope};
pub use odds::{Ending, Odds, OddsError, OddsOptions, Sample};
pub use ponghauki_rules::Edit;
pub use reached::Reached;
pub use shapes::{LosingShapes, Shape};
pub use summary::Summary;
pub use survey::{Board, Finding, Measure, Selection, Survey, SurveyError};
pub use sweep::{Sweep, Trial};
