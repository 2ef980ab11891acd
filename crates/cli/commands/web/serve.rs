//! `serve`: the web page and its server.

use std::io::{self, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::builder::RangedU64ValueParser;
use ponghauki_rules::excerpt;
use ponghauki_solver::TablePolicy;
use ponghauki_web::{Origin, ServeError, Server, Settings};
use serde_json::json;

use crate::flags::Common;
use crate::output;

/// Play in the browser: alone, with a friend by code, and with the whole game on one page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki serve
  ponghauki serve --host 0.0.0.0 --variant shisima")]
pub struct Args {
    /// The address to listen on; 0.0.0.0 lets other computers in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,

    /// The port to listen on; 0 for any free one
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT_PORT)]
    port: u16,

    /// The folder that keeps online games [default: ponghauki in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// Take visitors' addresses from the X-Forwarded-For header of a proxy
    #[arg(long)]
    behind_proxy: bool,

    /// Let the pages of this site call the API, such as http://localhost:3000 (repeatable)
    #[allow(rustdoc::bare_urls)]
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,

    /// The most open tables; one address may open a quarter of them
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT_MAX_TABLES, value_parser = limit())]
    max_tables: usize,

    /// The most connections; one address may hold a quarter of them
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT_MAX_CONNECTIONS, value_parser = limit())]
    max_connections: usize,

    /// Remove a table that has been idle this long; 0 for never
    #[arg(long, value_name = "SECONDS", default_value_t = Settings::DEFAULT_EXPIRY.as_secs())]
    expire_after: u64,
}

fn limit() -> RangedU64ValueParser<usize> {
    (1..=100_000).into()
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let settings = self.settings(common)?;
        let data = settings.data.display().to_string();
        let server = Server::bind(settings).map_err(with_cure)?;
        if let Some(warning) = server.store_warning() {
            writeln!(io::stderr(), "warning: {warning}")?;
        }
        let urls = server.urls();
        if common.json {
            let port = server.address().port();
            output::print_json(&json!({"url": urls[0], "urls": urls, "port": port, "data": data}))?;
        } else {
            output::print(|out| -> io::Result<()> {
                writeln!(out, "Open {}", urls[0])?;
                urls[1..].iter().try_for_each(|url| writeln!(out, "On other devices, {url}"))?;
                writeln!(out, "Online games are kept in {data}. Ctrl-C stops the server.")
            })?;
        }
        server.run();
        Ok(())
    }

    fn settings(&self, common: &Common) -> Result<Settings> {
        let data = self.data.clone().or_else(Settings::user_data);
        let data = data.context("you have no data folder; name one with --data")?;
        let mut settings = Settings::new(common.rules.variant()?, data);
        settings.address = self.address()?;
        settings.behind_proxy = self.behind_proxy;
        settings.allowed_origins = self.allow_origin.clone();
        settings.max_tables = self.max_tables;
        settings.max_connections = self.max_connections;
        settings.expire_after =
            Some(Duration::from_secs(self.expire_after)).filter(|t| !t.is_zero());
        if TablePolicy::default().memory(common.quick_memory()).admit(&settings.variant).is_ok() {
            settings.table = Some(common.table(&settings.variant, None)?);
        }
        Ok(settings)
    }

    fn address(&self) -> Result<SocketAddr> {
        let host = self.host.trim().trim_matches(['[', ']']);
        let found = (host, self.port).to_socket_addrs().ok().and_then(|all| all.min());
        found.with_context(|| {
            format!("--host: {} is no address; use one such as 127.0.0.1 or 0.0.0.0", excerpt(host))
        })
    }
}

fn with_cure(error: ServeError) -> anyhow::Error {
    match error {
        ServeError::Listen { .. } => anyhow!("{error}; choose another --port or --host"),
        ServeError::Store { .. } => anyhow!("{error}; choose another folder with --data"),
        error => error.into(),
    }
}
