//! The rules of Pong Hau K'i and its sister games: two players move stones on a graph.
//!
//! A [`Variant`] is a set of rules, a [`Position`] is a small `Copy` value that a variant gives
//! meaning to, and a [`Game`] adds the history that undo and the repetition rule need.
//!
//! ```
//! use ponghauki_rules::{Game, Side, Variant};
//!
//! let mut game = Game::new(&Variant::classic());
//! for text in ["a3b2", "a1a3", "b2a1", "c1b2", "c3c1", "b2c3", "c1b2", "c3c1"] {
//!     game.play_text(text)?;
//! }
//! assert_eq!(game.position().turn(), Side::X);
//!
//! let joined = Variant::classic().join("a3", "c3")?;
//! assert_eq!(joined.edges().count(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod built_in;
mod chain_limit;
mod changes;
mod draft;
mod edit;
mod error;
mod game;
mod history;
mod illegal;
mod move_text;
mod movegen;
mod moves;
mod names;
mod notation;
mod outcome;
mod perft;
mod point;
mod position;
mod rules;
mod setup;
mod side;
mod switch;
mod turn;
mod validate;
mod variant;

pub use built_in::BuiltIn;
pub use draft::{Draft, DraftPoint};
pub use edit::{Edit, EditForm};
pub use error::{
    MoveError, MoveErrorKind, PositionError, PositionErrorKind, VariantError, VariantErrorKind,
    excerpt,
};
pub use game::Game;
pub use move_text::WrittenMove;
pub use movegen::Moves;
pub use moves::Move;
pub use outcome::{Outcome, Reason};
pub use perft::PerftError;
pub use point::{Point, PointSet, Points};
pub use position::Position;
pub use rules::{
    Blocked, Chains, Derived, Jump, Jumping, MillsProtect, MustCapture, Rules, SideRules,
};
pub use side::Side;
pub use switch::{Switch, Values};
pub use turn::Turn;
pub use variant::Variant;
