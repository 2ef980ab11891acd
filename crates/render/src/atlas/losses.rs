//! The losing shapes, and the rule that avoids them.

use maud::{Markup, html};
use ponghauki_formats::counted;
use ponghauki_formats::phrase::Voice;
use ponghauki_lab::{LosingShapes, SafetyRule, Shape};
use ponghauki_rules::{PointSet, Reason, Variant};
use ponghauki_solver::Value;

use super::tiles::Tiles;
use crate::board::{Board, Ink};

/// The section of losing shapes.
#[derive(Debug)]
pub struct Losses {
    pub found: LosingShapes,
    /// The lost positions that play can reach, unless only those near the start were searched.
    pub positions: Option<u64>,
    /// Whether each shape shows all its positions.
    pub is_whole: bool,
    pub rule: Option<SafetyRule>,
}

impl Losses {
    pub fn section(&self, tiles: &Tiles) -> Markup {
        let LosingShapes { count, shapes, .. } = &self.found;
        let shown = shapes.len() as u64;
        let advice = html! { @if let Some(rule) = &self.rule { (advice(tiles.variant(), rule)) } };
        html! {
            section {
                h2 {
                    @match (self.positions, count) {
                        (Some(_), 0) => "No position in play is lost for the side to move",
                        (None, 0) => "No position near the start is lost for the side to move",
                        (Some(lost), _) => { "Lost: " (counted(lost, "position")) ", " (counted(*count, "shape")) }
                        (None, _) => "Lost: shapes near the start",
                    }
                }
                @if shown > 0 {
                    p.note {
                        "Play can reach each of these. Positions have one shape if mirroring, turning or \
                         swapping colours makes them alike."
                        @if shown > 1 && shapes[0].plies > 0 {
                            " Games that go on come first, the soonest lost at the front."
                        }
                        @if shown < *count { " These are the first " (shown) "." }
                    }
                    div.shapes {
                        @if shown > 1 { (advice) }
                        @for shape in shapes { (self.figure(tiles, shape)) }
                        @if shown == 1 { (advice) }
                    }
                }
            }
        }
    }

    fn figure(&self, tiles: &Tiles, Shape { positions, plies, .. }: &Shape) -> Markup {
        let shown = if self.is_whole { &positions[..] } else { &positions[..1] };
        // The colours may be swapped among the boards, so this names no side.
        let cause = tiles.variant().decision(shown[0].with_plies(1)).map(|end| match end.reason {
            Reason::Blocked(_) => "Blocked".to_owned(),
            Reason::Line(_) => "Line made".to_owned(),
            Reason::Goal(_) => "Goal reached".to_owned(),
            Reason::Captured(_) => "Too few stones".to_owned(),
            other => Voice::Page.reason(other),
        });
        html! {
            figure.shape {
                div.boards {
                    @for &at in shown { (tiles.tile(at, Value::Loss(*plies), true)) }
                }
                figcaption {
                    @if let Some(cause) = cause { b { (cause) } " " }
                    @if self.positions.is_some() { span { (counted(positions.len() as u64, "position")) } }
                }
            }
        }
    }
}

/// The rule beside a board that names the points and marks those that it warns of.
fn advice(variant: &Variant, rule: &SafetyRule) -> Markup {
    let board = Board::inset(variant);
    let held = rule.dangers().fold(PointSet::EMPTY, |all, danger| all | danger);
    let (names, frame) = board.names(held, &[]);
    html! {
        div.advice {
            svg viewBox=(frame.view_box()) role="img" aria-label="The names of the points" {
                @for danger in rule.dangers() { (board.band(danger, Ink::Loss)) }
                (board.lines()) (names)
            }
            div { h3 { "How never to lose" } p { (rule) } }
        }
    }
}
