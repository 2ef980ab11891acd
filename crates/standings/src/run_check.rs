//! Whether the records of a run hold each of its games once.

use std::hash::BuildHasher;

use ponghauki_formats::record::Record;
use ponghauki_formats::{counted, grouped};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Bounds the memory.
const MOST_REMEMBERED: usize = 3_000_000;

/// Sees the records of one run, and keeps a line that is there twice from being counted twice.
#[derive(Debug, Default)]
pub struct RunCheck {
    /// A hash of the game with each number.
    seen: FxHashMap<u64, u64>,
    clash: Option<u64>,
    games: u64,
    repeats: u64,
    scheduled: u64,
}

impl RunCheck {
    /// Whether `record` is to be counted: it is, unless it repeats a game with its number.
    pub fn admit(&mut self, record: &Record) -> bool {
        // Where several runs are joined in one file, two may have the same game by luck.
        if let Some(number) = record.number.filter(|_| self.clash.is_none()) {
            let times: Vec<_> = record.move_info.iter().map(|it| it.time).collect();
            let course = (record.game.positions(), record.result, &record.reason);
            let hash = FxBuildHasher.hash_one((&record.players, course, times, &record.date));
            if self.seen.len() == MOST_REMEMBERED {
                self.seen.clear();
            }
            match self.seen.insert(number, hash) {
                Some(known) if known == hash => {
                    self.repeats += 1;
                    return false;
                }
                known => self.clash = known.map(|_| number),
            }
        }
        self.games += 1;
        self.scheduled = self.scheduled.max(record.scheduled.unwrap_or(0));
        true
    }

    /// The first number that two different games have had, which shows more than one run.
    pub fn clash(&self) -> Option<u64> {
        self.clash
    }

    /// What a reader must know of the records so far, in sentences that begin with their `name`.
    pub fn warnings(&self, name: &str) -> Vec<String> {
        unfinished(name, self.games, self.scheduled).into_iter().chain(self.repeats(name)).collect()
    }

    /// The one of those that tells of repeated lines.
    pub fn repeats(&self, name: &str) -> Option<String> {
        let again = counted(self.repeats, "line");
        (self.repeats > 0).then(|| format!("{name} repeats {again}; each game is counted once"))
    }
}

/// The warning about records with this `name`, if their `games` are fewer than those `scheduled`.
pub fn unfinished(name: &str, games: u64, scheduled: u64) -> Option<String> {
    let (done, all) = (grouped(games), counted(scheduled, "game"));
    (games < scheduled).then(|| format!("{name} is unfinished, with {done} of {all}"))
}
