//! The board's lines and points as a picture for the GUI to lay under the stones.

use std::io;

use ponghauki_formats::geometry::{At, Geometry, links};
use ponghauki_rules::{Point, Side};
use tiny_skia::{
    Color, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::{Board, STONE_COLOURS};

const PAPER: [u8; 3] = [0xf0, 0xdd, 0xb5];
const INK: [u8; 3] = [0x5a, 0x44, 0x2c];
/// Pixels along the longer side of the picture.
const PIXELS: usize = 960;
/// These three are in squares.
const LINE_WIDTH: f32 = 0.036;
const POINT_RADIUS: f32 = 0.085;
const STONE_RADIUS: f64 = 0.33;

impl Board {
    /// A PNG image of the lines and points, which covers all the squares of [`Board::size`].
    ///
    /// What only one side may use has that side's colour: a dashed line, an arrowhead, a ring
    /// around a point of a goal. A line that only jumps follow is dotted.
    ///
    /// # Errors
    /// If `out` cannot be written.
    pub fn backdrop(&self, mut out: impl io::Write) -> io::Result<()> {
        let variant = &self.variant;
        let places = variant.points().iter().map(|point| self.middle(point)).collect();
        let geometry = Geometry::new(places, STONE_RADIUS);
        let mut canvas = Canvas::new(self.size());
        let mut heads = Vec::new();
        for link in links(variant) {
            let course = geometry.course(link.ends);
            let dotted = link.is_for_jumps_only().then_some([0.001, 0.09]);
            let dashes = link.owner().map(|_| [0.1, 0.09]).or(dotted);
            canvas.stroke(polygon(&course.polyline()), link.owner(), dashes);
            heads.extend(geometry.arrowheads(&link, &course));
        }
        heads.iter().for_each(|(side, corners)| canvas.fill(polygon(corners), *side));
        for point in variant.points() {
            let [x, y] = geometry.at(point).map(|at| at as f32);
            canvas.fill(PathBuilder::from_circle(x, y, POINT_RADIUS), None);
            for (side, radius) in Side::BOTH.into_iter().zip([0.39, 0.45]) {
                if variant.goals(side).iter().any(|goal| goal.contains(point)) {
                    canvas.stroke(PathBuilder::from_circle(x, y, radius), Some(side), None);
                }
            }
        }
        out.write_all(&canvas.pixels.encode_png().map_err(io::Error::other)?)
    }

    /// In squares from the top left corner.
    fn middle(&self, point: Point) -> At {
        let [file, rank] = self.square(point);
        [(self.margin() + file) as f64 + 0.5, (self.ranks - rank) as f64 - 0.5]
    }
}

fn polygon(corners: &[At]) -> Option<Path> {
    let (mut path, (&[x, y], rest)) = (PathBuilder::new(), corners.split_first()?);
    path.move_to(x as f32, y as f32);
    rest.iter().for_each(|&[x, y]| path.line_to(x as f32, y as f32));
    path.finish()
}

fn colour(rgb: [u8; 3]) -> Color {
    Color::from_rgba8(rgb[0], rgb[1], rgb[2], u8::MAX)
}

fn paint(side: Option<Side>) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(side.map_or(INK, |side| STONE_COLOURS[side])));
    paint
}

/// A picture that is drawn on in squares.
struct Canvas {
    pixels: Pixmap,
    scale: Transform,
}

impl Canvas {
    fn new(squares: [usize; 2]) -> Self {
        let scale = PIXELS / squares[0].max(squares[1]);
        let [width, height] = squares.map(|count| (count * scale) as u32);
        let mut pixels =
            Pixmap::new(width, height).expect("a board has from 2 to 16 squares a side");
        pixels.fill(colour(PAPER));
        Self { pixels, scale: Transform::from_scale(scale as f32, scale as f32) }
    }

    fn stroke(&mut self, path: Option<Path>, side: Option<Side>, dashes: Option<[f32; 2]>) {
        let dash = dashes.and_then(|dashes| StrokeDash::new(dashes.into(), 0.0));
        let stroke =
            Stroke { width: LINE_WIDTH, line_cap: LineCap::Round, dash, ..Stroke::default() };
        if let Some(path) = path {
            self.pixels.stroke_path(&path, &paint(side), &stroke, self.scale, None);
        }
    }

    fn fill(&mut self, path: Option<Path>, side: Option<Side>) {
        if let Some(path) = path {
            self.pixels.fill_path(&path, &paint(side), FillRule::Winding, self.scale, None);
        }
    }
}
