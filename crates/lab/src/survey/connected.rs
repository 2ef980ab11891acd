//! Every connected board of a few points, once for each isomorphism class.
//!
//! A connected graph has a point whose removal leaves it connected. So each one arises from a
//! smaller one by adding a point, and a canonical numbering finds the doubles.

use ponghauki_formats::geometry::plane::pairs;
use ponghauki_rules::{Point, PointSet};
use rayon::prelude::*;

use super::board::Board;

const MOST: usize = Board::MOST_GENERATED;

impl Board {
    /// The most points for [`Board::all_connected`]. Ten would give 11.7 million boards.
    pub const MOST_GENERATED: usize = 9;

    /// One board for each connected graph on this many points, the fewest edges first. `None`
    /// unless `points` is from 1 to [`Board::MOST_GENERATED`].
    pub fn all_connected(points: usize) -> Option<Vec<Self>> {
        if !(1..=MOST).contains(&points) {
            return None;
        }
        let mut boards = vec![Self { neighbours: vec![0] }];
        for size in 2..=points {
            let mut codes: Vec<u64> = boards.par_iter().flat_map_iter(extensions).collect();
            codes.par_sort_unstable_by_key(|&code| (code.count_ones(), code));
            codes.dedup();
            let edges = |code: u64| pairs(size).enumerate().filter(move |it| code >> it.0 & 1 == 1);
            boards =
                codes.iter().map(|&code| Self::new(size, edges(code).map(|it| it.1))).collect();
        }
        Some(boards)
    }
}

/// The codes of the connected boards that have one more point.
fn extensions(board: &Board) -> impl Iterator<Item = u64> {
    let new = board.points();
    let (mut orders, mut longer) = (Vec::new(), Vec::new());
    (1..1_u64 << new).map(move |joined| {
        let mut neighbours = [0; MOST];
        for (point, &old) in board.neighbours.iter().enumerate() {
            neighbours[point] = old | (joined >> point & 1) << new;
        }
        neighbours[new] = joined;
        canonical_code(&neighbours[..=new], &mut orders, &mut longer)
    })
}

/// The beginning of a numbering of the points.
#[derive(Clone, Copy)]
struct Order {
    unnumbered: u64,
    /// For each point, a bit for each number that one of its neighbours has got.
    columns: [u16; MOST],
}

fn members(bits: u64) -> impl Iterator<Item = usize> {
    PointSet::from_bits(bits).iter().map(Point::index)
}

/// A bit for each pair of points that has an edge, under a numbering that is the same for all
/// isomorphic boards. Each number goes to a point of the highest merit, and every tie is followed.
fn canonical_code(neighbours: &[u64], orders: &mut Vec<Order>, longer: &mut Vec<Order>) -> u64 {
    let degree = |point: usize| neighbours[point].count_ones();
    let (mut standing, mut earlier_twins) = ([0; MOST], [0; MOST]);
    for (point, &own) in neighbours.iter().enumerate() {
        let second_degree: u32 = members(own).map(|other| degree(other).pow(2)).sum();
        standing[point] = degree(point) << 12 | second_degree;
        // Twins can swap their numbers, so one order of them is enough.
        let is_twin = |&other: &usize| (neighbours[other] ^ own) & !(1 << point | 1 << other) == 0;
        earlier_twins[point] =
            (0..point).filter(is_twin).fold(0, |twins, other| twins | 1 << other);
    }
    orders.clear();
    orders.push(Order { unnumbered: (1 << neighbours.len()) - 1, columns: [0; MOST] });
    let (mut code, mut bits) = (0, 0);
    for number in 0..neighbours.len() {
        let mut best = (0, 0);
        longer.clear();
        for order in orders.iter() {
            for point in members(order.unnumbered) {
                let merit = (standing[point], order.columns[point]);
                if merit < best || earlier_twins[point] & order.unnumbered != 0 {
                    continue;
                }
                if merit > best {
                    best = merit;
                    longer.clear();
                }
                let mut next = Order { unnumbered: order.unnumbered ^ 1 << point, ..*order };
                members(neighbours[point]).for_each(|other| next.columns[other] |= 1 << number);
                longer.push(next);
            }
        }
        code |= u64::from(best.1) << bits;
        bits += number;
        std::mem::swap(orders, longer);
    }
    code
}
