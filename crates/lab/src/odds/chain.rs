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
    let mut flow = Flow::new(&states);
    let Some(totals) = elimination::solve(&states, players) else {
        flow.run(NEGLIGIBLE, usize::MAX, players)?;
        let mut odds = Odds::from_endings(flow.endings, flow.unfinished);
        let mut tail = 0.0;
        while let Some(last) = odds.endings.pop_if(|last| tail + last.chance() <= UNLISTED) {
            tail += last.chance();
        }
        return Ok(odds);
    };
    // The totals stand without the lengths, so running out of work here only shortens the list.
    flow.run(UNLISTED, MOST_ENDINGS, players).ok();
    players.options.limits.current_budget().check()?;
    flow.endings.retain(|ending| ending.chance() > 0.0);
    Ok(Odds::from_totals(totals.wins, totals.drawn, totals.unfinished, totals.plies, flow.endings))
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

/// The chance of each state, moved on one ply at a time.
struct Flow<'a> {
    states: &'a [State],
    chances: Vec<f64>,
    endings: Vec<Ending>,
    unfinished: f64,
}

impl<'a> Flow<'a> {
    fn new(states: &'a [State]) -> Self {
        let mut chances = vec![0.0; states.len()];
        chances[0] = 1.0;
        Self { states, chances, endings: Vec::new(), unfinished: 0.0 }
    }

    /// Goes on until the games that will yet end have a chance of `rest` at most.
    fn run(
        &mut self,
        rest: f64,
        most_plies: usize,
        players: &mut Players,
    ) -> Result<(), SolveError> {
        let mut later = vec![0.0; self.states.len()];
        while self.chances.iter().sum::<f64>() > rest && self.endings.len() < most_plies {
            let (mut ending, mut products) = (Ending::on_ply(self.endings.len() as u64), 0);
            for (state, chance) in self.states.iter().zip(self.chances.iter_mut()) {
                match (state, std::mem::take(chance)) {
                    (_, 0.0) => {}
                    (&State::Over(winner), chance) => ending.add(winner, chance),
                    (State::Endless, chance) => self.unfinished += chance,
                    (State::Open(steps), chance) => {
                        steps.iter().for_each(|&(next, step)| later[next] += chance * step);
                        products += steps.len();
                    }
                }
            }
            std::mem::swap(&mut self.chances, &mut later);
            self.endings.push(ending);
            players.multiply((products + 2 * self.states.len()) as u64)?;
            players.afford(2 * size_of_val(&self.endings[..]))?;
        }
        Ok(())
    }
}
