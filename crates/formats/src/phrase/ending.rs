//! How a game ended.

use ponghauki_rules::{Game, Outcome, Reason, Side};

use super::{Voice, sets};
use crate::record::Record;

impl Voice {
    /// `x wins: o is blocked` or `Red wins: Blue cannot move`.
    pub fn outcome(self, outcome: Outcome) -> String {
        self.verdict(outcome.winner, &self.reason(outcome.reason))
    }

    /// As [`Voice::outcome`] if the game is over, but a square is not called a line.
    pub fn result(self, game: &Game) -> Option<String> {
        let outcome = game.outcome()?;
        let (Self::Page, Reason::Line(side)) = (self, outcome.reason) else {
            return Some(self.outcome(outcome));
        };
        let held = sets::kind_held(game.variant(), game.position().stones(side));
        Some(self.verdict(outcome.winner, &format!("{} has a {held}", self.side(side))))
    }

    /// `o is blocked` or `Blue cannot move`.
    pub fn reason(self, reason: Reason) -> String {
        match (self, reason) {
            (Self::Page, Reason::Line(side)) => format!("{} has a line", self.side(side)),
            (Self::Page, Reason::Goal(side)) => format!("{} has reached a goal", self.side(side)),
            (Self::Page, Reason::Captured(side)) => {
                format!("{} has too few stones left", self.side(side))
            }
            (Self::Page, Reason::Blocked(side)) => format!("{} cannot move", self.side(side)),
            (Self::Page, Reason::MaxPlies) => "the move limit is reached".to_owned(),
            // Every reason has its own words in the rules.
            _ => reason.to_string(),
        }
    }

    /// `o wins: x resigns` or `Blue wins: Red resigned`.
    pub fn resignation(self, loser: Side) -> String {
        let verb = if self == Self::Terminal { "resigns" } else { "resigned" };
        self.verdict(Some(!loser), &format!("{} {verb}", self.side(loser)))
    }

    /// As [`Voice::outcome`], or else what the referee saw: `Red wins: Blue ran out of time`.
    pub fn ending(self, record: &Record) -> String {
        let (winner, deed) = (record.result.winner(), forfeit(&record.reason));
        match (self.result(&record.game), record.forfeiter()) {
            (Some(result), _) => result,
            (None, Some(loser)) => self.verdict(winner, &format!("{} {deed}", self.side(loser))),
            (None, None) if record.is_double_forfeit() => "Both lose: neither side started".into(),
            (None, None) if record.reason == "too-long" => {
                self.verdict(winner, "the game went on too long")
            }
            (None, None) => {
                self.verdict(winner, &format!("the game was stopped ({})", record.reason))
            }
        }
    }

    /// As [`Voice::ending`], with the referee's details after it.
    pub fn detailed_ending(self, record: &Record) -> String {
        let colon = if record.detail.is_empty() { "" } else { ": " };
        format!("{}{colon}{}", self.ending(record), record.detail)
    }

    fn verdict(self, winner: Option<Side>, cause: &str) -> String {
        match (winner, self) {
            (Some(winner), _) => format!("{} wins: {cause}", self.side(winner)),
            (None, Self::Terminal) => format!("draw: {cause}"),
            (None, Self::Page) => format!("Draw: {cause}"),
        }
    }
}

/// What a player did who forfeited with this [`Record::reason`], such as `ran out of time`.
pub fn forfeit(reason: &str) -> String {
    match reason {
        "time" => "ran out of time",
        "crash" => "crashed",
        "hang" => "stopped answering",
        "illegal-move" => "played an illegal move",
        "no-start" => "did not start",
        "memory" => "used too much memory",
        "processes" => "started too many processes",
        "scratch" => "wrote too much to its scratch folder",
        other => return format!("forfeited ({other})"),
    }
    .to_owned()
}
