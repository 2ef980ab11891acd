//! The clocks of one game.

use std::time::Duration;

use ponghauki_protocol::ugi::Go;
use ponghauki_rules::Side;
use ponghauki_solver::{Clock, Limits};

use super::limits::Control;
use crate::failure::Offence;

/// A built-in player counts positions instead of time, so that its games depend on the seed alone.
const NODES_PER_MILLISECOND: u64 = 2_000;
/// Under a move time, so many moves restore the whole margin. Without that, a program that uses
/// all of its time would lose a long game to the delays of the pipe.
const MOVES_TO_RESTORE: u32 = 20;

/// One side's limits and time. Overstepping stays on the account, so the margin cannot be spent
/// anew on each move.
struct Account {
    control: Control,
    given: Duration,
    used: Duration,
    moves: u32,
    /// The part of the margin that is spent, under a move time.
    overstepped: Duration,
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

pub(crate) struct Clocks {
    accounts: [Account; 2],
    is_shared: bool,
}

impl Clocks {
    pub fn new(controls: [Control; 2]) -> Self {
        let accounts = controls.map(|control| {
            let given = control.clock.map_or(Duration::ZERO, |clock| clock.at_start());
            Account { control, given, used: Duration::ZERO, moves: 0, overstepped: Duration::ZERO }
        });
        Self { accounts, is_shared: false }
    }

    /// For one player that moves for either side, with one account.
    pub fn shared(control: Control) -> Self {
        Self { is_shared: true, ..Self::new([control; 2]) }
    }

    fn place(&self, side: Side) -> usize {
        if self.is_shared { 0 } else { side.index() }
    }

    /// The request for a move of `side`.
    pub fn go(&self, side: Side) -> Go {
        let (control, mut go) = (self.accounts[self.place(side)].control, Go::default());
        (go.move_time, go.depth, go.nodes) =
            (control.time_per_move(), control.depth, control.nodes);
        if let Some(own) = self.accounts[self.place(side)].clock() {
            // Bots expect both clocks, so an opponent that has none is shown with the mover's.
            let clocks = self.accounts.each_ref().map(|account| account.clock().unwrap_or(own));
            go.times = clocks.map(|clock| Some(clock.remaining));
            go.increments = clocks.map(|clock| Some(clock.increment));
            go.moves_to_go = own.moves_to_go;
        }
        go
    }

    /// How long the program playing `side` may take, and what taking longer is.
    pub fn allowance(&self, side: Side) -> (Duration, Offence) {
        let Account { control, given, used, overstepped, .. } = self.accounts[self.place(side)];
        match (control.clock, control.time_per_move()) {
            (Some(_), _) => ((given + control.margin).saturating_sub(used), Offence::Time),
            (None, Some(time)) => {
                (time + control.margin.saturating_sub(overstepped), Offence::Time)
            }
            (None, None) => (control.timeout, Offence::Hang),
        }
    }

    /// Takes a move's time from a side's clock, and adds what the move has earned.
    pub fn charge(&mut self, side: Side, elapsed: Duration) {
        let account = &mut self.accounts[self.place(side)];
        if let Some(time) = account.control.time_per_move() {
            let restored = account.control.margin / MOVES_TO_RESTORE;
            account.overstepped =
                (account.overstepped + elapsed.saturating_sub(time)).saturating_sub(restored);
        }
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
        let control = self.accounts[self.place(side)].control;
        let mut time = control.time_per_move();
        if let Some(clock) = self.accounts[self.place(side)].clock() {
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
