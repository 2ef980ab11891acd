//! The game in the browser and in pictures.

pub mod atlas;
pub mod draw;
pub mod serve;

use std::path::Path;

use crate::flags::Common;
use crate::output;

/// Prints `text`, or else saves it and says so: with `summary`, or in JSON with `facts`.
fn deliver(
    text: &str,
    out: Option<&Path>,
    summary: &str,
    mut facts: serde_json::Value,
    common: &Common,
) -> anyhow::Result<()> {
    let Some(out) = out else {
        return Ok(output::print_plain(|out| out.write_all(text.as_bytes()))?);
    };
    output::save(out, |out| Ok(out.write_all(text.as_bytes())?))?;
    let name = out.display().to_string();
    facts["out"] = name.clone().into();
    Ok(common.print(|| facts, |out| writeln!(out, "Wrote {name}, {summary}."))?)
}
