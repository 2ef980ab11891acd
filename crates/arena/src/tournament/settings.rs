//! The settings of a tournament.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use ponghauki_rules::Variant;
use ponghauki_solver::{Budget, Table};
use ponghauki_standings::Sprt;

use super::openings::Openings;
use super::schedule::{Schedule, Shard};
use super::swiss;
use crate::error::require;
use crate::{ArenaError, Control, Entrant};

const MOST_PLAYERS: usize = 1_000;
const MOST_GAMES: u64 = 1_000_000_000_000;
/// The ply limit that rules with no draw rule get.
const DEFAULT_PLIES: u32 = 1_000;
/// Longer games would not fit on a line of the protocol.
const MOST_PLIES: u32 = 50_000;

/// The settings of a tournament.
#[derive(Clone, Debug)]
pub struct Tournament {
    /// The rules. See [`Tournament::playable`].
    pub variant: Variant,
    /// The players.
    pub entrants: Vec<Entrant>,
    /// Who meets whom.
    pub schedule: Schedule,
    /// The games of each pairing: 100 unless set. Each two share an opening and swap sides.
    pub games: u64,
    /// The rounds of a Swiss schedule. Without a number, two more than would find one winner.
    pub rounds: Option<usize>,
    /// The only share of the schedule to play.
    pub shard: Option<Shard>,
    /// Where the games begin.
    pub openings: Openings,
    /// The limits and deadlines.
    pub control: Control,
    /// Fixes the play of built-in levels and the choice of openings. Without one, a resumed
    /// run keeps its own, a shard takes 1, and any other run draws one.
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
    /// Whether to finish that run with the players, games or rounds that these settings add to it.
    pub extend: bool,
    /// The players whose games in that run are put aside and played again.
    pub replay: Vec<String>,
    /// Whether to log the protocol in that folder.
    pub log: bool,
    /// Cancelling it ends the run, without the games in progress. A run that ends early cancels it.
    pub budget: Budget,
}

impl Tournament {
    /// A round robin from the start position, one game at a time and with no records.
    pub fn new(variant: &Variant, entrants: Vec<Entrant>) -> Self {
        Self {
            variant: variant.clone(),
            entrants,
            schedule: Schedule::RoundRobin,
            games: 100,
            rounds: None,
            shard: None,
            openings: Openings::Start,
            control: Control::default(),
            seed: None,
            sprt: None,
            table: None,
            concurrency: NonZeroUsize::MIN,
            out: None,
            resume: false,
            extend: false,
            replay: Vec::new(),
            log: false,
            budget: Budget::new(),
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

    /// Whether it goes on with a run that its folder may hold.
    pub(super) fn continues(&self) -> bool {
        self.resume || self.extend || !self.replay.is_empty()
    }

    pub(super) fn check(&self) -> Result<(), ArenaError> {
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
        self.check_schedule()?;
        require!(
            self.out.is_some() || !(self.continues() || self.log),
            "resuming and logging need a folder for the records; name one"
        );
        require!(
            self.variant.plies_left(self.variant.start()).is_none_or(|left| left <= MOST_PLIES),
            "a tournament game can have {MOST_PLIES} plies at most; lower the ply limit"
        );
        require!(
            self.table.as_ref().is_none_or(|table| table.check_rules(&self.variant).is_ok()),
            "the table belongs to other rules; solve these"
        );
        self.control.check()
    }

    fn check_schedule(&self) -> Result<(), ArenaError> {
        let (is_swiss, most) =
            (self.schedule == Schedule::Swiss, swiss::most_rounds(self.entrants.len()));
        require!(
            is_swiss || self.rounds.is_none(),
            "only a Swiss schedule has rounds; choose that"
        );
        require!(
            self.rounds.is_none_or(|rounds| (1..=most).contains(&rounds)),
            "these players can play 1 to {most} Swiss rounds"
        );
        require!(
            self.shard.is_none() || !(is_swiss || self.sprt.is_some()),
            "a Swiss schedule or an SPRT depends on earlier results, so it cannot be split into shards"
        );
        require!(
            self.shard.is_none() || !self.extend,
            "extending would move games from shard to shard; play the additions as a run of their own"
        );
        require!(
            self.replay.is_empty() || !(is_swiss || self.sprt.is_some()),
            "a Swiss schedule or an SPRT depends on earlier results, so no part can be played again; \
             begin a new run"
        );
        Ok(())
    }
}
