//! `variants`: the built-in games, and any rules as a file to edit.

use std::io;
use std::path::PathBuf;

use anyhow::ensure;
use ponghauki_formats::variant;
use ponghauki_rules::{BuiltIn, Side};
use serde_json::json;

use crate::flags::Common;
use crate::output;

/// List the built-in games, or print one as a variant file to edit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki variants
  ponghauki variants classic --join a3-c3 > joined.json")]
pub struct Args {
    /// The game to print, with the rule flags applied; any rule flag prints one too
    #[arg(value_name = "NAME|FILE")]
    game: Option<PathBuf>,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<()> {
        let rules = &common.rules;
        ensure!(
            self.game.is_none() || rules.variant.is_none(),
            "the game is named twice; drop --variant"
        );
        let base =
            self.game.as_deref().map_or_else(|| rules.base(), |game| Ok(variant::load(game)?))?;
        let edited = rules.edit(base)?;
        if self.game.is_none() && !rules.are_given() {
            return Ok(list(common.json)?);
        }
        let text =
            if common.json { variant::to_line(&edited) + "\n" } else { variant::to_file(&edited) };
        Ok(output::print(|out| out.write_all(text.as_bytes()))?)
    }
}

fn list(json: bool) -> io::Result<()> {
    let games = BuiltIn::every();
    if json {
        let entry = |game: BuiltIn| {
            let variant = game.variant();
            json!({
                "name": game.name(),
                "aliases": game.aliases(),
                "summary": game.summary(),
                "points": variant.points().len(),
                "stones": {"x": variant.stone_count(Side::X), "o": variant.stone_count(Side::O)},
            })
        };
        return output::print_json(&json!({"variants": games.map(entry).collect::<Vec<_>>()}));
    }
    let row = |game: BuiltIn| {
        let also = match game.aliases() {
            [] => String::new(),
            aliases => format!(" (also {})", aliases.join(", ")),
        };
        vec![game.name().to_owned(), format!("{}{also}", game.summary())]
    };
    output::print(|out| write!(out, "{}", output::columns(&games.map(row).collect::<Vec<_>>(), 2)))
}
