//! Counting games in the order of the schedule, whether just played or read back.
//!
//! Games finish in any order. Counting them in the schedule's keeps the Swiss pairings, and the
//! game at which a test stops, independent of the concurrency.

use std::collections::BTreeMap;
use std::ops::Range;

use ponghauki_standings::{Entry, Hypothesis, Pairing, Sprt, Standings};

use super::fixtures::{Fixture, Fixtures};
use super::plan::Plan;
use super::results::Results;
use super::schedule::Schedule;
use super::stored::Stage;
use super::swiss;
use crate::seed::scramble;

/// A test gives up when this many games, and a pair for each opening, have brought nothing new.
const STALLING_GAMES: u64 = 200;

pub(super) struct Ledger<'a> {
    plan: &'a Plan<'a>,
    fixtures: Fixtures,
    /// The indices of the games that this run is to play.
    share: Range<u64>,
    standings: Standings,
    /// Consecutive games that wait for an earlier one, by the index of the first.
    waiting: BTreeMap<u64, Vec<Entry>>,
    /// The games counted and the games waiting.
    finished: u64,
    accepted: Option<Hypothesis>,
    /// The setups and variations that a test has seen, and after how many games they last grew.
    latest_news: (u64, u64),
}

impl<'a> Ledger<'a> {
    /// `stages` are those of the schedule, unless it is Swiss.
    pub fn new(plan: &'a Plan, stages: &[Stage]) -> Self {
        let (settings, players) = (plan.settings, plan.names.len());
        let (mut standings, mut fixtures) = (Standings::default(), Fixtures::new(players));
        plan.names.iter().for_each(|name| _ = standings.enrol(name));
        for stage in stages.iter().filter(|_| plan.rounds.is_none()) {
            let numbers: Vec<usize> =
                stage.players.iter().filter_map(|it| standings.number(it)).collect();
            let hosts = if settings.schedule == Schedule::Gauntlet { 1 } else { players };
            for (place, &host) in numbers.iter().enumerate().take(hosts) {
                let guests = numbers[place + 1..].iter().filter(|&&guest| guest != host);
                guests.for_each(|&guest| {
                    fixtures.fill([host, guest], stage.games.min(settings.games))
                });
            }
        }
        let share = match (plan.rounds, settings.shard) {
            (Some(rounds), _) => 0..(rounds * (players / 2)) as u64 * settings.games,
            (None, Some(shard)) => fixtures.share(shard),
            (None, None) => 0..fixtures.total(),
        };
        let (waiting, accepted, latest_news) = (BTreeMap::new(), None, (0, 0));
        let mut ledger =
            Self { plan, fixtures, share, standings, waiting, finished: 0, accepted, latest_news };
        ledger.pair_if_due();
        ledger
    }

    pub fn scheduled(&self) -> u64 {
        self.share.end - self.share.start
    }

    /// The games of all shards together, unless later games depend on earlier results.
    pub fn whole_schedule(&self) -> Option<u64> {
        (self.plan.settings.sprt.is_none() && self.plan.rounds.is_none())
            .then(|| self.fixtures.total())
    }

    /// That of the game last counted, as the player that began it with x sees it.
    pub fn latest_pairing(&self) -> Option<Pairing> {
        let Fixture { players: [x, o], round, .. } =
            self.fixtures.get(self.next().checked_sub(1)?)?;
        Some(self.standings.pairing(if round % 2 == 0 { [x, o] } else { [o, x] }))
    }

    pub fn finished(&self) -> u64 {
        self.finished
    }

    /// The index of the next game to count.
    pub fn next(&self) -> u64 {
        self.share.start + self.standings.games()
    }

    /// The index after the last game that belongs to the run.
    pub fn end(&self) -> u64 {
        if self.is_complete() { self.next() } else { self.share.end }
    }

    /// Whether no later game can belong to the run.
    pub fn is_decided(&self) -> bool {
        self.accepted.is_some() || self.next() == self.share.end
    }

