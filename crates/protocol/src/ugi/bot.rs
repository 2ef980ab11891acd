//! A whole UGI engine around a function that chooses moves.

use std::io::{self, BufRead, BufWriter, Write};

use ponghauki_formats::text::printable;
use ponghauki_rules::{Game, Move, Variant};
use ponghauki_solver::{Level, Limits, Observer};

use super::session::{Bot, Session};
use crate::{Engine, Input};

/// Answers UGI or UCI until `quit` or the end of `input`, with moves from `choose`. The rules are
/// `variant` until the runner sets others.
///
/// `choose` gets a game that is not over, and the limits of `go`, of which
/// [`Limits::time_allowed`] is the time to spend. A long search should call
/// [`Observer::poll`] with its budget now and then, which answers `isready` and obeys `stop`. Its move is sent as it is,
/// legal or not.
///
/// ```
/// use ponghauki_protocol::ugi::run_bot;
/// use ponghauki_rules::Variant;
///
/// let (script, mut answers) = ("position startpos moves a3b2\ngo\n", Vec::new());
/// run_bot("First", &Variant::classic(), script.as_bytes(), &mut answers, |game, _, _| {
///     Ok(game.moves().next().expect("the game is not over"))
/// })?;
/// assert_eq!(answers, b"bestmove a1a3\n");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If `output` cannot be written, or with the first error of `choose`.
pub fn run_bot(
    name: &str,
    variant: &Variant,
    input: impl BufRead + Send + 'static,
    output: impl Write,
    mut choose: impl FnMut(&Game, &Limits, &mut dyn Observer) -> io::Result<Move>,
) -> io::Result<()> {
    let mut engine = Engine::new(variant);
    // At this level it only keeps the game, and solves nothing.
    engine.set_level(Level::Random);
    let bot = Bot { name: printable(name), choose: &mut choose };
    Session::new(engine, Some(bot), Input::new(input), &mut BufWriter::new(output)).run()
}
