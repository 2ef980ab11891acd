//! What is drawn on top of a position: moves, their values, and the points that matter.

use maud::{Markup, html};
use ponghauki_formats::geometry::Course;
use ponghauki_formats::geometry::plane::{At, rounded, spacing, text};
use ponghauki_formats::phrase;
use ponghauki_rules::{Move, PointSet};
use ponghauki_solver::Value;

use super::{Board, Ink, circle, text_width};
use crate::drawing::triangle;

/// Where points lie closer, a value has room for its first letter only.
const ROOMY_SPACING: f64 = 45.0;

impl Board {
    /// A move on the position before it: an arrow for each leg, or a ring for a placement. A losing
    /// move is dashed, and each stone that it takes is struck out. A pass shows nothing.
    pub fn arrow(&self, shown: Move, ink: Ink) -> Markup {
        let (geometry, width) = (&self.drawing.geometry, rounded(0.22 * self.radius));
        let dashes = (ink == Ink::Loss).then(|| format!("{} {}", rounded(1.5 * width), width));
        let head = 0.8 * self.radius;
        html! {
            @if let (None, Some(to)) = (shown.from(), shown.target()) {
                @let ring = circle(geometry.at(to), 0.8 * self.radius);
                (ink.stroke(html! { g stroke-width=(width) stroke-dasharray=[&dashes] { (ring) } }))
            }
            @for (index, course) in self.legs(shown).into_iter().enumerate() {
                @let share = |length: f64| length / course.length();
                @let tip = 1.0 - share(0.3 * self.radius);
                @let tail = share(if index == 0 { 1.05 } else { 0.3 } * self.radius);
                @let shaft = course.partial_path(tail, tip - share(0.9 * head));
                (Ink::Paper.stroke(html! { path d=(shaft) stroke-width=(rounded(1.6 * width)) {} }))
                (ink.stroke(html! { path d=(shaft) stroke-width=(width) stroke-dasharray=[&dashes] {} }))
                (ink.fill(html! { path d=(triangle(course.arrowhead(tip, head))) {} }))
            }
            @for taken in shown.taken() {
                (self.strike(geometry.at(taken), Ink::Text, 1.1 * self.radius))
            }
        }
    }

    /// The way of each slide, flight or jump that a move is made of.
    pub(super) fn legs(&self, shown: Move) -> Vec<Course> {
        let written = self.variant().written(shown);
        let path: Vec<_> = written.from.into_iter().chain(written.via).chain(written.to).collect();
        path.array_windows().map(|&ends| self.drawing.course(ends)).collect()
    }

    /// A move that may not be played.
    pub fn banned(&self, shown: Move) -> Markup {
        html! {
            @if let Some(at) = self.middle(shown) {
                (self.arrow(shown, Ink::Line))
                (self.strike(at, Ink::Loss, 0.5 * self.radius))
            }
        }
    }

    /// A heavy ring around each point.
    pub fn rings(&self, points: PointSet, ink: Ink) -> Markup {
        let rings =
            points.iter().map(|point| circle(self.drawing.geometry.at(point), 1.14 * self.radius));
        ink.stroke(html! { g stroke-width=(rounded(0.16 * self.radius)) { @for ring in rings { (ring) } } })
    }

    /// A broad band that takes some points together.
    pub fn band(&self, points: PointSet, ink: Ink) -> Markup {
        let places: Vec<_> =
            points.iter().map(|point| text(self.drawing.geometry.at(point))).collect();
        ink.stroke(html! {
            path d={ "M" (places.join("L")) "h0" } stroke-width=(2.0 * self.radius)
                stroke-linecap="round" stroke-linejoin="round" opacity=".35" {}
        })
    }

    /// Whether [`Board::value`] writes `W3` for `win in 3`.
    pub fn abbreviates_values(&self) -> bool {
        spacing(self.drawing.geometry.places()) < ROOMY_SPACING
    }

    /// A move's value, on its way.
    pub fn value(&self, shown: Move, value: Value) -> Markup {
        let Some(at) = self.middle(shown) else { return html! {} };
        let label = if self.abbreviates_values() {
            let plies = value.plies().map(|plies| plies.to_string());
            value.name()[..1].to_uppercase() + &plies.unwrap_or_default()
        } else {
            phrase::worth(value.sign(), value.plies())
        };
        let (width, ink) = (rounded(text_width(&label) + 0.9), Ink::of_value(value));
        let is_on_a_point = shown.from().is_none() && self.abbreviates_values();
        let size = rounded(self.radius * if is_on_a_point { 0.64 } else { 0.46 });
        let pill = html! { rect x=(-width / 2.0) y="-.75" width=(width) height="1.5" rx=".75" {} };
        html! {
            g transform={ "translate(" (text(at)) ") scale(" (size) ")" } stroke-width=".09" {
                (Ink::Paper.fill(pill.clone()))
                (ink.stroke(pill))
                (ink.fill(html! { text y=".35" font-size="1" text-anchor="middle" { (label) } }))
            }
        }
    }

    /// Halfway along a slide, or the point of a placement.
    fn middle(&self, shown: Move) -> Option<At> {
        let to = shown.target()?;
        Some(self.legs(shown).last().map_or(self.drawing.geometry.at(to), |leg| leg.at(0.5)))
    }

    fn strike(&self, at: At, ink: Ink, reach: f64) -> Markup {
        ink.stroke(html! {
            path transform={ "translate(" (text(at)) ") scale(" (rounded(reach)) ")" }
                d="M-.8-.8L.8.8M.8-.8L-.8.8" stroke-width=(rounded(0.17 * self.radius / reach)) {}
        })
    }
}
