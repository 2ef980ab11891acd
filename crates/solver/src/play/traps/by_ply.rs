//! A trapper's chances for each number of plies left, by backward induction.

use ponghauki_rules::{Game, Position, Variant};

use super::move_graph::{DISCOUNT, MoveGraph, WinChances};
use crate::counter::Counter;
use crate::{Stopped, Value};

/// The most positions and moves to go over, in all rounds together.
const MOST_SUMS: usize = 4_000_000;
/// Adding up a chance is much cheaper than making a move.
const SUMS_PER_STEP: usize = 16;
/// The most chances to keep: 8 MB.
const MOST_KEPT: usize = 1 << 20;
/// A round that changes no chance by more than this is the last.
const SETTLED: f64 = 1e-15;

/// A repetition rule cuts long plans short, so near traps count for much more.
const DISCOUNT_WITH_REPETITION: f64 = 0.9;
const SETTLED_WITH_REPETITION: f64 = 1e-3;

#[derive(Debug)]
pub(super) struct ChancesByPly {
    /// For 0, 1, 2… plies left, the chance in each position of the side that has just moved. The
    /// last round also stands for any more plies, and is the only one without a ply cap.
    rounds: Vec<Vec<f64>>,
}

impl ChancesByPly {
    pub fn new(graph: &MoveGraph, rules: &Variant, counter: &mut Counter) -> Result<Self, Stopped> {
        let (discount, settled) = match rules.repetitions() {
            Some(_) => (DISCOUNT_WITH_REPETITION, SETTLED_WITH_REPETITION),
            None => (DISCOUNT, SETTLED),
        };
        let (cap, size) = (rules.max_plies(), graph.values.len());
        // Near the cap, a win in endless play may come too late.
        let first = |number: usize| graph.values[number].within(cap.and(Some(0)));
        let is_open =
            |&number: &usize| first(number) == Value::Draw && graph.children(number).len() > 0;
        let open: Vec<usize> = (0..size).filter(is_open).collect();
        let sums: usize = open.iter().map(|&number| 1 + graph.children(number).len()).sum();
        let affordable = MOST_SUMS / sums.max(1);
        let most_rounds =
            cap.map_or(affordable, |cap| affordable.min(cap as usize).min(MOST_KEPT / size));

        let mut later: Vec<WinChances> = (0..size).map(first).map(WinChances::of).collect();
        let (mut earlier, mut rounds) = (later.clone(), Vec::new());
        let chances = |round: &[WinChances]| round.iter().map(|it| it.waiter).collect();
        for _ in 0..most_rounds {
            counter.spend(sums.div_ceil(SUMS_PER_STEP))?;
            if cap.is_some() {
                rounds.push(chances(&later));
            }
            let mut is_settled = true;
            for &number in &open {
                let new = WinChances::before(graph.children(number).map(|it| later[it]), discount);
                let old = later[number];
                is_settled &=
                    (new.mover - old.mover).abs() + (new.waiter - old.waiter).abs() <= settled;
                earlier[number] = new;
            }
            std::mem::swap(&mut earlier, &mut later);
            if is_settled {
                break;
            }
        }
        rounds.push(chances(&later));
        Ok(Self { rounds })
    }

    /// The chance of the side that moves from the game's position to `child`, which is no draw by repetition.
    #[inline]
    pub fn chance(&self, graph: &MoveGraph, game: &Game, child: Position) -> f64 {
        let plies_left = game.variant().plies_left(child).unwrap_or(0) as usize;
        let round = &self.rounds[plies_left.min(self.rounds.len() - 1)];
        let used_up = |limit: u32| f64::from(game.occurrences(child)) / f64::from(limit - 1);
        let freshness = 1.0 - game.variant().repetitions().map_or(0.0, used_up);
        graph.number(child).map_or(0.0, |number| round[number].max(0.0) * freshness)
    }
}