    pub fn is_complete(&self) -> bool {
        self.is_decided() || self.is_stalled()
    }

    fn is_stalled(&self) -> bool {
        let patience = STALLING_GAMES + 2 * self.plan.openings.len() as u64;
        self.plan.settings.sprt.is_some()
            && !self.is_decided()
            && self.standings.games() - self.latest_news.1 >= patience
    }

    /// The first game from `index` on that is still to be played, with as followers only those that
    /// are too. `None` if there is none, or if its Swiss round is not yet paired.
    pub fn first_missing(&self, index: u64) -> Option<Fixture> {
        let mut index = index.max(self.next());
        while let Some(games) = self.waiting.get(&index) {
            index += games.len() as u64;
        }
        let end = self.waiting.range(index..).next().map_or(self.share.end, |(&first, _)| first);
        let fixture = self.fixtures.get(index).filter(|_| index < end)?;
        Some(Fixture { followers: fixture.followers.min(end - index - 1), ..fixture })
    }

    /// Whether games will still be added to the schedule.
    pub fn has_rounds_to_pair(&self) -> bool {
        self.fixtures.total() < self.share.end
    }

    /// Takes in consecutive games, of which the first has the index `first`.
    pub fn hand_in(&mut self, first: u64, games: Vec<Entry>) {
        self.finished += games.len() as u64;
        if first != self.next() {
            self.waiting.insert(first, games);
            return;
        }
        self.count(first, &games);
        while !self.is_complete()
            && let Some(games) = self.waiting.remove(&self.next())
        {
            self.count(self.next(), &games);
        }
    }

    fn count(&mut self, first: u64, games: &[Entry]) {
        let fixture = self.enter(first, games);
        if let Some(sprt) = self.plan.settings.sprt.filter(|_| fixture.round % 2 == 1) {
            self.test(sprt);
        }
        self.pair_if_due();
    }

    /// Adds games of one block to the standings, and returns the first of them.
    fn enter(&mut self, first: u64, games: &[Entry]) -> Fixture {
        let first = self.fixtures.get(first).expect("only listed games are handed in");
        for (fixture, entry) in first.onwards().zip(games) {
            self.standings.enter(fixture.players, entry);
        }
        first
    }

    /// Under a test, games are handed in one by one.
    fn test(&mut self, sprt: Sprt) {
        let pairing = self.standings.pairing(self.fixtures.pairings().next().unwrap_or([0, 1]));
        self.accepted = sprt.verdict(pairing.llr(sprt));
        if pairing.novelties > self.latest_news.0 {
            self.latest_news = (pairing.novelties, self.standings.games());
        }
    }

    fn pair_if_due(&mut self) {
        if self.has_rounds_to_pair() && self.next() == self.fixtures.total() {
            let seed = scramble(scramble(self.plan.seed) ^ self.next());
            let have_met = |players| self.fixtures.between(players) > 0;
            for players in swiss::pair(&self.standings.tallies(), seed, &have_met) {
                self.fixtures
                    .fill(players, self.fixtures.between(players) + self.plan.settings.games);
            }
        }
    }

    /// The results of all finished games, also of those behind a gap.
    pub fn into_results(mut self) -> Results {
        let (stalled, scheduled) = (self.is_stalled(), self.scheduled());
        if !self.is_complete() {
            for (first, games) in std::mem::take(&mut self.waiting) {
                self.enter(first, &games);
            }
        }
        let Self { plan, standings, accepted, .. } = self;
        let pairings = self.fixtures.pairings().map(|players| standings.pairing(players));
        let pairings =
            pairings.filter(|it| plan.settings.shard.is_none() || it.tally.games() > 0).collect();
        let players = plan.names.iter().zip(&plan.settings.entrants);
        let submissions = players
            .filter_map(|(name, it)| Some((name.clone(), it.submitted()?.clone())))
            .collect();
        Results { scheduled, submissions, seed: plan.seed, standings, pairings, accepted, stalled }
    }
}
