//! The engine's moves.

use std::sync::{Mutex, PoisonError};

use ponghauki_rules::{Game, Variant};
use ponghauki_solver::{Budget, Level, Player, Table, TableError};

use crate::{Answer, limits};

/// The rules, the level, and whether the player has a table.
type Key = (Variant, Level, bool);

/// Players study their rules when they are made, so they are kept, the most recently used first.
#[derive(Default)]
pub struct Players(Mutex<Vec<(Key, Player)>>);

impl Players {
    /// Puts `question` to a player of this level and these rules.
    pub fn ask<T>(
        &self,
        game: &Game,
        table: Option<&Table>,
        (level, seed): (Level, Option<u64>),
        budget: &Budget,
        question: impl FnOnce(&mut Player) -> Result<T, TableError>,
    ) -> Answer<T> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (game.variant().clone(), level, table.is_some());
        let idle = lock().extract_if(.., |(known, _)| *known == key).next();
        let is_new = idle.is_none();
        let mut player = idle.map_or_else(|| Player::new(level, None), |idle| idle.1);
        player.set_budget(budget.clone());
        if is_new {
            player.set_hash(limits::SEARCH_HASH_MIB);
            player.set_table(table.cloned());
        }
        player.set_seed(seed);
        let answer = question(&mut player)?;
        let mut players = lock();
        players.insert(0, (key, player));
        players.truncate(limits::IDLE_PLAYERS);
        Ok(answer)
    }
}
