//! `cargo site` writes the static site to `target/site`.

mod files;
mod prepared;
mod script;
mod sources;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> Result<()> {
    let server = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => None,
        [flag, url] if flag == "--server" => Some(server_url(url)?),
        _ => bail!("usage: cargo site [--server URL]"),
    };
    let engine = build_engine()?;
    let site = engine.ancestors().nth(3).context("the engine is in no target folder")?.join("site");
    let files = files::all(fs::read(&engine)?, server.as_deref())?;
    if site.exists() {
        fs::remove_dir_all(&site).with_context(|| site.display().to_string())?;
    }
    for (name, bytes) in files {
        let path = site.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&site))?;
        fs::write(&path, bytes).with_context(|| path.display().to_string())?;
    }
    println!("The site is in {}", site.display());
    if let Some(server) = server {
        println!("For Friend, start {server} with --allow-origin and the site's origin.");
    }
    Ok(())
}

/// It goes into the page's policy, where other characters have meanings of their own.
fn server_url(url: &str) -> Result<String> {
    let rest = url.strip_prefix("https://").or(url.strip_prefix("http://")).unwrap_or_default();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-._~:/%".contains(letter);
    ensure!(
        rest.starts_with(char::is_alphanumeric) && rest.chars().all(is_plain),
        "--server takes the address of `ponghauki serve`, such as https://games.example.org/"
    );
    Ok(format!("{}/", url.trim_end_matches('/')))
}

/// Compiles the WebAssembly, and gives its path.
fn build_engine() -> Result<PathBuf> {
    let built = Command::new(env!("CARGO"))
        .args(["wasm", "--message-format=json-render-diagnostics"])
        .current_dir(Path::new(CRATE))
        // These are meant for this computer, and would displace the flags in .cargo/config.toml.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(
        built.status.success(),
        "the engine did not build; it needs `rustup target add wasm32-unknown-unknown`"
    );
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let mut files =
        messages.filter_map(|it| Some(PathBuf::from(it.ok()?["filenames"][0].as_str()?)));
    files.find(|path| path.ends_with("ponghauki_wasm.wasm")).context("cargo named no engine")
}

#[test]
fn a_server_is_a_plain_web_address() {
    for url in ["https://games.example.org/phk", "https://games.example.org/phk/"] {
        assert_eq!(server_url(url).unwrap(), "https://games.example.org/phk/");
    }
    for url in
        ["", "games.example.org", "https://", "http:///", "https://a; script-src *", "https://a/\""]
    {
        assert!(server_url(url).is_err(), "{url}");
    }
}
