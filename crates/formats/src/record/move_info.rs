//! What is known of how a move was found.

use std::fmt;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// The time that a move took, and what its player said of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveInfo {
    /// By the referee's clock.
    pub time: Option<Duration>,
    /// For the player that moved.
    pub score: Option<MoveScore>,
    /// The plies that it searched.
    pub depth: Option<u32>,
}

/// A player's opinion of its move. It displays as `+0.25`, `+M3` or `-M2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveScore {
    /// An estimate, in hundredths.
    Estimate(i64),
    /// A win in this many plies, or a loss if it is negative.
    Mate(i64),
}

impl fmt::Display for MoveScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Estimate(points) => write!(f, "{:+.2}", points as f64 / 100.0),
            Self::Mate(plies @ 1..) => write!(f, "+M{plies}"),
            Self::Mate(plies) => write!(f, "-M{}", plies.unsigned_abs()),
        }
    }
}

/// An estimate is a number, and a mate its text.
impl Serialize for MoveScore {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Estimate(points) => serializer.serialize_i64(points),
            Self::Mate(_) => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for MoveScore {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let mate = || value.as_str()?.replacen('M', "", 1).parse().ok().map(Self::Mate);
        let fault = || D::Error::custom(r#"a score is a whole number, or like "+M3" or "-M2""#);
        value.as_i64().map(Self::Estimate).or_else(mate).ok_or_else(fault)
    }
}
