//! How far each position is from those in which a claim could fail.

use ponghauki_rules::{Move, Position, Side};
use ponghauki_solver::{Graph, SolveOptions, Value};

use super::tester::Tester;
use crate::error::LabError;
use crate::graph::distances_to;

pub(super) struct Distances {
    graph: Graph<Position, Move>,
    /// The ply of every state but the start.
    later_ply: u32,
    /// For each kind of risk and each node.
    to_risk: [Vec<Option<u32>>; 3],
}

impl Distances {
    pub fn new(tester: &mut Tester, options: &SolveOptions) -> Result<Self, LabError> {
        let graph = Graph::of(tester.variant, options)?;
        let values = graph.states().iter().map(|&position| Ok(tester.entry(position)?.value));
        let longest = longest_ends(&graph, &values.collect::<Result<Vec<_>, LabError>>()?);
        let mut at_risk = Vec::with_capacity(graph.len());
        for (&position, longest) in graph.states().iter().zip(longest) {
            at_risk
                .push(tester.risks(&tester.entry(position)?, longest).map(|risk| risk.is_some()));
            options.spend(1)?;
        }
        let to_risk = [0, 1, 2]
            .map(|kind| distances_to(&graph, (0..graph.len()).filter(|&node| at_risk[node][kind])));
        Ok(Self {
            graph,
            later_ply: (!tester.variant.banned_first_moves().is_empty()).into(),
            to_risk,
        })
    }

    /// For each kind of risk, the fewest plies from `position` to one that has it.
    pub fn from(&self, position: Position) -> [Option<u32>; 3] {
        let node = self.graph.node(&position.with_plies(position.plies().min(self.later_ply)));
        self.to_risk.each_ref().map(|distances| distances[node.expect("play has reached it")])
    }
}

/// For each decided node, the most plies that its end can take in any game. Best play visits no
/// position twice and keeps to those of the same winner, so it is no longer than the longest such path.
fn longest_ends(graph: &Graph<Position, Move>, values: &[Value]) -> Vec<u32> {
    let winner = |node: usize| -> Option<Side> {
        let turn = graph.states()[node].turn();
        values[node].plies().map(|_| if values[node].sign() > 0 { turn } else { !turn })
    };
    let leads_on =
        |node: usize, child| values[node].plies() > Some(1) && winner(node) == winner(child);
    let count_open = |node| graph.children(node).filter(|&child| leads_on(node, child)).count();
    let mut open: Vec<usize> = (0..graph.len()).map(count_open).collect();
    let mut longest: Vec<u32> = values.iter().map(|value| value.plies().unwrap_or(0)).collect();
    let (parents, mut done) =
        (graph.parents(), Vec::from_iter((0..graph.len()).filter(|&node| open[node] == 0)));
    while let Some(node) = done.pop() {
        for parent in parents.of(node).filter(|&parent| leads_on(parent, node)) {
            longest[parent] = longest[parent].max(longest[node] + 1);
            open[parent] -= 1;
            done.extend((open[parent] == 0).then_some(parent));
        }
    }
    // What is left can reach a cycle, and a path could go through all of it.
    let cyclic: Vec<usize> = (0..graph.len()).filter(|&node| open[node] > 0).collect();
    let exits = cyclic.iter().map(|&node| longest[node]).max().unwrap_or(0);
    cyclic.iter().for_each(|&node| longest[node] = exits.saturating_add(cyclic.len() as u32));
    longest
}
