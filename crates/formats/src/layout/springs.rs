//! Placing a graph's nodes so that distances on paper follow distances in the graph.

use std::collections::VecDeque;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::geometry::plane::{At, between, bounds, distance, moved, nearest_on_segment, pairs};

/// A layout can settle folded over, so the best of several is taken.
const TRIES: u64 = 6;
const ROUNDS: i32 = 30;
const CLEARING_ROUNDS: u32 = 30;
/// The least gap between two nodes along one axis or the other, in edges.
const CLEARANCE: f64 = 0.68;

/// A place for each node of any graph, with edges about 1 long, at least 0.68 between two nodes
/// along one axis, wider than high, and no coordinate below 0. Time grows with the square of `nodes`.
pub fn spread(nodes: usize, edges: &[[usize; 2]]) -> Vec<At> {
    let (mut springs, pins) = (Springs::new(nodes, edges), vec![None; nodes]);
    let tries = (0..TRIES).map(|seed| {
        let places = springs.settle(&pins, seed);
        (springs.stress(&places), places)
    });
    let places = tries.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1;
    let mut places = turned(&places, widest_angle(&places));
    for _ in 0..CLEARING_ROUNDS {
        clear_edges(&mut places, edges);
        push_apart(&mut places);
    }
    // Growing as it goes, this always comes to an end.
    while push_apart(&mut places) {
        places.as_flattened_mut().iter_mut().for_each(|along| *along *= 1.002);
    }
    let least = bounds(&places).0;
    places.iter().map(|&at| between(least, at)).collect()
}

/// One for each pair of nodes, as long as the shortest path between them.
pub struct Springs(Vec<([usize; 2], f64)>);

impl Springs {
    pub fn new(nodes: usize, edges: &[[usize; 2]]) -> Self {
        let mut neighbours = vec![Vec::new(); nodes];
        for &[a, b] in edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let unconnected = (nodes as f64).sqrt();
        let from = |first: usize| {
            let (mut lengths, mut queue) = (vec![None; nodes], VecDeque::from([(first, 0.0)]));
            while let Some((node, length)) = queue.pop_front() {
                if lengths[node].is_none() {
                    lengths[node] = Some(length);
                    queue.extend(neighbours[node].iter().map(|&next| (next, length + 1.0)));
                }
            }
            (0..first).map(move |other| ([first, other], lengths[other].unwrap_or(unconnected)))
        };
        Self((0..nodes).flat_map(from).collect())
    }

    /// Stochastic gradient descent: each spring in turn pulls its ends, and ever less hard.
    pub fn settle(&mut self, pins: &[Option<At>], seed: u64) -> Vec<At> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut places: Vec<At> = pins.iter().map(|pin| pin.unwrap_or(rng.random())).collect();
        let hardest = self.0.iter().map(|(_, length)| length.powi(2)).fold(1.0, f64::max);
        let cooling = (0.05 / hardest).powf(1.0 / f64::from(ROUNDS - 1));
        for round in 0..ROUNDS {
            let force = hardest * cooling.powi(round);
            self.0.shuffle(rng);
            for &([a, b], length) in &self.0 {
                let now = distance(places[a], places[b]).max(1e-9);
                let share = (force / (length * length)).min(1.0) * (length - now) / (2.0 * now);
                let step = between(places[a], places[b]);
                places[a] = pins[a].unwrap_or(moved(places[a], step, -share));
                places[b] = pins[b].unwrap_or(moved(places[b], step, share));
            }
        }
        places
    }

    fn stress(&self, places: &[At]) -> f64 {
        let strain =
            |&([a, b], length): &([usize; 2], f64)| distance(places[a], places[b]) / length;
        self.0.iter().map(|spring| (strain(spring) - 1.0).powi(2)).sum()
    }
}

/// The direction of the widest spread.
pub fn widest_angle(places: &[At]) -> f64 {
    let mean =
        |of: &dyn Fn(At) -> f64| places.iter().map(|&at| of(at)).sum::<f64>() / places.len() as f64;
    let [x0, y0] = [mean(&|at| at[0]), mean(&|at| at[1])];
    let slant = mean(&|[x, y]| 2.0 * (x - x0) * (y - y0));
    slant.atan2(mean(&|[x, y]| (x - x0).powi(2) - (y - y0).powi(2))) / 2.0
}

/// The direction that most edges follow, up to eighths of a turn.
pub fn commonest_angle(places: &[At], edges: &[[usize; 2]]) -> f64 {
    let [sin, cos] = edges.iter().fold([0.0; 2], |sum, &[a, b]| {
        let [x, y] = between(places[a], places[b]);
        moved(sum, (8.0 * y.atan2(x)).sin_cos().into(), 1.0)
    });
    sin.atan2(cos) / 8.0
}

/// Turns the direction `angle` onto the x axis.
pub fn turned(places: &[At], angle: f64) -> Vec<At> {
    let (sin, cos) = angle.sin_cos();
    places.iter().map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]).collect()
}

/// Moves each end `by` away from the other, along `direction`.
fn separate(places: &mut [At], [a, b]: [usize; 2], [x, y]: At, by: f64) {
    let (sin, cos) = y.atan2(x).sin_cos();
    (places[a], places[b]) = (moved(places[a], [cos, sin], -by), moved(places[b], [cos, sin], by));
}

/// Moves nodes off the edges that would pass under them.
fn clear_edges(places: &mut [At], edges: &[[usize; 2]]) {
    let nodes = places.len();
    for (&[a, b], node) in edges.iter().flat_map(|edge| (0..nodes).map(move |node| (edge, node))) {
        let nearest = nearest_on_segment(places[node], places[a], places[b]);
        let lacking = CLEARANCE * 0.65 - distance(nearest, places[node]);
        if node != a && node != b && lacking > 0.0 {
            let away = between(nearest, places[node]);
            [a, b].into_iter().for_each(|end| separate(places, [end, node], away, lacking / 8.0));
        }
    }
}

/// Returns whether any two nodes were too close.
fn push_apart(places: &mut [At]) -> bool {
    let mut was_crowded = false;
    for ends in pairs(places.len()) {
        let [x, y] = between(places[ends[0]], places[ends[1]]);
        let lacking = CLEARANCE - x.abs().max(y.abs());
        if lacking > 0.0 {
            separate(places, ends, [x, y], lacking / 2.0 + 0.01);
            was_crowded = true;
        }
    }
    was_crowded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_never_overlap_in_empty_chained_or_complete_graphs() {
        let chain: Vec<_> = (1..40).map(|node| [node - 1, node]).collect();
        let complete: Vec<_> = pairs(40).collect();
        for (nodes, edges) in [(1, &[][..]), (40, &[]), (40, &chain), (40, &complete)] {
            let places = spread(nodes, edges);
            assert_eq!(places, spread(nodes, edges));
            assert!(places.as_flattened().iter().all(|along| (0.0..50.0).contains(along)));
            for [a, b] in pairs(nodes) {
                let [x, y] = between(places[a], places[b]);
                assert!(x.abs().max(y.abs()) >= CLEARANCE - 1e-9);
            }
        }
    }
}
