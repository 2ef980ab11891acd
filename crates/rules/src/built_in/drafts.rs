//! The boards and rules of the built-in games.

use crate::{Blocked, Chains, Draft, DraftPoint, Jumping, MustCapture};

pub const DIAMETERS: [&str; 4] = ["a3 b2 c1", "b3 b2 b1", "c3 b2 a1", "c2 b2 a2"];
const RIM_LINES: [&str; 4] = ["a3 b3 c3", "a1 b1 c1", "a1 a2 a3", "c1 c2 c3"];

pub fn words(text: &str) -> Vec<String> {
    text.split(' ').map(str::to_owned).collect()
}

pub fn sides(x: &str, o: &str) -> [Vec<String>; 2] {
    [words(x), words(o)]
}

/// Every `N` points that follow each other on one of the paths.
fn runs<const N: usize>(paths: &[impl AsRef<str>]) -> Vec<[String; N]> {
    let along = |path: &str| words(path).array_windows().cloned().collect::<Vec<_>>();
    paths.iter().flat_map(|path| along(path.as_ref())).collect()
}

/// A board whose edges are the steps along some paths.
fn board(points: &str, paths: &[impl AsRef<str>]) -> Draft {
    Draft {
        points: points.split(' ').map(Into::into).collect(),
        edges: runs(paths),
        ..Draft::default()
    }
}

pub fn horseshoe() -> Draft {
    board("a3 c3 b2 a1 c1", &["a3 a1 c1 c3", "a3 b2 c1", "c3 b2 a1"])
}

pub fn wheel() -> Draft {
    let board = board("a3 b3 c3 a2 b2 c2 a1 b1 c1", &[DIAMETERS, RIM_LINES].concat());
    Draft { repetitions: 3, ..board }
}

pub fn three_in_a_row(stones: usize) -> Draft {
    let lines = DIAMETERS.into_iter().chain(RIM_LINES).map(words).collect();
    Draft { hand: [stones; 2], lines, ..wheel() }
}

pub fn tic_tac_toe() -> Draft {
    let (hand, blocked) = ([5, 4], Blocked::Draws);
    Draft { edges: Vec::new(), hand, blocked, repetitions: 0, ..three_in_a_row(0) }
}

pub fn madelinette() -> Draft {
    let paths = ["a3 a2 a1 c1 c2 c3", "a2 b2 c2", "a3 b2 c1", "c3 b2 a1"];
    let board = board("a3 c3 a2 b2 c2 a1 c1", &paths);
    Draft { start: sides("a3 c2 a1", "c3 a2 c1"), repetitions: 3, ..board }
}

pub fn hobak_gonu() -> Draft {
    let paths = ["a5 b5 c5", "a1 b1 c1", "b4 a3 b2 c3 b4 b3 b2", "a3 b3 c3"];
    Draft {
        arrows: [runs(&["b5 b4", "b2 b1"]), runs(&["b1 b2", "b4 b5"])],
        start: sides("a5 b5 c5", "a1 b1 c1"),
        repetitions: 3,
        ..board("a5 b5 c5 b4 a3 b3 c3 b2 a1 b1 c1", &paths)
    }
}

pub fn hare_and_hounds() -> Draft {
    let forwards =
        runs(&["a2 b3 c3 d3 e2", "a2 b2 c2 d2 e2", "a2 b1 c1 d1 e2", "b3 c2 d1", "b1 c2 d3"]);
    let both_ways = forwards.iter().flat_map(|[a, b]| [[a, b], [b, a]]);
    let hare = both_ways.map(|ends| ends.map(String::clone)).collect();
    Draft {
        arrows: [forwards, hare],
        start: sides("b3 a2 b1", "e2"),
        goals: [Vec::new(), vec![words("a2")]],
        repetitions: 3,
        ..board("b3 c3 d3 a2 b2 c2 d2 e2 b1 c1 d1", &["b3 b2 b1", "c3 c2 c1", "d3 d2 d1"])
    }
}

pub fn tsoro_yematatu() -> Draft {
    let rows = ["c3 b2 a1", "c3 c2 c1", "c3 d2 e1", "b2 c2 d2", "a1 c1 e1"];
    Draft {
        hand: [3, 3],
        lines: rows.map(words).into(),
        jumps: runs(&rows),
        jumping: [Some(Jumping::Over); 2],
        repetitions: 3,
        ..board("c3 b2 c2 d2 a1 c1 e1", &rows)
    }
}

/// Many stones in hand against a few that capture them along the straight `rows`.
fn hunt(points: &str, rows: &[impl AsRef<str>], fewest: usize) -> Draft {
    let (jumps, jumping) = (runs(rows), [None, Some(Jumping::Capture)]);
    Draft { jumps, jumping, fewest: [fewest, 0], repetitions: 3, ..board(points, rows) }
}

