//! The solved game for other programs: Graphviz DOT, CSV and JSON.

use std::io::{self, Write};

use ponghauki_formats::text::printable;
use ponghauki_formats::variant;
use ponghauki_rules::{Move, Position, Variant};
use ponghauki_solver::{SolveError, SolveOptions, Table, TableError, Value};
use serde::Serialize;
use serde_json::json;

use crate::graph::{Link, PositionGraph, Scope};
use crate::json::ValueJson;
use crate::orbits::Orbits;
use crate::reached::{Reached, as_listed};
use crate::scan::{full_boards, has_all_stones};
use crate::summary::Summary;

/// The positions of a solved game, to be written. Only the start of the JSON form follows the draw
/// rules; all other values are of endless play.
///
/// Each method wants a buffered output. It fails before it writes if the work exceeds the memory
/// allowed, and later if the table or the output fails.
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    /// The game.
    pub table: &'a Table,
    /// Its positions to write.
    pub scope: Scope,
    /// Whether one position stands for all that a symmetry of the board turns it into.
    pub up_to_symmetry: bool,
    /// The limits of the work.
    pub options: SolveOptions<'a>,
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

impl Export<'_> {
    /// The `version` of the JSON form.
    const JSON_VERSION: u32 = 1;

    /// The position graph.
    ///
    /// # Errors
    /// See [`Export`].
    pub fn graph(&self) -> Result<PositionGraph, SolveError> {
        let graph = PositionGraph::new(self.table, self.scope, &self.options)?;
        if self.up_to_symmetry { graph.up_to_symmetry(&self.options) } else { Ok(graph) }
    }

    /// The position graph for Graphviz, coloured by value.
    ///
    /// # Errors
    /// See [`Export`].
    pub fn write_dot(&self, out: &mut dyn Write) -> Result<(), ExportError> {
        Ok(write_dot(out, &self.graph()?)?)
    }

    /// The table, with a row for each position.
    ///
    /// # Errors
    /// See [`Export`].
    pub fn write_csv(&self, out: &mut dyn Write) -> Result<(), ExportError> {
        self.write_rows(out, "position,value,plies,reachable,best_moves\n", "", |out, row| {
            let Row { position, value, reachable, moves } = row;
            let best = moves.iter().filter(|it| it.value == value).map(|it| &*it.r#move);
            let plies = value.plies.map_or(String::new(), |plies| plies.to_string());
            // Only the hands hold a comma, and nothing holds a quote.
            let quote = if position.contains(',') { "\"" } else { "" };
            let (value, best) = (value.value, best.collect::<Vec<_>>().join(" "));
            writeln!(out, "{quote}{position}{quote},{value},{plies},{reachable},{best}")
        })
    }

    /// The rules, and the table with the value of every move, a position on each line.
    ///
    /// # Errors
    /// See [`Export`].
    pub fn write_json(&self, out: &mut dyn Write) -> Result<(), ExportError> {
        let rules = self.table.variant();
        let ValueJson { value, plies } = Summary::of_start(self.table, &self.options)?.start.into();
        let position = rules.position_text(rules.start()).to_string();
        let start = json!({"position": position, "value": value, "plies": plies});
        let (version, rules) = (Self::JSON_VERSION, variant::to_line(rules));
        let head =
            format!(r#"{{"version":{version},"rules":{rules},"start":{start},"positions":["#);
        self.write_rows(out, &(head + "\n"), ",\n", |out, row| {
            Ok(serde_json::to_writer(out, &row)?)
        })?;
        Ok(writeln!(out, "\n]}}")?)
    }

    /// Makes the rows one at a time, so that a large table needs little memory.
    fn write_rows(
        &self,
        out: &mut dyn Write,
        head: &str,
        separator: &str,
        write: impl Fn(&mut dyn Write, Row) -> io::Result<()>,
    ) -> Result<(), ExportError> {
        let (Self { table, scope, options, .. }, rules) = (self, self.table.variant());
        scope.check(table)?;
        let (reached, start) = (Reached::new(table, options)?, as_listed(rules, rules.start()));
        let orbits = self.up_to_symmetry.then(|| Orbits::of_board(rules)).transpose()?;
        let later = |position: Position| as_listed(rules, position.with_plies(1));
        let has_ban = later(start) != start;
        let leads_back = |it: Position| rules.moves(it).any(|next| it.after(next).repeats(start));
        let returns = has_ban && reached.positions(options).any(leads_back);
        let is_reached = |it| reached.contains(it) && (returns || later(it).plies() == 0);
        let is_listed = |it| is_reached(it) || *scope == Scope::All && has_all_stones(rules, it);
        // An image that play reaches stands for those that it does not.
        let is_first = |it| {
            orbits.as_ref().is_none_or(|orbits| match is_reached(it) {
                true => orbits.is_first(it, is_reached),
                false => orbits.is_first(it, is_listed) && !orbits.images(it).any(is_reached),
            })
        };
        let mut lead = head;
        let mut add = |position: Position, reachable| -> Result<(), ExportError> {
            let row = Row::new(table, position, reachable)?;
            options.spend(1 + row.moves.len() as u64)?;
            out.write_all(std::mem::replace(&mut lead, separator).as_bytes())?;
            Ok(write(out, row)?)
        };
        if has_ban {
            add(start, true)?;
        }
        let unreached = full_boards(rules).take_while(|_| *scope == Scope::All);
        let unreached = unreached.filter(|&it| !reached.contains(it));
        let mut all = reached.positions(options).chain(unreached);
        all.try_for_each(|it| match is_listed(it) && is_first(it) {
            true => add(later(it), is_reached(it)),
            false => Ok(()),
        })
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
        let start = if place == 0 { ", peripheries=2" } else { "" };
        let faint = if node.reachable { "" } else { ", style=\"rounded,filled,dashed\"" };
        writeln!(
            out,
            "  \"{id}\" [label=\"{id}\\n{value}\", fillcolor=\"{fill}\"{start}{faint}];"
        )?;
    }
    for node in graph.nodes() {
        let from = label(variant, node.position);
        for &Link { played, target, value } in &node.links {
            let (to, text) =
                (label(variant, graph.nodes()[target].position), variant.move_text(played));
            let blunder = if value.sign() < node.value.sign() { ", color=\"#ca0020\"" } else { "" };
            writeln!(out, "  \"{from}\" -> \"{to}\" [label=\"{text}\"{blunder}];")?;
        }
    }
    writeln!(out, "}}")
}

#[derive(Serialize)]
struct Row {
    position: String,
    #[serde(flatten)]
    value: ValueJson,
    reachable: bool,
    moves: Vec<RowMove>,
}

#[derive(Serialize)]
struct RowMove {
    r#move: String,
    #[serde(flatten)]
    value: ValueJson,
}

impl Row {
    fn new(table: &Table, position: Position, reachable: bool) -> Result<Self, TableError> {
        let rules = table.variant();
        let listed = |(next, value): (Move, Value)| RowMove {
            r#move: rules.move_text(next).to_string(),
            value: value.into(),
        };
        let moves = table.move_values(position)?.into_iter().map(listed).collect();
        let value = table.value(position)?.into();
        Ok(Self { position: label(rules, position), value, reachable, moves })
    }
}
