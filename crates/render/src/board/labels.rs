//! The names of the points, each where it is clear of lines and stones.

use std::f64::consts::TAU;

use maud::{Markup, html};
use ponghauki_formats::geometry::plane::{
    At, between, bounds, distance, distance_to_segment, moved, rounded,
};
use ponghauki_rules::Point;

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
    /// The names of all points, and a frame that holds them and the board.
    pub fn names(&self) -> (Markup, Frame) {
        let (variant, size) = (self.variant(), self.name_size());
        let lines: Vec<Vec<At>> = self.drawing.lines.iter().map(|line| line.1.polyline()).collect();
        let mut names: Vec<(&str, At)> = Vec::new();
        for point in variant.points() {
            names.push((variant.point_name(point), self.place_name(point, &lines, &names)));
        }

        let mut inked = lines.concat();
        let decor = [[0.0; 2], [100.0; 2]];
        inked.extend(decor.into_iter().filter(|_| !self.drawing.decor().is_empty()));
        let stones = self.drawing.geometry.places().iter().map(|&at| (at, [1.4 * self.radius; 2]));
        for (at, reach) in stones.chain(names.iter().map(|&(name, at)| (at, self.name_reach(name))))
        {
            inked.extend([-1.0, 1.0].map(|times| moved(at, reach, times)));
        }
        let (least, most) = bounds(&inked);
        let corner = moved(least, [-2.0; 2], 1.0);
        let frame = Frame { corner, size: between(corner, moved(most, [2.0; 2], 1.0)) };

        let texts = html! {
            @for (name, [x, y]) in names { text x=(rounded(x)) y=(rounded(y + 0.35 * size)) { (name) } }
        };
        let names = html! { g font-size=(size) text-anchor="middle" { (Ink::Text.fill(texts)) } };
        (names, frame)
    }

    fn name_size(&self) -> f64 {
        rounded((0.62 * self.drawing.geometry.radius()).clamp(1.2, 5.2))
    }

    /// From the middle of a name to its corner.
    fn name_reach(&self, name: &str) -> At {
        [text_width(name), 0.8].map(|span| span * self.name_size() / 2.0)
    }

    /// The middle of the name. Of the clearest places, the one farthest out is taken.
    fn place_name(&self, point: Point, lines: &[Vec<At>], placed: &[(&str, At)]) -> At {
        let (geometry, size) = (&self.drawing.geometry, self.name_size());
        let [across, down] = self.name_reach(self.variant().point_name(point));
        let is_goal = self.drawing.goals().any(|goal| goal.1 == point);
        let gap = self.radius * if is_goal { 1.4 } else { 1.12 } + 0.15 * size;
        let candidates = (0..DIRECTIONS).map(|step| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(DIRECTIONS)).sin_cos();
            moved(geometry.at(point), [sin * (gap + across), -cos * (gap + down)], 1.0)
        });
        let merit = |at: At| {
            let samples =
                [-1.0, 0.0, 1.0].map(|part| moved(at, [(across - down).max(0.0), 0.0], part));
            let room = |at: At| {
                let pieces = lines.iter().flat_map(|line| line.array_windows());
                let to_lines = pieces.map(|&[from, to]| distance_to_segment(at, from, to));
                let others = geometry.places().iter().filter(|&&stone| stone != geometry.at(point));
                let to_stones = others.map(|&stone| distance(at, stone) - 1.2 * self.radius);
                let to_names = placed.iter().map(|&(_, name)| distance(at, name) - size);
                to_lines.chain(to_stones).chain(to_names).fold(1.5 * size, f64::min)
            };
            samples.map(room).into_iter().fold(f64::INFINITY, f64::min)
                + 0.01 * distance(at, [50.0, 50.1])
        };
        let best = candidates
            .map(|at| (merit(at), at))
            .reduce(|a, b| if b.0 > a.0 + 1e-6 { b } else { a });
        best.map_or(geometry.at(point), |best| best.1)
    }
}
