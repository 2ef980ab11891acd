//! Tidying a drawing on a grid, where lines come out clean in characters too.

use std::cell::Cell;

use crate::geometry::plane::{At, between, bounds, distance, distance_to_segment, moved, pairs};

/// What each blemish costs: a line through a third point, two lines that cross, and a line that is
/// neither level, upright nor diagonal.
const OBSTRUCTION: f64 = 40.0;
const CROSSING: f64 = 12.0;
const SLANT: f64 = 1.0;
/// The cost of lying one cell from where the springs would have a point.
const STRAY: f64 = 0.15;
const ROUNDS: usize = 8;
/// The tests of a line against a line or a point after which nothing further is tried.
const MOST_WORK: usize = 3_000_000;

/// One graph, and the work that has gone into drawing it.
pub struct Grid<'a> {
    pins: &'a [Option<At>],
    /// In ascending order, each with its lower end first.
    edges: &'a [[usize; 2]],
    work: Cell<usize>,
}

impl<'a> Grid<'a> {
    pub fn new(pins: &'a [Option<At>], edges: &'a [[usize; 2]]) -> Self {
        Self { pins, edges, work: Cell::new(0) }
    }

    /// The best drawing that comes of `shapes`, unless `rival` is better as it is.
    pub fn tidiest(&self, shapes: &[Vec<At>], rival: Option<Vec<At>>) -> Vec<At> {
        let mut drafts: Vec<(f64, Vec<At>, &[At])> = Vec::new();
        for shape in shapes {
            if drafts.is_empty() || self.work.get() < MOST_WORK / 3 {
                let places = self.snap(shape);
                drafts.push((self.cost(&places), places, shape));
            }
        }
        // The work may not last for all, so the most promising go first.
        drafts.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (cost, places, shape) in &mut drafts {
            let mut round =
                || (0..shape.len()).filter(|&it| self.improve(places, it, shape[it])).count();
            if (0..ROUNDS).take_while(|_| round() > 0).count() > 0 {
                *cost = self.cost(places);
            }
        }
        let drawings = drafts.into_iter().map(|(cost, places, _)| (cost, places));
        let drawings = drawings.chain(rival.map(|places| (self.cost(&places), places)));
        drawings.reduce(|a, b| if b.0 < a.0 - 1e-6 { b } else { a }).unwrap_or_default().1
    }

    fn cost(&self, places: &[At]) -> f64 {
        // Each crossing is met from both of its lines.
        let blemishes = self.edges.iter().map(|&edge| self.line_cost(places, edge, CROSSING / 2.0));
        blemishes.sum::<f64>() + self.untidiness(places)
    }

    /// Puts each point on the free cell that is nearest to its place in `shape`.
    fn snap(&self, shape: &[At]) -> Vec<At> {
        let mut taken: Vec<At> = self.pins.iter().flatten().copied().collect();
        let nearest_free = |(&wanted, pin): (&At, &Option<At>)| {
            pin.unwrap_or_else(|| {
                let nearest = (1..).find_map(|reach| {
                    let free = cells_around(wanted, reach).filter(|&at| is_free(at, &taken));
                    free.min_by(|a, b| distance(*a, wanted).total_cmp(&distance(*b, wanted)))
                });
                taken.extend(nearest);
                nearest.unwrap_or(wanted)
            })
        };
        shape.iter().zip(self.pins).map(nearest_free).collect()
    }

    /// Moves one point to the best cell nearby, and returns whether that is another.
    fn improve(&self, places: &mut [At], point: usize, wanted: At) -> bool {
        let is_movable = self.pins[point].is_none() && self.work.get() < MOST_WORK;
        let (before, blemishes) =
            (places[point], if is_movable { self.point_cost(places, point) } else { 0.0 });
        if blemishes == 0.0 {
            return false;
        }
        let stray = |at| STRAY * distance(at, wanted).powi(2);
        let mut best = (blemishes + stray(before), before);
        let reach = if blemishes >= CROSSING { 3 } else { 1 };
        for at in cells_around(before, reach) {
            places[point] = before;
            if stray(at) < best.0 && is_free(at, places) && self.work.get() < MOST_WORK {
                places[point] = at;
                let cost = self.point_cost(places, point) + stray(at);
                best = if cost < best.0 - 1e-6 { (cost, at) } else { best };
            }
        }
        places[point] = best.1;
        best.1 != before
    }

