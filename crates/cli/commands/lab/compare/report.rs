//! A comparison as text.

use std::io::{self, Write};

use ponghauki_formats::text::printable;
use ponghauki_formats::{counted, grouped};
use ponghauki_lab::{Change, Changes, ComparedRules, EditSet, Odds, Selected, Shape};
use ponghauki_rules::Variant;
use ponghauki_solver::{Counts, Value};

use crate::commands::lab::odds::OddsFlags;
use crate::commands::lab::{percent, sweep};
use crate::output::{self, or_dash};

/// Each figure with its label in a row, and its shorter one over a column of a sweep if it has one.
fn figures(rules: &ComparedRules) -> Vec<(&'static str, &'static str, String)> {
    let (summary, odds) = (rules.summary.as_ref().ok(), rules.odds.as_ref());
    let (in_play, full) =
        (summary.and_then(|it| it.reachable), summary.and_then(|it| it.positions));
    let count =
        |counts: Option<Counts>, of: fn(Counts) -> u64| or_dash(counts.map(of).map(grouped));
    let mark = if odds.is_some_and(|odds| !odds.is_exact()) { "~" } else { "" };
    let chance = |of: fn(&Odds) -> f64| or_dash(odds.map(|it| mark.to_owned() + &percent(of(it))));
    let openings =
        summary.and_then(|it| Some(format!("{} of {}", it.losing_openings?, it.openings)));
    let plies = odds.and_then(|odds| odds.mean_plies_decided).map(|it| format!("{mark}{it:.1}"));
    vec![
        ("Start", "Start", or_dash(summary.map(|it| it.start))),
        ("First moves that lose", "Losing", or_dash(openings)),
        ("Positions in play", "In play", count(in_play, Counts::total)),
        ("  won", "Won", count(in_play, |it| it.win)),
        ("  lost", "Lost", count(in_play, |it| it.loss)),
        ("  drawn", "Drawn", count(in_play, |it| it.draw)),
        ("Traps", "Traps", or_dash(rules.traps.map(grouped))),
        ("Longest win (plies)", "Longest", or_dash(in_play.and_then(|it| it.longest_win))),
        ("Losing shapes", "Shapes", or_dash(rules.losing.as_ref().map(|it| grouped(it.count)))),
        ("With all stones on the board", "", count(full, Counts::total)),
        ("  drawn", "", count(full, |it| it.draw)),
        ("x wins", "x wins", chance(|odds| odds.x_wins)),
        ("o wins", "o wins", chance(|odds| odds.o_wins)),
        ("Draws", "", chance(|odds| odds.draws)),
        ("Plies if decided", "Plies", or_dash(plies)),
    ]
}

pub(super) fn side_by_side(
    out: &mut dyn Write,
    base: &ComparedRules,
    other: &ComparedRules,
    odds: &OddsFlags,
) -> io::Result<()> {
    let both = [base, other];
    let [left, right] = both.map(|rules| printable(rules.variant.name()));
    let mut rows = vec![vec![String::new(), left, right]];
    let cells = figures(base).into_iter().zip(figures(other));
    rows.extend(cells.map(|((label, _, left), (.., right))| vec![label.to_owned(), left, right]));
    writeln!(out, "{}", output::columns(&rows, 1))?;
    explain(out, &both, odds)?;
    both.iter().try_for_each(|rules| list_shapes(out, rules))?;
    let is_partly_solved =
        |it: &ComparedRules| it.summary.as_ref().is_ok_and(|it| it.positions.is_none());
    match &other.changes {
        Some(changes) => list_changes(out, &base.variant, changes),
        None if base.losing.is_none() || other.losing.is_none() => Ok(()),
        None if both.into_iter().any(is_partly_solved) => writeln!(
            out,
            "\nThe positions are not compared: the boards differ, or there are too many to solve."
        ),
        None => writeln!(out, "\nThe points or stones differ, so no position can be compared."),
    }
}

