//! `review`: replaying records, and showing where each game turned.

mod story;

use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use ponghauki_arena::{RECORDS_FILE, Standings};
use ponghauki_formats::record::{Record, Records};
use ponghauki_formats::{counted, text};
use ponghauki_rules::Variant;
use ponghauki_solver::Table;

use super::summary::Summary;
use super::{table_if_it_fits, warn};
use crate::commands::Verdict;
use crate::flags::Common;
use crate::output;
use story::Story;

/// Longer output waits in a temporary file.
const SPOOLED_BYTES: usize = 1 << 20;
const KEPT_TABLES: usize = 4;

/// Replay game records, and show where each game turned
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki review round-1/games.jsonl
  ponghauki review round-1 --game 7

Records state their own rules. The rule flags are for those that do not.")]
pub struct Args {
    /// A games.jsonl, or the folder that holds one
    file: PathBuf,

    /// Show this game alone, move by move
    #[arg(long, value_name = "N")]
    game: Option<u64>,

    /// Judge by a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

impl Args {
    pub fn run(mut self, common: &Common) -> Result<Verdict> {
        if self.file.is_dir() {
            self.file.push(RECORDS_FILE);
        }
        // Nothing is printed until the whole file has proved sound.
        let mut spool = BufWriter::new(tempfile::spooled_tempfile(SPOOLED_BYTES));
        self.write(&mut spool, common)?;
        let mut spool = spool.into_inner().map_err(io::IntoInnerError::into_error)?;
        spool.rewind()?;
        output::print(|out| io::copy(&mut spool, out))?;
        Ok(Verdict::Done)
    }

    fn write(&self, out: &mut dyn Write, common: &Common) -> Result<()> {
        let mut judge = Judge::new(common, self.table.as_deref())?;
        let mut standings = Standings::default();
        write!(out, "{}", if common.json { "{\"reviews\":[" } else { "" })?;
        for (place, record) in (1..).zip(Records::new(text::open(&self.file)?, &judge.flagged)) {
            let record = record.map_err(|fault| fault.in_file(&self.file))?;
            let number = record.number.unwrap_or(place);
            if self.game.is_some_and(|wanted| wanted != number) {
                continue;
            }
            let judgements = judge.table(&record)?.map(|it| it.review(&record.game)).transpose()?;
            let story = Story { number, record: &record, judgements: judgements.as_deref() };
            if common.json {
                write!(out, "{}{}", if standings.games() > 0 { "," } else { "" }, story.to_json())?;
            } else if self.game.is_some() {
                story.write_in_full(out)?;
            } else {
                story.write_briefly(out)?;
            }
            standings.add(&record, story.judgements);
        }
        let file = self.file.display();
        if let (Some(wanted), 0) = (self.game, standings.games()) {
            bail!("{file} has no game {wanted}; leave out --game to list them all");
        }
        ensure!(standings.games() > 0, "{file} holds no game; `ponghauki match --out` writes them");
        if common.json {
            let summary = serde_json::to_string(&Summary::of(&standings))?;
            writeln!(out, "],{}", &summary[1..])?;
        } else if self.game.is_none() {
            writeln!(out, "\n{}.\n", counted(standings.games(), "game"))?;
            Summary::of(&standings).write(out)?;
        }
        Ok(())
    }
}

/// Finds the table for each record's rules.
struct Judge<'a> {
    common: &'a Common,
    file: Option<&'a Path>,
    flagged: Variant,
    must_warn: bool,
    tables: Vec<(Variant, Option<Table>)>,
}

impl<'a> Judge<'a> {
    fn new(common: &'a Common, file: Option<&'a Path>) -> Result<Self> {
        let (flagged, must_warn) = (common.rules.variant()?, common.rules.are_given());
        Ok(Self { common, file, flagged, must_warn, tables: Vec::new() })
    }

    fn table(&mut self, record: &Record) -> Result<Option<&Table>> {
        let rules = record.game.variant();
        if !self.tables.iter().any(|(known, _)| known.plays_like(rules)) {
            if !rules.plays_like(&self.flagged) && std::mem::take(&mut self.must_warn) {
                warn(&format!(
                    "records that state their rules ({}) ignore the flags",
                    rules.name()
                ));
            }
            let table = match self.file {
                Some(path) => Some(Table::open(path, rules)?),
                None => table_if_it_fits(rules, self.common),
            };
            self.tables.truncate(KEPT_TABLES - 1);
            self.tables.insert(0, (rules.clone(), table));
        }
        let found = self.tables.iter().find(|(known, _)| known.plays_like(rules));
        Ok(found.and_then(|(_, table)| table.as_ref()))
    }
}
