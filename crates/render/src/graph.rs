//! The position graph in SVG: a small board for each position, and an arrow for each move.

use maud::{Markup, html};
use ponghauki_formats::geometry::Course;
use ponghauki_formats::geometry::plane::{At, between, bounds, text};
use ponghauki_formats::phrase;
use ponghauki_formats::{grouped, layout};
use ponghauki_lab::{Link, Node, PositionGraph};
use ponghauki_rules::Side;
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

pub fn legend(graph: &PositionGraph) -> Vec<&'static str> {
    let mut lines = vec![
        "Each arrow is a move, and a dashed one gives up a win or a draw.",
        "Red moves from the square boards and Blue from the rounded ones.",
        "The start has a heavy frame. A label is the value for the side to move.",
    ];
    let folded = "Each board stands for its mirrored and turned images too.";
    lines.extend(graph.is_up_to_symmetry().then_some(folded));
    lines
}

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
    let (map, [width, height]) = draw(graph, |place, _, frame| {
        html! { g { title { (board.describe(place.position)) } (frame(board.position(place.position))) } }
    });
    let lines = legend(graph);
    let legend = html! {
        @for (line, words) in lines.iter().enumerate() {
            text x=(TEXT) y=(height.round() + 1.4 * TEXT * line as f64 + TEXT) font-size=(TEXT) { (words) }
        }
    };
    let width = lines.iter().map(|words| (text_width(words) + 2.0) * TEXT).fold(width, f64::max);
    let title = format!("The position graph of {}", presentation::title(graph.variant()));
    let content = html! { (map) (Ink::Text.fill(legend)) };
    Ok(svg_file(&title, [width, height + (1.4 * lines.len() as f64 + 0.8) * TEXT], 0.6, &content))
}

/// The drawing and its size. `node` draws a node, given whether it is the start and what puts a board into its frame.
pub fn draw(
    graph: &PositionGraph,
    node: impl Fn(&Node, bool, &dyn Fn(Markup) -> Markup) -> Markup,
) -> (Markup, At) {
    let places = graph.nodes();
    let moves = || {
        places.iter().enumerate().flat_map(|(from, it)| it.links.iter().map(move |to| (from, to)))
    };
    let joined: Vec<[usize; 2]> = moves().map(|(from, to)| [from, to.target]).collect();
    let spread = layout::spread(places.len(), &joined).into_iter();
    let centres: Vec<At> =
        spread.map(|at| at.map(|along| (along * STEP + 1.5 * FRAME).round())).collect();

    let arrow = |(from, &Link { target: to, value, .. }): (usize, &Link)| {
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
        @for (number, place) in places.iter().enumerate() {
            (node(place, number == 0, &|board| framed(place, number == 0, centres[number], &board)))
        }
    };
    (drawing, bounds(&centres).1.map(|far| far + 1.5 * FRAME))
}

fn framed(place: &Node, is_start: bool, [x, y]: At, board: &Markup) -> Markup {
    let (turn, value) = (place.position.turn(), place.value);
    let frame = html! {
        rect x=(50.0 - FRAME) y=(50.0 - FRAME) width=(2.0 * FRAME) height=(2.0 * FRAME)
            rx=(if turn == Side::X { 2 } else { 26 }) stroke-width=(if is_start { 11 } else { 3 }) {}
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
