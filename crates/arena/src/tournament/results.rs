//! What a tournament comes to.

use serde::Serialize;

use crate::standings::Meeting;
use crate::{Hypothesis, Incident, Pentanomial, Rating, Sprt, Standings, Tally};

/// The games between two players, as the first of them sees them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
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
    #[serde(skip)]
    weight: f64,
    #[serde(skip)]
    rating: Rating,
}

/// Its figures are finite.
impl Eq for Pairing {}

impl Pairing {
    /// A meeting as the player with the number `first` sees it.
    pub(super) fn new(players: [String; 2], first: usize, meeting: &Meeting) -> Self {
        let (outcomes, weight) = (meeting.seen_by(first), meeting.repeats.weight());
        Self {
            players,
            tally: meeting.tally(first),
            pentanomial: outcomes.pairs,
            distinct_games: meeting.repeats.distinct,
            weight,
            rating: Rating::of_repeated(outcomes.sample(1.0), outcomes.sample(weight)),
        }
    }

    /// The first player's lead. Games that only repeat others add nothing to its confidence.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The log-likelihood ratio of a test, to which games that only repeat others add nothing.
    pub fn llr(&self, sprt: Sprt) -> f64 {
        sprt.weighted_llr(self.pentanomial, self.weight)
    }
}

/// The results of a tournament, complete or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// The games in the schedule, or in this run's share of it.
    pub scheduled: u64,
    /// The seed, given or drawn.
    pub seed: u64,
    /// The standings.
    pub standings: Standings,
    /// The pairings, in the order played.
    pub pairings: Vec<Pairing>,
    /// One example of each reason for which each player forfeited.
    pub incidents: Vec<Incident>,
    /// What the SPRT has accepted.
    pub accepted: Option<Hypothesis>,
    /// Whether the SPRT ended with no answer, because the players only repeated their games.
    pub stalled: bool,
}

impl Results {
    /// Whether there is nothing left to play.
    pub fn is_complete(&self) -> bool {
        self.accepted.is_some() || self.stalled || self.standings.games() == self.scheduled
    }

    /// A player's lead over the opponents that it met, taken together.
    pub fn rating(&self, name: &str) -> Rating {
        self.standings.lead(name)
    }
}
