//! Online games, each in a room, which the routes and the store call a table.
//! A change is on disk before anybody hears of it.

mod code;
mod live;
mod lobby;
mod room;
mod store;
mod token;

pub use live::LiveRoom;
pub use lobby::{Lobby, Visitor};
pub use room::Action;
pub use token::Token;