    /// The blemishes that one point has a part in.
    fn point_cost(&self, places: &[At], point: usize) -> f64 {
        let cost = |&[a, b]: &[usize; 2]| {
            if a == point || b == point {
                self.line_cost(places, [a, b], CROSSING)
            } else {
                obstruction(places[point], places[a], places[b])
            }
        };
        self.work.update(|work| work + self.edges.len());
        self.edges.iter().map(cost).sum()
    }

    fn line_cost(&self, places: &[At], [a, b]: [usize; 2], crossing: f64) -> f64 {
        self.work.update(|work| work + self.edges.len() + places.len());
        let (from, to) = (places[a], places[b]);
        let [x, y] = between(from, to).map(f64::abs);
        let slant = if x.min(y).min((x - y).abs()) < 1e-6 { 0.0 } else { SLANT };
        let others = (0..places.len()).filter(|&other| other != a && other != b);
        let crossed =
            self.edges.iter().filter(|&&[c, d]| cross([from, to], [places[c], places[d]]));
        slant
            + crossing * crossed.count() as f64
            + others.map(|other| obstruction(places[other], from, to)).sum::<f64>()
    }

    /// What tells apart drawings without blemish: uneven lines, no mirror symmetry, and sprawl.
    fn untidiness(&self, places: &[At]) -> f64 {
        let lengths = || self.edges.iter().map(|&[a, b]| distance(places[a], places[b]));
        let mean = lengths().sum::<f64>() / self.edges.len() as f64;
        let unevenness: f64 = lengths().map(|length| (length / mean - 1.0).powi(2)).sum();

        let (least, most) = bounds(places);
        let mirrors = |axis: usize| {
            let image = |point: usize| {
                let mut at = places[point];
                at[axis] = least[axis] + most[axis] - at[axis];
                places.iter().position(|&other| distance(at, other) < 1e-6)
            };
            let images: Option<Vec<usize>> = (0..places.len()).map(image).collect();
            let is_edge =
                |a: usize, b: usize| self.edges.binary_search(&[a.min(b), a.max(b)]).is_ok();
            images.is_some_and(|to| self.edges.iter().all(|&[a, b]| is_edge(to[a], to[b])))
        };
        let asymmetry = if mirrors(0) || mirrors(1) { 0.0 } else { 1.5 };

        let gaps = pairs(places.len()).map(|[a, b]| axis_distance(places[a], places[b]));
        let sprawl = axis_distance(least, most) / gaps.fold(f64::INFINITY, f64::min);
        3.0 * unevenness + asymmetry + 0.5 * sprawl
    }
}

fn cells_around(at: At, reach: i32) -> impl Iterator<Item = At> {
    let steps = move || (-reach..=reach).map(f64::from);
    steps().flat_map(move |x| steps().map(move |y| moved(at.map(f64::round), [x, y], 1.0)))
}

fn axis_distance(a: At, b: At) -> f64 {
    let [x, y] = between(a, b);
    x.abs().max(y.abs())
}

fn is_free(cell: At, taken: &[At]) -> bool {
    taken.iter().all(|&at| axis_distance(at, cell) > 0.9)
}

fn obstruction(at: At, from: At, to: At) -> f64 {
    if distance_to_segment(at, from, to) < 0.4 { OBSTRUCTION } else { 0.0 }
}

pub fn has_crossing(places: &[At], edges: &[[usize; 2]]) -> bool {
    pairs(edges.len())
        .any(|[a, b]| cross(edges[a].map(|it| places[it]), edges[b].map(|it| places[it])))
}

/// Whether two lines cross, other than at an end.
fn cross(one: [At; 2], other: [At; 2]) -> bool {
    let parts = |[from, to]: [At; 2], [a, b]: [At; 2]| {
        let side =
            |at: At| (to[0] - from[0]) * (at[1] - from[1]) - (to[1] - from[1]) * (at[0] - from[0]);
        side(a) * side(b) < -1e-9
    };
    parts(one, other) && parts(other, one)
}
