//! `export`: the solved game as DOT, SVG, CSV or JSON.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use ponghauki_formats::file::Kind;
use ponghauki_lab::{Export, Scope, table_size};
use ponghauki_render::graph_svg;

use crate::flags::Common;
use crate::output;

/// Far more than a drawing holds, and still listed in a moment.
const MOST_LISTED_FOR_SVG: u128 = 1_000_000;
const SVG_CURE: &str = "give it to Graphviz with --format dot";

/// Write the solved position graph as Graphviz DOT or SVG, or the table as CSV or JSON
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki export --reachable --out classic.svg
  ponghauki export --variant mu-torere --reachable --distinct --out mu-torere.svg
  ponghauki export --format dot | neato -Tpdf > classic.pdf
  ponghauki export --variant mu-torere --out mu-torere.csv")]
pub struct Args {
    /// What to write [default: by the ending of --out, or else dot]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// Only the positions that play can reach
    #[arg(long)]
    reachable: bool,

    /// One position for all that a symmetry of the board makes alike [default: in a drawing that is otherwise too large]
    #[arg(long)]
    distinct: bool,

    /// Write to this file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Read a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    #[value(alias = "gv")]
    Dot,
    Svg,
    Csv,
    Json,
}

impl Format {
    fn kind(self) -> Kind {
        let (name, start, mark) = match self {
            Self::Svg => return Kind::FIGURE,
            Self::Dot => ("DOT export", "digraph ", "[overlap=false, splines=true, sep=\"+16\"]"),
            Self::Csv => ("CSV export", "position,value,plies,reachable,best_moves\n", ""),
            Self::Json => ("JSON export", r#"{"version":"#, r#","start":{"position":"#),
        };
        Kind { name, start, mark }
    }
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let (variant, format) = (common.rules.variant()?, self.format(common.json)?);
        let scope = if self.reachable { Scope::Reachable } else { Scope::All };
        common.check_out(self.out.as_deref(), format.kind())?;
        let table = common.table(&variant, self.table.as_deref())?;
        ensure!(
            self.reachable || table.has_all_arrangements(),
            "only what play reaches was solved, since all arrangements would not fit; add --reachable, or raise --memory"
        );
        let write = |out: &mut dyn Write| {
            common.with_solver("Exporting", |&options| -> Result<()> {
                let export =
                    Export { table: &table, scope, up_to_symmetry: self.distinct, options };
                match format {
                    Format::Dot => export.write_dot(out)?,
                    Format::Csv => export.write_csv(out)?,
                    Format::Json => export.write_json(out)?,
                    Format::Svg => out.write_all(draw(export)?.as_bytes())?,
                }
                Ok(())
            })
        };
        match &self.out {
            Some(path) => output::save(path, write),
            None => output::print_plain(write),
        }
    }

    fn format(&self, json: bool) -> Result<Format> {
        let ending = self.out.as_ref().and_then(|out| out.extension()?.to_str());
        Ok(match (self.format, json, ending) {
            (None | Some(Format::Json), true, _) => Format::Json,
            (Some(_), true, _) => bail!("--json and --format ask for different things; keep one"),
            (Some(format), ..) => format,
            (None, _, Some(ending)) => Format::from_str(ending, true).ok().context(
                "--out does not end in .dot, .svg, .csv or .json; rename it or add --format",
            )?,
            (None, _, None) => Format::Dot,
        })
    }
}

fn draw(export: Export) -> Result<String> {
    ensure!(
        table_size(export.table) <= MOST_LISTED_FOR_SVG,
        "this game is too large to draw; {SVG_CURE}"
    );
    let svg = match graph_svg(&export.graph()?) {
        Err(_) if !export.up_to_symmetry => return draw(Export { up_to_symmetry: true, ..export }),
        svg => svg,
    };
    svg.map_err(|why| anyhow!("{why} up to symmetry; {SVG_CURE}"))
}
