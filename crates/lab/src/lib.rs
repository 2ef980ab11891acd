//! The rule lab of ponghauki: change a rule, and learn exactly what it does.
//!
//! | Question | Answer |
//! |---|---|
//! | Does this hold in every position? | [`Check`] |
//! | Who wins how often, and how soon? | [`Odds`] |
//! | What does this edit change? | [`Summary`], [`Changes`], [`Edit`] |
//! | Which boards make a good game? | [`Survey`], [`Board`] |
//! | How is the game lost, and how not? | [`LosingShapes`], [`SafetyRule`] |
//! | What does the whole game look like? | [`PositionGraph`], [`Export`] |
//! | Does this hold under any rules? | `strategies`, with the feature `proptest` |
//!
//! Long work keeps to the memory and the [`Budget`](ponghauki_solver::Budget) of its
//! [`SolveOptions`](ponghauki_solver::SolveOptions), and reports its progress there.

mod advice;
mod check;
mod compare;
mod export;
mod graph;
mod odds;
mod scan;
mod shapes;
#[cfg(feature = "proptest")]
pub mod strategies;
mod survey;
mod walk;

pub use advice::{Danger, SafetyRule};
pub use check::{Check, Counterexample, Property, PropertyError};
pub use compare::{Change, Changes, Summary};
pub use export::{Export, ExportError};
pub use graph::{Link, Node, PositionGraph, Scope};
pub use odds::{Ending, Odds, OddsError, OddsOptions, Sample};
pub use ponghauki_rules::Edit;
pub use shapes::{LosingShapes, Shape};
pub use survey::{Board, Finding, Survey, SurveyError};
