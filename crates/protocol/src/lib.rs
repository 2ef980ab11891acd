//! The ponghauki engine and the line protocols that it speaks.
//!
//! [`Engine`] holds the game, the options and the player, and knows no protocol. [`run`] puts it
//! behind the protocol that the other side opens with. [`ugi`] has the messages of both
//! directions, for programs that drive engines; [`cecp`] has the board as XBoard shows it; and
//! [`console`] is the game for a person at a terminal. An adapter for another protocol is built
//! from the same [`Engine`], [`Input`] and [`Listener`].
//!
//! ```
//! use ponghauki_protocol::{Engine, run};
//! use ponghauki_rules::Variant;
//!
//! let script = "position fen xxo.o x\nquery p1turn\n";
//! let mut answers = Vec::new();
//! run(Engine::new(&Variant::classic()), script.as_bytes(), &mut answers)?;
//! assert_eq!(answers, b"response true\n");
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod cecp;
pub mod console;
mod engine;
mod input;
mod listener;
mod option;
pub mod ugi;

use std::io::{self, BufRead, BufWriter, Write};

pub use engine::{Engine, EngineError, EngineOption};
pub use input::{Event, Input, MAX_LINE_BYTES};
pub use listener::Listener;
pub use option::OptionKind;

/// The engine's name and version, as it gives them to a GUI.
pub const NAME: &str = concat!("ponghauki ", env!("CARGO_PKG_VERSION"));

/// Answers the lines of `input` until `quit` or the end of the input: in CECP if the first line is
/// `xboard`, and otherwise in UGI.
///
/// # Errors
/// If `output` cannot be written.
pub fn run(
    engine: Engine,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let mut input = Input::new(input);
    let first = input.wait();
    let serve = match &first {
        Event::Line(line) if line.eq_ignore_ascii_case("xboard") => cecp::serve,
        _ => ugi::serve,
    };
    input.put_back(vec![first]);
    serve(engine, input, &mut BufWriter::new(output))
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/developers.md")]
struct Manual;
