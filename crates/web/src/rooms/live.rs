//! A room in memory: its state, and those who follow it.

use std::sync::Arc;

use tokio::sync::{Mutex, watch};

use super::Token;
use super::code::Code;
use super::room::Room;
use crate::quota::Permit;

pub struct LiveRoom {
    pub code: Code,
    /// Held from reading the state until its successor is stored and published.
    pub(super) changing: Mutex<()>,
    pub(super) state: watch::Sender<State>,
    _permit: Option<Permit>,
}

pub struct State {
    pub room: Room,
    /// How many subscribers hold each seat's token.
    pub connections: [usize; 2],
    pub(super) is_closed: bool,
}

impl LiveRoom {
    pub(super) fn new(code: Code, room: Room, permit: Option<Permit>) -> Arc<Self> {
        let state = watch::Sender::new(State { room, connections: [0; 2], is_closed: false });
        Arc::new(Self { code, changing: Mutex::new(()), state, _permit: permit })
    }

    pub fn now(&self) -> watch::Ref<'_, State> {
        self.state.borrow()
    }

    pub fn follow(self: &Arc<Self>, token: Option<&Token>) -> Subscriber {
        let seat = token.and_then(|token| self.now().room.seat_of(token));
        if let Some(seat) = seat {
            self.state.send_modify(|state| state.connections[seat] += 1);
        }
        let mut changes = self.state.subscribe();
        changes.mark_changed();
        Subscriber { live: self.clone(), seat, changes }
    }
}

/// Somebody in a room. A player counts as online until this is dropped.
pub struct Subscriber {
    live: Arc<LiveRoom>,
    seat: Option<usize>,
    changes: watch::Receiver<State>,
}

impl Subscriber {
    /// Returns at once the first time, and `None` when the room has expired.
    pub async fn next_change(&mut self) -> Option<()> {
        self.changes.changed().await.ok().filter(|()| !self.live.now().is_closed)
    }
}

impl Drop for Subscriber {
    fn drop(&mut self) {
        if let Some(seat) = self.seat {
            self.live.state.send_modify(|state| state.connections[seat] -= 1);
        }
    }
}
