//! A board drawn in characters: the stones, and beside them the names of the points.

mod canvas;

use ponghauki_rules::{Game, Position, Side, Variant};
use unicode_width::UnicodeWidthStr;

use crate::geometry::plane::{At, between, bounds, pairs, ring};
use crate::geometry::{self, Geometry, Link};
use crate::phrase;
use canvas::{Canvas, Cell};

/// Rows between the two nearest points. A character cell is about twice as high as wide.
const ROWS_APART: f64 = 2.0;
const MAX_ROWS: f64 = 64.0;
const SCREEN_COLUMNS: usize = 79;
/// The columns between the stones and the names.
const GUTTER: usize = 6;

/// Draws `position`. Below it come the lines that would cross a point or hide behind others, the
/// lines that are one-way or for one side, and the goals.
///
/// ```
/// use ponghauki_formats::diagram;
/// use ponghauki_rules::Variant;
///
/// let classic = Variant::classic();
/// assert_eq!(diagram::draw(&classic, classic.start()), "\
/// x       x      a3      c3
/// | \\   / |      | \\   / |
/// |   .   |      |   b2  |
/// | /   \\ |      | /   \\ |
/// o ----- o      a1 ---- c1
/// ");
/// ```
pub fn draw(variant: &Variant, position: Position) -> String {
    draw_with(variant, position, |side| side.to_string())
}

/// As [`draw`], with each stone written by `stone`, which may add colour to its one character.
pub fn draw_with(variant: &Variant, position: Position, stone: impl Fn(Side) -> String) -> String {
    let widths = || variant.points().iter().map(|point| variant.point_name(point).width());
    let columns_per_row = (widths().max().unwrap_or(0) as f64 / 2.0 + 0.5).ceil().max(2.0);
    let places = in_rows(&geometry::coordinates(variant))
        .or_else(|| in_rows(&ring(variant.points().len())))
        .unwrap_or_default();
    // A board that is on no grid stays symmetric only if its middle is on a column.
    let middle = bounds(&places).1[0] * columns_per_row / 2.0;
    let shift = if (2.0 * middle).fract() == 0.0 { 0.0 } else { middle.ceil() - middle };
    let cell = |&[x, y]: &At| [x * columns_per_row + shift, y].map(|along| along.round() as usize);
    let cells: Vec<Cell> = places.iter().map(cell).collect();

    let (board, mut lines) = (Geometry::new(places, 0.5), Canvas::new(columns_per_row));
    let mut links = geometry::links(variant);
    links.retain(|link| !link.is_for_jumps_only());
    let mut undrawn = links.clone();
    undrawn.retain(|link| {
        let ends = link.ends.map(|end| cells[end.index()]);
        board.is_obstructed(link.ends) || !lines.draw_line(ends, &cells)
    });

    let (mut stones, mut names) = (lines.clone(), lines);
    for ((point, &cell), width) in variant.points().iter().zip(&cells).zip(widths()) {
        stones.label(cell, &position.stone_at(point).map_or(".".to_owned(), &stone), 1);
        names.label(cell, variant.point_name(point), width);
    }
    let (stones, names) = (stones.rows(), names.rows().into_iter().map(|(row, _)| row));
    let indent = stones.iter().map(|&(_, width)| width).max().unwrap_or(0) + GUTTER;
    let mut rows: Vec<String> = if 2 * indent <= SCREEN_COLUMNS + GUTTER {
        let pair = |((left, width), right)| format!("{left}{}{right}", " ".repeat(indent - width));
        stones.into_iter().zip(names).map(pair).collect()
    } else {
        stones.into_iter().map(|(row, _)| row).chain([String::new()]).chain(names).collect()
    };
    rows.extend(legend(variant, &links, &undrawn));
    rows.iter().map(|row| row.trim_end().to_owned() + "\n").collect()
}

/// One line on the state of `game`: how it ended, or who is to move, what is in hand and what has
/// been captured.
pub fn status(game: &Game) -> String {
    if let Some(outcome) = game.outcome() {
        return outcome.to_string();
    }
    let stock = phrase::Voice::Terminal.stones_off_board(game.variant(), game.position());
    let turn = format!("{} to move", game.position().turn());
    [turn].into_iter().chain(stock).collect::<Vec<_>>().join("; ")
}

/// What the characters cannot show.
fn legend(variant: &Variant, links: &[Link], undrawn: &[Link]) -> Vec<String> {
    let name = |point| variant.point_name(point);
    let dashed = |link: &Link| link.ends.map(name).join("-");
    let one_way = |side| -> Vec<String> {
        let ways =
            links.iter().flat_map(|link| link.one_ways().into_iter().map(move |way| (link, way)));
        let arrow =
            |(link, (_, from)): (&Link, _)| [from, link.other_end(from)].map(name).join(">");
        ways.filter(|(_, way)| way.0 == side).map(arrow).collect()
    };
    let mut lists = vec![
        ("Also joined".to_owned(), undrawn.iter().map(dashed).collect()),
        ("One way".to_owned(), one_way(None)),
    ];
    for side in Side::BOTH {
        let closed = links.iter().filter(|link| link.owner() == Some(!side));
        let goals = variant.goals(side).iter().map(|&goal| phrase::set(variant, goal));
        lists.push((format!("One way for {side}"), one_way(Some(side))));
        lists.push((format!("Closed to {side}"), closed.map(dashed).collect()));
        lists.push((format!("Goal of {side}"), goals.collect()));
    }
    let rows = lists.iter().flat_map(|(heading, items)| {
        items.chunks(8).map(move |items| format!("{heading}: {}", items.join(" ")))
    });
    rows.collect()
}

/// The places from the top left corner, in rows, scaled so that no two labels touch. `None` if that
/// takes too many rows.
fn in_rows(places: &[At]) -> Option<Vec<At>> {
    let gaps = pairs(places.len()).map(|[a, b]| between(places[a], places[b]));
    let nearest = gaps.map(|[x, y]| x.abs().max(y.abs())).reduce(f64::min);
    let (scale, ([left, _], [_, top])) = (ROWS_APART / nearest.unwrap_or(1.0), bounds(places));
    let scaled = |&[x, y]: &At| {
        let at = [(x - left) * scale, (top - y) * scale];
        at.iter().all(|&along| along <= MAX_ROWS).then_some(at)
    };
    places.iter().map(scaled).collect()
}
