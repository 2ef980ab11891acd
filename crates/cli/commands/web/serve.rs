//! `serve`: the web page and its server.

use std::io::{self, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use directories::ProjectDirs;
use ponghauki_arena::{Entrant, Opponent};
use ponghauki_rules::excerpt;
use ponghauki_solver::Budget;
use ponghauki_web::{Origin, Server, Settings};
use serde_json::json;

use crate::flags::Common;

/// Play in the browser: alone, with a friend by code, and with the whole game on one page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki serve
  ponghauki serve --host 0.0.0.0 --variant shisima
  ponghauki serve --variant bagh-chal --table bagh-chal.table")]
pub struct Args {
    /// The address to listen on; 0.0.0.0 lets other computers in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,

    /// The port to listen on; 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 8057)]
    port: u16,

    /// The folder that keeps online games [default: ponghauki in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// Give hints and reviews from a file that `solve --out` wrote, however large
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,

    /// Let visitors play this UGI or UCI program, such as "python3 mybot.py"
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,

    /// Take visitors' addresses from the X-Forwarded-For header of a proxy
    #[arg(long)]
    behind_proxy: bool,

    /// Let the pages of this site call the API, such as http://localhost:3000 (repeatable)
    #[allow(rustdoc::bare_urls)]
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,

    /// The most open tables; one address may open a quarter of them
    #[arg(long, value_name = "N", default_value_t = 8_000, value_parser = limit())]
    max_tables: usize,

    /// The most connections; one address may hold a quarter of them
    #[arg(long, value_name = "N", default_value_t = 16_000, value_parser = limit())]
    max_connections: usize,

    /// Remove a table that has been idle this long; 0 for never
    #[arg(long, value_name = "SECONDS", default_value_t = 24 * 60 * 60)]
    expire_after: u64,
}

fn limit() -> RangedU64ValueParser<usize> {
    (1..=100_000).into()
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let settings = self.settings(common)?;
        let data = settings.data.display().to_string();
        let start =
            |command| Opponent::start(Entrant::parse(command)?, &settings.variant, &Budget::new());
        let program = self.engine.as_deref().map(start).transpose().context("--engine")?;
        let server = Server::bind(settings, program)?;
        if let Some(warning) = server.store_warning() {
            writeln!(io::stderr(), "warning: {warning}")?;
        }
        let (urls, port) = (server.urls(), server.address().port());
        let json = || json!({"url": urls[0], "urls": urls, "port": port, "data": data});
        common.print(json, |out| {
            writeln!(out, "Open {}", urls[0])?;
            urls[1..].iter().try_for_each(|url| writeln!(out, "On other devices, {url}"))?;
            writeln!(out, "Online games are kept in {data}. Ctrl-C stops the server.")
        })?;
        server.run();
        Ok(())
    }

    fn settings(&self, common: &Common) -> Result<Settings> {
        let users = || Some(ProjectDirs::from("", "", "ponghauki")?.data_local_dir().to_owned());
        let (variant, file) = (common.rules.variant()?, self.table.as_deref());
        let table = common.quick_table(&variant, file);
        let data = self.data.clone().or_else(users);
        Ok(Settings {
            data: data.context("you have no data folder; name one with --data")?,
            address: self.address()?,
            // A game that is too large to solve is played by search.
            table: if file.is_some() { Some(table?) } else { table.ok() },
            variant,
            behind_proxy: self.behind_proxy,
            allowed_origins: self.allow_origin.clone(),
            max_tables: self.max_tables,
            max_connections: self.max_connections,
            expire_after: Some(Duration::from_secs(self.expire_after)).filter(|t| !t.is_zero()),
        })
    }

    fn address(&self) -> Result<SocketAddr> {
        let host = self.host.trim().trim_matches(['[', ']']);
        let found = (host, self.port).to_socket_addrs().ok().and_then(|all| all.min());
        found.with_context(|| {
            format!("--host: {} is no address; use one such as 127.0.0.1 or 0.0.0.0", excerpt(host))
        })
    }
}
