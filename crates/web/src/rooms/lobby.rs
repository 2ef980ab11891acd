//! All rooms: opening, finding, changing and expiring them.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use futures_util::future::join_all;
use ponghauki_api::{Answer, Kind, Refusal};
use ponghauki_rules::Side;

use super::code::Code;
use super::room::Room;
use super::store::Store;
use super::{Action, LiveRoom, Token};
use crate::quota::{Permit, Quota, lock};
use crate::{ServeError, Settings, limits};

pub struct Visitor {
    pub address: IpAddr,
    pub token: Option<Token>,
}

pub struct Lobby {
    rooms: Mutex<HashMap<Code, Arc<LiveRoom>>>,
    quota: Arc<Quota>,
    guesses: Arc<Quota>,
    /// The wrong codes of this window.
    wrong_guesses: Mutex<Vec<Permit>>,
    expire_after: Option<Duration>,
    pub store: Store,
}

impl Lobby {
    pub fn open(settings: &Settings) -> Result<Arc<Self>, ServeError> {
        let (store, stored) = Store::open(&settings.data)?;
        // With half of the codes free, a free one is soon found.
        let quota = Quota::in_quarters(settings.max_tables.min(Code::COUNT / 2));
        let restore = |(code, room)| (code, LiveRoom::new(code, room, quota.take(None)));
        Ok(Arc::new(Self {
            rooms: Mutex::new(stored.into_iter().map(restore).collect()),
            quota,
            guesses: Quota::new(limits::WRONG_CODES_IN_ALL, limits::WRONG_CODES),
            wrong_guesses: Mutex::default(),
            expire_after: settings.expire_after,
            store,
        }))
    }

    pub async fn open_room(
        self: &Arc<Self>,
        rules: String,
        side: Side,
        token: &Token,
        address: IpAddr,
    ) -> Answer<Arc<LiveRoom>> {
        let full = || Kind::TooMany.because("too many tables are open; try again later");
        let permit = self.quota.take(Some(address)).ok_or_else(full)?;
        let (room, lobby) = (Room::open(rules, side, token, now())?, self.clone());
        uncancelled(async move {
            let live = lobby.admit(room, permit);
            let _changing = live.changing.lock().await;
            let record = live.now().room.record.clone();
            let stored = lobby.store.write(live.code, Some(&record)).await;
            stored.inspect_err(|_| lobby.close(&live)).map(|()| live.clone())
        })
        .await
    }

    fn admit(&self, room: Room, permit: Permit) -> Arc<LiveRoom> {
        let (mut rooms, mut code) = (lock(&self.rooms), Code::random());
        while rooms.contains_key(&code) {
            code = Code::random();
        }
        rooms.entry(code).or_insert(LiveRoom::new(code, room, Some(permit))).clone()
    }

    /// Past its wrong guesses, an address learns nothing about any code, but keeps its seats.
    pub fn find(&self, typed: &str, visitor: &Visitor) -> Answer<Arc<LiveRoom>> {
        let code = Code::parse(typed)?;
        let live = lock(&self.rooms).get(&code).cloned().filter(|live| !self.is_idle(live));
        let seat = live.as_ref().zip(visitor.token.as_ref());
        let is_seated = seat.is_some_and(|(at, token)| at.now().room.seat_of(token).is_some());
        if !is_seated && self.guesses.is_spent(visitor.address) {
            let minutes = limits::GUESS_WINDOW.as_secs() / 60;
            let message = format!("too many wrong codes; try again in {minutes} minutes");
            return Err(Kind::TooMany.because(message));
        }
        live.ok_or_else(|| {
            lock(&self.wrong_guesses).extend(self.guesses.take(Some(visitor.address)));
            no_room(code)
        })
    }

    pub async fn act(
        self: &Arc<Self>,
        live: &Arc<LiveRoom>,
        token: Token,
        action: Action,
    ) -> Answer<()> {
        let (lobby, live) = (self.clone(), live.clone());
        uncancelled(async move {
            let _changing = live.changing.lock().await;
            if live.now().is_closed {
                return Err(no_room(live.code));
            }
            let mut room = live.now().room.clone();
            room.apply(&token, action)?;
            if room.record != live.now().room.record {
                room.record.changed_at = now();
                lobby.store.write(live.code, Some(&room.record)).await?;
                live.state.send_modify(|state| state.room = room);
            }
            Ok(())
        })
        .await
    }

    /// Removes idle rooms, and forgives wrong guesses.
    pub async fn run_expiry(self: Arc<Self>) {
        let mut window = Instant::now();
        loop {
            let idle: Vec<_> =
                lock(&self.rooms).values().filter(|live| self.is_idle(live)).cloned().collect();
            join_all(idle.iter().map(|live| self.expire(live))).await;
            drop(idle);
            if window.elapsed() >= limits::GUESS_WINDOW {
                lock(&self.wrong_guesses).clear();
                window = Instant::now();
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }

    fn is_idle(&self, live: &LiveRoom) -> bool {
        let idle = now().saturating_sub(live.now().room.record.changed_at);
        self.expire_after.is_some_and(|limit| idle > limit.as_secs())
    }

    async fn expire(&self, live: &LiveRoom) {
        let _changing = live.changing.lock().await;
        if self.is_idle(live) && self.store.write(live.code, None).await.is_ok() {
            self.close(live);
        }
    }

    fn close(&self, live: &LiveRoom) {
        lock(&self.rooms).remove(&live.code);
        live.state.send_modify(|state| state.is_closed = true);
    }
}

/// A request is dropped when its sender hangs up, which must not leave disk and memory apart.
async fn uncancelled<T: Send + 'static>(
    change: impl Future<Output = Answer<T>> + Send + 'static,
) -> Answer<T> {
    tokio::spawn(change).await.map_err(|panic| Kind::Failed.because(panic))?
}

fn no_room(code: Code) -> Refusal {
    Kind::NotFound.because(format!("there is no table {code}; check the code, or it has expired"))
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}
