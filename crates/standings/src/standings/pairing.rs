//! The games between two players, and what they say of who is stronger.

use serde::Serialize;

use super::Standings;
use super::meeting::Meeting;
use crate::{Pentanomial, Rating, Sprt, Tally};

/// The games between two players, as the first of them sees them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pairing {
    /// Their names.
    pub players: [String; 2],
    /// The games.
    #[serde(flatten)]
    pub tally: Tally,
    /// The complete pairs of games.
    pub pentanomial: Pentanomial,
    /// How many of the games differ from each other in sides, opening, moves or result.
    pub distinct_games: u64,
    /// The first player's lead. Games that only repeat others add nothing to its confidence.
    #[serde(flatten)]
    pub rating: Rating,
    /// A count that grows with each game that is new evidence.
    #[serde(skip)]
    pub novelties: u64,
    #[serde(skip)]
    weight: f64,
}

impl Standings {
    /// The games between the players with these numbers, as the first sees them.
    pub fn pairing(&self, players: [usize; 2]) -> Pairing {
        let unplayed = Meeting::default();
        let meeting = self.meeting(players).unwrap_or(&unplayed);
        let (outcomes, weight) = (meeting.seen_by(players[0]), meeting.repeats.weight());
        Pairing {
            players: players.map(|it| self.players[it].name.clone()),
            tally: meeting.tally(players[0]),
            pentanomial: outcomes.pairs,
            distinct_games: meeting.repeats.distinct,
            rating: Rating::of_repeated(outcomes.sample(1.0), outcomes.sample(weight)),
            novelties: meeting.repeats.setups + meeting.repeats.variations,
            weight,
        }
    }
}

impl Pairing {
    /// The log-likelihood ratio of a test, to which games that only repeat others add nothing.
    pub fn llr(&self, sprt: Sprt) -> f64 {
        sprt.llr(self.pentanomial, self.weight)
    }
}
