//! Drawings without crossings, where springs would fold a board over.
//!
//! With the points of one face on a ring, and every other point at a weighted mean of its
//! neighbours, a planar and well-connected graph has no crossing (Tutte; Floater for the weights).

use std::collections::{BTreeMap, VecDeque};

use crate::geometry::plane::{At, moved, ring, spacing};

const MOST_FACES: usize = 8;
const ROUNDS: usize = 300;
/// How much harder a neighbour nearer the ring pulls. Plain means would crowd the middle.
const OUTWARD_PULLS: [f64; 2] = [2.0, 4.0];
/// The least distance between two points, in cells of the grid.
const GAPS: [f64; 3] = [1.0, 1.5, 2.0];
const MOST_RADIUS: f64 = 12.0;

/// Shapes in cells of the grid, for the longest cycles that could be faces.
pub fn shapes(count: usize, edges: &[[usize; 2]]) -> Vec<Vec<At>> {
    let mut neighbours = vec![Vec::new(); count];
    for &[a, b] in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut shapes = Vec::new();
    for face in faces(&neighbours, edges) {
        for shape in OUTWARD_PULLS.map(|pull| inside(&face, &neighbours, pull)) {
            let least = spacing(&shape).min(1.0);
            let radii = GAPS.map(|gap| (gap / least).min(MOST_RADIUS).round());
            shapes.extend(
                radii.map(|radius| shape.iter().map(|at| at.map(|it| it * radius)).collect()),
            );
        }
    }
    shapes
}

/// For each edge, the shortest cycle through it, and the shortest that avoids that one.
fn faces(neighbours: &[Vec<usize>], edges: &[[usize; 2]]) -> Vec<Vec<usize>> {
    let mut found = BTreeMap::new();
    for &ends in edges {
        let first = way_round(neighbours, ends, &[]);
        let second =
            first.as_ref().and_then(|it| way_round(neighbours, ends, &it[1..it.len() - 1]));
        for cycle in [first, second].into_iter().flatten() {
            let points = cycle.iter().fold(0_u64, |set, point| set | 1 << point);
            // The outside of a board has fewer lines than its inside.
            let lines: usize = cycle.iter().map(|&point| neighbours[point].len()).sum();
            found.entry((usize::MAX - cycle.len(), lines, points)).or_insert(cycle);
        }
    }
    found.into_values().take(MOST_FACES).collect()
}

/// The shortest path between the ends of an edge, other than that edge.
fn way_round(
    neighbours: &[Vec<usize>],
    [a, b]: [usize; 2],
    avoided: &[usize],
) -> Option<Vec<usize>> {
    let (mut before, mut queue) = (vec![None; neighbours.len()], VecDeque::from([a]));
    while let Some(point) = queue.pop_front() {
        for &next in &neighbours[point] {
            if next != a
                && before[next].is_none()
                && !avoided.contains(&next)
                && [point, next] != [a, b]
            {
                before[next] = Some(point);
                queue.push_back(next);
            }
        }
    }
    before[b].map(|_| std::iter::successors(Some(b), |&point| before[point]).collect())
}

fn inside(face: &[usize], neighbours: &[Vec<usize>], outward_pull: f64) -> Vec<At> {
    let (mut places, mut depths) =
        (vec![[0.0; 2]; neighbours.len()], vec![usize::MAX; neighbours.len()]);
    for (&point, at) in face.iter().zip(ring(face.len())) {
        (places[point], depths[point]) = (at, 0);
    }
    for _ in 0..ROUNDS {
        for (point, around) in neighbours.iter().enumerate() {
            let nearest = around.iter().map(|&next| depths[next]).min().unwrap_or(usize::MAX);
            if depths[point] > 0 && nearest < usize::MAX {
                depths[point] = nearest + 1;
                let weight = |next: usize| if depths[next] == nearest { outward_pull } else { 1.0 };
                let total: f64 = around.iter().map(|&next| weight(next)).sum();
                let pulled = |at, &next: &usize| moved(at, places[next], weight(next) / total);
                places[point] = around.iter().fold([0.0; 2], pulled);
            }
        }
    }
    places
}
