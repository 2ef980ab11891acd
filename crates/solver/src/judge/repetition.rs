//! The true length of a win when some positions would draw by repetition.
//!
//! Such positions only ever hinder the winner, so the table's distance is a lower bound. A
//! depth-first proof tries that distance, and then each next one that could do. It follows one move
//! of the winner and all of the loser, and ends where the win is nearer than any such position.
//! Bounds that rise for ever, because play can only go round, are cut short by the general solver.

use ponghauki_rules::{Game, Move, Position, Side};
use rustc_hash::FxHashMap;

use super::draws_on_repeat;
use crate::counter::Counter;
use crate::{Graph, SolveError, SolveOptions, Table, TableError, Value};

/// Some tenths of a second.
const MOST_STEPS: u64 = 2_000_000;
/// Some 25 MB.
const MOST_KNOWN: usize = 400_000;
/// The proof recurses, and this keeps it within any stack.
const MOST_DEPTH: u32 = 1000;
const TRIES_BETWEEN_SOLVES: u32 = 4;
/// The distance of a win that is gone.
const NEVER: u32 = u32::MAX;

/// What is known of the plies that a position's winner needs.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    winner: Side,
    lower: u32,
    /// Whether repetition has raised `lower` above the table's distance.
    is_raised: bool,
    upper: u32,
    /// How many drawing positions there were when `upper` was proven.
    proven_with: u32,
}

/// Keeps its bounds while a game goes on, since the drawing positions then only grow in number.
#[derive(Debug, Default)]
pub(super) struct Resolver {
    history: Vec<Position>,
    known: FxHashMap<Position, Bounds>,
    /// For each drawing position and each winner, the table's least distance among it and all later.
    nearest: Vec<[u32; 2]>,
}

impl Resolver {
    /// Turns the table's values of `moves` into the true ones, and returns whether that is proven.
    pub fn resolve(
        &mut self,
        table: &Table,
        game: &Game,
        moves: &mut [(Move, Value)],
        counter: &mut Counter,
    ) -> Result<bool, TableError> {
        self.follow(table, game, counter)?;
        let (position, last_step) = (game.position(), counter.steps + MOST_STEPS);
        let plies_left = game.variant().plies_left(position).unwrap_or(NEVER);
        let mut proof = Proof { resolver: self, table, counter, last_step, children: Vec::new() };
        let mut proven = true;
        for (next, value) in moves.iter_mut().filter(|(_, value)| *value != Value::Draw) {
            let (child, winner) = (key(position.after(*next)), position.turn());
            let winner = if value.sign() > 0 { winner } else { !winner };
            match proof.deepen(child, winner, plies_left - 1) {
                Err(Halt::Table(error)) => return Err(error),
                ended => proven &= ended.is_ok(),
            }
            let plies = proof.resolver.bounds(table, child, winner)?.lower;
            *value = value_of(child, winner, plies).of_move().within(Some(plies_left));
        }
        Ok(proven)
    }

    /// Takes in the positions that the game has gained, or begins anew for another game.
    fn follow(
        &mut self,
        table: &Table,
        game: &Game,
        counter: &mut Counter,
    ) -> Result<(), TableError> {
        if !game.positions().starts_with(&self.history) || self.known.len() > MOST_KNOWN / 2 {
            self.history.clear();
            self.nearest.clear();
            self.known.clear();
            self.known.shrink_to(1024);
        }
        for &position in &game.positions()[self.history.len()..] {
            counter.steps += 1;
            if draws_on_repeat(game, position) {
                self.add_drawing(key(position), table.entry(position)?);
            }
            self.history.push(position);
        }
        Ok(())
    }

    fn add_drawing(&mut self, position: Position, value: Value) {
        let Some((winner, plies)) = winner_of(position, value) else { return };
        let gone = Bounds { winner, lower: NEVER, is_raised: true, upper: NEVER, proven_with: 0 };
        self.known.insert(position, gone);
        self.nearest.push([NEVER; 2]);
        let earlier = self.nearest.iter_mut().rev().map(|nearest| &mut nearest[winner.index()]);
        earlier.take_while(|nearest| **nearest > plies).for_each(|nearest| *nearest = plies);
    }

