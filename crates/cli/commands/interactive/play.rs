//! `play`: a game in the terminal.

use std::io::{self, IsTerminal};

use anyhow::ensure;
use ponghauki_lab::{PositionGraph, SafetyRule, Scope};
use ponghauki_protocol::console::Console;
use ponghauki_rules::Position;
use ponghauki_solver::{SolveOptions, Table};

use super::{Opponent, Verdict};
use crate::flags::{Common, PositionFlag};
use crate::output;

/// Only a small game has a rule that is short enough to teach.
const LESSON_MEMORY: u64 = 1 << 20;

/// Play in the terminal, against the engine or another person
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki play --level easy
  ponghauki play --side o --variant mu-torere
  ponghauki play --side both

Type moves like a3b2, or `help` for the commands.")]
pub struct Args {
    #[command(flatten)]
    opponent: Opponent,

    #[command(flatten)]
    position: PositionFlag,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Verdict> {
        ensure!(!common.json, "play has no --json; programs use the bare `ponghauki`, an engine");
        let variant = common.rules.variant()?;
        let start = self.position.position(&variant)?;
        let mut engine = self.opponent.engine(&variant, common)?;
        engine.set_game(start, [])?;
        output::print(|out| {
            Console::new(engine, self.opponent.side(start.turn()), out)
                .stones(output::stone)
                .lesson(&lesson)
                .echo(!(io::stdin().is_terminal() && io::stdout().is_terminal()))
                .run(io::stdin().lock())
        })?;
        Ok(Verdict::Done)
    }
}

/// The rule that avoids the trap, if the game has one and the move that led to `after` broke it.
fn lesson(table: &Table, after: Position) -> Option<String> {
    let options = SolveOptions::default().memory(LESSON_MEMORY);
    let rule = SafetyRule::find(&PositionGraph::new(table, Scope::Reachable, &options).ok()?)?;
    rule.broken_in(after).map(|_| rule.to_string())
}
