//! The losing shapes, and the rule that avoids them.

use maud::{Markup, html};
use ponghauki_formats::counted;
use ponghauki_formats::phrase::Voice;
use ponghauki_lab::{LosingShapes, PositionGraph, SafetyRule, Shape};
use ponghauki_rules::{PointSet, Reason, Variant};
use ponghauki_solver::{SolveError, SolveOptions, Table, Value};

use super::tiles::{Tiles, UNREACHABLE, has_every_stone};
use crate::board::{Board, Ink};

/// The shapes of one section, unless every position is shown.
const MOST_SHAPES: usize = 48;

/// One section of losing shapes, those that teach first.
#[derive(Debug)]
pub struct Losses {
    heading: String,
    shapes: Vec<Shape>,
    /// How many there are, shown or not.
    count: u64,
    /// Whether each shape shows all its positions.
    is_whole: bool,
}

impl Losses {
    /// The section for positions with every stone on the board, and with a graph one for the others.
    pub fn find(
        table: &Table,
        graph: Option<&PositionGraph>,
        is_whole: bool,
        options: &SolveOptions,
    ) -> Result<Vec<Self>, SolveError> {
        let (count, mut full, mut partial) = if let Some(graph) = graph {
            let is_full = |shape: &Shape| has_every_stone(table.variant(), shape.positions[0]);
            let (full, partial): (Vec<_>, Vec<_>) =
                Shape::all_in(graph, options)?.into_iter().partition(is_full);
            (full.len() as u64, full, partial)
        } else {
            let LosingShapes { count, shapes, .. } =
                LosingShapes::unfinished_first(table, MOST_SHAPES, options)?;
            (count, shapes, Vec::new())
        };
        let others = partial.len() as u64;
        full.truncate(if is_whole { usize::MAX } else { MOST_SHAPES });
        partial.truncate(MOST_SHAPES);

        let lost = counted(table.counts().loss, "position");
        let heading = format!("Lost: {lost}, {}", counted(count, "shape"));
        let mut sections = vec![Self { heading, shapes: full, count, is_whole }];
        let fate = match (table.variant().has_hands(), table.variant().has_captures()) {
            (true, true) => "in hand or captured",
            (true, false) => "in hand",
            (false, _) => "captured",
        };
        let heading = format!("Lost with stones {fate}: {}", counted(others, "shape"));
        sections.push(Self { heading, shapes: partial, count: others, is_whole: false });
        sections.retain(|section| !section.shapes.is_empty());
        sections.sort_by_key(|section| !teaches(&section.shapes[0]));
        Ok(sections)
    }

    pub fn section(&self, tiles: &Tiles, rule: Option<&SafetyRule>) -> Markup {
        let shown = self.shapes.len() as u64;
        let is_dashed = |shape: &Shape| {
            shape.unreachable == shape.positions || self.is_whole && !shape.unreachable.is_empty()
        };
        let advice = html! { @if let Some(rule) = rule { (advice(tiles.variant(), rule)) } };
        html! {
            section {
                h2 { (self.heading) }
                p.note {
                    "Positions have one shape if mirroring, turning or swapping colours makes them alike."
                    @if shown > 1 && teaches(&self.shapes[0]) {
                        " Games that go on come first, the soonest lost at the front."
                    }
                    @if shown < self.count { " These are the first " (shown) "." }
                    @if self.shapes.iter().any(is_dashed) { " " (UNREACHABLE) }
                }
                div.shapes {
                    @if shown > 1 { (advice) }
                    @for shape in &self.shapes { (self.figure(tiles, shape)) }
                    @if shown == 1 { (advice) }
                }
            }
        }
    }

    fn figure(&self, tiles: &Tiles, Shape { positions, plies, unreachable, .. }: &Shape) -> Markup {
        let mut shown = positions.clone();
        shown.sort_by_key(|position| unreachable.contains(position));
        shown.truncate(if self.is_whole { usize::MAX } else { 1 });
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
                    @for at in shown { (tiles.tile(at, Value::Loss(*plies), !unreachable.contains(&at))) }
                }
                figcaption {
                    @if let Some(cause) = cause { b { (cause) } " " }
                    span { (counted(positions.len() as u64, "position")) }
                }
            }
        }
    }
}

fn teaches(shape: &Shape) -> bool {
    shape.plies > 0 && shape.unreachable != shape.positions
}

/// The rule beside a board that names the points and marks those that it warns of.
fn advice(variant: &Variant, rule: &SafetyRule) -> Markup {
    let board = Board::inset(variant);
    let held = rule.dangers().iter().fold(PointSet::EMPTY, |all, danger| all | danger.held);
    let (names, frame) = board.names(held, &[]);
    html! {
        div.advice {
            svg viewBox=(frame.view_box()) role="img" aria-label="The names of the points" {
                @for danger in rule.dangers() { (board.band(danger.held, Ink::Loss)) }
                (board.lines()) (names)
            }
            div { h3 { "How never to lose" } p { (rule) } }
        }
    }
}
