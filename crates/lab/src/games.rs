//! Counting the complete legal games.

use std::fmt;

use num_bigint::BigUint;
use ponghauki_rules::{Position, Side, Variant};
use ponghauki_solver::{Graph, SolveError, SolveOptions, Stopped};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::reached::as_listed;

/// Some ten seconds.
const MOST_WORK: u64 = 200_000_000;
/// Adding numbers of this length costs as much as a move.
const BITS_PER_STEP: u64 = 512;

/// How many different games the rules allow, exactly.
///
/// ```
/// use ponghauki_lab::GameCounts;
/// use ponghauki_rules::Variant;
///
/// let games = GameCounts::of(&Variant::built_in("tic-tac-toe").unwrap(), &Default::default())?;
/// assert_eq!(games.total(), 255_168_u32.into());
/// # Ok::<(), ponghauki_lab::GamesError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameCounts {
    /// Those that x wins.
    pub x_wins: BigUint,
    /// Those that o wins.
    pub o_wins: BigUint,
    /// Those that are drawn.
    pub draws: BigUint,
}

/// Why the games were not counted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GamesError {
    /// Play can go round a cycle for ever.
    #[error("there is no end to the games, since play can go on for ever; limit the plies")]
    Endless,
    /// Counting would take every history apart.
    #[error(
        "the repetition rule could end a game, and such games are not counted; turn it off and limit the plies"
    )]
    Repetition,
    /// The positions and plies are too many.
    #[error("counting these games takes over {MOST_WORK} steps; allow fewer plies")]
    TooMuchWork,
    /// The work exceeds its memory or its budget.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl GameCounts {
    /// Carries the number of ways to each position from ply to ply.
    ///
    /// # Errors
    /// See [`GamesError`].
    pub fn of(variant: &Variant, options: &SolveOptions) -> Result<Self, GamesError> {
        let budget = options.current_budget().with_work(MOST_WORK);
        Self::count(variant, &options.budget(&budget)).map_err(|why| match why {
            GamesError::Solve(SolveError::Stopped(Stopped::OutOfWork)) => GamesError::TooMuchWork,
            why => why,
        })
    }

    /// All of them.
    pub fn total(&self) -> BigUint {
        &self.x_wins + &self.o_wins + &self.draws
    }

    fn count(variant: &Variant, options: &SolveOptions) -> Result<Self, GamesError> {
        let play = Play::new(variant, options)?;
        play.check_cycles(variant, options)?;
        let (mut counts, mut ply) = (Self::default(), variant.start().plies());
        let mut ways = FxHashMap::from_iter([(0, BigUint::from(1_u8))]);
        while !ways.is_empty() {
            let mut later = FxHashMap::<usize, BigUint>::default();
            for (node, count) in ways {
                let (children, steps) =
                    (play.graph.children(node), 1 + count.bits() / BITS_PER_STEP);
                options.spend(steps * (1 + children.len() as u64))?;
                let outcome = variant.outcome(play.graph.states()[node].with_plies(ply), 1);
                match outcome.map(|outcome| outcome.winner) {
                    Some(Some(Side::X)) => counts.x_wins += count,
                    Some(Some(Side::O)) => counts.o_wins += count,
                    Some(None) => counts.draws += count,
                    None => children.for_each(|child| *later.entry(child).or_default() += &count),
                }
            }
            let bytes = later.values().map(|count| 96 + u128::from(count.bits()) / 4).sum();
            options.afford(later.len() as u128, bytes)?;
            (ways, ply) = (later, ply.saturating_add(1));
        }
        Ok(counts)
    }
}

/// The positions that play can reach before the ply limit.
struct Play {
    graph: Graph<Position, ()>,
    /// For each node, the fewest plies from the start.
    depths: Vec<u64>,
    most_plies: Option<u64>,
}

