//! Exact odds with no draw rule, from the Markov chain over the positions that the players reach.

use ponghauki_rules::{Game, Side, Variant};
use ponghauki_solver::{Graph, SolveError, Value};

use super::chances::{Ending, NEGLIGIBLE, Odds};
use super::elimination::{self, State};
use super::players::Players;
use crate::graph::distances_to;

/// A state with its steps, in the graph and again in the chain.
const BYTES_PER_STATE: usize = 512;

/// The list of endings may leave out long games that have this chance in all.
const UNLISTED: f64 = 1e-6;
const MOST_ENDINGS: usize = 100_000;

pub(super) fn solve(variant: &Variant, players: &mut Players) -> Result<Odds, SolveError> {
    let states = explore(variant, players)?;
    let mut endings = Vec::new();
    let Some(totals) = elimination::solve(&states, players) else {
        let unfinished = flow(&states, NEGLIGIBLE, usize::MAX, &mut endings, players)?;
        let mut odds = Odds::from_endings(endings, unfinished);
        let mut tail = 0.0;
        while let Some(last) = odds.endings.pop_if(|last| tail + last.chance() <= UNLISTED) {
            tail += last.chance();
        }
        return Ok(odds);
    };
    // The totals stand without the lengths, so running out of work here only shortens the list.
    flow(&states, UNLISTED, MOST_ENDINGS, &mut endings, players).ok();
    players.options.limits.current_budget().check()?;
    endings.retain(|ending| ending.chance() > 0.0);
    Ok(Odds { endings, ..totals })
}

/// The start is state 0.
fn explore(variant: &Variant, players: &mut Players) -> Result<Vec<State>, SolveError> {
    let (mut game, mut graph) = (Game::new(variant), Graph::new());
    // The players charge for the states, and report.
    let limits = players.options.limits.progress(&|_| ());
    graph.add(variant.start());
    while let Some(&position) = graph.next_open() {
        game.restart(position);
        let result = game.outcome().map(|outcome| Value::of_outcome(outcome, Side::X));
        let policy = if result.is_none() { players.policy(&game)? } else { Vec::new() };
        // Any ply but 0 keeps the ban on first moves away.
        let step = |(next, chance)| (chance, position.after(next).with_plies(1));
        graph.expand(result, policy.into_iter().map(step), &limits)?;
        players.afford(graph.len() * BYTES_PER_STATE)?;
    }
    let to_end = distances_to(&graph, (0..graph.len()).filter(|&it| graph.result(it).is_some()));
    let state = |node| match (graph.result(node), to_end[node]) {
        (Some(Value::Win(_)), _) => State::Over(Some(Side::X)),
        (Some(Value::Loss(_)), _) => State::Over(Some(Side::O)),
        (Some(Value::Draw), _) => State::Over(None),
        (None, None) => State::Endless,
        (None, _) => State::Open(graph.moves(node).map(|(chance, next)| (next, chance)).collect()),
    };
    Ok((0..graph.len()).map(state).collect())
}

/// Moves the chance of each state on one ply at a time, until the games that will yet end have a
/// chance of `rest` at most. Returns the chance of those that never will.
fn flow(
    states: &[State],
    rest: f64,
    most_plies: usize,
    endings: &mut Vec<Ending>,
    players: &mut Players,
) -> Result<f64, SolveError> {
    let ([mut chances, mut later], mut unfinished) = ([0, 1].map(|_| vec![0.0; states.len()]), 0.0);
    chances[0] = 1.0;
    while chances.iter().sum::<f64>() > rest && endings.len() < most_plies {
        let (mut ending, mut products) = (Ending::on_ply(endings.len() as u64), 0);
        for (state, chance) in states.iter().zip(&mut chances) {
            match (state, std::mem::take(chance)) {
                (_, 0.0) => {}
                (&State::Over(winner), chance) => ending.add(winner, chance),
                (State::Endless, chance) => unfinished += chance,
                (State::Open(steps), chance) => {
                    steps.iter().for_each(|&(next, step)| later[next] += chance * step);
                    products += steps.len();
                }
            }
        }
        std::mem::swap(&mut chances, &mut later);
        endings.push(ending);
        players.multiply((products + 2 * states.len()) as u64)?;
        players.afford(2 * size_of_val(&endings[..]))?;
    }
    Ok(unfinished)
}
