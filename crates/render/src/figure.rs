//! Boards as one SVG file, for a paper or a worksheet.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use maud::{Markup, html};
use ponghauki_formats::geometry::plane::{At, rounded, text};
use ponghauki_formats::phrase::{self, Voice};
use ponghauki_rules::{Game, Move, Outcome, PointSet, Position, Variant};
use ponghauki_solver::{Judge, Table, TableError, Value};

use crate::board::{Board, Ink, text_width};
use crate::presentation;

const PIXELS_PER_UNIT: f64 = 3.0;
const CAPTION_SIZE: f64 = 5.4;
const LINE_HEIGHT: f64 = 7.0;
const GUTTER: f64 = 8.0;

/// A board, a position or a line of moves. It is plain SVG 1.1 with no style sheet, reference or
/// script, and reads in black and white too.
///
/// ```
/// use ponghauki_render::Figure;
/// use ponghauki_rules::{Game, Variant};
/// use ponghauki_solver::Table;
///
/// let mut game = Game::new(&Variant::classic());
/// game.play_text("a3b2")?;
/// let strip = Figure::strip(&game).with_values(&Table::solve(game.variant())?)?;
/// assert!(strip.to_svg().contains("1. Red: a3b2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Figure {
    variant: Variant,
    /// None for the bare board.
    panels: Vec<Panel>,
    columns: usize,
    has_captions: bool,
    is_proven: bool,
}

#[derive(Clone, Debug)]
struct Panel {
    position: Position,
    /// The move that leads to the next panel.
    played: Option<Move>,
    outcome: Option<Outcome>,
    /// Of the move played, or else of every move, the best first.
    values: Vec<(Move, Value)>,
}

impl Figure {
    /// The board without stones.
    pub fn board(variant: &Variant) -> Self {
        Self {
            variant: variant.clone(),
            panels: Vec::new(),
            columns: 4,
            has_captions: true,
            is_proven: true,
        }
    }

    /// One position.
    pub fn new(variant: &Variant, position: Position) -> Self {
        Self::strip(&Game::from_position(variant, position))
    }

    /// Every position of a game, each with the move that follows as an arrow.
    pub fn strip(game: &Game) -> Self {
        let panel = |(ply, &position): (usize, &Position)| {
            let played = game.played().get(ply).copied();
            let outcome = game.outcome().filter(|_| played.is_none());
            Panel { position, played, outcome, values: Vec::new() }
        };
        let panels = game.positions().iter().enumerate().map(panel).collect();
        Self { panels, ..Self::board(game.variant()) }
    }

    /// Adds the value under the draw rules of each move played, and of all moves in the last position.
    ///
    /// # Errors
    /// If the table is for other rules, or fails.
    pub fn with_values(mut self, table: &Table) -> Result<Self, TableError> {
        let Some(first) = self.panels.first() else { return Ok(self) };
        let (mut game, mut judge) =
            (Game::from_position(&self.variant, first.position), Judge::new(table));
        for Panel { played, values, .. } in &mut self.panels {
            self.is_proven &= judge.moves(&game, values)?;
            values.retain(|&(shown, _)| played.is_none_or(|played| played == shown));
            values.sort_by_key(|&(shown, value)| (Reverse(value), shown));
            // Moves that differ only in the stone that they remove share a label: that of the best.
            let mut labelled = BTreeSet::new();
            values.retain(|(it, _)| {
                it.removed().is_none() || labelled.insert((it.from(), it.target()))
            });
            played.map(|next| game.play(next)).transpose().expect("these moves have been played");
        }
        Ok(self)
    }

    /// Begins a new row after this many boards, instead of four.
    #[must_use]
    pub fn with_columns(self, columns: usize) -> Self {
        Self { columns: columns.max(1), ..self }
    }

    /// Leaves out all words but the names of the points and the values on the board.
    #[must_use]
    pub fn without_captions(self) -> Self {
        Self { has_captions: false, ..self }
    }

