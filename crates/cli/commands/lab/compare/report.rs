//! A comparison as text.

use std::io::{self, Write};

use ponghauki_formats::text::printable;
use ponghauki_formats::{counted, grouped};
use ponghauki_lab::{Change, Changes, Odds, Profile, Shape, Trial};
use ponghauki_rules::Variant;
use ponghauki_solver::Value;

use crate::commands::lab::{or_dash, percent, sweep};
use crate::output;

/// Each figure's label in a row, and its shorter one over a column.
const FIGURES: [[&str; 2]; 13] = [
    ["Start", "Start"],
    ["Positions in play", "In play"],
    ["  won", "Won"],
    ["  lost", "Lost"],
    ["  drawn", "Drawn"],
    ["Longest win (plies)", "Longest"],
    ["Losing shapes", "Shapes"],
    ["With all stones on the board", ""],
    ["  drawn", ""],
    ["x wins", "x wins"],
    ["o wins", "o wins"],
    ["Draws", ""],
    ["Plies if decided", "Plies"],
];

/// In the order of [`FIGURES`].
fn figures(profile: &Profile) -> [String; FIGURES.len()] {
    let (summary, counts, odds) =
        (&profile.summary, profile.summary.reachable.unwrap_or_default(), profile.odds.as_ref());
    let mark = if odds.is_some_and(|odds| !odds.is_exact()) { "~" } else { "" };
    let chance = |of: fn(&Odds) -> f64| or_dash(odds.map(|it| mark.to_owned() + &percent(of(it))));
    let plies = odds.and_then(|odds| odds.mean_plies_decided);
    [
        summary.start.to_string(),
        grouped(counts.total()),
        grouped(counts.win),
        grouped(counts.loss),
        grouped(counts.draw),
        or_dash(counts.longest_win),
        grouped(profile.losing.count),
        grouped(summary.positions.total()),
        grouped(summary.positions.draw),
        chance(|odds| odds.x_wins),
        chance(|odds| odds.o_wins),
        chance(|odds| odds.draws),
        or_dash(plies.map(|plies| format!("{mark}{plies:.1}"))),
    ]
}

pub(super) fn side_by_side(
    out: &mut dyn Write,
    base: &Profile,
    other: &Profile,
    pairing: &str,
) -> io::Result<()> {
    let both = [base, other];
    let [left, right] = both.map(|profile| printable(profile.variant.name()));
    let mut rows = vec![vec![String::new(), left, right]];
    let cells = FIGURES.iter().zip(figures(base)).zip(figures(other));
    rows.extend(cells.map(|(([label, _], left), right)| vec![(*label).to_owned(), left, right]));
    writeln!(out, "{}", output::columns(&rows, 1))?;
    explain_odds(out, both, pairing)?;
    both.iter().try_for_each(|profile| list_shapes(out, profile))?;
    match &other.changes {
        Some(changes) => list_changes(out, &base.variant, changes),
        None => writeln!(out, "\nThe points or stones differ, so no position can be compared."),
    }
}

pub(super) fn sweep(
    out: &mut dyn Write,
    base: &Profile,
    trials: &[(Trial, Profile)],
    subject: &str,
    pairing: &str,
) -> io::Result<()> {
    let row = |label: String, figures: [String; FIGURES.len()], changed: String| {
        let shown = figures.into_iter().zip(FIGURES).filter(|(_, [_, head])| !head.is_empty());
        [label].into_iter().chain(shown.map(|(figure, _)| figure)).chain([changed]).collect()
    };
    let heads = FIGURES.map(|[_, head]| head.to_owned());
    let mut rows: Vec<Vec<String>> = vec![
        row("Edit".to_owned(), heads, "Changed".to_owned()),
        row("none".to_owned(), figures(base), String::new()),
    ];
    for (trial, profile) in trials {
        let changed = or_dash(profile.changes.as_ref().map(|changes| grouped(changes.results)));
        rows.push(row(sweep::label(trial), figures(profile), changed));
    }
    let name = printable(base.variant.name());
    writeln!(out, "{name}, with {subject}:\n\n{}", output::columns(&rows, 2))?;
    sweep::explain_alike(out, trials.iter().map(|(trial, _)| trial))?;
    explain_odds(out, trials.iter().map(|(_, profile)| profile).chain([base]), pairing)
}

fn explain_odds<'a>(
    out: &mut dyn Write,
    profiles: impl IntoIterator<Item = &'a Profile>,
    pairing: &str,
) -> io::Result<()> {
    let exact: Vec<_> =
        profiles.into_iter().map(|it| it.odds.as_ref().map(Odds::is_exact)).collect();
    write!(
        out,
        "Starts and odds follow the draw rules, and the counts are of endless play.\nThe odds are those of {pairing}."
    )?;
    if exact.contains(&Some(false)) {
        write!(out, " A ~ marks a sample.")?;
    }
    if exact.contains(&None) {
        write!(out, " Those left out need more --work.")?;
    }
    writeln!(out)
}

fn list_shapes(out: &mut dyn Write, Profile { variant, losing, .. }: &Profile) -> io::Result<()> {
    let shapes = &losing.shapes;
    if shapes.is_empty() {
        return Ok(());
    }
    let row = |shape: &Shape| {
        let position = format!("  {}", variant.position_text(shape.positions[0]));
        let size = counted(shape.positions.len() as u64, "position");
        vec![position, Value::Loss(shape.plies).to_string(), size]
    };
    writeln!(out, "\nLosing shapes of {}:", printable(variant.name()))?;
    list(out, &shapes.iter().map(row).collect::<Vec<_>>(), losing.count)
}

fn list_changes(out: &mut dyn Write, base: &Variant, changes: &Changes) -> io::Result<()> {
    let Changes { results, distances, listed, .. } = changes;
    if results + distances == 0 {
        return writeln!(out, "\nNo position in play under either has another value.");
    }
    write!(out, "\nThe result changes in {}", counted(*results, "position"))?;
    if *distances > 0 {
        write!(out, ", and only the distance in {}", grouped(*distances))?;
    }
    writeln!(out, ":")?;
    let row = |&Change { position, before, after, .. }| {
        let position = format!("  {}", base.position_text(position));
        vec![position, before.to_string(), format!("-> {after}")]
    };
    list(out, &listed.iter().map(row).collect::<Vec<_>>(), results + distances)
}

fn list(out: &mut dyn Write, rows: &[Vec<String>], of: u64) -> io::Result<()> {
    write!(out, "{}", output::columns(rows, 3))?;
    match of - rows.len() as u64 {
        0 => Ok(()),
        more => writeln!(out, "  and {} more; raise --top to see them", grouped(more)),
    }
}
