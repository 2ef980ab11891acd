//! A board in SVG: its lines, its stones, the names of its points, and marks on top.

mod ink;
mod labels;
mod marks;

use maud::{Markup, html};
use ponghauki_formats::geometry::plane::{At, rounded, text};
use ponghauki_formats::phrase::{self, Voice};
use ponghauki_rules::{Position, Side, Variant};

use crate::Drawing;
pub use ink::Ink;
pub use labels::text_width;

/// How much larger the stones of a thumbnail are, to be seen at its size.
const MAGNIFIED: f64 = 1.35;

pub struct Board {
    drawing: Drawing,
    /// The radius of a stone.
    radius: f64,
    line_width: f64,
    name_size: f64,
}

impl Board {
    pub fn new(variant: &Variant) -> Self {
        let drawing = Drawing::of(variant);
        let radius = drawing.geometry.radius();
        let name_size = rounded((0.62 * radius).clamp(1.2, 5.2));
        Self { drawing, radius, line_width: rounded(radius / 9.0), name_size }
    }

    /// With larger names, for a small picture on a page.
    pub fn inset(variant: &Variant) -> Self {
        let board = Self::new(variant);
        Self { name_size: rounded(1.45 * board.name_size), ..board }
    }

    /// With larger stones, unless they would hide arrows, and heavier lines.
    pub fn thumbnail(variant: &Variant) -> Self {
        let Self { drawing, radius, name_size, .. } = Self::new(variant);
        let magnified = if drawing.heads().next().is_some() { radius } else { radius * MAGNIFIED };
        Self { drawing, radius: rounded(magnified), line_width: rounded(radius / 4.5), name_size }
    }

    /// How much to enlarge a figure, so that small stones and their names stay readable.
    pub fn zoom(&self) -> f64 {
        rounded((9.0 / self.radius).clamp(1.0, 1.6))
    }

    /// Whether its stones are smaller than on the usual boards.
    pub fn is_crowded(&self) -> bool {
        self.drawing.geometry.radius() < 8.0
    }

    /// The place of each point.
    pub fn places(&self) -> &[At] {
        self.drawing.geometry.places()
    }

    pub fn variant(&self) -> &Variant {
        &self.drawing.variant
    }

    /// The board without stones.
    pub fn lines(&self) -> Markup {
        let (drawing, width) = (&self.drawing, self.line_width);
        let path = |owner, is_jump| -> String {
            let lines = drawing.lines.iter();
            let lines =
                lines.filter(|(it, _)| (it.owner(), it.is_for_jumps_only()) == (owner, is_jump));
            lines.map(|(_, course)| course.path()).collect()
        };
        let dashes =
            |on: f64, off: f64| Some(format!("{} {}", rounded(on * width), rounded(off * width)));
        let strokes = [
            (Ink::Line, path(None, false) + drawing.decor(), None),
            (Ink::Line, path(None, true), dashes(0.1, 2.5)),
            (Ink::X, path(Some(Side::X), false), dashes(2.0, 2.5)),
            (Ink::O, path(Some(Side::O), false), dashes(2.0, 2.5)),
        ];
        let dots = drawing.geometry.places().iter().filter(|_| drawing.decor().is_empty());
        html! {
            g fill="none" stroke-width=(width) stroke-linecap="round" stroke-linejoin="round" {
                @for (ink, path, dashes) in strokes.iter().filter(|stroke| !stroke.1.is_empty()) {
                    (ink.stroke(html! { path d=(path) stroke-dasharray=[dashes] {} }))
                }
                (Ink::Line.fill(html! { @for &at in dots { (circle(at, 0.13 * self.radius + width)) } }))
                @for (side, path) in drawing.heads() {
                    (side.map_or(Ink::Line, Ink::of_side).fill(html! { path d=(path) {} }))
                }
                @for (side, point) in drawing.goals() {
                    @let size = self.radius * (1.18 + 0.16 * side.index() as f64);
                    (Ink::of_side(side).stroke(circle(drawing.geometry.at(point), size)))
                }
            }
        }
    }

    /// A stone at the origin. It carries a cross or a ring, so no colour is needed to tell the sides.
    pub fn stone(&self, side: Side) -> Markup {
        let emblem = match side {
            Side::X => html! { path d="M-.34-.34l.68.68m0-.68l-.68.68" {} },
            Side::O => html! { circle r=".42" {} },
        };
        html! {
            g transform={ "scale(" (self.radius) ")" } {
                (Ink::of_side(side).fill(html! { circle r="1" {} }))
                g fill="none" stroke="#fff" stroke-width=".18" stroke-linecap="round" { (emblem) }
            }
        }
    }

    /// The lines and the stones.
    pub fn position(&self, position: Position) -> Markup {
        html! {
            (self.lines())
            @for (at, side) in self.stones(position) {
                g transform={ "translate(" (text(at)) ")" } { (self.stone(side)) }
            }
        }
    }

    /// The parts that [`Board::reference`] uses, for a page with many positions.
    pub fn definitions(&self, id: &str) -> Markup {
        html! {
            svg.definitions aria-hidden="true" { defs {
                g id=(id) { (self.lines()) }
                @for side in Side::BOTH { g id={ (id) "-" (side) } { (self.stone(side)) } }
            } }
        }
    }

    /// As [`Board::position`], but far shorter.
    pub fn reference(&self, id: &str, position: Position) -> Markup {
        html! {
            use href={ "#" (id) } {}
            @for ([x, y], side) in self.stones(position) {
                use href={ "#" (id) "-" (side) } x=(x) y=(y) {}
            }
        }
    }

    /// The position for a reader who cannot see it.
    pub fn describe(&self, position: Position) -> String {
        let holding = |side| {
            let held = phrase::points(self.variant(), position.stones(side), "and");
            format!(
                "{} on {}",
                Voice::Page.side(side),
                if held.is_empty() { "nothing" } else { &held }
            )
        };
        format!(
            "{}; {} to move",
            Side::BOTH.map(holding).join("; "),
            Voice::Page.side(position.turn())
        )
    }

    fn stones(&self, position: Position) -> impl Iterator<Item = (At, Side)> {
        let stone = move |point| Some((self.drawing.geometry.at(point), position.stone_at(point)?));
        self.variant().points().iter().filter_map(stone)
    }
}

fn circle([x, y]: At, radius: f64) -> Markup {
    html! { circle cx=(x) cy=(y) r=(rounded(radius)) {} }
}
