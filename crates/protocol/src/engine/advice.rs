//! What the engine knows, whatever level it plays at: for hints, analysis and reviews.

use std::cmp::Reverse;

use ponghauki_rules::Move;
use ponghauki_solver::{Choice, Judge, Level, Limits, Observer, Player, Table, Value};

use super::Engine;

impl Engine {
    /// The table, if one fits and is soon there.
    pub(crate) fn table(&mut self) -> Option<&Table> {
        self.await_table_briefly(&mut ());
        self.player.table()
    }

    /// The legal moves with their proven values, the best first; `None` where nothing is proven.
    /// It waits for a table as [`Engine::prepare_briefly`] does.
    pub fn move_values(&mut self) -> Option<Vec<(Move, Value)>> {
        self.await_table_briefly(&mut ());
        self.known_values()
    }

    /// As [`Engine::move_values`], with no wait.
    pub(crate) fn known_values(&self) -> Option<Vec<(Move, Value)>> {
        let mut moves = Vec::new();
        let proven = Judge::new(self.player.table()?).moves(&self.game, &mut moves).ok()?;
        moves.sort_by_key(|&(next, value)| (Reverse(value), next));
        proven.then_some(moves)
    }

    /// As [`Engine::think`], but always a best move, and with a player of its own: asking changes
    /// no game.
    pub fn advise(&mut self, limits: &Limits, observer: &mut dyn Observer) -> Option<Choice> {
        let mut adviser = Player::new(Level::Perfect, Some(0));
        adviser.set_hash(self.hash_mib);
        self.think_as(Some(&mut adviser), limits, observer)
    }
}
