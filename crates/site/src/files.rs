//! The files of the site. Most lie in a folder that is named for their contents, so that no cache
//! can mix two versions.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::sources::{self, Files, take};
use crate::{prepared, script};

/// An installed app is known by these addresses, so they are the same in every version.
const LASTING: [&str; 2] = ["manifest.json", "icon.png"];

/// Each file by its path in the site.
pub fn all(engine: Vec<u8>, server: Option<&str>) -> Result<Files> {
    let mut files = sources::read()?;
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

/// The page holds its script and its styles, so a first move waits for only one request.
fn page(files: &mut Files, folder: &str, server: Option<&str>) -> Result<String> {
    let (mut page, mut styles) = (String::new(), String::new());
    for line in take(files, "index.html")?.lines().filter(|line| !line.starts_with("<script")) {
        match line.strip_prefix(r#"<link rel="stylesheet" href=""#) {
            Some(rest) => styles += &take(files, rest.trim_end_matches("\">"))?,
            None => page.extend([line, "\n"]),
        }
    }
    let own_url = format!("new URL({folder:?}, location.href)");
    let script = script::link(files, "main.js")?.replace("import.meta.url", &own_url);
    ensure!(!script.contains("</script") && !script.contains("<!--"), "a module holds HTML");
    let [script_hash, styles_hash] =
        [&script, &styles].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
    let server = server.unwrap_or_default();
    let head = format!(
        r#"<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'sha256-{script_hash}' 'wasm-unsafe-eval'; style-src 'sha256-{styles_hash}'; connect-src 'self' {server}; object-src 'none'; base-uri 'none'; form-action 'none'">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon.png">
<style>{styles}</style>
</head>"#
    );
    // The script comes last, so the masthead is drawn while it arrives.
    let body = format!("<script type=\"module\">{script}</script>\n</body>");
    let page = page.replace("\"icon.svg", &format!("\"{folder}icon.svg"));
    Ok(page.replacen("</body>", &body, 1).replacen("</head>", &head, 1))
}