pub(super) fn sweep(
    out: &mut dyn Write,
    base: &ComparedRules,
    found: &Selected<(EditSet, ComparedRules)>,
    subject: &str,
    odds: &OddsFlags,
) -> io::Result<()> {
    let columns = |rules| figures(rules).into_iter().filter(|(_, head, _)| !head.is_empty());
    let row = |label: String, rules, changed: String| {
        [label].into_iter().chain(columns(rules).map(|it| it.2)).chain([changed]).collect()
    };
    let heads = ["Edit"].into_iter().chain(columns(base).map(|it| it.1)).chain(["Changed"]);
    let mut rows =
        vec![heads.map(str::to_owned).collect(), row("none".to_owned(), base, String::new())];
    for (edits, rules) in &found.listed {
        let changed = or_dash(rules.changes.as_ref().map(|changes| grouped(changes.results)));
        rows.push(row(sweep::label(edits), rules, changed));
    }
    let name = printable(base.variant.name());
    writeln!(out, "{name}, with {subject}:\n\n{}", output::columns(&rows, 2))?;
    if found.listed.len() < found.tried {
        let [listed, matching, tried] =
            [found.listed.len(), found.matching, found.tried].map(|it| grouped(it as u64));
        write!(out, "Of {tried} different rule sets, ")?;
        if matching != tried {
            write!(out, "{matching} meet the condition and ")?;
        }
        writeln!(out, "{listed} are listed.")?;
    }
    writeln!(
        out,
        "Losing counts first moves, and Changed the positions that have another result."
    )?;
    sweep::explain_alike(out, found.listed.iter().map(|it| &it.0))?;
    let listed = found.listed.iter().map(|it| &it.1);
    explain(out, &Vec::from_iter([base].into_iter().chain(listed)), odds)
}

/// What the figures cover, and why some are missing.
fn explain(out: &mut dyn Write, all: &[&ComparedRules], odds: &OddsFlags) -> io::Result<()> {
    let any = |test: fn(&ComparedRules) -> bool| all.iter().any(|rules| test(rules));
    if any(|it| it.summary.is_ok() && it.variant != it.variant.endless()) {
        writeln!(
            out,
            "The start, first moves and odds follow the draw rules; the counts are of endless play."
        )?;
    }
    write!(out, "The odds are those of {}.", odds.pairing())?;
    if any(|it| it.odds.as_ref().is_some_and(|odds| !odds.is_exact())) {
        write!(out, " A ~ marks a sample.")?;
    }
    let cure = if any(|it| it.odds.is_none()) { " Those left out need more --work." } else { "" };
    writeln!(out, "{cure}")?;
    if let Some((rules, why)) = all.iter().find_map(|it| Some((it, it.summary.as_ref().err()?))) {
        let needs_table = odds.levels().iter().any(|it| it.uses_table());
        let searching = if needs_table { ", and the table levels search" } else { "" };
        writeln!(
            out,
            "Only the odds can be had for a game that is not solved{searching}; raise --memory, or give a --table."
        )?;
        writeln!(out, "{}: {why}.", printable(rules.variant.name()))?;
    }
    if any(|it| it.summary.is_ok() && it.losing.is_none()) {
        writeln!(
            out,
            "What play can reach is left out where the positions are too many to go through."
        )?;
    }
    Ok(())
}

fn list_shapes(out: &mut dyn Write, rules: &ComparedRules) -> io::Result<()> {
    let ComparedRules { variant, losing, .. } = rules;
    let Some(losing) = losing.as_ref().filter(|it| !it.shapes.is_empty()) else { return Ok(()) };
    let row = |shape: &Shape| {
        let position = format!("  {}", variant.position_text(shape.positions[0]));
        let size = counted(shape.positions.len() as u64, "position");
        vec![position, Value::Loss(shape.plies).to_string(), size]
    };
    writeln!(out, "\nLosing shapes of {}:", printable(variant.name()))?;
    list(out, &losing.shapes.iter().map(row).collect::<Vec<_>>(), losing.count)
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
