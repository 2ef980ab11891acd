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
    /// The digest of each subscriber's token. A watcher's counts too, since seats change hands.
    pub present: Vec<String>,
    pub(super) is_closed: bool,
}

impl LiveRoom {
    pub(super) fn new(code: Code, room: Room, permit: Option<Permit>) -> Arc<Self> {
        let state = watch::Sender::new(State { room, present: Vec::new(), is_closed: false });
        Arc::new(Self { code, changing: Mutex::new(()), state, _permit: permit })
    }

    pub fn now(&self) -> watch::Ref<'_, State> {
        self.state.borrow()
    }

    pub fn follow(self: &Arc<Self>, token: Option<&Token>) -> Subscriber {
        if let Some(token) = token {
            self.state.send_if_modified(|state| {
                state.present.push(token.digest.clone());
                state.room.seat_of(token).is_some()
            });
        }
        let mut changes = self.state.subscribe();
        changes.mark_changed();
        Subscriber { live: self.clone(), token: token.cloned(), changes }
    }
}

/// Somebody in a room. A player counts as online until this is dropped.
pub struct Subscriber {
    live: Arc<LiveRoom>,
    token: Option<Token>,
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
        let Some(token) = &self.token else { return };
        self.live.state.send_if_modified(|state| {
            state.present.extract_if(.., |digest| *digest == token.digest).next();
            state.room.seat_of(token).is_some()
        });
    }
}
