//! `review`: replaying records, and showing where each game turned.

mod story;

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Seek, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use ponghauki_arena::{RunRecord, Runs};
use ponghauki_formats::text::printable;
use ponghauki_formats::{counted, suggestion};
use ponghauki_rules::excerpt;

use super::judging::judge_games;
use super::summary::Summary;
use crate::flags::Common;
use crate::output;
use story::Story;

/// Longer output waits in a temporary file.
const SPOOLED_BYTES: usize = 1 << 20;

/// Replay game records, and show where each game turned
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki review round-1/games.jsonl
  ponghauki review round-1 --game 7
  ponghauki review round-1 round-2 --player Ada

Records state their own rules. The rule flags are for those that do not.")]
pub struct Args {
    /// Each a games.jsonl, or the folder that holds one
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,

    /// Show this game alone, move by move
    #[arg(long, value_name = "N")]
    game: Option<u64>,

    /// Show this player's games alone
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Judge by a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        // Nothing is printed until all records have proved sound.
        let mut spool = BufWriter::new(tempfile::spooled_tempfile(SPOOLED_BYTES));
        let written = self.write(&mut spool, common).and_then(|()| Ok(spool.rewind()?));
        // Only the spool fails with a bare I/O error: those of the records name their file.
        if written.as_ref().is_err_and(|error| error.is::<io::Error>()) {
            let folder = std::env::temp_dir().display().to_string();
            return written.context(format!(
                "cannot keep the output in the temporary folder {folder} (TMPDIR)"
            ));
        }
        written?;
        Ok(output::print(|out| io::copy(spool.get_mut(), out).map(drop))?)
    }

    fn write(&self, out: &mut dyn Write, common: &Common) -> Result<()> {
        let (runs, mut others, mut gap) = (Runs::open(&self.runs)?, BTreeSet::new(), "");
        let wanted = |RunRecord { number, record, .. }: &RunRecord| {
            let has_player = self.player.as_ref().is_none_or(|name| record.players.contains(name));
            if !has_player {
                others.extend(record.players.clone());
            }
            has_player && self.game.is_none_or(|wanted| wanted == *number)
        };
        write!(out, "{}", if common.json { "{\"reviews\":[" } else { "" })?;
        let (standings, _) =
            judge_games(&runs, self.table.as_deref(), common, wanted, |game, review, judge| {
                let run = (runs.names().len() > 1).then(|| runs.names()[game.run].as_str());
                let story = Story { run, number: game.number, record: &game.record, review };
                match self.game {
                    _ if common.json => {
                        write!(out, "{}{}", std::mem::replace(&mut gap, ","), story.to_json())?
                    }
                    Some(_) => {
                        let values =
                            judge.map(|it| it.every_move(&game.record.game)).transpose()?;
                        story.write_in_full(out, values.as_deref())?
                    }
                    None => story.write_briefly(out)?,
                }
                Ok(())
            })?;
        let (names, player) = (runs.names().join(", "), self.player.as_deref());
        let whose = player.map_or(String::new(), |name| format!(" of {}", excerpt(name)));
        match (standings.games(), self.game, player) {
            (0, Some(game), _) => {
                bail!("{names} has no game {game}{whose}; leave out --game to list them all")
            }
            (0, None, Some(name)) => {
                let hint = suggestion(name, others.iter().map(String::as_str));
                bail!("{names} has no game{whose}; {hint}")
            }
            _ => {}
        }
        let summary = Summary::of(&standings, Default::default());
        if common.json {
            // The summary's keys join those of the object that is open.
            writeln!(out, "],{}", &serde_json::to_string(&summary).context("the standings")?[1..])?;
        } else if self.game.is_none() {
            writeln!(out, "\n{}{}.\n", counted(standings.games(), "game"), printable(&whose))?;
            summary.write(out)?;
        }
        Ok(())
    }
}
