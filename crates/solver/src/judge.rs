//! Values under the draw rules, which the table itself leaves out.
//!
//! The ply cap turns every later end into a draw. As for repetition, a winner who hurries never
//! visits a position twice. So the values are exactly those of the game in which the positions that
//! one more visit would draw are draws already.

mod affected;
mod bounds;
mod repetition;
mod review;

use ponghauki_rules::{Game, Move, Variant};

use crate::counter::Counter;
use crate::{Budget, Table, TableError, Value};
use bounds::Knowledge;
pub(crate) use bounds::{drawing_repeats, draws_on_repeat};
pub use review::Judgement;

/// Gives a table's values under a game's draw rules and history.
///
/// It remembers what it has proven about a game, so keep one for a whole game or many.
///
/// ```
/// use ponghauki_rules::{Game, Variant};
/// use ponghauki_solver::{Judge, Table, Value};
///
/// let morris = Variant::built_in("three-mens-morris").unwrap();
/// let mut judge = Judge::new(&Table::solve(&morris)?);
/// assert_eq!(judge.value(&Game::new(&morris))?, (Value::Win(9), true));
/// assert_eq!(judge.value(&Game::new(&morris.with_max_plies(8)))?, (Value::Draw, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Judge {
    table: Table,
    /// The rules of the last game, which the table is known to be for.
    rules: Option<Variant>,
    known: Knowledge,
    budget: Budget,
    spare_moves: Vec<(Move, Value)>,
}

impl Judge {
    /// A judge with no limit but that of [`Judge::moves`].
    pub fn new(table: &Table) -> Self {
        Self {
            table: table.clone(),
            rules: None,
            known: Knowledge::default(),
            budget: Budget::new(),
            spare_moves: Vec::new(),
        }
    }

    /// Its table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Charges its later work to `budget`. Once that has stopped, values that take more than a
    /// look-up for each move are left unproven.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// The value of the game's position for the side to move, and whether it is proven.
    ///
    /// # Errors
    /// As [`Judge::moves`].
    pub fn value(&mut self, game: &Game) -> Result<(Value, bool), TableError> {
        let mut moves = Vec::new();
        let proven = self.moves(game, &mut moves)?;
        let ended = game.outcome().map(|end| Value::of_outcome(end, game.position().turn()));
        let best = moves.iter().map(|&(_, value)| value).max();
        Ok((ended.or(best).unwrap_or(Value::Draw), proven))
    }

    /// Fills `moves` with the legal moves and their values, in the order of [`Game::moves`].
    ///
    /// Returns whether all values are proven. They are, unless the budget stops or the way around
    /// a repetition takes more than two million steps to find. A win or a loss may then be longer
    /// than stated, or a draw.
    ///
    /// # Errors
    /// If the table fails, or is for other rules than the game.
    #[inline]
    pub fn moves(
        &mut self,
        game: &Game,
        moves: &mut Vec<(Move, Value)>,
    ) -> Result<bool, TableError> {
        self.accept(game.variant())?;
        let (table, known) = (&self.table, &mut self.known);
        value_moves(table, known, game, moves, &mut Counter::new(&self.budget, &mut ()))
    }

    /// As [`Judge::moves`], with the work on another's count.
    #[inline]
    pub(crate) fn count_moves(
        &mut self,
        game: &Game,
        moves: &mut Vec<(Move, Value)>,
        counter: &mut Counter,
    ) -> Result<bool, TableError> {
        self.accept(game.variant())?;
        value_moves(&self.table, &mut self.known, game, moves, counter)
    }

    /// Best play from the game's position that begins with `first`, as far as it is proven to
    /// lead to a win, and `most` moves at most. After a drawing move it holds that move alone.
    ///
    /// # Errors
    /// As [`Judge::moves`].
    #[doc(alias = "pv")]
    pub fn best_line(
        &mut self,
        game: &Game,
        first: Move,
        most: usize,
    ) -> Result<Vec<Move>, TableError> {
        self.accept(game.variant())?;
        let (mut game, mut line, mut moves) = (game.clone(), vec![first], Vec::new());
        while line.len() < most
            && game.play(line[line.len() - 1]).is_ok()
            && self.moves(&game, &mut moves)?
            && let Some(&(best, value)) = moves.iter().max_by_key(|&&(_, value)| value)
            && value != Value::Draw
        {
            line.push(best);
        }
        Ok(line)
    }

    #[inline]
    fn accept(&mut self, rules: &Variant) -> Result<(), TableError> {
        // A clone of the game's own variant is recognised without comparing any rule.
        if !self.rules.as_ref().is_some_and(|last| last.plays_like(rules)) {
            if !self.table.variant().plays_like(rules) {
                self.table.check_rules(rules)?;
            }
            (self.rules, self.known) = (Some(rules.clone()), Knowledge::default());
        }
        Ok(())
    }
}

#[inline]
fn value_moves(
    table: &Table,
    known: &mut Knowledge,
    game: &Game,
    moves: &mut Vec<(Move, Value)>,
    counter: &mut Counter,
) -> Result<bool, TableError> {
    let (variant, position) = (game.variant(), game.position());
    let plies_left = variant.plies_left(position);
    moves.clear();
    for next in game.moves() {
        let child = position.after(next);
        let value = if draws_on_repeat(game, child) { Value::Draw } else { table.entry(child)? };
        moves.push((next, value.of_move().within(plies_left)));
    }
    // A position that has stood before is no end, so it is not on the way to an end in two plies.
    if variant.repetitions().is_none() || moves.iter().all(|(_, value)| value.plies() <= Some(2)) {
        return Ok(true);
    }
    counter.steps += known.follow(table, game)? as u64;
    if known.is_unhindered() {
        return Ok(true);
    }
    repetition::resolve(table, known, game, moves, counter)
}
