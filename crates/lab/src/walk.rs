//! Visiting the positions that play can reach, nearest first.

use ponghauki_rules::{Move, Outcome, Position, Variant};
use ponghauki_solver::{PositionIndex, SolveError, SolveOptions};

use crate::Scope;
use crate::scan::has_all_stones;

const POSITIONS_BETWEEN_REPORTS: usize = 1 << 16;

/// A breadth-first walk from the start, under the variant's draw rules.
pub(crate) struct Walk {
    variant: Variant,
    index: PositionIndex,
    reached: Vec<u64>,
    /// For each ply, the numbers of the positions first reached on it.
    plies: Vec<Vec<u64>>,
}

impl Walk {
    /// Refuses at once if the walk could exceed the memory budget.
    pub fn new(variant: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        let positions = PositionIndex::count(variant);
        options.afford(positions, positions * size_of::<u64>() as u128 + positions / 8)?;
        let index = PositionIndex::new(variant)?;
        let reached = vec![0; index.size().div_ceil(64) as usize];
        Ok(Self { variant: variant.clone(), index, reached, plies: Vec::new() })
    }

    /// A walk that has been to every position of endless play.
    pub fn finished(endless: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        let mut walk = Self::new(endless, options)?;
        walk.find(options, |_, _| Ok(false))?;
        walk.mark(endless.start());
        Ok(walk)
    }

    /// Asks `is_wanted` about each position, on the first ply that it can stand, and tells it how
    /// the game ends there. Returns the shortest game to the first that is wanted.
    pub fn find(
        &mut self,
        options: &SolveOptions,
        mut is_wanted: impl FnMut(Position, Option<Outcome>) -> Result<bool, SolveError>,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        let (variant, start) = (self.variant.clone(), self.variant.start());
        // With a ban on first moves, the start is another position when play comes back to it.
        if variant.banned_first_moves().is_empty() {
            self.mark(start);
        }
        let (mut frontier, mut done) = (Vec::from_iter(self.index.number(start)), 0);
        while !frontier.is_empty() {
            let (ply, mut next_frontier) = (self.plies.len(), Vec::new());
            for &number in &frontier {
                let Some(position) = self.position(number, ply) else { continue };
                let outcome = self.outcome(position, ply);
                if is_wanted(position, outcome)? {
                    return Ok(Some(self.way_to(position)));
                }
                if outcome.is_none() {
                    let children = variant.moves(position).map(|next| position.after(next));
                    next_frontier.extend(children.filter_map(|child| self.mark(child)));
                }
                done += 1;
                options.spend(1)?;
                if done % POSITIONS_BETWEEN_REPORTS == 0 {
                    options.report(done as u64, self.index.size());
                }
            }
            frontier.shrink_to_fit();
            self.plies.push(std::mem::replace(&mut frontier, next_frontier));
        }
        Ok(None)
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub fn has_reached(&self, position: Position) -> bool {
        let is_marked = |number: u64| self.reached[number as usize / 64] >> (number % 64) & 1 == 1;
        self.index.number(position).is_some_and(is_marked)
    }

    /// The positions of `scope`, on ply 0.
    pub fn positions(&self, scope: Scope) -> impl Iterator<Item = Position> {
        self.index.positions().filter(move |&position| {
            scope == Scope::All && has_all_stones(&self.variant, position)
                || self.has_reached(position)
        })
    }

    /// Returns the number of `position` if it is new.
    fn mark(&mut self, position: Position) -> Option<u64> {
        let number = self.index.number(position)?;
        let (word, bit) = (&mut self.reached[number as usize / 64], 1 << (number % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new.then_some(number)
    }

    fn position(&self, number: u64, ply: usize) -> Option<Position> {
        let plies = self.variant.start().plies().saturating_add(ply as u32);
        Some(self.index.position(number)?.with_plies(plies))
    }

    /// A shortest game repeats no position but the start.
    fn outcome(&self, position: Position, ply: usize) -> Option<Outcome> {
        let is_return = ply > 0 && position.repeats(self.variant.start());
        self.variant.outcome(position, 1 + u32::from(is_return))
    }

    /// Looks for a parent on each earlier ply, which spares every position a pointer.
    fn way_to(&self, mut goal: Position) -> Vec<Move> {
        let mut moves = Vec::new();
        for (ply, numbers) in self.plies.iter().enumerate().rev() {
            let parents = numbers.iter().filter_map(|&number| self.position(number, ply));
            let mut open = parents.filter(|&it| self.outcome(it, ply).is_none());
            let step = |parent: Position| {
                let next = self.variant.moves(parent).find(|&next| parent.after(next) == goal);
                next.map(|next| (parent, next))
            };
            if let Some((parent, next)) = open.find_map(step) {
                goal = parent;
                moves.push(next);
            }
        }
        moves.reverse();
        moves
    }
}
