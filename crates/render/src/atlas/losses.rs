//! The losing shapes, and the rule that avoids them.

use maud::{Markup, html};
use ponghauki_formats::counted;
use ponghauki_formats::phrase::Voice;
use ponghauki_lab::{LosingShapes, SafetyRule, Shape};
use ponghauki_rules::PointSet;
use ponghauki_solver::Value;

use super::Atlas;
use super::tiles::Tiles;
use crate::board::{Board, Ink};

impl Atlas {
    pub(super) fn losses(&self, tiles: &Tiles) -> Markup {
        let LosingShapes { count, shapes, .. } = &self.shapes;
        html! {
            section {
                @if shapes.is_empty() {
                    h2 { "No position is lost for the side to move" }
                } @else {
                    h2 { "Lost: " (counted(self.counts.loss, "position")) ", " (counted(*count, "shape")) }
                    p.note {
                        "Positions have one shape if mirroring, turning or swapping colours makes them alike."
                        @if *count > shapes.len() as u64 { " These are the " (shapes.len()) " that are lost soonest." }
                    }
                    div.shapes {
                        @for shape in shapes { (self.shape(tiles, shape)) }
                        @if let Some(rule) = &self.rule { (self.advice(rule)) }
                    }
                }
            }
        }
    }

    fn shape(&self, tiles: &Tiles, Shape { positions, plies, .. }: &Shape) -> Markup {
        let shown = if self.graph.is_some() { &positions[..] } else { &positions[..1] };
        let cause = match self.variant.decision(positions[0].with_plies(1)) {
            Some(end) => Voice::Page.reason(end.reason),
            None => format!("Lost in {}", Voice::Page.plies(*plies)),
        };
        html! {
            figure.shape {
                div.boards { @for &position in shown { (tiles.tile(position, Value::Loss(*plies), true)) } }
                figcaption { b { (cause) } " " span { (counted(positions.len() as u64, "position")) } }
            }
        }
    }

    /// The rule beside a board that names the points and rings those that it warns of.
    fn advice(&self, rule: &SafetyRule) -> Markup {
        let board = Board::new(&self.variant);
        let (names, frame) = board.names();
        let held = rule.dangers().iter().fold(PointSet::EMPTY, |all, danger| all | danger.held);
        html! {
            div.advice {
                svg viewBox=(frame.view_box()) role="img" aria-label="The names of the points" {
                    (board.lines()) (board.rings(held, Ink::Loss)) (names)
                }
                div { h3 { "How never to lose" } p { (rule) } }
            }
        }
    }
}
