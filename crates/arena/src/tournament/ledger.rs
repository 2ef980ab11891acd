//! Counting games in the order of the schedule, whether just played or read back.

use super::plan::Plan;
use super::{Pairing, Results};
use crate::standings::{Entry, Meeting};
use crate::{Hypothesis, Standings};

pub(super) struct Ledger<'a> {
    plan: &'a Plan<'a>,
    standings: Standings,
    accepted: Option<Hypothesis>,
}

impl<'a> Ledger<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let mut standings = Standings::default();
        plan.names.iter().for_each(|name| _ = standings.enrol(name));
        Self { plan, standings, accepted: None }
    }

    /// The games counted, which is also the index of the next.
    pub fn games(&self) -> u64 {
        self.standings.games()
    }

    pub fn is_complete(&self) -> bool {
        self.accepted.is_some() || self.games() == self.plan.total()
    }

    /// Counts the next game.
    pub fn count(&mut self, entry: &Entry) {
        let fixture = self.plan.fixture(self.games());
        self.standings.enter(fixture.players, entry);
        if let Some(sprt) = self.plan.settings.sprt.filter(|_| fixture.round % 2 == 1)
            && let Some(meeting) = self.standings.meeting([0, 1])
        {
            let llr = sprt.weighted_llr(meeting.seen_by(0).pairs, meeting.repeats.weight());
            self.accepted = sprt.verdict_on(llr);
        }
    }

    pub fn into_results(self) -> Results {
        let (plan, standings, unplayed) = (self.plan, self.standings, Meeting::default());
        let pairing = |&players: &[usize; 2]| {
            let meeting = standings.meeting(players).unwrap_or(&unplayed);
            Pairing::new(players.map(|player| plan.names[player].clone()), players[0], meeting)
        };
        Results {
            scheduled: plan.total(),
            seed: plan.seed,
            pairings: plan.pairings.iter().map(pairing).collect(),
            incidents: standings.incidents().to_vec(),
            standings,
            accepted: self.accepted,
            stalled: false,
        }
    }
}
