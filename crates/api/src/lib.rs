//! Each request of the pages that keeps no state, as a plain function from JSON to JSON.
//!
//! ```
//! use ponghauki_api::{Api, ROUTES};
//! use ponghauki_rules::Variant;
//! use ponghauki_solver::Budget;
//!
//! let game = ROUTES.iter().find(|route| route.name == "game").unwrap();
//! let api = Api::new(Variant::classic(), None);
//! let answer = (game.answer)(&api, br#"{"moves": ["a3b2"]}"#, &Budget::new()).unwrap();
//! assert!(answer.contains(r#""position":".xxoo o 1""#));
//! ```

mod about;
mod api;
mod frame;
mod game;
mod lesson;
pub mod limits;
mod package;
mod players;
mod refusal;
mod routes;
mod rules;
mod step;
mod study;
mod teaching;
mod tournament;

pub use about::Offer;
pub use api::Api;
pub use frame::{Frame, Pair, move_texts};
pub use refusal::{Answer, Kind, Refusal};
pub use routes::{PACKAGE_ROUTES, ROUTES, Route, Work, read_request, typescript};
pub use rules::reference;