    /// The text of the SVG file.
    pub fn to_svg(&self) -> String {
        let board = Board::new(&self.variant);
        let stones =
            self.panels.iter().fold(PointSet::EMPTY, |all, it| all | it.position.occupied());
        let moves: BTreeSet<Move> = self.panels.iter().flat_map(Panel::moves).collect();
        let ((names, frame), zoom) = (board.names(stones, &Vec::from_iter(moves)), board.zoom());
        let [corner, size] = [frame.corner, frame.size].map(|at| at.map(|along| along * zoom));
        let mut cells: Vec<_> =
            self.panels.iter().map(|panel| (panel.draw(&board), self.caption(panel))).collect();
        cells.extend(self.panels.is_empty().then(|| (board.lines(), Vec::new())));

        let captions = || cells.iter().map(|cell| &cell.1);
        let widest = captions().flatten().map(|line| text_width(line) * CAPTION_SIZE + 2.0);
        let width = widest.fold(size[0], f64::max);
        let lines = captions().map(Vec::len).max().unwrap_or(0) as f64;
        let step = [width + GUTTER, size[1] + lines * LINE_HEIGHT + GUTTER];
        let columns = self.columns.min(cells.len());
        let [across, down] = [columns, cells.len().div_ceil(columns)].map(|count| count as f64);
        let footnotes = self.footnotes(&board);
        let footnote_size = 0.7 * CAPTION_SIZE;
        let (right, bottom) = (across * step[0] - GUTTER, down * step[1] - GUTTER);

        let content = html! {
            @for (index, (drawn, caption)) in cells.iter().enumerate() {
                @let (column, row) = ((index % columns) as f64, (index / columns) as f64);
                @let [x, y] = [column * step[0] + width / 2.0, row * step[1]];
                @let origin = [x - size[0] / 2.0 - corner[0], y - corner[1]];
                g transform={ "translate(" (text(origin)) ") scale(" (zoom) ")" } { (drawn) (names) }
                (centred(caption, [x, y + size[1]], CAPTION_SIZE))
            }
            (centred(&footnotes, [right / 2.0, bottom], footnote_size))
        };
        let widest =
            footnotes.iter().map(|line| text_width(line) * footnote_size).fold(right, f64::max);
        let height = bottom + footnotes.len() as f64 * 0.7 * LINE_HEIGHT + 2.0;
        let centring = text([(widest - right) / 2.0, 0.0]);
        let content = html! { g transform={ "translate(" (centring) ")" } { (content) } };
        let described = self.panels.first().map(|panel| board.describe(panel.position));
        let title = [presentation::title(&self.variant)].into_iter().chain(described);
        svg_file(&title.collect::<Vec<_>>().join(": "), [widest, height], PIXELS_PER_UNIT, &content)
    }

    fn caption(&self, panel: &Panel) -> Vec<String> {
        let (voice, Panel { position, played, outcome, values }) = (Voice::Page, panel);
        let mover = voice.side(position.turn());
        let mut lines = vec![match (played, outcome) {
            (Some(played), _) => {
                let number = position.after(*played).plies();
                format!("{number}. {mover}: {}", self.variant.move_text(*played))
            }
            (None, Some(outcome)) => voice.outcome(*outcome),
            (None, None) => format!("{mover} to move"),
        }];
        if let (None, Some((_, best))) = (played, values.first()) {
            lines.push(format!(
                "Best play: {}",
                voice.forecast(position.turn(), best.sign(), best.plies())
            ));
        }
        let passes = values.iter().filter(|(shown, _)| shown.is_pass());
        lines.extend(
            passes.map(|(_, it)| format!("pass: {}", phrase::worth(it.sign(), it.plies()))),
        );
        lines.extend(voice.stones_off_board(&self.variant, *position));
        lines.retain(|_| self.has_captions);
        lines
    }

    fn footnotes(&self, board: &Board) -> Vec<String> {
        let notes = [
            (board.abbreviates_values(), "W3 wins in 3 moves, L2 loses in 2, and D draws."),
            (!self.is_proven, "Repetition may make a win or a loss longer, or a draw."),
        ];
        let is_shown =
            self.has_captions && self.panels.iter().any(|panel| !panel.values.is_empty());
        notes.iter().filter(|note| note.0 && is_shown).map(|note| note.1.to_owned()).collect()
    }
}

impl Panel {
    fn moves(&self) -> impl Iterator<Item = Move> {
        self.values.iter().map(|valued| valued.0).chain(self.played)
    }

    fn draw(&self, board: &Board) -> Markup {
        let winner = self.outcome.and_then(|outcome| outcome.winner);
        let decisive = phrase::deciding_points(board.variant(), self.position);
        html! {
            (board.position(self.position))
            @if winner.is_some() { (board.rings(decisive, Ink::Text)) }
            @if let Some(played) = self.played.filter(|_| self.values.is_empty()) {
                (board.arrow(played, Ink::Text))
            }
            @for &(shown, value) in &self.values {
                @if shown.from().is_some() || shown.removed().is_some() {
                    (board.arrow(shown, Ink::of_value(value)))
                }
            }
            @for &(shown, value) in &self.values { (board.value(shown, value)) }
        }
    }
}

/// Lines of text below the middle of an upper edge.
fn centred(lines: &[String], [x, y]: At, size: f64) -> Markup {
    let baseline =
        |line: usize| rounded(y + (line as f64 + 0.8) * size * LINE_HEIGHT / CAPTION_SIZE);
    html! {
        @for (line, words) in lines.iter().enumerate() {
            (Ink::Text.fill(html! {
                text x=(rounded(x)) y=(baseline(line)) font-size=(rounded(size)) text-anchor="middle" { (words) }
            }))
        }
    }
}

/// A whole file on white paper, with `content` between the origin and `size`.
pub(crate) fn svg_file(title: &str, size: At, pixels_per_unit: f64, content: &Markup) -> String {
    let [width, height] = size.map(|span| (span * pixels_per_unit).ceil());
    // XML has no way to write these.
    let title = title.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    let file = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (text(size)) } role="img" font-family="Helvetica, Arial, sans-serif" {
            title { (title) }
            (Ink::Paper.fill(html! { rect width="100%" height="100%" {} }))
            (content)
        }
    };
    file.into_string() + "\n"
}
