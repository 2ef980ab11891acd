//! What all the games of a tournament share, worked out once from its settings.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, OnceLock};

use ponghauki_formats::book::Opening;
use ponghauki_formats::record::Record;
use ponghauki_rules::{Side, Variant};
use ponghauki_solver::{Judge, TableError};
use ponghauki_standings::{Entry, RecordJudge};

use super::fixtures::Fixture;
use super::openings::{Openings, drawn_by_stage};
use super::schedule::Schedule;
use super::settings::Tournament;
use super::swiss;
use crate::entrant::distinct_names;
use crate::log::Log;
use crate::seed::scramble;
use crate::{ArenaError, Control};

pub(super) struct Plan<'a> {
    pub settings: &'a Tournament,
    pub variant: Variant,
    pub seed: u64,
    pub names: Vec<String>,
    /// The limits of each player.
    pub controls: Vec<Control>,
    /// The rounds of a Swiss schedule.
    pub rounds: Option<usize>,
    /// For each player, how often in a row it has hung while starting.
    pub hung_starts: Vec<AtomicU32>,
    pub openings: Vec<Opening>,
    /// Whether drawn openings were taken stage by stage.
    pub has_staged_openings: bool,
    /// It is opened once the folder is.
    pub log: OnceLock<Arc<Log>>,
}

impl<'a> Plan<'a> {
    /// A run that began with `uniform_openings` keeps them, so that all pairings get the same.
    pub fn new(
        settings: &'a Tournament,
        seed: u64,
        uniform_openings: bool,
    ) -> Result<Self, ArenaError> {
        let Tournament { entrants, table, control, openings, budget, .. } = settings;
        let (variant, pairs) =
            (Tournament::playable(&settings.variant), settings.games.div_ceil(2));
        let staged = match (openings, table) {
            (Openings::Drawn, Some(table)) if !uniform_openings => {
                drawn_by_stage(table, &variant, seed)?
            }
            _ => Vec::new(),
        };
        Ok(Self {
            settings,
            seed,
            names: distinct_names(entrants),
            controls: entrants.iter().map(|entrant| entrant.limits.over(control)).collect(),
            rounds: (settings.schedule == Schedule::Swiss)
                .then(|| settings.rounds.unwrap_or(swiss::usual_rounds(entrants.len()))),
            hung_starts: entrants.iter().map(|_| AtomicU32::new(0)).collect(),
            has_staged_openings: !staged.is_empty(),
            openings: openings.list(&variant, table.as_ref(), staged, seed, pairs, budget)?,
            variant,
            log: OnceLock::new(),
        })
    }

    pub fn is_stopped(&self) -> bool {
        self.settings.budget.is_cancelled()
    }

    /// A function that sums up a game, and marks its first losing move if there is a table.
    pub fn summarizer(&self) -> impl FnMut(&mut Record) -> Result<Entry, TableError> + use<> {
        let mut judge = self.settings.table.as_ref().map(|table| {
            let mut judge = Judge::new(table);
            // Each takes its own, so threads share no counter.
            judge.set_budget(self.settings.budget.fork());
            RecordJudge::new(judge)
        });
        move |record| {
            let review = judge.as_mut().map(|judge| judge.review(record)).transpose()?;
            record.first_losing_ply = review.and_then(|it| it.first_losing_ply());
            Ok(Entry::new(record, review))
        }
    }

    /// Every pairing gets the same openings.
    pub fn opening(&self, fixture: Fixture) -> &Opening {
        &self.openings[(fixture.round / 2 % self.openings.len() as u64) as usize]
    }

    /// Of a game in a Swiss schedule, from 1.
    pub fn swiss_round(&self, fixture: Fixture) -> Option<u64> {
        self.rounds.map(|_| fixture.index / (self.names.len() as u64 / 2 * self.settings.games) + 1)
    }

    /// The seed of a built-in level in one game.
    pub fn seed_of(&self, fixture: Fixture, side: Side) -> u64 {
        scramble(scramble(self.seed).wrapping_add(2 * fixture.index + side.index() as u64))
    }
}