pub fn kaooa() -> Draft {
    let rows = ["a1 b1 b2 a3", "a2 b2 b3 a4", "a3 b3 b4 a5", "a4 b4 b5 a1", "a5 b5 b1 a2"];
    let tips = [[0.0, 2.0], [1.902, 0.618], [1.176, -1.618], [-1.176, -1.618], [-1.902, 0.618]];
    let crossings =
        [[0.449, 0.618], [0.727, -0.236], [0.0, -0.764], [-0.727, -0.236], [-0.449, 0.618]];
    let star = hunt("a1 a2 a3 a4 a5 b1 b2 b3 b4 b5", &rows, 4);
    let places = star.points.iter().zip(tips.into_iter().chain(crossings));
    let points = places.map(|(point, at)| DraftPoint { name: point.name.clone(), at: Some(at) });
    Draft { points: points.collect(), hand: [7, 1], ..star.clone() }
}

/// The point of a 5×5 grid with this file and rank, both from 0.
fn square(file: i8, rank: i8) -> Option<String> {
    let is_inside = (0..5).contains(&file) && (0..5).contains(&rank);
    is_inside.then(|| format!("{}{}", char::from(b'a' + file as u8), rank + 1))
}

fn squares() -> impl Iterator<Item = (i8, i8)> + Clone {
    (0..5).rev().flat_map(|rank| (0..5).map(move |file| (file, rank)))
}

fn path(squares: impl Iterator<Item = (i8, i8)>) -> String {
    squares.map_while(|(file, rank)| square(file, rank)).collect::<Vec<_>>().join(" ")
}

/// The grid's ranks and files, and the diagonals through the points that `has_diagonals` accepts.
fn grid_rows(has_diagonals: fn(i8, i8) -> bool) -> Vec<String> {
    let mut rows = Vec::new();
    for (right, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let firsts = squares().filter(|&(file, rank)| {
            square(file - right, rank - up).is_none()
                && (right * up == 0 || has_diagonals(file, rank))
        });
        rows.extend(
            firsts.map(|(file, rank)| {
                path((0..).map(|step| (file + step * right, rank + step * up)))
            }),
        );
    }
    rows
}

pub fn teeko() -> Draft {
    let rows = grid_rows(|_, _| true);
    let blocks = squares().filter(|&(file, rank)| file < 4 && rank < 4).map(|(file, rank)| {
        words(&path(
            [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().map(|(x, y)| (file + x, rank + y)),
        ))
    });
    let lines = runs::<4>(&rows).into_iter().map(Vec::from).chain(blocks).collect();
    Draft { hand: [4, 4], lines, repetitions: 3, ..board(&path(squares()), &rows) }
}

pub fn bagh_chal() -> Draft {
    let rows = grid_rows(|file, rank| (file + rank) % 2 == 0);
    let start = [Vec::new(), words("a5 e5 a1 e1")];
    Draft { start, hand: [20, 0], ..hunt(&path(squares()), &rows, 16) }
}

/// A board of straight rows, with commas between them.
fn straights(points: &str, rows: &str) -> Draft {
    let points = points.split(' ').map(Into::into).collect();
    Draft {
        points,
        straights: rows.split(", ").map(words).collect(),
        repetitions: 3,
        ..Draft::default()
    }
}

/// Every row of three is a mill.
fn morris(stones: usize, board: Draft) -> Draft {
    let mills = board.straights.iter().filter(|row| row.len() == 3).cloned().collect();
    Draft { mills, hand: [stones; 2], fewest: [3, 3], ..board }
}

pub fn six_mens_morris() -> Draft {
    let points = "a5 c5 e5 b4 c4 d4 a3 b3 d3 e3 b2 c2 d2 a1 c1 e1";
    let rows = "a5 c5 e5, b4 c4 d4, b2 c2 d2, a1 c1 e1, a1 a3 a5, b2 b3 b4, d2 d3 d4, e1 e3 e5, \
                a3 b3, d3 e3, c1 c2, c4 c5";
    morris(6, straights(points, rows))
}

pub fn nine_mens_morris() -> Draft {
    let points = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1";
    let rows = "a7 d7 g7, b6 d6 f6, c5 d5 e5, a4 b4 c4, e4 f4 g4, c3 d3 e3, b2 d2 f2, a1 d1 g1, \
                a1 a4 a7, b2 b4 b6, c3 c4 c5, d1 d2 d3, d5 d6 d7, e3 e4 e5, f2 f4 f6, g1 g4 g7";
    Draft { flying: [3, 3], ..morris(9, straights(points, rows)) }
}

pub fn lau_kata_kati() -> Draft {
    let (top, bottom) = ("a7 d7 g7 b6 d6 f6 c5 d5 e5", "c3 d3 e3 b2 d2 f2 a1 d1 g1");
    let rows = "a1 d1 g1, b2 d2 f2, c3 d3 e3, c5 d5 e5, b6 d6 f6, a7 d7 g7, \
                a1 b2 c3 d4 e5 f6 g7, g1 f2 e3 d4 c5 b6 a7, d1 d2 d3 d4 d5 d6 d7";
    Draft {
        start: sides(bottom, top),
        jumping: [Some(Jumping::Capture); 2],
        chains: Chains::Must,
        must_capture: MustCapture::Any,
        fewest: [1, 1],
        ..straights(&format!("{top} d4 {bottom}"), rows)
    }
}
