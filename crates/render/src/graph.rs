//! The position graph in SVG: a small board for each position, and an arrow for each move.

use maud::{Markup, html};
use ponghauki_formats::geometry::Course;
use ponghauki_formats::geometry::plane::{At, between, bounds, text};
use ponghauki_formats::phrase;
use ponghauki_formats::{grouped, layout};
use ponghauki_lab::PositionGraph;
use ponghauki_rules::{Position, Side};
use ponghauki_solver::Value;

use crate::board::{Board, Ink, text_width};
use crate::drawing::triangle;
use crate::figure::svg_file;
use crate::presentation;

/// More boards than this could not be read, and would take long to lay out.
const MOST_DRAWN: usize = 400;
/// The length of a move's arrow from centre to centre, where a board is 100 wide.
const STEP: f64 = 220.0;
/// From the centre of a board to its frame.
const FRAME: f64 = 54.0;

pub const LEGEND: [&str; 3] = [
    "Each arrow is a move, and a dashed one gives up a win or a draw.",
    "Red moves from the square boards and Blue from the rounded ones.",
    "The start has a heavy frame. A label is the value for the side to move.",
];

/// A position graph has too many positions to draw.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a drawing holds up to {MOST_DRAWN} positions, and this graph has {}", grouped(*.0 as u64))]
pub struct GraphTooLarge(usize);

/// The graph as the text of an SVG file, with a legend.
///
/// # Errors
/// At once if it has more than 400 positions.
pub fn graph_svg(graph: &PositionGraph) -> Result<String, GraphTooLarge> {
    const TEXT: f64 = 24.0;
    if graph.nodes().len() > MOST_DRAWN {
        return Err(GraphTooLarge(graph.nodes().len()));
    }
    let board = Board::thumbnail(graph.variant());
    let (map, [width, height]) = draw(graph, |place, frame| {
        html! { g { title { (board.describe(place.position)) } (frame(board.position(place.position))) } }
    });
    let legend = html! {
        @for (line, words) in LEGEND.iter().enumerate() {
            text x=(TEXT) y=(height.round() + 1.4 * TEXT * line as f64 + TEXT) font-size=(TEXT) { (words) }
        }
    };
    let width = LEGEND.iter().map(|words| (text_width(words) + 2.0) * TEXT).fold(width, f64::max);
    let title = format!("The position graph of {}", presentation::title(graph.variant()));
    let content = html! { (map) (Ink::Text.fill(legend)) };
    Ok(svg_file(&title, [width, height + 5.0 * TEXT], 0.6, &content))
}

/// A position as it is shown: playing on from it gives its value.
#[derive(Clone)]
pub struct Place {
    pub position: Position,
    pub value: Value,
    pub reachable: bool,
    pub is_start: bool,
    /// The places that its moves lead to, and their values.
    moves: Vec<(usize, Value)>,
}

/// The graph's nodes. Where first moves are banned, the start's arrangement stands on a later ply,
/// and the start itself is one more place at the end.
pub fn places(graph: &PositionGraph) -> Vec<Place> {
    let (nodes, start) = (graph.nodes(), graph.start());
    let place = |number: usize, is_first_ply: bool| {
        let links = nodes[number].links.iter().filter(|link| !(is_first_ply && link.banned_first));
        let moves: Vec<_> = links.map(|link| (link.target, link.value)).collect();
        let (position, reachable) = (nodes[number].position, nodes[number].reachable);
        Place { position, value: nodes[number].value, reachable, is_start: number == start, moves }
    };
    let mut places: Vec<Place> = (0..nodes.len()).map(|number| place(number, false)).collect();
    let variant = graph.variant();
    if variant.start().plies() == 0 && !variant.banned_first_moves().is_empty() {
        let mut first = place(start, true);
        let decided =
            variant.decision(first.position).map(|it| Value::of_outcome(it, first.position.turn()));
        first.value = decided.or(first.moves.iter().map(|it| it.1).max()).unwrap_or(first.value);
        let leads_back = |node: &Place| node.reachable && node.moves.iter().any(|it| it.0 == start);
        places[start].reachable = places.iter().any(leads_back);
        (places[start].position, places[start].is_start) = (first.position.with_plies(2), false);
        places.push(first);
    }
    places
}

/// The drawing and its size. `node` draws a place, given what puts a board into its frame.
pub fn draw(
    graph: &PositionGraph,
    node: impl Fn(&Place, &dyn Fn(Markup) -> Markup) -> Markup,
) -> (Markup, At) {
    let places = places(graph);
    let moves = || {
        places.iter().enumerate().flat_map(|(from, it)| it.moves.iter().map(move |to| (from, to)))
    };
    let joined: Vec<[usize; 2]> = moves().map(|(from, to)| [from, to.0]).collect();
    let spread = layout::spread(places.len(), &joined).into_iter();
    let centres: Vec<At> =
        spread.map(|at| at.map(|along| (along * STEP + 1.5 * FRAME).round())).collect();

    let arrow = |(from, &(to, value)): (usize, &(usize, Value))| {
        let [x, y] = between(centres[from], centres[to]);
        let course = Course::straight(centres[from], centres[to]);
        // A move and its way back keep apart.
        let course = if joined.contains(&[to, from]) { course.bowed(14.0) } else { course };
        let tip = 1.0 - (FRAME + 4.0) / x.abs().max(y.abs());
        let is_mistake = value.sign() < places[from].value.sign();
        let ink = if is_mistake { Ink::Loss } else { Ink::Line };
        let shaft = course.partial_path(0.0, tip - 18.0 / course.length());
        html! {
            (ink.stroke(html! { path d=(shaft) stroke-width="4" stroke-dasharray=[is_mistake.then_some("10 7")] {} }))
            (ink.fill(html! { path d=(triangle(course.arrowhead(tip, 22.0))) {} }))
        }
    };
    let drawing = html! {
        @for next in moves() { (arrow(next)) }
        @for (place, &centre) in places.iter().zip(&centres) {
            (node(place, &|board| framed(place, centre, &board)))
        }
    };
    (drawing, bounds(&centres).1.map(|far| far + 1.5 * FRAME))
}

fn framed(place: &Place, [x, y]: At, board: &Markup) -> Markup {
    let (turn, value) = (place.position.turn(), place.value);
    let frame = html! {
        rect x=(50.0 - FRAME) y=(50.0 - FRAME) width=(2.0 * FRAME) height=(2.0 * FRAME)
            rx=(if turn == Side::X { 2 } else { 26 }) stroke-width=(if place.is_start { 11 } else { 3 }) {}
    };
    let label = phrase::worth(value.sign(), value.plies());
    let width = (18.0 * text_width(&label) + 14.0).round();
    html! {
        g transform={ "translate(" (text([x - 50.0, y - 50.0])) ")" } {
            (Ink::Paper.fill(frame.clone()))
            (Ink::of_side(turn).stroke(frame.clone()))
            @if value != Value::Draw {
                g fill-opacity=".16" { (Ink::of_value(value).fill(frame)) }
                (Ink::of_value(value).fill(html! { rect x=(50.0 - width / 2.0) y="98" width=(width) height="24" rx="12" {} }))
                (Ink::Paper.fill(html! { text x="50" y="116" font-size="18" text-anchor="middle" { (label) } }))
            }
            (board)
        }
    }
}
