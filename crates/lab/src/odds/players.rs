//! The two players, and what their moves and the arithmetic on them cost of the budget.

use ponghauki_rules::{Game, Move, Side};
use ponghauki_solver::{Budget, Level, Player, SolveError, Stopped, Table, TableError};

use super::options::OddsOptions;

/// What it costs to file a state, beyond its moves.
const STEPS_PER_STATE: u64 = 16;
/// Multiplying and adding is much cheaper than playing a move.
const PRODUCTS_PER_STEP: u64 = 64;
/// A move costs more on a larger board, and after a longer history, which most levels go through.
const POINTS_PER_STEP: usize = 10;
const PLIES_PER_STEP: usize = 32;
const PLIES_PER_RANDOM_STEP: usize = 512;
const STEPS_BETWEEN_REPORTS: u64 = 1 << 16;
/// If one move takes more than one part in this many of the work, no answer will fit.
const FEWEST_MOVES: u64 = 16;

/// The players of one attempt at the odds, which has all of the work allowed.
pub(super) struct Players<'a> {
    pair: [Player; 2],
    pub options: &'a OddsOptions<'a>,
    pub budget: Budget,
    reported: u64,
}

impl<'a> Players<'a> {
    pub fn new(table: Option<&Table>, levels: [Level; 2], options: &'a OddsOptions<'a>) -> Self {
        let budget = options.limits.current_budget().with_work(options.work);
        let pair = Side::BOTH.map(|side| {
            let seed = options.seed.wrapping_mul(2).wrapping_add(side.index() as u64);
            let mut player = Player::new(levels[side], Some(seed));
            player.set_budget(budget.clone());
            player.set_table(table.cloned());
            player
        });
        Self { pair, options, budget, reported: 0 }
    }

    /// The moves that the side to move may make, each with its chance.
    pub fn policy(&mut self, game: &Game) -> Result<Vec<(Move, f64)>, SolveError> {
        let mut policy = self.ask(game, Player::policy)?;
        self.spend(STEPS_PER_STATE + policy.len() as u64)?;
        policy.retain(|&(_, chance)| chance > 0.0);
        Ok(policy)
    }

    /// The move that the side to move makes.
    pub fn pick(&mut self, game: &Game) -> Result<Option<Move>, SolveError> {
        self.ask(game, Player::pick)
    }

    fn ask<T>(
        &mut self,
        game: &Game,
        question: fn(&mut Player, &Game) -> Result<T, TableError>,
    ) -> Result<T, SolveError> {
        let (player, before) = (&mut self.pair[game.position().turn()], self.budget.spent());
        let answer = question(player, game)?;
        let thought = self.budget.spent() - before;
        if thought > 0 {
            // A player that was stopped has answered with a guess.
            self.budget.check()?;
        }
        if thought > self.options.work / FEWEST_MOVES {
            return Err(Stopped::OutOfWork.into());
        }
        let is_random = player.level() == Level::Random;
        let history = if game.variant().repetitions().is_some() { game.played().len() } else { 0 };
        let surcharge = game.variant().points().len() / POINTS_PER_STEP
            + history / if is_random { PLIES_PER_RANDOM_STEP } else { PLIES_PER_STEP };
        self.spend(1 + surcharge as u64).map(|()| answer)
    }

    pub fn can_multiply(&self, products: u64) -> bool {
        products / PRODUCTS_PER_STEP < self.options.work.saturating_sub(self.budget.spent())
    }

    pub fn multiply(&mut self, products: u64) -> Result<(), SolveError> {
        self.spend(products.div_ceil(PRODUCTS_PER_STEP))
    }

    /// Stops unless the work allowed would cover this many states.
    pub fn expect(&self, states: usize) -> Result<(), SolveError> {
        let fits = states as u64 <= self.options.work / STEPS_PER_STATE;
        if fits { Ok(()) } else { Err(Stopped::OutOfWork.into()) }
    }

    /// Stops unless the memory budget allows `bytes`.
    pub fn afford(&self, bytes: usize) -> Result<(), SolveError> {
        self.options.limits.afford(0, bytes as u128)
    }

    fn spend(&mut self, steps: u64) -> Result<(), SolveError> {
        if self.budget.spent() - self.reported >= STEPS_BETWEEN_REPORTS {
            self.reported = self.budget.spent();
            self.options.limits.report(self.reported, self.options.work);
        }
        Ok(self.budget.spend(steps)?)
    }
}
