//! The flags that mean the same in every command.

mod rules;

use std::io::{self, Write};
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ponghauki_formats::file::{self, Kind};
use ponghauki_protocol::Engine;
use ponghauki_rules::{Game, Position, Variant};
use ponghauki_solver::{Level, PositionIndex, SolveError, SolveOptions, Table, TablePolicy};
use serde::Serialize;

use crate::output;
use crate::progress::Bar;
pub use rules::RuleFlags;

/// The flags that every command takes, before or after its name.
#[derive(clap::Args)]
pub struct Common {
    #[command(flatten, next_help_heading = "Rules")]
    pub rules: RuleFlags,

    /// Print one JSON value instead of text
    #[arg(long, global = true, help_heading = "General")]
    pub json: bool,

    /// Let --out replace a file that is no earlier output of the same kind
    #[arg(long, global = true, help_heading = "General")]
    pub force: bool,

    /// The most memory for solving, such as 500MB or 8GiB [default: 4GiB; 128MiB where a search can stand in]
    #[arg(long, global = true, value_name = "SIZE", help_heading = "General")]
    memory: Option<ByteSize>,

    /// Threads for solving [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "General", value_parser = thread_count)]
    threads: Option<NonZeroU16>,
}

fn thread_count(text: &str) -> Result<NonZeroU16, &'static str> {
    let count = text.parse().ok().filter(|count: &NonZeroU16| count.get() <= 1024);
    count.ok_or("use a number from 1 to 1024")
}

impl Common {
    pub fn start_threads(&self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get().into());
        pool.build_global().context("--threads")
    }

    /// The memory budget where the command needs a table.
    pub fn memory(&self) -> u64 {
        self.memory.map_or(SolveOptions::DEFAULT_MEMORY, |size| size.0)
    }

    /// The memory budget where a table is only nice to have.
    pub fn quick_memory(&self) -> u64 {
        self.memory.map_or(SolveOptions::QUICK_MEMORY, |size| size.0)
    }

    /// Runs solver work within the memory budget and behind a progress bar.
    pub fn with_solver<T>(&self, doing: &'static str, work: impl FnOnce(&SolveOptions) -> T) -> T {
        let bar = Bar::new(doing);
        let report = |progress: ponghauki_solver::Progress| bar.show(progress.done, progress.total);
        work(&SolveOptions::default().memory(self.memory()).progress(&report))
    }

    /// Prints a result: as JSON under `--json`, and otherwise as text.
    pub fn print<J: Serialize>(
        &self,
        json: impl FnOnce() -> J,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.json { output::print_json(&json()) } else { output::print(text) }
    }

    /// Refuses an `--out` that has no place, or would replace a file of another `kind`.
    pub fn check_out(&self, out: Option<&Path>, kind: Kind) -> Result<()> {
        let Some(out) = out else { return Ok(()) };
        file::check_target(out, kind, self.force)
            .with_context(|| format!("--out {}", out.display()))
    }

    /// The table in `file`, or else a newly solved one.
    pub fn table(&self, variant: &Variant, file: Option<&Path>) -> Result<Table> {
        let policy = TablePolicy::default().memory(self.memory());
        let solve = || self.with_solver("Solving", |options| policy.table(variant, file, options));
        let uses_threads = file.is_none() && PositionIndex::count(variant) > 1_000_000;
        // From outside the pool, this thread would compete with an idle one of it for a core.
        Ok(if uses_threads { rayon::scope(|_| solve()) } else { solve() }?)
    }

    /// The table in `file`, or else one that is solved in passing.
    pub fn quick_table(&self, variant: &Variant, file: Option<&Path>) -> Result<Table, SolveError> {
        let policy = TablePolicy::default().memory(self.quick_memory());
        self.with_solver("Solving", |options| policy.table(variant, file, options))
    }
}

/// The position that a command looks at.
#[derive(clap::Args)]
pub struct PositionFlag {
    /// The position, such as "xx.oo x" [default: the start]
    #[arg(long, value_name = "POSITION")]
    position: Option<String>,
}

impl PositionFlag {
    pub fn position(&self, variant: &Variant) -> Result<Position> {
        let given =
            self.position.as_deref().filter(|text| !text.trim().eq_ignore_ascii_case("startpos"));
        given.map_or(Ok(variant.start()), |text| variant.parse_position(text).context("--position"))
    }

    /// The game from that position, after the `moves` of `--moves`.
    pub fn game(&self, variant: &Variant, moves: &[String]) -> Result<Game> {
        let mut game = Game::from_position(variant, self.position(variant)?);
        for (number, text) in (1..).zip(moves.join(" ").replace(',', " ").split_whitespace()) {
            game.play_text(text).with_context(|| format!("--moves: move {number}"))?;
        }
        Ok(game)
    }
}

/// How the engine plays.
#[derive(clap::Args)]
pub struct PlayFlags {
    /// How well the engine plays [default: the strongest]
    #[arg(long, ignore_case = true, value_parser = level_parser())]
    pub level: Option<Level>,

    /// Make play reproducible [default: games differ]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Play from a file that `solve --out` wrote
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
}

impl PlayFlags {
    /// An engine that plays `variant` as the flags say.
    pub fn engine(&self, variant: &Variant, common: &Common) -> Result<Engine> {
        let mut engine = Engine::new(variant);
        engine.set_level(self.level.unwrap_or_default());
        engine.set_seed(self.seed);
        engine.set_memory(common.quick_memory());
        engine.set_table_file(self.table.as_deref())?;
        Ok(engine)
    }
}

/// Reads a level, and lists them in help and completions.
pub fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(|level| level.name()))
        .try_map(|name| name.parse())
}
