//! The Chess Engine Communication Protocol, which XBoard speaks.
//!
//! [`run`](crate::run) chooses it when the first line is `xboard`. Each game is an engine-defined
//! variant there: the GUI shows a [`Board`] of squares, and the engine holds all the rules.

mod analysis;
mod backdrop;
mod board;
mod clock;
mod command;
mod features;
mod grid;
mod moves;
mod notation;
mod observer;
mod session;
mod thinking;

pub use board::{Board, BoardError};
pub(crate) use session::serve;

/// The variant that stands for the game that the engine was started with.
pub const VARIANT: &str = "ponghauki";

/// The letters of XBoard's piece types. A stone takes the sixth, the Advisor, because the first
/// would promote like a pawn.
pub const PIECES: &str = ".....S......s.";

/// The red, green and blue of x's and of o's stones, which [`Board::backdrop`] uses too.
pub const STONE_COLOURS: [[u8; 3]; 2] = [[0xc8, 0x37, 0x2d], [0x25, 0x63, 0xb8]];

/// The option that blacks out the squares which are no points. A GUI that shows
/// [`Board::backdrop`] sets it to 0, since lines cross those squares.
pub const BLACK_OUT: &str = "BlackOut";
