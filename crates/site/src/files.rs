//! The files of the site. Most lie in a folder that is named for their contents, so that no cache
//! can mix two versions.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;
use walkdir::WalkDir;

use crate::{CRATE, prepared};

type Files = BTreeMap<String, Vec<u8>>;

/// An installed app is known by these addresses, so they are the same in every version.
const LASTING: [&str; 2] = ["manifest.json", "icon.png"];
/// Only a Worker loads these.
const NOT_FOR_THE_PAGE: [&str; 2] = ["worker.js", "engine.js"];

/// Each file by its path in the site.
pub fn all(engine: Vec<u8>, server: Option<&str>) -> Result<Files> {
    let mut files = sources()?;
    files.insert("engine.wasm".into(), engine);
    files.insert("prepared.js".into(), prepared::module(server)?.into());
    let version = BuildHasherDefault::<DefaultHasher>::new().hash_one(&files);
    let folder = format!("{version:016x}/");

    let page = page(&mut files, &folder, server)?;
    let worker = take(&mut files, "service-worker.js")?;
    let path = |name: String| if LASTING.contains(&&*name) { name } else { folder.clone() + &name };
    let mut files: Files = files.into_iter().map(|(name, bytes)| (path(name), bytes)).collect();
    let site = json!({"version": folder, "page": page, "files": Vec::from_iter(files.keys())});
    files.insert("service-worker.js".into(), format!("const SITE = {site};\n\n{worker}").into());
    files.insert("index.html".into(), page.into());
    Ok(files)
}

/// The server's pages, with those of this crate laid over them.
fn sources() -> Result<Files> {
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

fn take(files: &mut Files, name: &str) -> Result<String> {
    Ok(String::from_utf8(files.remove(name).with_context(|| format!("{name} is missing"))?)?)
}

/// The page, which asks for all its modules at once and for its styles as one file.
fn page(files: &mut Files, folder: &str, server: Option<&str>) -> Result<String> {
    let (mut page, mut styles) = (String::new(), String::new());
    for line in take(files, "index.html")?.lines() {
        match line.strip_prefix(r#"<link rel="stylesheet" href=""#) {
            Some(rest) => styles += &take(files, rest.trim_end_matches("\">"))?,
            None => page.extend([line, "\n"]),
        }
    }
    files.insert("styles.css".into(), styles.into());
    let modules = files.keys().filter(|name| {
        name.ends_with(".js")
            && *name != "service-worker.js"
            && !NOT_FOR_THE_PAGE.contains(&&***name)
    });
    let preload = |name| format!("<link rel=\"modulepreload\" href=\"{folder}{name}\">\n");
    let (modules, server) = (modules.map(preload).collect::<String>(), server.unwrap_or_default());
    let head = format!(
        r#"<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' {server}; object-src 'none'; base-uri 'none'; form-action 'none'">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon.png">
<link rel="stylesheet" href="{folder}styles.css">
{modules}<title>"#
    );
    let page = page.replace("\"icon.svg", &format!("\"{folder}icon.svg"));
    Ok(page.replace("\"main.js", &format!("\"{folder}main.js")).replace("<title>", &head))
}
