//! The kinds of schedule, and the shares of one.

use std::fmt;
use std::str::FromStr;

use ponghauki_rules::excerpt;

const MOST_SHARDS: u32 = 100_000;

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// Everybody meets everybody.
    RoundRobin,
    /// The first player meets each of the others.
    Gauntlet,
    /// In each round, everybody meets a new opponent with a similar score.
    Swiss,
}

impl Schedule {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::RoundRobin, Self::Gauntlet, Self::Swiss];

    /// As it is typed and stored.
    pub fn name(self) -> &'static str {
        ["round-robin", "gauntlet", "swiss"][self as usize]
    }
}

/// One of several equal stretches of a schedule, written like `2/8` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) number: u32,
    pub(super) count: u32,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(number, count): (&str, &str)| {
            Some(Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let is_valid = |it: &Self| (1..=it.count).contains(&it.number) && it.count <= MOST_SHARDS;
        text.split_once('/').and_then(read).filter(is_valid).ok_or_else(|| {
            format!(
                "{} is no shard; write K/N such as 2/8, with K from 1 to N and N up to {MOST_SHARDS}",
                excerpt(text))
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
