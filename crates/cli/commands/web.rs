//! The game in the browser and in pictures.

mod atlas;
mod draw;
mod serve;

use std::path::Path;

use super::Verdict;
use crate::flags::Common;
use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    Serve(serve::Args),
    Atlas(atlas::Args),
    Draw(draw::Args),
}

impl Command {
    pub fn run(self, common: &Common) -> anyhow::Result<Verdict> {
        match self {
            Self::Serve(args) => args.run(common),
            Self::Atlas(args) => args.run(common),
            Self::Draw(args) => args.run(common),
        }?;
        Ok(Verdict::Done)
    }
}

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
    if common.json {
        facts["out"] = name.into();
        return Ok(output::print_json(&facts)?);
    }
    Ok(output::print(|out| writeln!(out, "Wrote {name}, {summary}."))?)
}
