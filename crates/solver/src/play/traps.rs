//! Ranking drawing moves by the chance that they win against an opponent who moves at random.
//!
//! | Rules | Source of the chances |
//! |---|---|
//! | No repetition rule | [`ChancesByPly`], which is exact |
//! | A repetition rule, and few histories | [`ChancesByHistory`], which is exact |
//! | A repetition rule, and many | [`ChancesByPly`], less for a position that has stood before |
//! | Too many positions to list | The share of the opponent's next moves that lose |
//!
//! Only moves that the table has proven equal are ranked, so no fault here can give up a draw.

mod by_history;
mod by_ply;
mod move_graph;

use ponghauki_rules::{Game, Move, Position, Variant};

use crate::counter::Counter;
use crate::judge::draws_on_repeat;
use crate::{Budget, Stopped, Table, TableError, Value};
use by_history::ChancesByHistory;
use by_ply::ChancesByPly;
use move_graph::MoveGraph;

/// Chances this close, relative to the best, differ by rounding alone.
const TIE: f64 = 1e-12;

/// What a trapper knows about one set of rules.
#[derive(Debug)]
pub(super) struct Traps {
    rules: Variant,
    plan: Option<Plan>,
    chances: Vec<f64>,
}

#[derive(Debug)]
struct Plan {
    graph: MoveGraph,
    by_ply: ChancesByPly,
    by_history: Option<ChancesByHistory>,
}

impl Traps {
    /// Does all the work that can be done before a game. Its size is bounded whatever the board.
    pub fn new(table: &Table, rules: &Variant, budget: &Budget) -> Result<Self, Stopped> {
        let mut unobserved = ();
        let mut counter = Counter::new(budget, &mut unobserved);
        let plan = MoveGraph::new(table, rules, budget).and_then(|graph| {
            let by_ply = ChancesByPly::new(&graph, rules, &mut counter).ok()?;
            Some(Plan {
                by_ply,
                by_history: ChancesByHistory::new(&graph, rules, &mut counter),
                graph,
            })
        });
        budget.status().map(|()| Self { rules: rules.clone(), plan, chances: Vec::new() })
    }

    #[inline]
    pub fn is_for(&self, rules: &Variant) -> bool {
        self.rules.plays_like(rules)
    }

    /// Keeps the best of `moves`, which all draw.
    pub fn keep_best(
        &mut self,
        table: &Table,
        game: &Game,
        moves: &mut Vec<Move>,
        counter: &mut Counter,
    ) -> Result<(), TableError> {
        self.chances.clear();
        if let Some(Plan { graph, by_history: Some(by_history), .. }) = &mut self.plan {
            let chance = |&next: &Move| by_history.chance(graph, game, next, counter);
            self.chances.extend(moves.iter().map_while(chance));
        }
        if self.chances.len() < moves.len() {
            self.chances.clear();
            for &next in moves.iter() {
                let child = game.position().after(next);
                self.chances.push(match &self.plan {
                    _ if draws_on_repeat(game, child) => 0.0,
                    Some(plan) => plan.by_ply.chance(&plan.graph, game, child),
                    None if counter.poll().is_err() => 0.0,
                    None => share_of_losing_moves(table, game, child, counter)?,
                });
            }
        }
        let enough = self.chances.iter().copied().fold(0.0, f64::max) * (1.0 - TIE);
        let mut chances = self.chances.iter();
        moves.retain(|_| chances.next().is_some_and(|&chance| chance >= enough));
        Ok(())
    }
}

fn share_of_losing_moves(
    table: &Table,
    game: &Game,
    position: Position,
    counter: &mut Counter,
) -> Result<f64, TableError> {
    let plies_left = game.variant().plies_left(position);
    let (mut losing, mut all) = (0_u32, 0_u32);
    for reply in game.variant().moves(position) {
        let child = position.after(reply);
        let loses = matches!(table.entry(child)?.of_move().within(plies_left), Value::Loss(_));
        losing += u32::from(loses && !draws_on_repeat(game, child));
        all += 1;
    }
    counter.steps += u64::from(all);
    Ok(f64::from(losing) / f64::from(all.max(1)))
}
