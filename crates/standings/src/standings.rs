//! Adding up games: results, forfeits, and what the table knows of each move.

mod design_effect;
mod entry;
mod meeting;
mod note;
mod pairing;
mod ranking;
mod repeats;

use std::collections::{BTreeMap, HashMap};

use ponghauki_formats::record::Record;
use ponghauki_formats::{counted, phrase};
use ponghauki_rules::Side;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::accuracy::BlunderMoments;
use crate::rating::Sample;
use crate::{Accuracy, Rating, Review, Tally, Timing};
use design_effect::ByOpening;
pub use entry::Entry;
use meeting::Meeting;
pub use note::Note;
pub use pairing::Pairing;
pub use ranking::{Ranked, Ranking};
use repeats::SeenGames;

/// One player's games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Standing {
    /// The player's name.
    pub name: String,
    /// Its results.
    #[serde(flatten)]
    pub tally: Tally,
    /// Those of its losses that the rules did not decide, by their reason.
    pub forfeits: BTreeMap<String, u64>,
    /// Those of its forfeits in which it was not even started, having hung at start-up too often.
    pub barred_games: u64,
    /// How well it moved, if any of its games was judged.
    #[serde(flatten)]
    pub accuracy: Option<Accuracy>,
    /// How long it took, if it is a program.
    #[serde(skip_serializing_if = "Timing::is_empty")]
    pub time: Timing,
    #[serde(skip)]
    blunder_moments: BlunderMoments,
    #[serde(skip)]
    by_opening: ByOpening,
    /// By reason: how often it forfeited although it was started.
    #[serde(skip)]
    offences: BTreeMap<String, u64>,
}

/// A player's forfeits of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeits<'a> {
    /// What follows its name, such as `crashed in 3 games.`
    pub words: String,
    /// The first of them, if the referee noted what it saw.
    pub example: Option<&'a Incident>,
}

/// The first game that a player forfeited for some reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Incident {
    /// The player.
    pub name: String,
    /// The reason, as in [`Standing::forfeits`].
    pub reason: String,
    /// The game's number.
    pub game: u64,
    /// What the referee saw.
    pub detail: String,
    /// What the player last wrote to its standard error, if it crashed.
    pub stderr: String,
}

/// The standings after any number of games. Its size depends on the players and the openings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    games: u64,
    players: Vec<Standing>,
    numbers: HashMap<String, usize>,
    meetings: Vec<Meeting>,
    /// For each player, the place in `meetings` of its games against each other one.
    opponents: Vec<FxHashMap<u32, u32>>,
    seen: SeenGames,
    incidents: Vec<Incident>,
    has_swiss_games: bool,
    unjudged_games: u64,
}

impl Standings {
    /// Counts a game, with its review if there is a table.
    pub fn add(&mut self, record: &Record, review: Option<&Review>) {
        let players = record.players.each_ref().map(|name| self.enrol(name));
        self.enter(players, &Entry::new(record, review));
    }

    /// The games counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The results of `player` against `opponent`.
    pub fn between(&self, player: &str, opponent: &str) -> Tally {
        let players = self.number(player).zip(self.number(opponent));
        players.and_then(|(a, b)| Some(self.meeting([a, b])?.tally(a))).unwrap_or_default()
    }

    /// One example of each reason for which each player forfeited.
    pub fn incidents(&self) -> &[Incident] {
        &self.incidents
    }