impl Play {
    fn new(variant: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        let most_plies = variant.plies_left(variant.start()).map(u64::from);
        let (mut graph, mut depths, mut node) = (Graph::new(), vec![0], 0);
        graph.add(as_listed(variant, variant.start()));
        while let Some(&position) = graph.next_open() {
            let moves = variant.moves(position).take_while(|_| Some(depths[node]) != most_plies);
            let child = |next| ((), as_listed(variant, position.after(next)));
            graph.expand(None, moves.map(child), options)?;
            depths.resize(graph.len(), depths[node] + 1);
            node += 1;
        }
        Ok(Self { graph, depths, most_plies })
    }

    fn check_cycles(&self, variant: &Variant, options: &SolveOptions) -> Result<(), GamesError> {
        let is_after_cycle = self.after_cycles();
        let Some(times) = variant.repetitions() else {
            let is_endless = self.most_plies.is_none() && is_after_cycle.contains(&true);
            return if is_endless { Err(GamesError::Endless) } else { Ok(()) };
        };
        for (node, position) in self.graph.states().iter().enumerate() {
            // A return to a start with banned moves is a node of its own, and has stood twice.
            let rounds = u64::from(times).saturating_sub(1 + u64::from(position.plies() > 0));
            // On the last ply, the game is drawn anyway.
            let spare = self.most_plies.unwrap_or(u64::MAX).checked_sub(self.depths[node] + 1);
            let may_repeat =
                if rounds == 0 { self.graph.result(node).is_none() } else { is_after_cycle[node] };
            let Some(spare) = spare.filter(|_| may_repeat) else { continue };
            if rounds == 0 || self.returns_within(node, spare / rounds, options)? {
                return Err(GamesError::Repetition);
            }
        }
        Ok(())
    }

    /// For each node, whether it lies on a cycle or a cycle leads to it.
    fn after_cycles(&self) -> Vec<bool> {
        let (parents, nodes) = (self.graph.parents(), 0..self.graph.len());
        let mut open: Vec<usize> = nodes.clone().map(|node| parents.of(node).len()).collect();
        let mut done: Vec<usize> = nodes.filter(|&node| open[node] == 0).collect();
        while let Some(node) = done.pop() {
            for child in self.graph.children(node) {
                open[child] -= 1;
                done.extend((open[child] == 0).then_some(child));
            }
        }
        open.into_iter().map(|parents| parents > 0).collect()
    }

    fn returns_within(
        &self,
        node: usize,
        plies: u64,
        options: &SolveOptions,
    ) -> Result<bool, SolveError> {
        // Nothing comes back after a placement or a capture.
        let stones = |node: usize| self.graph.states()[node].occupied().len();
        let (mut seen, mut frontier) = (FxHashSet::default(), vec![node]);
        for _ in 0..plies {
            let children = frontier.iter().flat_map(|&it| self.graph.children(it));
            frontier =
                children.filter(|&it| stones(it) == stones(node) && seen.insert(it)).collect();
            options.spend(1 + frontier.len() as u64)?;
            if frontier.is_empty() || seen.contains(&node) {
                break;
            }
        }
        Ok(seen.contains(&node))
    }
}

/// Such as `255,168 complete games: 131,184 won by x, 77,904 by o and 46,080 drawn`.
impl fmt::Display for GameCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [total, x, o, draws] =
            [&self.total(), &self.x_wins, &self.o_wins, &self.draws].map(|count| {
                count.try_into().map_or_else(|_| count.to_string(), ponghauki_formats::grouped)
            });
        write!(f, "{total} complete games: {x} won by x, {o} by o and {draws} drawn")
    }
}

/// `{total, x_wins, o_wins, draws}`, as JSON numbers of any length.
impl Serialize for GameCounts {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let counts = [&self.total(), &self.x_wins, &self.o_wins, &self.draws];
        let number =
            |count: &BigUint| RawValue::from_string(count.to_string()).expect("it is digits");
        out.collect_map(["total", "x_wins", "o_wins", "draws"].into_iter().zip(counts.map(number)))
    }
}
