//! What the owner of a server can choose.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use directories::ProjectDirs;
use ponghauki_rules::Variant;
use ponghauki_solver::Table;

use crate::Origin;

/// How a [`Server`](crate::Server) runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    /// The port unless one is set.
    pub const DEFAULT_PORT: u16 = 8057;
    /// The most open tables unless that is set.
    pub const DEFAULT_MAX_TABLES: usize = 8_000;
    /// The most connections unless that is set.
    pub const DEFAULT_MAX_CONNECTIONS: usize = 16_000;
    /// How long an idle table lasts unless that is set: a day.
    pub const DEFAULT_EXPIRY: Duration = Duration::from_hours(24);

    /// A server on the loopback address with the default limits.
    pub fn new(variant: Variant, data: PathBuf) -> Self {
        Self {
            variant,
            table: None,
            data,
            address: (Ipv4Addr::LOCALHOST, Self::DEFAULT_PORT).into(),
            behind_proxy: false,
            allowed_origins: Vec::new(),
            max_tables: Self::DEFAULT_MAX_TABLES,
            max_connections: Self::DEFAULT_MAX_CONNECTIONS,
            expire_after: Some(Self::DEFAULT_EXPIRY),
        }
    }

    /// Whether only this computer is meant to reach the server.
    pub(crate) fn is_private(&self) -> bool {
        self.address.ip().is_loopback() && !self.behind_proxy
    }

    /// The program's folder among the user's data, if the user has a home.
    pub fn user_data() -> Option<PathBuf> {
        ProjectDirs::from("", "", "ponghauki").map(|folders| folders.data_local_dir().to_owned())
    }
}
