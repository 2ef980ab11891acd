//! One player as tournaments and exams ask it for moves: a level in this process, or a program.

use ponghauki_formats::record::{MoveInfo, MoveScore};
use ponghauki_rules::{Game, Move, Variant};
use ponghauki_solver::{Budget, Limits, Player, Score, Source, Table, Value};

use crate::channel::Context;
use crate::control::{Clocks, Control};
use crate::entrant::Kind;
use crate::failure::Failure;
use crate::runner::Runner;

pub(crate) enum Mover {
    Level(Box<(Player, Limits)>, Budget),
    Program(Box<Runner>),
}

impl Mover {
    pub fn new(
        kind: &Kind,
        rules: &Variant,
        table: Option<&Table>,
        control: Control,
        context: Context,
    ) -> Self {
        match kind {
            Kind::Program(it) => Self::Program(Runner::new(it, rules, control, context).into()),
            Kind::Level(level) => {
                let mut player = Player::new(*level, Some(0));
                player.set_budget(context.budget.clone());
                player.set_table(table.cloned());
                Self::Level(Box::new((player, Limits::default())), context.budget)
            }
        }
    }

    /// Gives a level its seed, and returns a program, which may have to be started.
    pub fn prepare(&mut self, seed: u64) -> Option<&mut Runner> {
        match self {
            Self::Level(built_in, _) => built_in.0.set_seed(Some(seed)),
            Self::Program(runner) => return Some(runner),
        }
        None
    }

    pub fn take_processor_time(&mut self) -> Option<u64> {
        if let Self::Program(runner) = self { runner.take_processor_time() } else { None }
    }

    /// Makes its move in `game`.
    #[inline]
    pub fn play(&mut self, game: &mut Game, clocks: &mut Clocks) -> Result<MoveInfo, Failure> {
        let ((player, limits), budget) = match self {
            Self::Level(built_in, budget) => (&mut **built_in, budget),
            Self::Program(runner) => return runner.play(game, clocks),
        };
        let mut info = MoveInfo::default();
        let chosen = if let Some(only) = forced_move(game) {
            only
        } else {
            clocks.limit(game.position().turn(), limits);
            let choice = player.choose(game, limits, &mut ())?.ok_or(Failure::Stopped)?;
            (info.score, info.depth) = match &choice.source {
                Source::Table(score) => (Some(recorded(*score)), None),
                Source::Search(report) => (Some(recorded(report.score())), Some(report.depth)),
                _ => (None, None),
            };
            choice.chosen
        };
        // A search that was cut short may have changed the move.
        if budget.is_cancelled() {
            return Err(Failure::Stopped);
        }
        game.play(chosen).expect("a level plays legal moves");
        Ok(info)
    }
}

/// The only legal move, if there is just one.
#[inline]
fn forced_move(game: &Game) -> Option<Move> {
    let mut moves = game.moves();
    moves.next().filter(|_| moves.next().is_none())
}

fn recorded(score: Score) -> MoveScore {
    match score {
        Score::Exact(Value::Win(plies)) => MoveScore::Mate(plies.into()),
        Score::Exact(Value::Loss(plies)) => MoveScore::Mate(-i64::from(plies)),
        Score::Exact(Value::Draw) => MoveScore::Estimate(0),
        Score::Estimate(points) => MoveScore::Estimate(points.into()),
    }
}
