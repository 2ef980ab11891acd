//! The first pass of a check: each position once, on the first ply that it can stand.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use ponghauki_rules::{Game, Position};
use ponghauki_solver::{SolveOptions, TableError};

use super::counterexample::Counterexample;
use super::proof::unless_out_of_work;
use super::tester::{BY_REPETITION, Entry, Risks, Tester};
use super::walk::Walk;
use crate::error::LabError;
use crate::scan::full_boards;

/// A shortest game can itself stand in a winner's way, and is then no counterexample. The second
/// pass finds what this many have missed.
const MOST_GAMES_TRIED: usize = 64;
const MOST_SUSPECTS: usize = 32;

pub(super) struct FirstPass {
    reached: Walk,
    pub positions: u64,
    pub counterexample: Option<Counterexample>,
    pub suspects: Suspects,
}

/// The positions in which some game could break the claim.
#[derive(Default)]
pub(super) struct Suspects {
    /// From the start, if no position has stood before.
    risks: Risks,
    /// The first ply of a position whose repetition matters.
    first_that_matters: Option<u64>,
    /// Some that are at risk by repetition: the nearest, and those decided latest.
    nearest: Vec<Position>,
    latest: BTreeSet<(Option<u32>, Position)>,
}

impl Suspects {
    fn note(&mut self, tester: &mut Tester, position: Position, entry: &Entry, ply: u64) {
        let risks = tester.risks(entry, u32::MAX);
        for (least, risk) in self.risks.iter_mut().zip(risks) {
            *least = risk.map(|plies| ply + plies).into_iter().chain(*least).min();
        }
        if tester.matters_if_repeated(entry) {
            self.first_that_matters.get_or_insert(ply);
        }
        if risks[BY_REPETITION].is_some() {
            let plies = entry.value.plies();
            if self.nearest.len() < MOST_SUSPECTS {
                self.nearest.push(position);
                self.latest.insert((plies, position));
            } else if self.latest.first().is_some_and(|soonest| soonest.0 < plies) {
                self.latest.pop_first();
                self.latest.insert((plies, position));
            }
        }
    }

    /// From the start.
    pub fn risks(&self, tester: &Tester) -> Risks {
        let first_effect = self.first_that_matters.unwrap_or(0) + tester.plies_to_last_visit(1) + 1;
        let mut risks = self.risks;
        risks[BY_REPETITION] = risks[BY_REPETITION].map(|plies| plies.max(first_effect));
        risks
    }

    /// Some that are at risk by repetition, the most promising first.
    pub fn promising(&self) -> impl Iterator<Item = Position> {
        let mut latest: Vec<_> = self.latest.iter().copied().collect();
        latest.sort_by_key(|&(plies, position)| (Reverse(plies), position.plies()));
        self.nearest.iter().zip(latest).flat_map(|(&near, (_, late))| [near, late])
    }
}

impl FirstPass {
    /// Ends on the ply of the first counterexample. Judging those may take `work` steps.
    pub fn run(
        tester: &mut Tester,
        mut reached: Walk,
        work: u64,
        options: &SolveOptions,
    ) -> Result<Self, LabError> {
        let (variant, budget) = (tester.variant, options.current_budget().with_work(work));
        let (mut suspects, mut positions, mut tries) = (Suspects::default(), 0, MOST_GAMES_TRIED);
        let mut counterexample = None;
        for ply in 0.. {
            let (mut goes_on, mut games) = (false, Vec::new());
            for position in reached.newest() {
                // With a ban on first moves, the start is seen again when play comes back to it.
                let is_return = ply > 0 && position.repeats(variant.start());
                let outcome = variant.outcome(position, 1 + u32::from(is_return));
                let entry = tester.entry(position)?;
                positions += u64::from(!is_return);
                goes_on |= outcome.is_none();
                options.spend(1)?;
                if tries > 0
                    && let Some(reason) = tester.objection(&entry, outcome)?
                {
                    let moves = reached.shortest_game(position).expect("the walk has reached it");
                    games.push((moves, position, reason));
                    tries -= 1;
                }
                if tester.depends_on_history() {
                    suspects.note(tester, position, &entry, ply);
                }
            }
            games.sort_unstable();
            for (moves, position, reason) in games {
                if counterexample.is_none() && tester.depends_on_history() {
                    let mut game = Game::new(variant);
                    moves.iter().try_for_each(|&next| game.play(next)).expect("it repeats nothing");
                    let judged = tester.counterexample(&game, &budget);
                    counterexample = unless_out_of_work(judged, options)?.flatten();
                } else {
                    counterexample.get_or_insert_with(|| {
                        Counterexample::new(variant, position, Some(moves), reason)
                    });
                }
            }
            if counterexample.is_some() || !goes_on || !reached.advance(options)? {
                break;
            }
        }
        Ok(Self { reached, positions, counterexample, suspects })
    }

    /// Tests the arrangements of all stones that no game reaches, each as if it were set up.
    pub fn unreachable(
        &mut self,
        tester: &mut Tester,
        options: &SolveOptions,
    ) -> Result<Option<Counterexample>, LabError> {
        let variant = tester.variant;
        let Walk::Marked(reached) = &self.reached else {
            return Err(TableError::OnlyReached.into());
        };
        for position in full_boards(variant) {
            options.spend(1)?;
            if !reached.contains(position) {
                self.positions += 1;
                if let Some(reason) =
                    tester.objection(&tester.entry(position)?, variant.outcome(position, 1))?
                {
                    return Ok(Some(Counterexample::new(variant, position, None, reason)));
                }
            }
        }
        Ok(None)
    }
}
