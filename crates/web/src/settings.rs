//! What the owner of a server can choose.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use ponghauki_rules::Variant;
use ponghauki_solver::Table;

use crate::Origin;

/// How a [`Server`](crate::Server) runs.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The game that the page opens on.
    pub variant: Variant,
    /// The solution of that game, which may be larger than what the server solves for visitors.
    pub table: Option<Table>,
    /// The folder that keeps the online games.
    pub data: PathBuf,
    /// Where to listen. Port 0 takes any free one.
    pub address: SocketAddr,
    /// Whether all requests come through a proxy that ends `X-Forwarded-For` with the visitor.
    pub behind_proxy: bool,
    /// The web sites, besides its own, whose pages may call the API.
    pub allowed_origins: Vec<Origin>,
    /// The most open tables. One address may open a quarter of them.
    pub max_tables: usize,
    /// The most connections. One address may hold a quarter of them.
    pub max_connections: usize,
    /// How long a table outlives its last change, or `None` for ever.
    pub expire_after: Option<Duration>,
}

impl Settings {
    /// Whether only this computer is meant to reach the server.
    pub(crate) fn is_private(&self) -> bool {
        self.address.ip().is_loopback() && !self.behind_proxy
    }
}
