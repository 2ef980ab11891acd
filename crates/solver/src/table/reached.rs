//! A table of just the positions that play reaches, from the explicit graph.

use ponghauki_rules::{Position, Variant};

use crate::{Counts, Ruleset, Solution, SolveError, SolveOptions, Stopped, TableError, Value};

/// The positions and moves after which the attempt is given up: a second or two.
const MOST_STEPS: u64 = 6_000_000;

pub(super) struct Reached(Solution<Position, ()>);

/// Endless play. Its moves have no names, which would take most of the memory.
struct Unnamed<'a>(&'a Variant);

impl Ruleset for Unnamed<'_> {
    type State = Position;
    type Move = ();

    fn start(&self) -> Position {
        Ruleset::start(self.0)
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = ((), Position)> {
        Ruleset::moves(self.0, position).map(|(_, child)| ((), child))
    }

    fn result(&self, position: &Position) -> Option<Value> {
        self.0.result(position)
    }
}

impl Reached {
    /// `None` if play reaches too many positions.
    pub fn solve(variant: &Variant, options: &SolveOptions) -> Result<Option<Self>, SolveError> {
        let whole = options.current_budget();
        let attempt = whole.with_work(MOST_STEPS);
        match Solution::of(
            &Unnamed(variant),
            &SolveOptions::default().memory(options.memory).budget(&attempt),
        ) {
            Err(SolveError::Outgrown { .. } | SolveError::Stopped(Stopped::OutOfWork)) => Ok(None),
            solved => solved.map(|solution| Some(Self(solution))),
        }
    }

    /// Where first moves are banned, all states but the start are on ply 1.
    pub fn entry(&self, position: Position) -> Result<Value, TableError> {
        let on_ply = |plies| self.0.value(&position.with_plies(plies));
        on_ply(1).or_else(|| on_ply(0)).ok_or(TableError::OnlyReached)
    }

    pub fn counts(&self) -> Counts {
        let start = self.0.graph().states()[0];
        let is_met_again = start.plies() == 0 && self.0.value(&start.with_plies(1)).is_some();
        self.0.values()[usize::from(is_met_again)..].iter().copied().collect()
    }
}
