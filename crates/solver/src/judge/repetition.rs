//! The true length of a win when some positions would draw by repetition.
//!
//! Such positions only ever hinder the winner, so the table's distance is a lower bound. A
//! depth-first proof tries that distance, and then each next one that could do. It follows one move
//! of the winner and all of the loser, and ends where no such position can be in the way.
//! Bounds that rise for ever, because play can only go round, are cut short by the general solver.

use ponghauki_rules::{Game, Move, Position, Side};

use super::bounds::{Bounds, Knowledge, NEVER, key};
use crate::counter::Counter;
use crate::{Graph, SolveError, SolveOptions, Table, TableError, Value};

/// Some tenths of a second.
const MOST_STEPS: u64 = 2_000_000;
/// The proof recurses, and this keeps it within any stack.
const MOST_DEPTH: u32 = 1000;
const TRIES_BETWEEN_SOLVES: u32 = 4;
/// A short proof needs no help from the other end.
const STEPS_BEFORE_LOOKING_BACK: u64 = 256;

/// Turns the table's values of `moves` into the true ones, and returns whether that is proven.
/// `known` must have followed the game.
pub(super) fn resolve(
    table: &Table,
    known: &mut Knowledge,
    game: &Game,
    moves: &mut [(Move, Value)],
    counter: &mut Counter,
) -> Result<bool, TableError> {
    let (position, first_step) = (game.position(), counter.steps);
    let plies_left = game.variant().plies_left(position).unwrap_or(NEVER);
    let mut proof = Proof { known, table, counter, first_step, children: Vec::new() };
    let mut proven = true;
    for (next, value) in moves.iter_mut().filter(|(_, value)| *value != Value::Draw) {
        let child = key(position.after(*next));
        let winner = if value.sign() > 0 { position.turn() } else { !position.turn() };
        let plies = match proof.deepen(child, winner, plies_left - 1) {
            Ok(plies) => plies,
            Err(Halt::Table(error)) => return Err(error),
            Err(Halt::Unproven) => {
                proven = false;
                proof.known.of(table, child, winner)?.lower
            }
        };
        *value = value_of(child, winner, plies).of_move().within(Some(plies_left));
    }
    Ok(proven)
}

fn value_of(position: Position, winner: Side, plies: u32) -> Value {
    match plies {
        NEVER => Value::Draw,
        _ if position.turn() == winner => Value::Win(plies),
        _ => Value::Loss(plies),
    }
}

enum Halt {
    Unproven,
    Table(TableError),
}

impl From<TableError> for Halt {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}

impl From<SolveError> for Halt {
    fn from(_: SolveError) -> Self {
        Self::Unproven
    }
}

struct Proof<'a, 'b> {
    known: &'a mut Knowledge,
    table: &'a Table,
    counter: &'a mut Counter<'b>,
    first_step: u64,
    /// The children of all positions on the current path.
    children: Vec<(Position, Bounds)>,
}

impl Proof<'_, '_> {
    /// The true distance of `root`, or a lower bound above `most`.
    fn deepen(&mut self, root: Position, winner: Side, most: u32) -> Result<u32, Halt> {
        let mut tries = 0;
        loop {
            let bounds = self.known.of(self.table, root, winner)?;
            if bounds.lower > most || self.prove(root, bounds, bounds.lower, 0)? <= bounds.lower {
                return Ok(bounds.lower);
            }
            tries += 1;
            if tries % TRIES_BETWEEN_SOLVES == 0 {
                self.solve_raised(root, winner)?;
            }
        }
    }

    /// Returns at most `plies` if the win comes within them, and else a lower bound above them.
    fn prove(&mut self, at: Position, bounds: Bounds, plies: u32, depth: u32) -> Result<u32, Halt> {
        if bounds.lower > plies || bounds.upper <= plies {
            return Ok(if bounds.lower > plies { bounds.lower } else { bounds.upper });
        }
        let (floor, winner, is_winners_turn) =
            (self.children.len(), bounds.winner, at.turn() == bounds.winner);
        for child in self.table.variant().moves(at).map(|next| key(at.after(next))) {
            self.children.push((child, self.known.of(self.table, child, winner)?));
        }
        self.spend(self.children.len() - floor, depth)?;
        if self.counter.steps - self.first_step > STEPS_BEFORE_LOOKING_BACK {
            self.counter.steps += self.known.affected.grow(self.table, winner)? as u64;
        }
        // Each side tries first what looks best for it.
        self.children[floor..].sort_unstable_by_key(|(_, child)| match is_winners_turn {
            true => (child.upper >= plies || child.lower >= plies, child.lower),
            false => (false, NEVER - child.lower),
        });
        let mut found = if is_winners_turn { NEVER } else { 0 };
        for place in floor..self.children.len() {
            let (child, mut known) = self.children[place];
            // The proof of an earlier child may have passed through this one.
            if place > floor && (known.lower..known.upper).contains(&(plies - 1)) {
                known = self.known.of(self.table, child, winner)?;
            }
            let needed = self.prove(child, known, plies - 1, depth + 1)?.saturating_add(1);
            found = if is_winners_turn { found.min(needed) } else { found.max(needed) };
            if (found <= plies) == is_winners_turn {
                break;
            }
        }
        self.children.truncate(floor);
        match found <= plies {
            true => self.known.note_upper(at, bounds, found),
            false => self.known.note_lower(at, bounds, found),
        }
        Ok(found)
    }

    /// Solves the positions with raised bounds around `root`, with the others at their lower bounds.
    fn solve_raised(&mut self, root: Position, winner: Side) -> Result<(), Halt> {
        let (mut graph, options) = (Graph::new(), SolveOptions::default());
        graph.add(root);
        while let Some(&at) = graph.next_open() {
            let Bounds { lower, is_raised, .. } = self.known.of(self.table, at, winner)?;
            let result = (!is_raised || lower == NEVER).then(|| value_of(at, winner, lower));
            let moves = self.table.variant().moves(at).map(|next| ((), key(at.after(next))));
            graph.expand(result, moves, &options)?;
            self.spend(2, 0)?;
        }
        for (node, value) in graph.solve(&options)?.into_iter().enumerate() {
            let known = self.known.bounds.get_mut(&graph.states()[node]);
            if let Some(bounds) = known.filter(|_| graph.result(node).is_none()) {
                bounds.lower = bounds.lower.max(value.plies().unwrap_or(NEVER));
            }
        }
        Ok(())
    }

    #[inline]
    fn spend(&mut self, steps: usize, depth: u32) -> Result<(), Halt> {
        let fits = self.counter.spend(steps).is_ok()
            && self.counter.steps - self.first_step <= MOST_STEPS
            && !self.known.is_full()
            && depth < MOST_DEPTH;
        if fits { Ok(()) } else { Err(Halt::Unproven) }
    }
}
