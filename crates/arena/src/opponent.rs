//! A program for a person to play against.

use std::time::Duration;

use ponghauki_formats::phrase;
use ponghauki_rules::{Game, Move, Variant};
use ponghauki_solver::{Budget, Stopped};

use crate::channel::Context;
use crate::control::Clocks;
use crate::entrant::{Kind, distinct_names};
use crate::failure::Failure;
use crate::program::Program;
use crate::runner::Runner;
use crate::{ArenaError, Control, Entrant, seed};

/// Nothing is scored here, so a program that is late is waited for.
const MARGIN: Duration = Duration::from_secs(10);

/// A UGI or UCI program that is asked for one move at a time, in any game under any rules.
/// Dropping it ends the program.
pub struct Opponent {
    name: String,
    program: Program,
    /// With the game as its last move left it.
    latest: Option<(Runner, Game)>,
}

impl Opponent {
    /// Starts the program once, under `rules`, to see that it answers.
    ///
    /// # Errors
    /// If the entrant is a built-in level, there is no such program, or it does not start.
    pub fn start(entrant: Entrant, rules: &Variant, budget: &Budget) -> Result<Self, ArenaError> {
        let name = distinct_names(std::slice::from_ref(&entrant)).concat();
        let Kind::Program(program) = entrant.kind else {
            return Err(ArenaError::Setting(format!("{name} is a built-in level, and no program")));
        };
        let opponent = Self { name, program: *program, latest: None };
        match opponent.runner(rules, budget).preflight(&|_| {})? {
            Some(forfeit) => Err(ArenaError::Launch { name: opponent.name, why: forfeit.detail }),
            None => Ok(opponent),
        }
    }

    /// Its name, or else its command without folders.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its move in a game that is not over, for which it is given `time`. After a fault, or under
    /// other rules than before, it is started anew.
    ///
    /// # Errors
    /// If it crashes, hangs or names no legal move, or `budget` is cancelled.
    pub fn choose(
        &mut self,
        game: &Game,
        time: Duration,
        budget: &Budget,
    ) -> Result<Move, ArenaError> {
        let latest = self.latest.take().filter(|(_, it)| it.variant().plays_like(game.variant()));
        let goes_on =
            latest.as_ref().is_some_and(|(_, it)| game.positions().starts_with(it.positions()));
        let mut runner = latest.map_or_else(|| self.runner(game.variant(), budget), |it| it.0);
        runner.set_budget(budget);
        let (mut after, control) =
            (game.clone(), Control { move_time: Some(time), margin: MARGIN, ..Control::default() });
        let ready = if goes_on || runner.is_ready_for(0) { Ok(()) } else { runner.start(0) };
        match ready.and_then(|()| runner.play(&mut after, &mut Clocks::shared(control))) {
            Ok(_) => Ok(self.latest.insert((runner, after)).1.played()[game.played().len()]),
            Err(Failure::Fatal(error)) => Err(*error),
            Err(Failure::Stopped) => Err(Stopped::Cancelled.into()),
            Err(Failure::Forfeit(it)) => {
                let offence = phrase::forfeit(it.offence.name());
                Err(ArenaError::Forfeit(format!("{} {offence}: {}", self.name, it.detail)))
            }
        }
    }

    fn runner(&self, rules: &Variant, budget: &Budget) -> Runner {
        let context = Context::new(&self.name, budget, seed::draw());
        Runner::new(&self.program, rules, Control::default(), context)
    }
}