    /// Each kind of forfeit of a player, in words.
    pub fn forfeits(&self, standing: &Standing) -> Vec<Forfeits<'_>> {
        let offence = |(reason, &count): (&String, &u64)| Forfeits {
            words: format!("{} in {}.", phrase::forfeit(reason), counted(count, "game")),
            example: self.incidents.iter().find(|it| {
                it.name == standing.name && it.reason == *reason && !it.detail.is_empty()
            }),
        };
        let barred = (standing.barred_games > 0).then(|| {
            let lost = counted(standing.barred_games, "game");
            let words = format!("was barred for hanging at start-up, and lost {lost} unplayed.");
            Forfeits { words, example: None }
        });
        standing.offences.iter().map(offence).chain(barred).collect()
    }

    /// A player's lead over the opponents that it met, taken together.
    fn lead(&self, player: usize) -> Rating {
        let (mut all, mut counted) = (Sample::default(), Sample::default());

        for meeting in self.meetings_of(player) {
            all.merge(meeting.seen_by(player).sample(1.0));
            counted.merge(meeting.seen_by(player).sample(meeting.repeats.weight()));
        }
        Rating::of_repeated(all, counted)
    }

    fn meeting(&self, [player, opponent]: [usize; 2]) -> Option<&Meeting> {
        Some(&self.meetings[*self.opponents[player].get(&(opponent as u32))? as usize])
    }

    /// In the order in which they began, so that sums come out the same however players are numbered.
    fn meetings_of(&self, player: usize) -> impl Iterator<Item = &Meeting> {
        let mut places: Vec<u32> = self.opponents[player].values().copied().collect();
        places.sort_unstable();
        places.into_iter().map(|place| &self.meetings[place as usize])
    }

    /// The number of the player with this name. Players are numbered from 0 as they are added.
    pub fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// Of each player, by its number.
    pub fn tallies(&self) -> Vec<Tally> {
        self.players.iter().map(|standing| standing.tally).collect()
    }

    /// The number of the player with this name, who is added if new.
    pub fn enrol(&mut self, name: &str) -> usize {
        self.number(name).unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.players.len());
            self.players.push(Standing { name: name.to_owned(), ..Standing::default() });
            self.opponents.push(FxHashMap::default());
            self.players.len() - 1
        })
    }

    /// Counts a game between the players with these numbers, x first.
    pub fn enter(&mut self, players @ [x, o]: [usize; 2], entry: &Entry) {
        self.games += 1;
        self.unjudged_games += u64::from(entry.accuracy.is_none());
        self.has_swiss_games |= entry.is_swiss;
        let next = self.meetings.len();
        let place = *self.opponents[x].entry(o as u32).or_insert(next as u32) as usize;
        if place == next {
            self.opponents[o].insert(x as u32, next as u32);
            self.meetings.push(Meeting::new(players));
        }
        let meeting = &mut self.meetings[place];
        let side = if meeting.players[0] == x { Side::X } else { Side::O };
        meeting.add(entry, side);
        if !entry.is_void() {
            self.seen.count(place, side, entry, &mut meeting.repeats);
        }
        for (side, player) in players.into_iter().enumerate() {
            self.credit(player, side, entry);
        }
    }

    fn credit(&mut self, player: usize, side: usize, entry: &Entry) {
        let (standing, half_points) = (&mut self.players[player], entry.half_points[side]);
        standing.tally.add(half_points);
        standing.by_opening.add(entry.opening, half_points);
        if let Some(accuracy) = entry.accuracy {
            standing.accuracy.get_or_insert_default().merge(accuracy[side]);
            standing.blunder_moments.add(accuracy[side]);
        }
        if let Some((times, processor)) = entry.times.as_ref().map(|sides| &sides[side]) {
            standing.time.add(times.iter().copied(), *processor);
        }
        let Some(forfeit) = entry.forfeit.as_deref().filter(|_| half_points == 0) else { return };
        if forfeit.barred[side] {
            standing.barred_games += 1;
        } else {
            *standing.offences.entry(forfeit.reason.clone()).or_default() += 1;
        }
        let count = standing.forfeits.entry(forfeit.reason.clone()).or_default();
        *count += 1;
        if *count == 1 {
            self.incidents.push(Incident {
                name: standing.name.clone(),
                reason: forfeit.reason.clone(),
                game: entry.number.unwrap_or(self.games),
                detail: forfeit.details[side].clone(),
                stderr: forfeit.stderr[side].clone(),
            });
        }
    }
}
