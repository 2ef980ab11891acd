//! What `solve` says of a table, as text and as JSON.

use std::io::{self, Write};

use anyhow::{Context, Result};
use ponghauki_formats::grouped;
use ponghauki_formats::text::printable;
use ponghauki_lab::json::{CountsJson, SummaryJson};
use ponghauki_lab::{GameCounts, Reached, Summary};
use ponghauki_rules::{Side, Variant};
use ponghauki_solver::{Counts, Material, Table};
use serde::Serialize;

use crate::flags::Common;
use crate::output;

/// The text shows the materials if there are more than the two sides' turns, and up to this many.
const MOST_MATERIALS: usize = 24;

/// The figures to add.
#[derive(clap::Args)]
pub struct ReportFlags {
    /// Count the positions that play can reach even in a table of over 10 million
    #[arg(long)]
    reachable: bool,

    /// Also count positions up to symmetry
    #[arg(long)]
    distinct: bool,

    /// Also count the complete legal games, by their result
    #[arg(long)]
    games: bool,
}

pub struct Report {
    variant: Variant,
    summary: Summary,
    /// The arrangements of all stones, up to symmetry and colour.
    distinct: Option<Counts>,
    /// The positions in play, up to symmetry.
    reachable_distinct: Option<u64>,
    games: Option<GameCounts>,
    materials: Option<Vec<Material>>,
    /// The positions that were checked against their moves.
    verified: Option<u64>,
}

#[derive(Serialize)]
struct ReportJson<'a> {
    variant: &'a str,
    #[serde(flatten)]
    summary: SummaryJson,
    longest_win: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distinct: Option<CountsJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<&'a GameCounts>,
    materials: Option<Vec<MaterialJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<u64>,
}

#[derive(Serialize)]
struct MaterialJson {
    turn: &'static str,
    x: usize,
    o: usize,
    x_hand: usize,
    o_hand: usize,
    #[serde(flatten)]
    counts: CountsJson,
    longest_win: Option<u32>,
}

impl From<&Material> for MaterialJson {
    fn from(material: &Material) -> Self {
        let &Material { turn, placed: [x, o], hands: [x_hand, o_hand], counts, .. } = material;
        let longest_win = counts.longest_win;
        Self { turn: turn.name(), x, o, x_hand, o_hand, counts: counts.into(), longest_win }
    }
}

impl Report {
    pub fn new(
        table: &Table,
        flags: &ReportFlags,
        verified: Option<u64>,
        common: &Common,
    ) -> Result<Self> {
        common.with_solver("Counting", |options| {
            let variant = table.variant().clone();
            let games = flags.games.then(|| GameCounts::of(&variant, options));
            let games = games.transpose().context("--games")?;
            let summary =
                if flags.reachable { Summary::whole } else { Summary::new }(table, options)?;
            let distinct = (flags.distinct && summary.positions.is_some())
                .then(|| table.distinct_counts(options))
                .transpose()?;
            let reachable_distinct = (flags.distinct && summary.reachable.is_some())
                .then(|| Reached::new(table, options)?.distinct(options))
                .transpose()?;
            let materials = table.materials();
            Ok(Self { variant, summary, distinct, reachable_distinct, games, materials, verified })
        })
    }

    pub fn to_json(&self) -> impl Serialize {
        let mut summary = SummaryJson::from(&self.summary);
        summary.reachable.iter_mut().for_each(|it| it.distinct = self.reachable_distinct);
        ReportJson {
            variant: self.variant.name(),
            summary,
            longest_win: self.summary.positions.and_then(|it| it.longest_win),
            distinct: self.distinct.map(Into::into),
            games: self.games.as_ref(),
            materials: self.materials.as_ref().map(|all| all.iter().map(Into::into).collect()),
            verified: self.verified,
        }
    }

    pub fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { variant, summary, .. } = self;
        let (name, turn) = (printable(variant.name()), output::stone(variant.start().turn()));
        writeln!(out, "{name}: with {turn} to move, the start is a {}.", summary.start)?;
        if summary.endless_start != summary.start {
            writeln!(out, "Without the draw rules it would be a {}.", summary.endless_start)?;
        }

        let row = |label: &str, counts: Counts| {
            let numbers = [counts.total(), counts.win, counts.loss, counts.draw].map(grouped);
            let longest = output::or_dash(counts.longest_win);
            [label.to_owned()].into_iter().chain(numbers).chain([longest]).collect()
        };
        let heads = ["Positions", "Total", "Won", "Lost", "Drawn", "Longest win (plies)"];
        let rows = [
            Some(heads.map(str::to_owned).into()),
            summary.reachable.map(|counts| row("That play can reach", counts)),
            self.reachable_distinct.map(|it| vec!["  up to symmetry".to_owned(), grouped(it)]),
            summary.positions.map(|counts| row("With all stones on the board", counts)),
            self.distinct.map(|counts| row("  up to symmetry and colour", counts)),
        ];
        write!(out, "\n{}", output::columns(&Vec::from_iter(rows.into_iter().flatten()), 1))?;

        if let Some(materials) =
            self.materials.as_ref().filter(|it| (3..=MOST_MATERIALS).contains(&it.len()))
        {
            let mut rows = vec![heads.map(str::to_owned).to_vec()];
            rows[0][0] = "Arrangements, by stones (and hand)".to_owned();
            rows.extend(materials.iter().map(|it| row(&label(it), it.counts)));
            write!(out, "\n{}", output::columns(&rows, 1))?;
        }

        let notes = [
            (variant.max_plies().or(variant.repetitions()))
                .map(|_| "These counts are of endless play, without the draw rules.".to_owned()),
            (summary.reachable.is_none()).then(|| {
                "They include positions that play cannot reach, and none with stones in hand or \
                 captured; --reachable counts those in play."
                    .to_owned()
            }),
            (summary.positions.is_none()).then(|| {
                "All arrangements would not fit in --memory, so only these were solved.".to_owned()
            }),
            self.games.as_ref().map(|games| format!("There are {games}.")),
            self.verified.map(grouped).map(|count| {
                format!("Every page is sound, and {count} positions follow from their moves.")
            }),
        ];
        let notes: Vec<_> = notes.into_iter().flatten().collect();
        if notes.is_empty() { Ok(()) } else { writeln!(out, "\n{}", notes.join("\n")) }
    }
}

/// Like `x 3 (2), o 4 (1), x to move`.
fn label(material: &Material) -> String {
    let [x, o] = Side::BOTH.map(|side| match material.hands[side] {
        0 => format!("{side} {}", material.placed[side]),
        hand => format!("{side} {} ({hand})", material.placed[side]),
    });
    format!("{x}, {o}, {} to move", material.turn)
}
