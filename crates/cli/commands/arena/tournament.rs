//! `match`: a tournament between programs and built-in levels.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use ponghauki_arena::{
    Control, Entrant, Openings, Schedule, Shard, Supervisor, TimeControl, Tournament,
};
use ponghauki_formats::{book, grouped};
use ponghauki_rules::Variant;
use ponghauki_standings::Sprt;

use super::judging::table_if_it_fits;
use super::players::PlayerFlags;
use super::scoreboard::Scoreboard;
use super::summary::MatchSummary;
use super::{MoveLimits, warn};
use crate::commands::Verdict;
use crate::flags::Common;

/// A test ends by itself, so it needs a limit only against very narrow bounds.
const SPRT_GAMES: u64 = 1_000_000;

/// Play a tournament between bots, and judge every move
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki match --engine \"python3 bot.py\" --engine level:medium --games 100
  ponghauki match class.json --openings drawn --tc 1+0.01 --concurrency 4 --out round-1
  ponghauki match --engine ./new --engine ./old --sprt 0,10

Submissions and the programs of a tournament file run in a sandbox. A command after --engine is
your own, and runs with all your rights unless you give --sandbox.")]
pub struct Args {
    #[command(flatten)]
    players: PlayerFlags,

    /// Games for each pairing [default: 100; with --sprt, up to 1000000]
    #[arg(long, value_name = "N")]
    games: Option<u64>,

    /// Who meets whom; in a gauntlet, the first player meets each of the others
    #[arg(long, ignore_case = true, default_value = "round-robin", value_parser = schedule_parser())]
    schedule: Schedule,

    /// The rounds of a Swiss schedule [default: two more than would find one winner]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,

    /// Play only this share of the schedule; `report` and `review` join the shards
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Where games begin: start, drawn (the drawn positions of the table), random:PLIES, or a book
    /// file, which may be a PGN or a games.jsonl
    #[arg(long, value_name = "OPENINGS", default_value = "start")]
    openings: PathBuf,

    /// Take this many plies of each game or line of the book [default: a game's own opening, or 8]
    #[arg(long, value_name = "N")]
    book_plies: Option<usize>,

    /// Stop once a test can tell these two leads of the first player apart, in normalized Elo
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// Games at once [default: 1; all cores if every player is a level]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,

    /// Make the levels' play and the choice of openings reproducible [default: games differ]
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

    /// Add these settings' further players, games or rounds to that run, and play what is missing
    #[arg(long, requires = "out", help_heading = "Records")]
    extend: bool,

    /// Play this player's games in that run again, and keep the old ones aside (repeatable)
    #[arg(long, value_name = "NAME", requires = "out", help_heading = "Records")]
    replay: Vec<String>,

    /// Write every line to and from the programs to protocol.log there
    #[arg(long, requires = "out", help_heading = "Records")]
    log: bool,

    /// A clock for each side: seconds and an increment (1+0.01, 1:30+2), or moves and seconds (40/60)
    #[arg(long, value_name = "CLOCK", conflicts_with = "movetime", help_heading = "Limits")]
    tc: Option<TimeControl>,

    #[command(flatten, next_help_heading = "Limits")]
    limits: MoveLimits,
}

fn schedule_parser() -> impl TypedValueParser<Value = Schedule> {
    PossibleValuesParser::new(Schedule::ALL.map(Schedule::name)).try_map(|name| {
        Schedule::ALL.into_iter().find(|it| name.eq_ignore_ascii_case(it.name())).ok_or(name)
    })
}

impl Args {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let tournament = self.into_tournament(common)?;
        let supervisor = Supervisor::install(&tournament.budget)?;
        let scoreboard = Scoreboard::new("Playing", tournament.sprt);
        let played = tournament.play(&|event| scoreboard.show(event));
        drop(scoreboard);
        let (signal, results) = (supervisor.finish(), played?);
        let summary = MatchSummary::of(&tournament, &results);
        let printed = common.print(|| &summary, |out| summary.write(out));
        // On a terminal the text has just said the same.
        if common.json || !io::stdout().is_terminal() {
            summary.summary.warn();
        }
        if !results.is_complete() {
            let (done, all) = (grouped(results.standings.games()), grouped(results.scheduled));
            let cure = match (&tournament.out, &tournament.replay[..]) {
                (None, _) => "",
                (_, []) => "; add --resume to the command to finish it",
                _ => "; to finish it, give --resume in place of --replay",
            };
            warn(&format!("the run was interrupted after {done} of {all} games{cure}"));
        }
        Verdict::after(signal, printed)
    }

    fn into_tournament(self, common: &Common) -> Result<Tournament> {
        let variant = common.rules.variant()?;
        let entrants =
            self.players.entrants(&[self.out.as_deref(), self.table.as_deref()], None)?;
        ensure!(
            entrants.len() >= 2,
            "a match needs two players or more; name them with --engine, --submissions or a tournament file"
        );
        let mut tournament = Tournament::new(&variant, entrants);
        let variant = Tournament::playable(&variant);
        tournament.openings = self.openings(&variant)?;
        let file = self.table.as_deref();
        tournament.table = match tournament.openings {
            Openings::Drawn => Some(common.quick_table(&variant, file).context(
                "--openings drawn needs a table (random:PLIES does not, and --table gives one)",
            )?),
            _ => table_if_it_fits(&variant, file, common)?,
        };
        tournament.schedule = self.schedule;
        (tournament.rounds, tournament.shard) = (self.rounds, self.shard);
        tournament.games = self.games.or(self.sprt.map(|_| SPRT_GAMES)).unwrap_or(tournament.games);
        // Programs that share cores lose time to each other, and levels cannot.
        let all_cores = tournament.entrants.iter().all(Entrant::is_built_in);
        let by_default = if all_cores { rayon::current_num_threads() } else { 1 };
        tournament.concurrency =
            NonZeroUsize::new(self.concurrency.map_or(by_default, usize::from))
                .unwrap_or(NonZeroUsize::MIN);
        tournament.control = Control { clock: self.tc, ..self.limits.control() };
        (tournament.seed, tournament.sprt) = (self.seed, self.sprt);
        (tournament.out, tournament.resume, tournament.log) = (self.out, self.resume, self.log);
        (tournament.extend, tournament.replay) = (self.extend, self.replay);
        Ok(tournament)
    }

    fn openings(&self, variant: &Variant) -> Result<Openings> {
        let word = self.openings.to_string_lossy().trim().to_lowercase();
        let made = match word.split_once(':').unwrap_or((&word, "")) {
            ("start", "") => Openings::Start,
            ("drawn", "") => Openings::Drawn,
            ("random", plies) if !self.openings.is_file() => {
                let plies = plies.trim().parse().ok();
                Openings::Random(plies.context("--openings: write the plies too, like random:8")?)
            }
            _ => {
                let book = book::read(&self.openings, variant, self.book_plies);
                return Ok(Openings::Book(book.context("--openings")?));
            }
        };
        ensure!(self.book_plies.is_none(), "--book-plies needs a book; name one with --openings");
        Ok(made)
    }
}
