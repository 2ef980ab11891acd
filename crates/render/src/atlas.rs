//! The whole game as HTML: one text for the server's page and for a file of its own.

mod losses;
mod tiles;

use maud::{Markup, html};
use ponghauki_formats::geometry::plane::text;
use ponghauki_formats::phrase::Voice;
use ponghauki_formats::{counted, grouped};
use ponghauki_lab::{PositionGraph, SafetyRule, Scope};
use ponghauki_rules::{Game, Variant};
use ponghauki_solver::{Counts, Judge, PositionIndex, SolveError, SolveOptions, Table, Value};

use crate::board::Board;
use crate::{graph, page, presentation};
use losses::Losses;
use tiles::Tiles;

/// Up to this many positions, each is shown.
const MOST_BOARDS: u64 = 300;
/// Beyond this many with stones in hand, those without are only the end of the game.
const MOST_WHOLE: usize = 2_000;
/// Up to this many, the graph can still be read.
const MOST_NODES: usize = 130;
/// Up to this many, the atlas knows what play can reach, and looks for a rule of thumb.
const MOST_SEARCHED: u128 = 100_000;

/// A solved game laid out for reading: every position and the position graph where they are few,
/// and otherwise a summary and the losing shapes.
#[derive(Debug)]
pub struct Atlas {
    variant: Variant,
    /// In endless play.
    start: Value,
    /// Under the draw rules.
    start_in_play: Value,
    counts: Counts,
    losses: Vec<Losses>,
    rule: Option<SafetyRule>,
    /// Only where every position is shown.
    graph: Option<PositionGraph>,
}

impl Atlas {
    /// Studies a table, which means looking at each of its positions.
    ///
    /// # Errors
    /// If the work exceeds the options' budget, or the table fails.
    pub fn new(table: &Table, options: &SolveOptions) -> Result<Self, SolveError> {
        let (variant, counts) = (table.variant().clone(), table.counts());
        let is_small = PositionIndex::count(&variant) <= MOST_SEARCHED;
        let graph = is_small.then(|| PositionGraph::new(table, Scope::All, options)).transpose()?;
        let rule = graph.as_ref().and_then(SafetyRule::find);
        let is_whole = counts.total() <= MOST_BOARDS
            && graph.as_ref().is_some_and(|it| it.nodes().len() <= MOST_WHOLE);
        let losses = Losses::find(table, graph.as_ref(), is_whole, options)?;
        let graph = graph.filter(|_| is_whole);
        let start = table.value(variant.start())?;
        let start_in_play = Judge::new(table).value(&Game::new(&variant))?.0;
        Ok(Self { variant, start, start_in_play, counts, losses, rule, graph })
    }

    /// A whole HTML page that needs no other file and runs no script.
    pub fn to_page(&self) -> String {
        let title = presentation::title(&self.variant);
        let main = html! { header.atlas-head { h1 { (title) } } (self.sections()) };
        page::page(&format!("{title}: the whole game"), &[page::ATLAS], &main)
    }

    /// The page without its title, for a page that has the [`STYLES`](crate::STYLES). Each board is
    /// an anchor with `data-position` and `data-value`, for that page to link.
    pub fn body(&self) -> String {
        self.sections().into_string()
    }

    fn sections(&self) -> Markup {
        let tiles = Tiles::new(&self.variant);
        html! {
            div.atlas.crowded[tiles.is_crowded()] {
                (tiles.definitions())
                (self.overview(&tiles))
                @for (place, losses) in self.losses.iter().enumerate() {
                    (losses.section(&tiles, self.rule.as_ref().filter(|_| place == 0)))
                }
                @if self.losses.is_empty() {
                    section { h2 { "No position is lost for the side to move" } }
                }
                @if let Some(graph) = &self.graph {
                    (tiles.all("Won", 1, graph))
                    (tiles.all("Drawn", 0, graph))
                    @if graph.nodes().len() <= MOST_NODES { (map(&tiles, graph)) }
                }
            }
        }
    }

    fn overview(&self, tiles: &Tiles) -> Markup {
        let (Counts { win, loss, draw, longest_win, .. }, voice) = (self.counts, Voice::Page);
        let (board, start) = (Board::inset(&self.variant), self.variant.start());
        let forecast = |value: Value| html! { b { (voice.forecast(start.turn(), value.sign(), value.plies())) } };
        let (names, frame) = board.names(start.occupied(), &[]);
        let bans = if start.plies() == 0 { self.variant.banned_first_moves() } else { &[] };
        let picture = html! {
            svg viewBox=(frame.view_box()) {
                (board.position(start)) @for &banned in bans { (board.banned(banned)) } (names)
            }
            span { "The start" }
        };
        html! {
            section.overview {
                (tiles.anchor("start", start, self.start_in_play, &picture))
                div {
                    p.rules { (voice.rules(&self.variant).join(" ")) }
                    p {
                        "With best play, " @if self.start_in_play == Value::Draw { "the start is " }
                        (forecast(self.start_in_play)) "."
                        @if self.start != self.start_in_play { " With no draw rule, " (forecast(self.start)) "." }
                        @if let Some(plies @ 1..) = longest_win {
                            " With every stone on the board, no win takes more than " (voice.plies(plies)) "."
                        }
                    }
                    ul.counts {
                        li { (counted(self.counts.total(), "position")) }
                        @for (class, count, word) in [("win", win, "won"), ("draw", draw, "drawn"), ("loss", loss, "lost")] {
                            li class=(class) { b { (grouped(count)) } " " (word) }
                        }
                    }
                    p.note {
                        "These positions have every stone on the board. A value is for the side to move, \
                         with no draw rule, and counts both sides' moves."
                        @if !bans.is_empty() {
                            " The start's banned move is crossed out. Below, the same stones stand for \
                             a later turn, when it is allowed."
                        }
                    }
                }
            }
        }
    }
}

fn map(tiles: &Tiles, graph: &PositionGraph) -> Markup {
    let (drawing, size) = graph::draw(graph, |place, frame| {
        let class = if place.is_start { "node first" } else { "node" };
        tiles.anchor(class, place.position, place.value, &frame(tiles.board(place.position)))
    });
    html! {
        section.map {
            h2 { "The position graph" }
            p.note { (graph::LEGEND.join(" ")) }
            div tabindex="0" role="group" aria-label="Position graph" {
                svg viewBox={ "0 0 " (text(size)) } { (drawing) }
            }
        }
    }
}
