//! What a GUI says to an engine.

use std::time::Duration;

use super::moves::NULL_MOVE;
use crate::ugi::first_word;

/// A line from the GUI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command<'a> {
    Protover,
    New,
    Variant(&'a str),
    SetBoard(&'a str),
    Force,
    Go,
    PlayOther,
    Move(&'a str),
    MoveNow,
    /// `undo` and `remove`, with the plies to take back.
    Undo(usize),
    Result,
    Draw,
    Level {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
    MoveTime(Duration),
    Depth(u32),
    Time(Duration),
    Ping(&'a str),
    Post(bool),
    Analyze,
    Exit,
    Status,
    Hint,
    Book,
    Lift(&'a str),
    Option {
        name: &'a str,
        value: &'a str,
    },
    Quit,
    /// A command that asks nothing of this engine.
    Ignored,
}

const IGNORED: [&str; 15] = [
    "xboard", "accepted", "rejected", "random", "hard", "easy", "otim", "computer", "name",
    "rating", "ics", "put", "hover", "memory", "cores",
];

impl<'a> Command<'a> {
    /// Reads one line. The error is the ERRORTYPE of the protocol's `Error` reply.
    pub fn parse(line: &'a str) -> Result<Self, &'static str> {
        const BAD_NUMBER: &str = "bad number";
        let (word, rest) = first_word(line);
        Ok(match word.to_ascii_lowercase().as_str() {
            "protover" => Self::Protover,
            "new" => Self::New,
            "variant" => Self::Variant(rest),
            "setboard" => Self::SetBoard(rest),
            "force" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "usermove" => Self::Move(rest),
            "?" => Self::MoveNow,
            "undo" => Self::Undo(1),
            "remove" => Self::Undo(2),
            "result" => Self::Result,
            "draw" => Self::Draw,
            "level" => level(rest).ok_or("write level MOVES MINUTES[:SECONDS] INCREMENT")?,
            "st" => Self::MoveTime(time(rest, 1.0).ok_or(BAD_NUMBER)?),
            "sd" => Self::Depth(rest.parse().map_err(|_| BAD_NUMBER)?),
            "time" => Self::Time(time(rest, 0.01).ok_or(BAD_NUMBER)?),
            "ping" => Self::Ping(rest),
            "post" => Self::Post(true),
            "nopost" => Self::Post(false),
            "analyze" => Self::Analyze,
            "exit" => Self::Exit,
            "." => Self::Status,
            "hint" => Self::Hint,
            "bk" => Self::Book,
            "lift" => Self::Lift(rest),
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                Self::Option { name: name.trim(), value: value.trim() }
            }
            "quit" => Self::Quit,
            word if IGNORED.contains(&word) => Self::Ignored,
            // A GUI that rejected `usermove` sends moves bare. A square ends in a digit, whatever
            // its point is called, and no command does.
            NULL_MOVE => Self::Move(word),
            _ if rest.is_empty() && word.ends_with(|last: char| last.is_ascii_digit()) => {
                Self::Move(word)
            }
            _ => return Err("unknown command"),
        })
    }
}

/// A number of units of `seconds` each. A clock that has run out reads as zero.
fn time(text: &str, seconds: f64) -> Option<Duration> {
    let units = text.parse().ok().filter(|units: &f64| units.is_finite())?;
    // The cast saturates.
    Some(Duration::from_millis((units * seconds * 1000.0).round() as u64))
}

fn level(text: &str) -> Option<Command<'static>> {
    let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    // The protocol reserves whatever follows the time for its later versions.
    let base =
        base.split(|letter: char| !letter.is_ascii_digit() && !":.".contains(letter)).next()?;
    let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
    let base = time(minutes, 60.0)?.saturating_add(time(seconds, 1.0)?);
    Some(Command::Level { moves: moves.parse().ok()?, base, increment: time(increment, 1.0)? })
}
