//! The flags that filter, rank and save the results of `survey` and of `compare`'s sweeps.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ponghauki_formats::variant;
use ponghauki_lab::Selection;
use ponghauki_rules::Variant;

use crate::flags::Common;
use crate::output;

#[derive(clap::Args)]
pub struct SelectionFlags {
    /// List only those of which this is true, such as 'draw / reachable > 0.5 && traps > 0'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    pub condition: Option<String>,

    /// Put the highest first, or with KEY:asc the lowest; further keys break ties
    #[arg(long, value_name = "KEY,…", value_delimiter = ',')]
    pub sort: Vec<String>,

    /// Turn the direction of every key
    #[arg(long, requires = "sort")]
    reverse: bool,

    /// List only the first N
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,

    /// Save those listed in this new or empty folder, as variant files 1.json, 2.json…
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

impl SelectionFlags {
    /// Adds the flags to `selection`, and checks the folder before any work is done.
    pub fn apply_to(&self, mut selection: Selection, common: &Common) -> Result<Selection> {
        if let Some(folder) = &self.out {
            let is_taken = fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some());
            let name = folder.display();
            ensure!(!folder.is_file(), "--out {name} is a file; name a folder");
            ensure!(
                !is_taken || common.force,
                "--out {name} holds files already; name a new folder, or add --force"
            );
        }
        if let Some(condition) = &self.condition {
            selection = selection.matching(condition).context("--where")?;
        }
        for key in &self.sort {
            selection = selection.sorted_by(key, self.reverse).context("--sort")?;
        }
        Ok(if let Some(top) = self.top { selection.top(top) } else { selection })
    }

    pub fn save<'a>(&self, games: impl IntoIterator<Item = &'a Variant>) -> Result<()> {
        let Some(folder) = &self.out else { return Ok(()) };
        fs::create_dir_all(folder).with_context(|| format!("--out {}", folder.display()))?;
        (1..).zip(games).try_for_each(|(number, game)| {
            let path = folder.join(format!("{number}.json"));
            output::save(&path, |out| Ok(out.write_all(variant::to_file(game).as_bytes())?))
        })
    }
}
