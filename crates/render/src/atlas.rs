//! The whole game as HTML: one text for the server's page and for a file of its own.

mod losses;
mod tiles;

use maud::{Markup, html};
use ponghauki_formats::geometry::plane::text;
use ponghauki_formats::phrase::Voice;
use ponghauki_formats::{counted, grouped};
use ponghauki_lab::{LosingShapes, PositionGraph, Reached, SafetyRule, Scope, Summary, table_size};
use ponghauki_rules::Variant;
use ponghauki_solver::{Counts, SolveError, SolveOptions, Table, Value};

use crate::board::Board;
use crate::{graph, page, presentation};
use losses::Losses;
use tiles::Tiles;

/// Up to this many positions, each is shown.
const MOST_BOARDS: usize = 1_000;
/// The losing shapes shown otherwise.
const MOST_SHAPES: usize = 48;
/// Up to this many, the graph can still be read.
const MOST_NODES: usize = 130;
/// Up to this many, the atlas lists the moves, for the graph and a rule of thumb.
const MOST_LISTED: u128 = 100_000;
/// The search for losing shapes in a game that is too large to walk whole.
const STEPS_NEAR_START: u64 = 2_000_000;

/// A solved game laid out for reading: a summary and the losing shapes, and every position and the
/// position graph where they are few.
#[derive(Debug)]
pub struct Atlas {
    variant: Variant,
    summary: Summary,
    losses: Losses,
    /// Every position, where all are shown.
    whole: Option<PositionGraph>,
    /// The graph that is drawn: up to symmetry, if it fits only so.
    map: Option<PositionGraph>,
}

impl Atlas {
    /// Studies a table.
    ///
    /// # Errors
    /// If the work exceeds the options' budget, or the table fails.
    pub fn new(table: &Table, options: &SolveOptions) -> Result<Self, SolveError> {
        let (variant, summary) = (table.variant().clone(), Summary::new(table, options)?);
        let is_small = table_size(table) <= MOST_LISTED;
        let graph = |scope| is_small.then(|| PositionGraph::new(table, scope, options)).transpose();
        let widest = if table.has_all_arrangements() { Scope::All } else { Scope::Reachable };
        let (in_play, all) = (graph(Scope::Reachable)?, graph(widest)?);
        let fits = |graph: &PositionGraph| graph.nodes().len() <= MOST_NODES;
        let folded = || in_play.as_ref()?.up_to_symmetry(options).ok().filter(fits);
        let map = all.clone().filter(fits).or_else(folded);
        let whole = all.filter(|it| it.nodes().len() <= MOST_BOARDS);

        let reached = match summary.reachable {
            Some(_) => Reached::new(table, options)?,
            None => Reached::near_start(&variant, STEPS_NEAR_START, options)?,
        };
        let most = if whole.is_some() { usize::MAX } else { MOST_SHAPES };
        let losses = Losses {
            found: LosingShapes::new(table, &reached, most, options)?,
            positions: summary.reachable.map(|counts| counts.loss),
            is_whole: whole.is_some(),
            rule: in_play.as_ref().and_then(SafetyRule::find),
        };
        Ok(Self { variant, summary, losses, whole, map })
    }

    /// The figures at its top.
    pub fn summary(&self) -> &Summary {
        &self.summary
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
                (self.losses.section(&tiles))
                @if let Some(graph) = &self.whole {
                    @let valued = |sign| graph.nodes().iter().filter(move |it| it.value.sign() == sign);
                    (tiles.all("Won", valued(1)))
                    (tiles.all("Drawn", valued(0)))
                    (tiles.all("Lost, but never in play", valued(-1).filter(|it| !it.reachable)))
                }
                @if let Some(graph) = &self.map { (map(&tiles, graph)) }
            }
        }
    }

    fn overview(&self, tiles: &Tiles) -> Markup {
        let (Summary { start: value, endless_start, reachable, positions, .. }, voice) =
            (self.summary, Voice::Page);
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
                (tiles.anchor("start", start, value, &picture))
                div {
                    p.rules { (voice.rules(&self.variant).join(" ")) }
                    p {
                        "With best play, " @if value == Value::Draw { "the start is " }
                        (forecast(value)) "."
                        @if endless_start != value { " With no draw rule, " (forecast(endless_start)) "." }
                        @if let Some(plies @ 1..) = reachable.and_then(|counts| counts.longest_win) {
                            " No win in play takes more than " (voice.plies(plies)) "."
                        }
                    }
                    @if let Some(reachable) = reachable { (counts(reachable, "that play can reach")) }
                    @if let Some(positions) = positions.filter(|_| positions != reachable) { (counts(positions, "with every stone on the board")) }
                    p.note {
                        "Apart from the start, a value is for the side to move with no draw rule, and counts \
                         both sides' moves."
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

fn counts(counts: Counts, cover: &str) -> Markup {
    let kinds =
        [("win", counts.win, "won"), ("draw", counts.draw, "drawn"), ("loss", counts.loss, "lost")];
    html! {
        ul.counts {
            li { (counted(counts.total(), "position")) " " (cover) }
            @for (class, count, word) in kinds { li class=(class) { b { (grouped(count)) } " " (word) } }
        }
    }
}

fn map(tiles: &Tiles, graph: &PositionGraph) -> Markup {
    let (drawing, size) = graph::draw(graph, |place, is_start, frame| {
        let class = if is_start { "node first" } else { "node" };
        tiles.anchor(class, place.position, place.value, &frame(tiles.board(place.position)))
    });
    html! {
        section.map {
            h2 { "The position graph" }
            p.note { (graph::legend(graph).join(" ")) }
            div tabindex="0" role="group" aria-label="Position graph" {
                svg viewBox={ "0 0 " (text(size)) } { (drawing) }
            }
        }
    }
}
