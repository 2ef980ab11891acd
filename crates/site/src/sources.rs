//! The files that the site is made from.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::CRATE;

/// Each file by its path.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The server's pages, with those of this crate laid over them.
pub fn read() -> Result<Files> {
    let styles = ponghauki_render::STYLES.iter();
    let mut files: Files =
        styles.map(|&(name, text)| (format!("styles/{name}"), text.into())).collect();
    for folder in ["../web/pages", "pages"].map(|it| Path::new(CRATE).join(it)) {
        for entry in WalkDir::new(&folder) {
            let path = entry?.into_path();
            let name = path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
            if path.is_file() && !name.ends_with(".d.ts") {
                files.insert(name, fs::read(&path)?);
            }
        }
    }
    files.insert("engine.js".into(), fs::read(Path::new(CRATE).join("../wasm/engine.js"))?);
    Ok(files)
}

/// Removes a file, and gives its text with the line ends that a browser reads and hashes.
pub fn take(files: &mut Files, name: &str) -> Result<String> {
    let bytes = files.remove(name).with_context(|| format!("{name} is missing"))?;
    Ok(String::from_utf8(bytes)?.replace("\r\n", "\n"))
}
