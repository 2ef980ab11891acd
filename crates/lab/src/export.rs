//! The solved game for other programs: Graphviz DOT, CSV and JSON.

use std::io::{self, Write};

use ponghauki_formats::text::printable;
use ponghauki_formats::variant;
use ponghauki_rules::{Move, Position, Variant};
use ponghauki_solver::{
    PositionIndex, Reachable, SolveError, SolveOptions, Table, TableError, Value,
};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::scan::has_all_stones;
use crate::{Link, PositionGraph, Scope};

const ROWS_BETWEEN_REPORTS: u64 = 1 << 14;

/// What to write. All values are of endless play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    /// The position graph for Graphviz, coloured by value.
    Dot,
    /// The table, with a row for each position.
    Csv,
    /// The rules, and the table with the value of every move.
    Json,
}

/// Why an export is not whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The work exceeds the memory budget, or the table has failed.
    #[error("cannot export the game")]
    Solve(#[from] SolveError),
    /// The output has failed.
    #[error("cannot write the export")]
    Io(#[from] io::Error),
}

impl From<TableError> for ExportError {
    fn from(error: TableError) -> Self {
        Self::Solve(error.into())
    }
}

impl Export {
    /// The `version` of the JSON form. It rises only if a field changes its meaning or goes.
    const JSON_VERSION: u32 = 1;

    /// Writes the positions of `scope` to `out`, which should be buffered.
    ///
    /// # Errors
    /// Before anything is written, if the work could exceed the memory budget. Later, if the table
    /// or the output fails.
    pub fn write(
        self,
        out: &mut dyn Write,
        table: &Table,
        scope: Scope,
        options: &SolveOptions,
    ) -> Result<(), ExportError> {
        match self {
            Self::Dot => Ok(write_dot(out, &PositionGraph::new(table, scope, options)?)?),
            Self::Csv => write_csv(out, rows(table, scope, options)?),
            Self::Json => write_json(out, table, rows(table, scope, options)?),
        }
    }
}

/// Without the plies, since a value in the table holds on any ply, unless the hands follow them.
fn label(variant: &Variant, position: Position) -> String {
    let text = variant.position_text(position).to_string();
    let has_hands = variant.has_captures() && variant.has_hands();
    text.strip_suffix(" 0").filter(|_| !has_hands).unwrap_or(&text).to_owned()
}

fn write_dot(out: &mut dyn Write, graph: &PositionGraph) -> io::Result<()> {
    let variant = graph.variant();
    let name = printable(variant.name()).replace('\\', "\\\\").replace('"', "\\\"");
    writeln!(out, "digraph \"{name}\" {{")?;
    writeln!(out, "  graph [overlap=false, splines=true, sep=\"+16\"];")?;
    writeln!(out, "  node [shape=box, style=\"rounded,filled\", fontname=\"monospace\"];")?;
    writeln!(out, "  edge [fontname=\"monospace\", fontsize=10];")?;
    for (place, node) in graph.nodes().iter().enumerate() {
        let (id, value) = (label(variant, node.position), node.value);
        let fill = ["#f4a582", "#f2f2f2", "#a6dba0"][(value.sign() + 1) as usize];
        let start = if place == graph.start() { ", peripheries=2" } else { "" };
        let faint = if node.reachable { "" } else { ", style=\"rounded,filled,dashed\"" };
        writeln!(
            out,
            "  \"{id}\" [label=\"{id}\\n{value}\", fillcolor=\"{fill}\"{start}{faint}];"
        )?;
    }
    for node in graph.nodes() {
        let from = label(variant, node.position);
        for &Link { played, target, value, banned_first } in &node.links {
            let (to, text) =
                (label(variant, graph.nodes()[target].position), variant.move_text(played));
            let blunder = if value.sign() < node.value.sign() { ", color=\"#ca0020\"" } else { "" };
            let banned = if banned_first { ", style=dashed" } else { "" };
            writeln!(out, "  \"{from}\" -> \"{to}\" [label=\"{text}\"{blunder}{banned}];")?;
        }
    }
    writeln!(out, "}}")
}

#[derive(PartialEq, Serialize)]
struct Valued {
    value: &'static str,
    plies: Option<u32>,
}

impl From<Value> for Valued {
    fn from(value: Value) -> Self {
        Self { value: value.name(), plies: value.plies() }
    }
}

#[derive(Serialize)]
struct Row {
    position: String,
    #[serde(flatten)]
    value: Valued,
    reachable: bool,
    moves: Vec<RowMove>,
}

#[derive(Serialize)]
struct RowMove {
    r#move: String,
    #[serde(flatten)]
    value: Valued,
}

/// Makes the rows one at a time, so that a large table needs little memory.
fn rows(
    table: &Table,
    scope: Scope,
    options: &SolveOptions,
) -> Result<impl Iterator<Item = Result<Row, SolveError>>, SolveError> {
    let (rules, index) = (table.variant(), PositionIndex::new(table.variant())?);
    let reached = Reachable::new(&rules.endless(), options)?;
    let row = move |position: Position, reachable| {
        let listed = |(next, value): (Move, Value)| RowMove {
            r#move: rules.move_text(next).to_string(),
            value: value.into(),
        };
        let moves = table.move_values(position.with_plies(1))?;
        options.spend(1 + moves.len() as u64)?;
        Ok(Row {
            position: label(rules, position),
            value: table.entry(position)?.into(),
            reachable,
            moves: moves.into_iter().map(listed).collect(),
        })
    };
    Ok((0..index.size()).filter_map(move |number| {
        if number.is_multiple_of(ROWS_BETWEEN_REPORTS) {
            options.report(number, index.size());
        }
        let position = index.position(number)?;
        let reachable = reached.contains(position);
        let is_listed = reachable || scope == Scope::All && has_all_stones(rules, position);
        is_listed.then(|| row(position, reachable))
    }))
}

fn write_csv(
    out: &mut dyn Write,
    rows: impl Iterator<Item = Result<Row, SolveError>>,
) -> Result<(), ExportError> {
    writeln!(out, "position,value,plies,reachable,best_moves")?;
    for row in rows {
        let Row { position, value, reachable, moves } = row?;
        let best: Vec<_> =
            moves.iter().filter(|it| it.value == value).map(|it| &*it.r#move).collect();
        let plies = value.plies.map_or(String::new(), |plies| plies.to_string());
        // Only the hands hold a comma, and nothing holds a quote.
        let quote = if position.contains(',') { "\"" } else { "" };
        let (value, best) = (value.value, best.join(" "));
        writeln!(out, "{quote}{position}{quote},{value},{plies},{reachable},{best}")?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Document {
    version: u32,
    rules: Box<RawValue>,
    start: Start,
    positions: [Row; 0],
}

#[derive(Serialize)]
struct Start {
    position: String,
    #[serde(flatten)]
    value: Valued,
}

/// The rows are streamed into the document's empty list, one a line.
fn write_json(
    out: &mut dyn Write,
    table: &Table,
    rows: impl Iterator<Item = Result<Row, SolveError>>,
) -> Result<(), ExportError> {
    let (rules, start) = (table.variant(), table.variant().start());
    let document = Document {
        version: Export::JSON_VERSION,
        rules: RawValue::from_string(variant::to_line(rules)).map_err(io::Error::from)?,
        start: Start {
            position: rules.position_text(start).to_string(),
            value: table.value(start)?.into(),
        },
        positions: [],
    };
    let document = serde_json::to_string(&document).map_err(io::Error::from)?;
    let (head, tail) = document.split_at(document.len() - "]}".len());
    write!(out, "{head}")?;
    for (place, row) in rows.enumerate() {
        writeln!(out, "{}", if place == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, &row?).map_err(io::Error::from)?;
    }
    Ok(writeln!(out, "\n{tail}")?)
}
