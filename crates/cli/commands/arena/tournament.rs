//! `match`: a tournament between programs and built-in levels.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use ponghauki_arena::{
    Entrant, Event, Openings, Schedule, Sprt, Supervisor, TimeControl, Tournament,
};
use ponghauki_formats::book;
use ponghauki_formats::grouped;

use super::players::PlayerFlags;
use super::summary::MatchSummary;
use super::{Deadlines, exit_on, milliseconds, table_if_it_fits, warn};
use crate::commands::Verdict;
use crate::flags::Common;
use crate::output::{self};
use crate::progress::Bar;

/// A test ends by itself, so it needs a limit only against very narrow bounds.
const SPRT_GAMES: u64 = 1_000_000;

/// Play a tournament between bots, and judge every move
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki match --engine \"python3 bot.py\" --engine level:medium --games 100
  ponghauki match class.json --openings drawn --tc 1+0.01 --concurrency 4 --out round-1
  ponghauki match --engine ./new --engine ./old --sprt 0,10

Without --sandbox or --submissions, bots run with all your rights.")]
pub struct Args {
    #[command(flatten)]
    players: PlayerFlags,

    /// Games for each pairing [default: 100; with --sprt, up to 1000000]
    #[arg(long, value_name = "N")]
    games: Option<u64>,

    /// Who meets whom; in a gauntlet, the first player meets each of the others
    #[arg(long, ignore_case = true, default_value = "round-robin")]
    schedule: ScheduleFlag,

    /// Where games begin: start, drawn (the drawn positions of the table) or a book file
    #[arg(long, value_name = "start|drawn|FILE", default_value = "start")]
    openings: PathBuf,

    /// Stop once a test can tell these two leads of the first player apart, in normalized Elo
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// Games at once [default: 1; all cores if every player is a level]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,

    /// Make the levels' play and the order of drawn openings reproducible [default: games differ]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Judge by a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,

    /// Write games.jsonl and games.pgn to this folder
    #[arg(long, value_name = "DIR", help_heading = "Records")]
    out: Option<PathBuf>,

    /// Finish the run in that folder
    #[arg(long, requires = "out", help_heading = "Records")]
    resume: bool,

    /// Write every line to and from the programs to protocol.log there
    #[arg(long, requires = "out", help_heading = "Records")]
    log: bool,

    #[command(flatten, next_help_heading = "Limits")]
    limits: LimitFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScheduleFlag {
    RoundRobin,
    Gauntlet,
}

#[derive(clap::Args)]
struct LimitFlags {
    /// A clock for each side: seconds, and an increment, such as 1+0.01
    #[arg(long, value_name = "SECONDS+INC", conflicts_with = "movetime")]
    tc: Option<TimeControl>,

    /// Milliseconds for each move [default: 1000, if there is no other limit]
    #[arg(long, value_name = "MS", value_parser = |text: &str| milliseconds(text, 0))]
    movetime: Option<Duration>,

    /// Plies to search for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Positions to search for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    #[command(flatten)]
    deadlines: Deadlines,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let mut tournament = self.into_tournament(common)?;
        let supervisor = Supervisor::install()?;
        tournament.stop = supervisor.stop_flag();
        let bar = Bar::new("Playing");
        let played = tournament.play(&|event| match event {
            Event::Warning(text) => warn(text),
            Event::Progress { done, total } => bar.show(done, total),
            _ => {}
        });
        drop(bar);
        let (signal, results) = (supervisor.finish(), played?);
        let summary = MatchSummary::of(&tournament, &results);
        let printed = match common.json {
            true => output::print_json(&summary),
            false => output::print(|out| summary.write(out)),
        };
        summary.summary.warn();
        if !results.is_complete() {
            let (done, all) = (grouped(results.standings.games()), grouped(results.scheduled));
            let cure = tournament
                .out
                .as_ref()
                .map_or("", |_| "; add --resume to the command to finish it");
            warn(&format!("the run was interrupted after {done} of {all} games{cure}"));
        }
        drop(tournament);
        exit_on(signal);
        printed?;
        Ok(Verdict::Done)
    }

    fn into_tournament(self, common: &Common) -> Result<Tournament> {
        let mut tournament = Tournament::new(&common.rules.variant()?, self.entrants()?);
        let variant = Tournament::playable(&tournament.variant);
        tournament.openings = match self.openings.to_str().map(str::to_lowercase).as_deref() {
            Some("start") => Openings::Start,
            Some("drawn") => Openings::Drawn,
            _ => Openings::Book(book::read(&self.openings, &variant).context("--openings")?),
        };
        tournament.table = if self.table.is_some() || tournament.openings == Openings::Drawn {
            Some(common.table(&variant, self.table.as_deref())?)
        } else {
            table_if_it_fits(&variant, common)
        };
        tournament.schedule = match self.schedule {
            ScheduleFlag::RoundRobin => Schedule::RoundRobin,
            ScheduleFlag::Gauntlet => Schedule::Gauntlet,
        };
        tournament.games = self.games.or(self.sprt.map(|_| SPRT_GAMES)).unwrap_or(tournament.games);
        // Programs that share cores lose time to each other, and levels cannot.
        let all_cores = tournament.entrants.iter().all(Entrant::is_built_in);
        let by_default = if all_cores { rayon::current_num_threads() } else { 1 };
        tournament.concurrency =
            NonZeroUsize::new(self.concurrency.map_or(by_default, usize::from))
                .unwrap_or(NonZeroUsize::MIN);
        tournament.control = self.limits.deadlines.control();
        let (control, limits) = (&mut tournament.control, self.limits);
        (control.clock, control.move_time) = (limits.tc, limits.movetime);
        (control.depth, control.nodes) = (limits.depth, limits.nodes);
        (tournament.seed, tournament.sprt) = (self.seed, self.sprt);
        (tournament.out, tournament.resume, tournament.log) = (self.out, self.resume, self.log);
        Ok(tournament)
    }

    fn entrants(&self) -> Result<Vec<Entrant>> {
        let entrants = self.players.entrants(&[self.out.as_deref(), self.table.as_deref()])?;
        ensure!(
            entrants.len() >= 2,
            "a match needs two players or more; name them with --engine, --submissions or a tournament file"
        );
        Ok(entrants)
    }
}