    /// The bounds for `winner` that hold now.
    #[inline]
    fn bounds(
        &self,
        table: &Table,
        position: Position,
        winner: Side,
    ) -> Result<Bounds, TableError> {
        let mut bounds = match self.known.get(&position) {
            Some(&known) => known,
            None => {
                let decided = winner_of(position, table.entry(position)?);
                let (winner, plies) = decided.unwrap_or((winner, NEVER));
                Bounds { winner, lower: plies, is_raised: false, upper: plies, proven_with: 0 }
            }
        };
        // A proof only gets nearer to the end, so it meets no position that is further away.
        let since = self.nearest.get(bounds.proven_with as usize);
        if since.is_some_and(|nearest| nearest[winner.index()] < bounds.upper) {
            bounds.upper = NEVER;
        }
        Ok(if bounds.winner == winner { bounds } else { Bounds { lower: NEVER, ..bounds } })
    }
}

/// Any ply but 0 keeps the ban on first moves away.
#[inline]
fn key(position: Position) -> Position {
    position.with_plies(1)
}

#[inline]
fn winner_of(position: Position, value: Value) -> Option<(Side, u32)> {
    Some((if value.sign() > 0 { position.turn() } else { !position.turn() }, value.plies()?))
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
    resolver: &'a mut Resolver,
    table: &'a Table,
    counter: &'a mut Counter<'b>,
    last_step: u64,
    /// The children of all positions on the current path.
    children: Vec<(Position, Bounds)>,
}

impl Proof<'_, '_> {
    /// Raises the lower bound of `root` until it is the true distance or more than `most`.
    fn deepen(&mut self, root: Position, winner: Side, most: u32) -> Result<(), Halt> {
        for tries in 1.. {
            let bounds = self.resolver.bounds(self.table, root, winner)?;
            if bounds.lower > most || self.prove(root, bounds, bounds.lower, 0)? <= bounds.lower {
                break;
            }
            if tries % TRIES_BETWEEN_SOLVES == 0 {
                self.solve_raised(root, winner)?;
            }
        }
        Ok(())
    }

    /// Returns at most `plies` if the win comes within them, and else a lower bound above them.
    fn prove(&mut self, at: Position, bounds: Bounds, plies: u32, depth: u32) -> Result<u32, Halt> {
        if bounds.lower > plies || bounds.upper <= plies {
            return Ok(if bounds.lower > plies { bounds.lower } else { bounds.upper });
        }
        let (floor, winner, is_winners_turn) =
            (self.children.len(), bounds.winner, at.turn() == bounds.winner);
        for child in self.table.variant().moves(at).map(|next| key(at.after(next))) {
            self.children.push((child, self.resolver.bounds(self.table, child, winner)?));
        }
        self.spend(self.children.len() - floor, depth)?;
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
                known = self.resolver.bounds(self.table, child, winner)?;
            }
            let needed = self.prove(child, known, plies - 1, depth + 1)?.saturating_add(1);
            found = if is_winners_turn { found.min(needed) } else { found.max(needed) };
            if (found <= plies) == is_winners_turn {
                break;
            }
        }
        self.children.truncate(floor);
        let proven_with = self.resolver.nearest.len() as u32;
        let (known, bounds) = (&mut self.resolver.known, Bounds { proven_with, ..bounds });
        let bounds = known.entry(at).or_insert(bounds);
        if found <= plies {
            (bounds.upper, bounds.proven_with) = (found, proven_with);
        } else {
            (bounds.lower, bounds.is_raised) = (bounds.lower.max(found), true);
        }
        Ok(found)
    }

    /// Solves the positions with raised bounds around `root`, with the others at their lower bounds.
    fn solve_raised(&mut self, root: Position, winner: Side) -> Result<(), Halt> {
        let (mut graph, options) = (Graph::new(), SolveOptions::default());
        graph.add(root);
        while let Some(&at) = graph.next_open() {
            let Bounds { lower, is_raised, .. } = self.resolver.bounds(self.table, at, winner)?;
            let result = (!is_raised || lower == NEVER).then(|| value_of(at, winner, lower));
            let moves = self.table.variant().moves(at).map(|next| ((), key(at.after(next))));
            graph.expand(result, moves, &options)?;
            self.spend(2, 0)?;
        }
        for (node, value) in graph.solve(&options)?.into_iter().enumerate() {
            let known = self.resolver.known.get_mut(&graph.states()[node]);
            if let Some(bounds) = known.filter(|_| graph.result(node).is_none()) {
                bounds.lower = bounds.lower.max(value.plies().unwrap_or(NEVER));
            }
        }
        Ok(())
    }

    #[inline]
    fn spend(&mut self, steps: usize, depth: u32) -> Result<(), Halt> {
        let fits = self.counter.spend(steps).is_ok()
            && self.counter.steps <= self.last_step
            && self.resolver.known.len() < MOST_KNOWN
            && depth < MOST_DEPTH;
        if fits { Ok(()) } else { Err(Halt::Unproven) }
    }
}
