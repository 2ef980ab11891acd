//! The second pass of a check: every game that could still break the claim, the shortest first.
//!
//! This is iterative deepening with a lower bound on the length of a counterexample (IDA*). Games
//! that have the same position on the same ply, and can repeat the same positions equally often,
//! go on alike and are tried once.

use std::hash::Hash;

use ponghauki_rules::{Game, Position};
use ponghauki_solver::{Budget, SolveOptions};
use rustc_hash::FxHashSet;

use super::counterexample::Counterexample;
use super::distances::Distances;
use super::proof::Proof;
use super::tester::{BY_REPETITION, Risks, Tester};
use crate::error::LabError;
use crate::fingerprint::fingerprint;

const STEPS_PER_GAME: u64 = 8;
/// With the spare capacity of a growing set, and a place on the stack.
const BYTES_PER_GAME: u128 = 64;
const BYTES_PER_PLY: u128 = 256;

pub(super) struct Histories<'a, 'b> {
    pub tester: &'a mut Tester<'b>,
    /// From the start.
    pub risks: Risks,
    /// Unless the board is too large for them.
    pub distances: Option<Distances>,
}

/// What is kept of a game's history.
#[derive(Clone, Copy)]
struct Past {
    /// The sum of the fingerprints of the positions that can come back.
    fingerprint: u128,
    /// The first ply on which a position that matters could have stood for the last time.
    last_visit: u64,
}

impl Past {
    const NONE: Self = Self { fingerprint: 0, last_visit: u64::MAX };
}

impl Histories<'_, '_> {
    /// Brings the proof's two ends together, until it is complete or the budget stops.
    pub fn search(&mut self, proof: &mut Proof, options: &SolveOptions) -> Result<(), LabError> {
        let (budget, mut stride, mut last_work) = (options.current_budget(), 1_u64, 0);
        while !proof.is_complete() {
            let (before, limit) = (budget.spent(), proof.unproven_from.saturating_add(stride - 1));
            proof.unproven_from = self.try_up_to(limit, proof, &budget, options)?;
            // Where the games hardly multiply, a ply at a time would try them over and over.
            let work = budget.spent() - before;
            stride =
                if work / 2 < last_work { stride.saturating_mul(2) } else { stride.div_ceil(2) };
            last_work = work;
        }
        Ok(())
    }

    /// Returns the fewest plies of a counterexample among the games that it has left out.
    fn try_up_to(
        &mut self,
        limit: u64,
        proof: &mut Proof,
        budget: &Budget,
        options: &SolveOptions,
    ) -> Result<u64, LabError> {
        let (mut game, mut pasts) = (Game::new(self.tester.variant), Vec::new());
        let (mut seen, mut pending, mut left_out) = (FxHashSet::default(), Vec::new(), u64::MAX);
        loop {
            let (position, plies) = (game.position(), game.played().len());
            budget.spend(STEPS_PER_GAME)?;
            options
                .afford(0, seen.len() as u128 * BYTES_PER_GAME + plies as u128 * BYTES_PER_PLY)?;
            pasts.truncate(plies);
            let past = self.past(&game, pasts.last().copied())?;
            pasts.push(past);
            let soonest = self.soonest_failure(&game, past);
            if soonest > limit || soonest >= proof.shortest() {
                left_out = left_out.min(soonest);
            } else if seen
                .insert(past.fingerprint.wrapping_add(fingerprint(|it| (position, plies).hash(it))))
            {
                if soonest == plies as u64
                    && let Some(found) = self.counterexample(&game, budget)?
                {
                    proof.counterexample = Some(found);
                } else {
                    pending.extend(game.moves().map(|next| (plies, next)));
                }
            }
            let Some((plies, next)) = pending.pop().filter(|_| !proof.is_complete()) else {
                return Ok(left_out.min(proof.shortest()));
            };
            while game.played().len() > plies {
                game.undo();
            }
            game.play(next).expect("the game listed this move");
        }
    }

    fn counterexample(
        &mut self,
        game: &Game,
        budget: &Budget,
    ) -> Result<Option<Counterexample>, LabError> {
        let entry = self.tester.entry(game.position())?;
        let is_at_risk =
            self.distances.is_some() || self.tester.risks(&entry, u32::MAX).contains(&Some(0));
        if is_at_risk { self.tester.counterexample(game, budget) } else { Ok(None) }
    }

    fn past(&self, game: &Game, before: Option<Past>) -> Result<Past, LabError> {
        if game.variant().repetitions().is_none() {
            return Ok(Past::NONE);
        }
        // Nothing comes back after a placement or a capture.
        let (position, stones) = (game.position(), |it: &Position| it.occupied().len());
        let can_go_back =
            game.positions().iter().rev().nth(1).map(stones) == Some(stones(&position));
        let mut past = before.filter(|_| can_go_back).unwrap_or(Past::NONE);
        past.fingerprint =
            past.fingerprint.wrapping_add(fingerprint(|it| position.with_plies(0).hash(it)));
        if self.tester.matters_if_repeated(&self.tester.entry(position)?) {
            let plies = self.tester.plies_to_last_visit(game.occurrences(position));
            past.last_visit = past.last_visit.min(game.played().len() as u64 + plies);
        }
        Ok(past)
    }

    /// No counterexample that begins with this game has fewer plies.
    fn soonest_failure(&self, game: &Game, past: Past) -> u64 {
        let plies = game.played().len() as u64;
        let distances = self.distances.as_ref().map_or([Some(0); 3], |it| it.from(game.position()));
        let last_visit = past.last_visit.min(plies + 1 + self.tester.plies_to_last_visit(1));
        let soonest = |kind: usize| {
            let earliest = if kind == BY_REPETITION { last_visit + 1 } else { 0 };
            Some(self.risks[kind]?.max(plies + u64::from(distances[kind]?)).max(earliest))
        };
        (0..self.risks.len()).filter_map(soonest).min().unwrap_or(u64::MAX)
    }
}
