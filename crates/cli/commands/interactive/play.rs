//! `play`: a game in the terminal.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use anyhow::{bail, ensure};
use ponghauki_arena::{self as arena, Entrant, Supervisor};
use ponghauki_lab::{PositionGraph, SafetyRule, Scope};
use ponghauki_protocol::Engine;
use ponghauki_protocol::console::{Console, Program};
use ponghauki_rules::{Game, Position, Side};
use ponghauki_solver::{Budget, SolveOptions, Table};

use super::Opponent;
use crate::commands::Verdict;
use crate::flags::{Common, PositionFlag};
use crate::output;

const MOVE_TIME: Duration = Duration::from_secs(1);
/// Only a small game has a rule that is short enough to teach.
const LESSON_MEMORY: u64 = 1 << 20;

/// Play in the terminal, against the engine or another person
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki play --level easy
  ponghauki play --side o --variant mu-torere
  ponghauki play --side both
  ponghauki play --engine \"python3 bot.py\"

Type moves like a3b2, or `help` for the commands.")]
pub struct Args {
    #[command(flatten)]
    opponent: Opponent,

    #[command(flatten)]
    position: PositionFlag,

    /// Play against this UGI or UCI program, which gets a second for each move
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["level", "seed"])]
    engine: Option<String>,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Verdict> {
        ensure!(!common.json, "play has no --json; programs use the bare `ponghauki`, an engine");
        let variant = common.rules.variant()?;
        let start = self.position.position(&variant)?;
        let mut engine = self.opponent.play.engine(&variant, common)?;
        engine.set_game(start, [])?;
        let side = self.opponent.side(start.turn());
        match self.engine {
            None => Verdict::after(None, play(engine, side, None)),
            Some(_) if side.is_none() => {
                bail!("--side both leaves --engine no side; choose x or o")
            }
            Some(command) => play_program(engine, side, Entrant::parse(&command)?),
        }
    }
}

fn play(engine: Engine, side: Option<Side>, program: Option<(&str, Program)>) -> io::Result<()> {
    output::print(|out| {
        let console = Console::new(engine, side, out)
            .stones(output::stone)
            .lesson(&lesson)
            .echo(!(io::stdin().is_terminal() && io::stdout().is_terminal()));
        match program {
            Some((name, choose)) => console.program(name, choose),
            None => console,
        }
        .run(io::stdin().lock())
    })
}

/// The game has a thread of its own, so that Ctrl-C ends the program while a line is awaited too.
fn play_program(engine: Engine, side: Option<Side>, entrant: Entrant) -> anyhow::Result<Verdict> {
    let budget = Budget::new();
    let supervisor = Supervisor::install(&budget)?;
    let program = arena::Opponent::start(entrant, engine.game().variant(), &budget)?;
    let (name, program) = (program.name().to_owned(), Arc::new(Mutex::new(Some(program))));
    let (seated, thinking) = (program.clone(), budget.clone());
    let mut choose = move |game: &Game| {
        let mut seated = seated.lock().unwrap_or_else(PoisonError::into_inner);
        let program = seated.as_mut().ok_or("the program has ended")?;
        program.choose(game, MOVE_TIME, &thinking).map_err(|why| why.to_string())
    };
    let game = thread::spawn(move || play(engine, side, Some((&name, &mut choose))));
    while !game.is_finished() && !budget.is_cancelled() {
        thread::sleep(Duration::from_millis(20));
    }
    program.lock().unwrap_or_else(PoisonError::into_inner).take();
    if let Some(signal) = supervisor.finish() {
        return Ok(Verdict::Interrupted(signal));
    }
    Verdict::after(None, game.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
}

/// The rule that avoids the trap, if the game has one and the move that led to `after` broke it.
fn lesson(table: &Table, after: Position) -> Option<String> {
    let options = SolveOptions::default().memory(LESSON_MEMORY);
    let rule = SafetyRule::find(&PositionGraph::new(table, Scope::Reachable, &options).ok()?)?;
    rule.broken_in(after).map(|_| rule.to_string())
}
