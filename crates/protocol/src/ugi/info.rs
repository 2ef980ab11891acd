//! The fields of an `info` line.

use std::fmt;
use std::time::Duration;

use super::{first_word, split_at_word};

/// A score as an engine states it, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InfoScore {
    /// `cp N`.
    Centipawns(i64),
    /// `mate N`: plies in UGI and moves in UCI, negative for a loss.
    Mate(i64),
}

/// What follows `info` in a line about a search. It displays as that, with a space in front.
///
/// ```
/// use ponghauki_protocol::ugi::{Info, InfoScore};
///
/// let info = Info::parse("depth 3 seldepth 9 score mate -2 pv a3b2 a1a3");
/// assert_eq!((info.depth, info.score), (Some(3), Some(InfoScore::Mate(-2))));
/// assert_eq!(info.to_string(), " depth 3 score mate -2 pv a3b2 a1a3");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info<'a> {
    /// `multipv`: the rank of this line, from 1.
    pub multipv: Option<u32>,
    /// `depth`.
    pub depth: Option<u32>,
    /// `score`.
    pub score: Option<InfoScore>,
    /// `nodes`.
    pub nodes: Option<u64>,
    /// `time`.
    pub time: Option<Duration>,
    /// `nps`.
    pub nps: Option<u64>,
    /// All that follows `pv`: the expected play.
    pub pv: &'a str,
}

impl<'a> Info<'a> {
    /// Reads what follows `info`. Unknown and malformed fields are
    /// left out, and so is all that follows `string`.
    pub fn parse(text: &'a str) -> Self {
        let text = split_at_word(text, "string").map_or(text, |(fields, _)| fields);
        let (mut info, mut rest) = (Self::default(), text);
        while !rest.is_empty() {
            let (word, after) = first_word(rest);
            let value = first_word(after).0;
            match word {
                "multipv" => info.multipv = value.parse().ok(),
                "depth" => info.depth = value.parse().ok(),
                "cp" => info.score = value.parse().ok().map(InfoScore::Centipawns),
                "mate" => info.score = value.parse().ok().map(InfoScore::Mate),
                "nodes" => info.nodes = value.parse().ok(),
                "time" => info.time = value.parse().ok().map(Duration::from_millis),
                "nps" => info.nps = value.parse().ok(),
                "pv" if info.pv.is_empty() => info.pv = after,
                _ => {}
            }
            rest = after;
        }
        info
    }
}

impl fmt::Display for Info<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn field(
            f: &mut fmt::Formatter,
            name: &str,
            value: Option<impl fmt::Display>,
        ) -> fmt::Result {
            value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
        }
        field(f, "multipv", self.multipv)?;
        field(f, "depth", self.depth)?;
        match self.score {
            Some(InfoScore::Centipawns(points)) => write!(f, " score cp {points}")?,
            Some(InfoScore::Mate(distance)) => write!(f, " score mate {distance}")?,
            None => {}
        }
        field(f, "nodes", self.nodes)?;
        field(f, "time", self.time.map(|time| time.as_millis()))?;
        field(f, "nps", self.nps)?;
        field(f, "pv", Some(self.pv).filter(|pv| !pv.is_empty()))
    }
}
