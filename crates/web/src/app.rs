//! What all requests share.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::State;
use ponghauki_rules::Variant;
use tokio::sync::Semaphore;

use crate::rooms::Lobby;
use crate::solving::Solver;
use crate::{ServeError, Settings, limits};

pub struct App {
    /// The game of requests that name none.
    pub home: Variant,
    pub solver: Arc<Solver>,
    pub uploads: Arc<Semaphore>,
    pub lobby: Arc<Lobby>,
    pub address: SocketAddr,
    pub behind_proxy: bool,
    pub is_private: bool,
}

pub type Shared = State<Arc<App>>;

impl App {
    pub fn new(settings: Settings, address: SocketAddr) -> Result<Self, ServeError> {
        Ok(Self {
            lobby: Lobby::open(&settings)?,
            is_private: settings.is_private(),
            home: settings.variant,
            solver: Solver::new(settings.table),
            uploads: Arc::new(Semaphore::new(limits::UPLOADS)),
            address,
            behind_proxy: settings.behind_proxy,
        })
    }
}
