//! Telling games that are new evidence from games that only repeat another.
//!
//! A *setup* is two players, their sides and an opening. Players that use no chance play each setup
//! the same way for ever, so it is worth one game however often it is played. Players that do use
//! chance also repeat a game now and then, and each of their games is worth a whole one. What tells
//! them apart is whether the games of a setup ever differ.

use std::hash::BuildHasher;

use ponghauki_rules::Side;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::entry::Entry;

/// Bounds the memory. Records come pairing by pairing, so what is forgotten is seldom needed again.
const MOST_REMEMBERED: usize = 400_000;

/// How far the games between two players repeat each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Repeats {
    games: u64,
    pub setups: u64,
    /// The sum of the square of each setup's number of games.
    squares: u128,
    /// Games that differ from the one before them in their setup.
    pub variations: u64,
    pub distinct: u64,
    has_forfeit: bool,
}

impl Repeats {
    /// Whether the players repeat themselves enough for it to matter.
    pub fn are_notable(&self) -> bool {
        self.weight() <= 0.75
    }

    /// What each game counts for, from 0 to 1.
    pub fn weight(&self) -> f64 {
        if self.games == self.setups {
            return 1.0;
        }
        let games = self.games as f64;
        // Kish's effective size, which allows for setups that were played unequally often.
        let if_deterministic = games * games / self.squares as f64;
        // One variation can be a hiccup of a clock, and a few dozen cannot: hence the square.
        let vouched_for = 2.0 * (self.variations as f64).powi(2);
        let share = (vouched_for / (self.games - self.setups) as f64).min(1.0);
        share + (1.0 - share) * if_deterministic / games
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Setup {
    games: u64,
    /// The course of the latest game.
    latest: Option<u64>,
}

/// The setups and the games that have been seen, by their hashes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct SeenGames {
    setups: FxHashMap<u64, Setup>,
    games: FxHashSet<u64>,
    latest_meeting: usize,
}

impl SeenGames {
    /// Counts a game of a meeting, whose first player had `side`.
    pub fn count(&mut self, meeting: usize, side: Side, entry: &Entry, repeats: &mut Repeats) {
        let is_other_meeting = std::mem::replace(&mut self.latest_meeting, meeting) != meeting;
        if is_other_meeting && self.setups.len().max(self.games.len()) >= MOST_REMEMBERED {
            self.setups.clear();
            self.games.clear();
        } else if self.games.len() >= 2 * MOST_REMEMBERED {
            self.games.clear();
        }
        let key = FxBuildHasher.hash_one((meeting, side.index(), entry.opening));
        let setup = self.setups.entry(key).or_default();
        // A lone crash shows no chance in the play, so it is compared with no other game.
        let is_lone = entry.forfeit.is_some() && !std::mem::replace(&mut repeats.has_forfeit, true);
        let before = if is_lone { None } else { setup.latest.replace(entry.course) };
        repeats.games += 1;
        repeats.setups += u64::from(setup.games == 0);
        repeats.squares += u128::from(2 * setup.games + 1);
        setup.games += 1;
        repeats.variations += u64::from(before.is_some_and(|course| course != entry.course));
        let game = FxBuildHasher.hash_one((key, entry.book, entry.course));
        repeats.distinct += u64::from(self.games.insert(game));
    }
}
