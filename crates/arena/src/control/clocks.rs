//! The clocks of one game.

use std::time::Duration;

use ponghauki_protocol::ugi::Go;
use ponghauki_rules::Side;
use ponghauki_solver::{Clock, Limits};

use super::limits::Control;
use crate::failure::Offence;

/// A built-in player counts positions instead of time, so that its games depend on the seed alone.
const NODES_PER_MILLISECOND: u64 = 2_000;

/// One side's limits and time. Overstepping stays on the account, so the margin cannot be spent
/// anew on each move.
struct Account {
    control: Control,
    given: Duration,
    used: Duration,
    moves: u32,
}

impl Account {
    fn clock(&self) -> Option<Clock> {
        self.control.clock.map(|clock| Clock {
            remaining: self.given.saturating_sub(self.used),
            increment: clock.increment,
            moves_to_go: clock.moves.map(|period| period.get() - self.moves % period),
        })
    }
}

pub(crate) struct Clocks([Account; 2]);

impl Clocks {
    pub fn new(controls: [Control; 2]) -> Self {
        Self(controls.map(|control| {
            let given = control.clock.map_or(Duration::ZERO, |clock| clock.at_start());
            Account { control, given, used: Duration::ZERO, moves: 0 }
        }))
    }

    /// The request for a move of `side`.
    pub fn go(&self, side: Side) -> Go {
        let (control, mut go) = (self.0[side].control, Go::default());
        (go.move_time, go.depth, go.nodes) =
            (control.time_per_move(), control.depth, control.nodes);
        if let Some(own) = self.0[side].clock() {
            // Bots expect both clocks, so an opponent that has none is shown with the mover's.
            let clocks = self.0.each_ref().map(|account| account.clock().unwrap_or(own));
            go.times = clocks.map(|clock| Some(clock.remaining));
            go.increments = clocks.map(|clock| Some(clock.increment));
            go.moves_to_go = own.moves_to_go;
        }
        go
    }

    /// How long the program playing `side` may take, and what taking longer is.
    pub fn allowance(&self, side: Side) -> (Duration, Offence) {
        let Account { control, given, used, .. } = self.0[side];
        match (control.clock, control.time_per_move()) {
            (Some(_), _) => ((given + control.margin).saturating_sub(used), Offence::Time),
            (None, Some(time)) => (time + control.margin, Offence::Time),
            (None, None) => (control.timeout, Offence::Hang),
        }
    }

    /// Takes a move's time from a side's clock, and adds what the move has earned.
    pub fn charge(&mut self, side: Side, elapsed: Duration) {
        let account = &mut self.0[side];
        let Some(clock) = account.control.clock else { return };
        account.moves += 1;
        account.used += elapsed;
        account.given += clock.increment;
        if clock.moves.is_some_and(|period| account.moves % period == 0) {
            account.given += clock.base;
        }
    }

    /// Sets the limits of a built-in player's move, and charges the time that they stand for.
    #[inline]
    pub fn limit(&mut self, side: Side, limits: &mut Limits) {
        let control = self.0[side].control;
        let mut time = control.time_per_move();
        if let Some(clock) = self.0[side].clock() {
            let mut timed = Limits::default();
            timed.clock = Some(clock);
            time = timed.time_allowed();
            self.charge(side, time.unwrap_or_default());
        }
        let by_time = time.map(|time| (time.as_millis() as u64).max(1) * NODES_PER_MILLISECOND);
        limits.depth = control.depth;
        limits.nodes = by_time.into_iter().chain(control.nodes).min();
    }
}
