//! The rule lab of ponghauki: change a rule, and learn exactly what it does.
//!
//! | Question | Answer |
//! |---|---|
//! | Does this hold in every legal game? | [`Check`], [`Statement`] |
//! | Who wins how often, and how soon? | [`Odds`] |
//! | What does this edit change? | [`Comparison`], [`Summary`], [`Changes`] |
//! | And every other edit? | [`Sweep`], [`Selection`] |
//! | Which boards make a good game? | [`Survey`], [`Board`], [`Selection`] |
//! | How is the game lost, and how not? | [`LosingShapes`], [`SafetyRule`] |
//! | What does the whole game look like? | [`PositionGraph`], [`Export`] |
//! | Does this hold under any rules? | `strategies`, with the feature `proptest` |
//!
//! Long work keeps to the memory and the [`Budget`](ponghauki_solver::Budget) of its
//! [`SolveOptions`](ponghauki_solver::SolveOptions), and reports its progress there.

mod advice;
mod batch;
mod changes;
mod check;
mod comparison;
mod error;
mod export;
mod expression;
mod fingerprint;
mod games;
mod graph;
pub mod json;
mod measure;
mod odds;
mod orbits;
mod reached;
mod reports;
mod scan;
mod selection;
mod shapes;
#[cfg(feature = "proptest")]
pub mod strategies;
mod summary;
mod survey;
mod sweep;

pub use advice::SafetyRule;
pub use changes::{Change, Changes};
pub use check::{Check, CheckOptions, Counterexample, Property, Statement};
pub use comparison::{ComparedRules, Comparison};
pub use error::LabError;
pub use export::{Export, ExportError};
pub use expression::ExpressionError;
pub use games::{GameCounts, GamesError};
pub use graph::{Link, Node, PositionGraph, Scope};
pub use measure::Measure;
pub use odds::{Ending, Odds, OddsError, OddsOptions, Sample};
pub use reached::{Reached, table_size};
pub use selection::{Selected, Selection};
pub use shapes::{LosingShapes, Shape};
pub use summary::Summary;
pub use survey::{Board, Finding, Survey, SurveyError};
pub use sweep::{EditKind, EditSet, Sweep};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/designers.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/reference/lab.md")]
struct Reference;
