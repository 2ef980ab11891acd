//! The files and text forms of ponghauki.
//!
//! Every file that people write is decoded by [`text`], and every JSON document is parsed by
//! [`json`], so all of them accept the same encodings and report faults in the same way.

pub mod book;
pub mod diagram;
mod fault;
pub mod file;
pub mod geometry;
pub mod json;
pub mod layout;
pub mod lines;
pub mod pgn;
pub mod phrase;
pub mod record;
mod result;
pub mod text;
pub mod variant;
mod words;

pub use fault::{Fault, FileError, near, nearest, suggestion};
pub use result::GameResult;
pub use words::{counted, grouped, listed, percent};
