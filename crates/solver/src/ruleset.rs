//! Any game for two, told by its start, its moves and its results.

use std::hash::Hash;

use ponghauki_rules::{Move, Position, Variant};

use crate::Value;

/// A game in which two sides take turns, for rules that a [`Variant`] cannot say.
///
/// [`Solution`](crate::Solution) solves any such game whose states fit in memory. To add a rule,
/// wrap a variant, and keep beside each position what the rule must remember:
///
/// ```
/// use ponghauki_rules::{Move, Position, Variant};
/// use ponghauki_solver::{Ruleset, Solution, SolveOptions, Value};
///
/// /// The side to move loses once ten plies are played.
/// struct Hurried(Variant);
///
/// impl Ruleset for Hurried {
///     type State = (Position, u8);
///     type Move = Move;
///
///     fn start(&self) -> Self::State {
///         (Ruleset::start(&self.0), 0)
///     }
///
///     fn moves(&self, (position, plies): &Self::State) -> impl Iterator<Item = (Move, Self::State)> {
///         Ruleset::moves(&self.0, position).map(|(next, child)| (next, (child, *plies + 1)))
///     }
///
///     fn result(&self, (position, plies): &Self::State) -> Option<Value> {
///         self.0.result(position).or((*plies == 10).then_some(Value::Loss(0)))
///     }
/// }
///
/// let solution = Solution::of(&Hurried(Variant::classic()), &SolveOptions::default())?;
/// assert_eq!(solution.start(), Value::Loss(10));
/// # Ok::<(), ponghauki_solver::SolveError>(())
/// ```
pub trait Ruleset {
    /// All that later play depends on, the side to move included. Anything more, such as a count
    /// of plies that no rule reads, multiplies the states.
    type State: Clone + Eq + Hash;
    /// A move.
    type Move: Copy;

    /// The state in which a game begins.
    fn start(&self) -> Self::State;

    /// The moves of a state that has no result, each with the state that it leads to. There it is
    /// the other side's turn. A side that has no move has lost.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = (Self::Move, Self::State)>;

    /// The value for the side to move if the game ends here: `Win(0)`, `Loss(0)` or `Draw`. A
    /// longer distance stands for an end that is known to follow, as from a table.
    fn result(&self, state: &Self::State) -> Option<Value>;
}

/// Endless play, without the two draw rules. All positions are on ply 0, unless first moves are
/// banned: then only the start is, as long as the ban holds, and all others are on ply 1.
impl Ruleset for Variant {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        let start = self.start();
        start.with_plies(start.plies().min(later_ply(self)))
    }

    #[inline]
    fn moves(&self, &position: &Position) -> impl Iterator<Item = (Move, Position)> {
        let ply = later_ply(self);
        self.moves(position).map(move |next| (next, position.after(next).with_plies(ply)))
    }

    #[inline]
    fn result(&self, &position: &Position) -> Option<Value> {
        self.decision(position).map(|outcome| Value::of_outcome(outcome, position.turn()))
    }
}

#[inline]
fn later_ply(variant: &Variant) -> u32 {
    (!variant.banned_first_moves().is_empty()).into()
}
