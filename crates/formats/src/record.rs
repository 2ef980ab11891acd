//! Game records: `games.jsonl`, with one JSON object for each game.
//!
//! ```
//! use ponghauki_formats::record::Records;
//! use ponghauki_rules::Variant;
//!
//! let line = r#"{"x": "Ada", "o": "Bo", "position": "xx.oo x 0", "moves": ["a3b2"], "result": "p1win", "reason": "time"}"#;
//! for record in Records::new(line.as_bytes(), &Variant::classic()) {
//!     let record = record?;
//!     assert_eq!(record.game.played().len(), 1);
//!     assert!(record.forfeiter().is_some());
//! }
//! # Ok::<(), ponghauki_formats::Fault>(())
//! ```

mod move_info;
mod reader;
mod writer;

use ponghauki_rules::{Game, Side};

use crate::GameResult;
pub use move_info::{MoveInfo, MoveScore};
pub use reader::Records;
pub use writer::RecordWriter;

/// The longest line of a record file: 4 MiB, which holds any game of 100,000 plies.
pub const MAX_RECORD_BYTES: usize = 4 << 20;

/// The reason of a game for which a player had no program to run, or neither started. The result of
/// the latter is written as a draw, since nobody won, but both players lose it.
pub const NO_START: &str = "no-start";

const FORMAT: u32 = 1;

/// A game that has ended, and who played it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Its place in a tournament's schedule, from 1.
    pub number: Option<u64>,
    /// Its round, from 1, if its players were paired by their earlier results.
    pub swiss_round: Option<u64>,
    /// The games in that whole schedule, if their number was known when this one was played.
    pub scheduled: Option<u64>,
    /// The names of x and o.
    pub players: [String; 2],
    /// The rules, the first position and the moves.
    pub game: Game,
    /// How many of the first moves came from an opening book, and so from neither player.
    pub book_plies: usize,
    /// Who won.
    pub result: GameResult,
    /// One word for how it ended: a [`Reason::name`](ponghauki_rules::Reason::name), or the
    /// referee's, such as `time`.
    pub reason: String,
    /// What the referee saw, if the rules did not end the game; otherwise empty.
    pub detail: String,
    /// Where both players forfeited, the part of that which concerns x, and o.
    pub details: Option<[String; 2]>,
    /// What x and o last wrote to their standard error, if one of them crashed.
    pub stderr: Option<[String; 2]>,
    /// Which of the moves, from 1, first turned its player's position into a lost one.
    pub first_losing_ply: Option<usize>,
    /// For x and o, whether it forfeited without being started, having hung at start-up too often.
    pub barred: [bool; 2],
    /// The day on which it ended, in UTC, like `2024-02-29`.
    pub date: Option<String>,
    /// The time controls of x and o, as PGN writes them.
    pub time_controls: Option<[String; 2]>,
    /// The milliseconds of processor time that x and o used, where that was measured.
    pub processor_times: [Option<u64>; 2],
    /// How each of the moves was found; empty if nothing is known.
    pub move_info: Vec<MoveInfo>,
}

impl Record {
    /// The record of `game` as the rules leave it: a draw called `unfinished` if it is not over.
    pub fn new(players: [String; 2], game: Game) -> Self {
        let outcome = game.outcome();
        Self {
            number: None,
            swiss_round: None,
            scheduled: None,
            players,
            game,
            book_plies: 0,
            result: GameResult::of_winner(outcome.and_then(|end| end.winner)),
            reason: outcome.map_or("unfinished", |end| end.reason.name()).to_owned(),
            detail: String::new(),
            details: None,
            stderr: None,
            first_losing_ply: None,
            barred: [false; 2],
            date: None,
            time_controls: None,
            processor_times: [None; 2],
            move_info: Vec::new(),
        }
    }

    /// The side that lost a game which the rules had not ended.
    pub fn forfeiter(&self) -> Option<Side> {
        self.result.winner().filter(|_| self.game.outcome().is_none()).map(|winner| !winner)
    }

    /// Whether both players forfeited it.
    pub fn is_double_forfeit(&self) -> bool {
        self.result == GameResult::Draw && self.game.outcome().is_none() && self.reason == NO_START
    }
}
