//! What each game of a tournament is, as a function of its index alone.

use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};

use ponghauki_formats::book::Opening;
use ponghauki_formats::variant;
use ponghauki_rules::{Side, Variant};
use serde_json::{Value, json};

use super::{Tournament, openings};
use crate::ArenaError;
use crate::entrant::{Entrant, Kind, distinct_names};

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Schedule {
    /// Everybody meets everybody.
    RoundRobin,
    /// The first player meets each of the others.
    Gauntlet,
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::RoundRobin => "round-robin",
            Self::Gauntlet => "gauntlet",
        })
    }
}

pub(super) struct Plan<'a> {
    pub settings: &'a Tournament,
    pub variant: Variant,
    pub seed: u64,
    pub names: Vec<String>,
    pub pairings: Vec<[usize; 2]>,
    /// For each player, how often in a row it has hung while starting.
    pub hung_starts: Vec<AtomicU32>,
    openings: Vec<Opening>,
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fixture {
    /// Its index among the games of its pairing.
    pub round: u64,
    /// The numbers of x and o.
    pub players: [usize; 2],
}

impl<'a> Plan<'a> {
    pub fn new(settings: &'a Tournament, seed: u64) -> Result<Self, ArenaError> {
        let (variant, players) = (Tournament::playable(&settings.variant), settings.entrants.len());
        let hosts = if settings.schedule == Schedule::Gauntlet { 1 } else { players };
        let pairings = (0..hosts).flat_map(|a| (a + 1..players).map(move |b| [a, b])).collect();
        Ok(Self {
            openings: openings::list(settings, &variant, seed)?,
            names: distinct_names(&settings.entrants),
            hung_starts: (0..players).map(|_| AtomicU32::new(0)).collect(),
            settings,
            variant,
            seed,
            pairings,
        })
    }

    pub fn total(&self) -> u64 {
        self.pairings.len() as u64 * self.settings.games
    }

    pub fn is_stopped(&self) -> bool {
        self.settings.stop.load(Ordering::Relaxed)
    }

    /// A pairing plays all its games in a row, so a worker needs only two programs at a time.
    pub fn fixture(&self, index: u64) -> Fixture {
        let (pairing, round) =
            ((index / self.settings.games) as usize, index % self.settings.games);
        let [a, b] = self.pairings[pairing];
        Fixture { round, players: if round % 2 == 0 { [a, b] } else { [b, a] } }
    }

    /// Every pairing gets the same openings.
    pub fn opening(&self, fixture: Fixture) -> &Opening {
        &self.openings[(fixture.round / 2 % self.openings.len() as u64) as usize]
    }

    pub fn dice(&self, index: u64, side: Side) -> u64 {
        scramble(scramble(self.seed).wrapping_add(2 * index + side.index() as u64))
    }

    /// All that a resumed run must share with the one that it continues.
    pub fn identity(&self) -> Value {
        let (settings, control) = (self.settings, &self.settings.control);
        let player = |(name, entrant): (&String, &Entrant)| match &entrant.kind {
            Kind::Level(level) => json!({"name": name, "level": level.name()}),
            Kind::Program(program) => {
                let mut player = program.identity();
                player["name"] = name.as_str().into();
                player
            }
        };
        let millis = |time: std::time::Duration| time.as_millis() as u64;
        json!({
            "players": self.names.iter().zip(&settings.entrants).map(player).collect::<Value>(),
            "rules": serde_json::from_str::<Value>(&variant::to_line(&self.variant)).ok(),
            "schedule": settings.schedule.to_string(),
            "games": settings.games,
            "openings": settings.openings.identity(&self.variant),
            "seed": self.seed,
            "sprt": settings.sprt.map(|sprt| sprt.to_string()),
            "tc": control.clock.map(|clock| clock.to_string()),
            "movetime": control.time_per_move().map(millis),
            "depth": control.depth,
            "nodes": control.nodes,
            "margin": millis(control.margin),
            "timeout": millis(control.timeout),
            "startup_timeout": millis(control.startup_timeout),
            "has_table": settings.table.is_some(),
        })
    }
}

/// SplitMix64, spelt out so that a seed means the same in every release.
pub(super) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
