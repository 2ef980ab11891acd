//! Listening, and serving each connection within the limits.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use ponghauki_arena::Opponent;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;

use crate::app::App;
use crate::guard::guarded;
use crate::quota::Quota;
use crate::routes::{self, Peer};
use crate::{Settings, addresses, limits};

/// File descriptors kept back from connections, for the store and the runtime.
const SPARE_FILES: u64 = 64;
/// After a restart every player reconnects at once.
const BACKLOG: u32 = 4096;

/// Why a server did not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The system refused the address.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The file of online games cannot be used, for this reason.
    #[error("{file}: {1}", file = .0.display())]
    Store(PathBuf, String),
    /// The system gave no threads.
    #[error("cannot start the server's threads: {0}")]
    Threads(io::Error),
}

/// A server that holds its address and its store, and answers once it is [run](Server::run).
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    app: Arc<App>,
}

impl Server {
    /// Takes the address and opens the store. Visitors may play against any `program`.
    ///
    /// # Errors
    /// If either is in use or out of reach, or the store is damaged.
    pub fn bind(settings: Settings, program: Option<Opponent>) -> Result<Self, ServeError> {
        let runtime = Runtime::new().map_err(ServeError::Threads)?;
        let (listener, address) = runtime
            .block_on(async { listen(settings.address) })
            .map_err(|cause| ServeError::Listen(settings.address, cause))?;
        let wanted = (settings.max_connections as u64).saturating_add(SPARE_FILES);
        let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
        let max_connections = files.saturating_sub(SPARE_FILES).max(1) as usize;
        let app = Arc::new(App::new(Settings { address, max_connections, ..settings }, program)?);
        Ok(Self { runtime, listener, app })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.app.settings.address
    }

    /// Where a browser finds it: first from this computer, then from others.
    pub fn urls(&self) -> Vec<String> {
        let own = [addresses::own_url(self.address())];
        own.into_iter().chain(addresses::outward_urls(self.address())).collect()
    }

    /// What the owner should know of the store, if opening it had to undo its last change.
    pub fn store_warning(&self) -> Option<&str> {
        self.app.lobby.store.warning.as_deref()
    }

    /// Serves until the process ends, which it may do at any moment without losing a move.
    pub fn run(self) {
        let Self { runtime, listener, app } = self;
        let router = guarded(routes::router(&app), &app);
        let connections = Quota::in_quarters(app.settings.max_connections);
        runtime.spawn(app.lobby.clone().run_expiry());
        runtime.block_on(async {
            loop {
                let Ok((stream, peer)) = listener.accept().await else {
                    // The system is short of something, and asking again at once would spin.
                    tokio::time::sleep(Duration::from_millis(50)).await;
                    continue;
                };
                let visitor = (!app.settings.behind_proxy).then_some(peer.ip());
                let Some(permit) = connections.take(visitor) else {
                    turn_away(stream).ok();
                    continue;
                };
                let served = serve(stream, Peer(peer.ip()), router.clone());
                tokio::spawn(async move {
                    served.await;
                    drop(permit);
                });
            }
        })
    }
}

fn listen(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart gets its port back at once. On Windows the option would let others take the port.
    socket.set_reuseaddr(cfg!(not(windows)))?;
    socket.bind(address)?;
    let address = socket.local_addr()?;
    Ok((socket.listen(BACKLOG)?, address))
}

async fn serve(stream: TcpStream, peer: Peer, router: Router) {
    stream.set_nodelay(true).ok();
    let routes = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits::ARRIVAL);
    http.max_buf_size(limits::HEAD_BYTES);
    // A visitor who leaves or talks nonsense is no fault of the server's.
    http.serve_connection(TokioIo::new(stream), service).await.ok();
}

fn turn_away(stream: TcpStream) -> io::Result<()> {
    let body = r#"{"error":"busy","message":"too many connections; try again shortly"}"#;
    let response = format!(
        "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\
         content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.into_std()?.write_all(response.as_bytes())
}
