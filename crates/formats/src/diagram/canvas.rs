//! Lines and labels on a grid of characters.

/// A column and a row.
pub type Cell = [usize; 2];

/// The spare columns on the left, into which the longest name can reach.
const MARGIN: usize = 16;

/// Each cell holds what is printed for one column. A label stands whole in its first cell.
#[derive(Clone)]
pub struct Canvas {
    cells: Vec<Vec<String>>,
    /// How many columns stand for the height of one row.
    columns_per_row: f64,
}

impl Canvas {
    pub fn new(columns_per_row: f64) -> Self {
        Self { cells: Vec::new(), columns_per_row }
    }

    fn at(&mut self, [column, row]: Cell) -> &mut String {
        if self.cells.len() <= row {
            self.cells.resize(row + 1, Vec::new());
        }
        if self.cells[row].len() <= column {
            self.cells[row].resize(column + 1, " ".to_owned());
        }
        &mut self.cells[row][column]
    }

    /// Draws a line, unless it would touch one of `points` or add nothing visible.
    pub fn draw_line(&mut self, [from, to]: [Cell; 2], points: &[Cell]) -> bool {
        let [across, down] = [0, 1].map(|axis| to[axis] as f64 - from[axis] as f64);
        let breadth = across.abs() / self.columns_per_row;
        let flat = breadth > 2.0 * down.abs();
        let slanted = if across * down > 0.0 { "\\" } else { "/" };
        let upright = if 5.0 * breadth < down.abs() { "|" } else { slanted };
        let stroke = if flat { "-" } else { upright };
        let steps = if flat { across.abs() } else { down.abs() };
        let cell = |step: usize| {
            let along = |start: usize, span: f64| start as f64 + span * step as f64 / steps;
            [along(from[0], across).round() as usize, along(from[1], down).round() as usize]
        };
        let cells: Vec<Cell> = (1..steps as usize).map(cell).collect();
        let touches = |point: &Cell| {
            ![from, to].contains(point)
                && cells.iter().any(|cell| cell[1] == point[1] && cell[0].abs_diff(point[0]) <= 1)
        };
        let shows = |drawn: &str| matches!((drawn, stroke), (" ", _) | ("/", "\\") | ("\\", "/"));
        if points.iter().any(touches)
            || !cells.iter().any(|&[x, y]| shows(self.at([MARGIN + x, y])))
        {
            return false;
        }
        for [x, y] in cells {
            let drawn = self.at([MARGIN + x, y]);
            *drawn = if drawn == " " || drawn == stroke { stroke } else { "+" }.to_owned();
        }
        true
    }

    /// Centres a text of `width` columns on a cell, and keeps it clear of a long level stroke.
    pub fn label(&mut self, [column, row]: Cell, text: &str, width: usize) {
        let first = (MARGIN + column).saturating_sub(width.saturating_sub(1) / 2).max(4);
        let end = first + width.max(1);
        for (stroke, gap) in [(end..end + 4, end), (first - 4..first, first - 1)] {
            if stroke.into_iter().all(|column| self.at([column, row]) == "-") {
                *self.at([gap, row]) = " ".to_owned();
            }
        }
        (first..end).for_each(|column| self.at([column, row]).clear());
        *self.at([first, row]) = text.to_owned();
    }

    /// Each row, with the columns that it takes.
    pub fn rows(&self) -> Vec<(String, usize)> {
        let is_inked = |cell: &String| cell != " ";
        let left = self.cells.iter().filter_map(|row| row.iter().position(is_inked)).min();
        let printed = |row: &Vec<String>| {
            let cells =
                left.zip(row.iter().rposition(is_inked)).map_or(&[][..], |(a, b)| &row[a..=b]);
            (cells.concat(), cells.len())
        };
        self.cells.iter().map(printed).collect()
    }
}
