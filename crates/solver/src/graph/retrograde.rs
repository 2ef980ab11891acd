//! The general solver: retrograde analysis over an explicit graph.

use std::collections::VecDeque;

use super::Graph;
use crate::{SolveError, SolveOptions, Value};

/// The moves of a [`Graph`] in reverse.
#[derive(Clone, Debug)]
pub struct Parents {
    /// Where the parents of each node begin, and last where they end.
    starts: Vec<u32>,
    parents: Vec<u32>,
}

impl Parents {
    /// The nodes that have a move to `node`, once for each such move.
    #[inline]
    pub fn of(&self, node: usize) -> impl ExactSizeIterator<Item = usize> {
        let (start, end) = (self.starts[node] as usize, self.starts[node + 1] as usize);
        self.parents[start..end].iter().map(|&parent| parent as usize)
    }
}

impl<S, M> Graph<S, M> {
    /// Its moves in reverse.
    pub fn parents(&self) -> Parents {
        let mut starts = vec![0_u32; self.len() + 1];
        self.targets.iter().for_each(|&child| starts[child as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        // Each list is filled from its end, which leaves `starts` at its beginning.
        let mut parents = vec![0; self.targets.len()];
        for node in 0..self.len() {
            for child in self.children(node) {
                starts[child] -= 1;
                parents[starts[child] as usize] = node as u32;
            }
        }
        Parents { starts, parents }
    }

    /// The value of each node. One that has not been expanded counts as a draw.
    ///
    /// # Errors
    /// If the budget stops.
    pub fn solve(&self, options: &SolveOptions) -> Result<Vec<Value>, SolveError> {
        let (parents, nodes) = (self.parents(), 0..self.len());
        let mut values: Vec<_> =
            nodes.clone().map(|node| self.result(node).unwrap_or(Value::Draw)).collect();
        // The moves not yet known to lose, and 0 once a node is decided.
        let mut open: Vec<_> = nodes.map(|node| self.children(node).len() as u32).collect();
        let ends = values.iter().zip(0..).filter_map(|(value, node)| Some((value.plies()?, node)));
        let (mut ends, mut decided) = (ends.collect::<Vec<(u32, u32)>>(), VecDeque::new());
        ends.sort_unstable_by(|a, b| b.cmp(a));
        // Both queues are in the order of distance, and the nearer of their heads is next.
        while let Some((_, node)) = ends
            .pop_if(|end| decided.front().is_none_or(|front| *end <= *front))
            .or_else(|| decided.pop_front())
        {
            let value = values[node as usize].of_move();
            for parent in parents.of(node as usize) {
                if open[parent] == 1 || open[parent] > 1 && value.sign() > 0 {
                    (values[parent], open[parent]) = (value, 0);
                    decided.extend(value.plies().map(|plies| (plies, parent as u32)));
                }
                open[parent] = open[parent].saturating_sub(1);
            }
            options.spend(1)?;
        }
        Ok(values)
    }
}
