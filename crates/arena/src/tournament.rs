//! A tournament: its settings, and the steps from them to its results.

mod folder;
mod judge;
mod ledger;
mod openings;
mod plan;
mod preflight;
mod referee;
mod results;
mod seat;
mod workers;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ponghauki_rules::Variant;
use ponghauki_solver::Table;

use crate::error::require;
use crate::{ArenaError, Control, Entrant, Sprt};
use folder::Folder;
pub use folder::RECORDS_FILE;
use ledger::Ledger;
pub use openings::Openings;
use plan::Plan;
pub use plan::Schedule;
pub use results::{Pairing, Results};

const MOST_PLAYERS: usize = 1_000;
const MOST_GAMES: u64 = 1_000_000_000_000;
/// The ply limit that rules with no draw rule get.
const DEFAULT_PLIES: u32 = 1_000;
/// Longer games would not fit on a line of the protocol.
const MOST_PLIES: u32 = 50_000;

/// What a tournament reports while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something that the user should know, and that does not stop the run.
    Warning(&'a str),
    /// More games have been counted.
    Progress {
        /// The games counted.
        done: u64,
        /// The games scheduled.
        total: u64,
    },
}

/// The settings of a tournament.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tournament {
    /// The rules. See [`Tournament::playable`].
    pub variant: Variant,
    /// The players.
    pub entrants: Vec<Entrant>,
    /// Who meets whom.
    pub schedule: Schedule,
    /// The games of each pairing: 100 unless set. Each two share an opening and swap sides.
    pub games: u64,
    /// Where the games begin.
    pub openings: Openings,
    /// The limits and deadlines.
    pub control: Control,
    /// Fixes the play of built-in levels and the order of drawn openings. Without one, a resumed
    /// run keeps its own, and a new run draws one.
    pub seed: Option<u64>,
    /// A test that ends a match of two players as soon as it has an answer.
    pub sprt: Option<Sprt>,
    /// The table of the rules, for judging moves and for the levels that use one.
    pub table: Option<Table>,
    /// How many games are played at once. It changes no result of built-in levels.
    pub concurrency: NonZeroUsize,
    /// The folder for the records.
    pub out: Option<PathBuf>,
    /// Whether to finish the run in that folder. Otherwise it must hold none.
    pub resume: bool,
    /// Whether to log the protocol in that folder.
    pub log: bool,
    /// Setting it ends the run, without the games in progress. A run that ends early sets it too.
    pub stop: Arc<AtomicBool>,
}

impl Tournament {
    /// A round robin from the start position, one game at a time and with no records.
    pub fn new(variant: &Variant, entrants: Vec<Entrant>) -> Self {
        Self {
            variant: variant.clone(),
            entrants,
            schedule: Schedule::RoundRobin,
            games: 100,
            openings: Openings::Start,
            control: Control::default(),
            seed: None,
            sprt: None,
            table: None,
            concurrency: NonZeroUsize::MIN,
            out: None,
            resume: false,
            log: false,
            stop: Arc::default(),
        }
    }

    /// The rules that a tournament plays by: these, drawn after 1,000 plies if they have no draw
    /// rule. The limit is then part of their name.
    pub fn playable(variant: &Variant) -> Variant {
        if variant.max_plies().is_some() || variant.repetitions().is_some() {
            return variant.clone();
        }
        let limit = variant.start().plies().saturating_add(DEFAULT_PLIES);
        variant.with_max_plies(limit).with_name(&format!("{} --max-plies {limit}", variant.name()))
    }

    /// Plays it, and calls `report` from any of its threads.
    ///
    /// # Errors
    /// Before any game if a setting is wrong, a program cannot be started or the folder holds
    /// another run; later only if the disk, the system or the table fails.
    pub fn play(&self, report: &(dyn Fn(Event) + Sync)) -> Result<Results, ArenaError> {
        self.check()?;
        let warn = |text: &str| report(Event::Warning(text));
        let resumed = self.out.as_deref().filter(|_| self.resume);
        let earlier_seed = resumed.and_then(Folder::seed_of);
        // A drawn seed is small enough to type, and to survive any reader of JSON.
        let seed = self.seed.or(earlier_seed).unwrap_or_else(|| rand::random::<u32>().into());
        let plan = Plan::new(self, seed)?;
        if let Some(limit) = plan.variant.max_plies().filter(|_| self.variant.max_plies().is_none())
        {
            warn(&format!("these rules have no draw rule, so games are drawn at ply {limit}"));
        }
        preflight::run(&plan, &warn)?;
        let mut ledger = Ledger::new(&plan);
        let mut folder = self.out.as_deref().map(|path| Folder::open(path, &plan)).transpose()?;
        if let Some(path) = resumed.filter(|_| earlier_seed.is_none()) {
            warn(&format!("{} holds no run to resume, so a new one begins", path.display()));
        }
        if let Some(folder) = folder.as_mut().filter(|_| self.resume) {
            folder.recover(&plan, &mut ledger, report)?;
        }
        let log = folder.as_ref().filter(|_| self.log).map(Folder::open_log).transpose()?;
        let results = workers::run(&plan, ledger, folder.as_mut(), log.as_ref(), report)?;
        folder.map(Folder::close).transpose()?;
        if let Some(failure) = log.as_ref().and_then(|log| log.failure()) {
            warn(&format!("the protocol log is incomplete: {failure}"));
        }
        Ok(results)
    }

    fn check(&self) -> Result<(), ArenaError> {
        let players = self.entrants.len();
        require!(
            (2..=MOST_PLAYERS).contains(&players),
            "a tournament needs 2 to {MOST_PLAYERS} players, and this one has {players}"
        );
        require!((1..=MOST_GAMES).contains(&self.games), "a pairing needs 1 to {MOST_GAMES} games");
        require!(
            self.sprt.is_none() || players == 2,
            "an SPRT compares two players, and there are {players}; leave out the test or the others"
        );
        require!(
            self.out.is_some() || !(self.resume || self.log),
            "resuming and logging need a folder for the records; name one"
        );
        require!(
            self.variant.plies_left(self.variant.start()).is_none_or(|left| left <= MOST_PLIES),
            "a tournament game can have {MOST_PLIES} plies at most; lower the ply limit"
        );
        require!(
            self.table
                .as_ref()
                .is_none_or(|it| { it.variant().endless().plays_like(&self.variant.endless()) }),
            "the table belongs to other rules; solve these"
        );
        self.control.check()
    }
}
