//! The games between two players.

use ponghauki_rules::Side;

use super::entry::Entry;
use super::repeats::Repeats;
use crate::rating::Sample;
use crate::{Pentanomial, Tally};

/// Results as one of the two players sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outcomes {
    pub tally: Tally,
    pub pairs: Pentanomial,
    /// The games that are in no pair, by their half points.
    singles: [u64; 3],
    /// The opening, side and half points of the latest game, while it waits for its return game.
    unpaired: Option<(u32, Side, u8)>,
}

impl Outcomes {
    fn add(&mut self, entry: &Entry, side: Side) {
        let (opening, half_points) = (entry.opening as u32, entry.half_points[side]);
        self.tally.add(half_points);
        match self.unpaired.take() {
            Some((earlier, other, before)) if earlier == opening && other != side => {
                self.singles[usize::from(before)] -= 1;
                self.pairs.0[usize::from(before + half_points)] += 1;
            }
            _ => {
                self.singles[usize::from(half_points)] += 1;
                self.unpaired = Some((opening, side, half_points));
            }
        }
    }

    pub fn reversed(mut self) -> Self {
        self.singles.reverse();
        Self { tally: self.tally.reversed(), pairs: self.pairs.reversed(), ..self }
    }

    /// The results with each game counted as `weight` of one.
    pub fn sample(&self, weight: f64) -> Sample {
        let weighted = |count: u64| count as f64 * weight;
        Sample { pairs: self.pairs.0.map(weighted), singles: self.singles.map(weighted) }
    }
}

/// The games between two players, as the first of them sees them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Meeting {
    pub players: [usize; 2],
    /// Without the double forfeits, which say nothing of who is stronger.
    pub outcomes: Outcomes,
    pub double_forfeits: u64,
    pub repeats: Repeats,
    /// The outcomes without any forfeit, once there has been one.
    played_out: Option<Box<Outcomes>>,
}

impl Meeting {
    pub fn new(players: [usize; 2]) -> Self {
        Self { players, ..Self::default() }
    }

    pub(super) fn add(&mut self, entry: &Entry, side: Side) {
        match (&entry.forfeit, &mut self.played_out) {
            (Some(_), None) => self.played_out = Some(Box::new(self.outcomes)),
            (None, Some(played_out)) => played_out.add(entry, side),
            _ => {}
        }
        if entry.is_void() { self.double_forfeits += 1 } else { self.outcomes.add(entry, side) }
    }

    pub fn played_out(&self) -> &Outcomes {
        self.played_out.as_deref().unwrap_or(&self.outcomes)
    }

    pub fn seen_by(&self, player: usize) -> Outcomes {
        if player == self.players[0] { self.outcomes } else { self.outcomes.reversed() }
    }

    /// All of a player's results in it.
    pub fn tally(&self, player: usize) -> Tally {
        let tally = self.seen_by(player).tally;
        Tally { losses: tally.losses + self.double_forfeits, ..tally }
    }
}
