//! What a tournament comes to.

use std::collections::BTreeMap;

use ponghauki_standings::{Hypothesis, Pairing, Standings, Submitted};

/// The results of a tournament, complete or not.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The games in the schedule, or in this run's share of it.
    pub scheduled: u64,
    /// The seed, given or drawn.
    pub seed: u64,
    /// The standings.
    pub standings: Standings,
    /// The pairings, in the order played.
    pub pairings: Vec<Pairing>,
    /// Which work each submission is, by the name of its player.
    pub submissions: BTreeMap<String, Submitted>,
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
}
