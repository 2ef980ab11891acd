//! The names of the points, each where it is clear of lines and stones.

use std::f64::consts::TAU;

use maud::{Markup, html};
use ponghauki_formats::geometry::plane::{
    At, between, bounds, distance, distance_to_segment, moved, rounded,
};
use ponghauki_rules::{Move, Point, PointSet};

use super::{Board, Ink};

/// The directions from a point in which its name may lie.
const DIRECTIONS: u32 = 16;

/// A rectangle of a drawing.
#[derive(Clone, Copy)]
pub struct Frame {
    pub corner: At,
    pub size: At,
}

impl Frame {
    pub fn view_box(self) -> String {
        [self.corner, self.size]
            .concat()
            .iter()
            .map(|&it| rounded(it).to_string())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// About how wide `text` is in a sans-serif font of size 1.
pub fn text_width(text: &str) -> f64 {
    let width = |letter| match letter {
        ' ' | '.' | ',' | ':' | ';' | 'i' | 'j' | 'l' | 't' | 'f' | 'r' => 0.36,
        'm' | 'w' | 'M' | 'W' => 0.9,
        '\u{1100}'.. => 1.0,
        _ => 0.62,
    };
    text.chars().map(width).sum()
}

impl Board {
    /// The names of all points, and a frame that holds them and the board. The names leave room for
    /// `stones`, and for the marks of `moves`.
    pub fn names(&self, stones: PointSet, moves: &[Move]) -> (Markup, Frame) {
        let (variant, size) = (self.variant(), self.name_size);
        let placed = moves.iter().filter(|shown| shown.from().is_none());
        let covered = stones | placed.filter_map(|shown| shown.target()).collect();
        let slides = moves.iter().flat_map(|&shown| self.legs(shown));
        let courses = self.drawing.lines.iter().map(|line| line.1).chain(slides);
        let lines: Vec<Vec<At>> = courses.map(|course| course.polyline()).collect();
        let mut names: Vec<(&str, At)> = Vec::new();
        for point in variant.points() {
            let at = self.place_name(point, covered, &lines, &names);
            names.push((variant.point_name(point), at));
        }

        let corners = |&(name, at): &(&str, At)| {
            [-1.0, 1.0].map(|times| moved(at, self.name_reach(name), times))
        };
        let frame =
            self.frame_around(names.iter().flat_map(corners).chain(lines.concat()).collect());
        let texts = html! {
            @for (name, [x, y]) in names { text x=(rounded(x)) y=(rounded(y + 0.35 * size)) { (name) } }
        };
        let names = html! { g font-size=(size) text-anchor="middle" { (Ink::Text.fill(texts)) } };
        (names, frame)
    }

    /// A frame that holds the board without names.
    pub fn frame(&self) -> Frame {
        self.frame_around(self.drawing.lines.iter().flat_map(|line| line.1.polyline()).collect())
    }

    fn frame_around(&self, mut inked: Vec<At>) -> Frame {
        let reach = [1.4 * self.drawing.geometry.radius(); 2];
        inked.extend(
            self.places().iter().flat_map(|&at| [-1.0, 1.0].map(|times| moved(at, reach, times))),
        );
        inked
            .extend([[2.0; 2], [98.0; 2]].into_iter().filter(|_| !self.drawing.decor().is_empty()));
        let (least, most) = bounds(&inked);
        let corner = moved(least, [-2.0; 2], 1.0);
        Frame { corner, size: between(corner, moved(most, [2.0; 2], 1.0)) }
    }

    /// From the middle of a name to its corner.
    fn name_reach(&self, name: &str) -> At {
        [text_width(name), 0.8].map(|span| span * self.name_size / 2.0)
    }

    /// The middle of the name: clear of all else if it can be, then near its point, then outwards.
    fn place_name(
        &self,
        point: Point,
        covered: PointSet,
        lines: &[Vec<At>],
        placed: &[(&str, At)],
    ) -> At {
        let (geometry, size) = (&self.drawing.geometry, self.name_size);
        let [across, down] = self.name_reach(self.variant().point_name(point));
        let beside = |gap: f64, step: u32| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(DIRECTIONS)).sin_cos();
            moved(geometry.at(point), [sin * (gap + across), -cos * (gap + down)], 1.0)
        };
        if !self.drawing.decor().is_empty() {
            // The points are fields, each with its name in the same corner.
            return beside(1.5 * self.radius, DIRECTIONS * 7 / 8);
        }
        let extent = |point| match self.drawing.goals().any(|goal| goal.1 == point) {
            true => 1.45 * self.radius,
            false => self.radius * if covered.contains(point) { 1.35 } else { 0.5 },
        };
        let others: Vec<_> = (self.variant().points() - point.into())
            .iter()
            .map(|it| (geometry.at(it), extent(it)))
            .collect();
        let pieces = lines.iter().flat_map(|line| line.array_windows());
        let reach = 2.0 * (self.radius + across + size);
        let pieces: Vec<_> = pieces
            .filter(|&&[a, b]| distance_to_segment(geometry.at(point), a, b) < reach)
            .collect();
        let room = |at: At| {
            let to_lines = pieces.iter().map(|&&[from, to]| distance_to_segment(at, from, to));
            let to_stones = others.iter().map(|&(stone, extent)| distance(at, stone) - extent);
            let to_names =
                placed.iter().map(|&(name, other)| distance(at, other) - self.name_reach(name)[0]);
            to_lines.chain(to_stones).chain(to_names).fold(0.7 * size, f64::min)
        };
        let (least, most) = bounds(self.places());
        let merit = |gap: f64, at: At| {
            let samples =
                [-1.0, 0.0, 1.0].map(|part| room(moved(at, [(across - down).max(0.0), 0.0], part)));
            let is_outside = (0..2).any(|axis| !(least[axis]..=most[axis]).contains(&at[axis]));
            // Among the stones, a name is known by lying where all the others do.
            let [right, below] = between(geometry.at(point), at);
            let habit = 0.1 * size * (right - below) / right.hypot(below);
            let liking =
                if is_outside { 0.2 * size + 0.01 * distance(at, [50.0, 50.1]) } else { habit };
            samples.into_iter().fold(f64::INFINITY, f64::min) - 0.12 * gap + liking
        };
        let gaps = [
            extent(point),
            extent(point).max(0.9 * self.radius),
            extent(point).max(1.35 * self.radius),
        ];
        let candidates = gaps
            .into_iter()
            .flat_map(|gap| (0..DIRECTIONS).map(move |step| (gap, beside(gap, step))));
        let scored = candidates.map(|(gap, at)| (merit(gap, at), at));
        let best = scored.reduce(|a, b| if b.0 > a.0 + 1e-6 { b } else { a });
        best.map_or(geometry.at(point), |best| best.1)
    }
}
