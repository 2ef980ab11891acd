//! The `info` lines about a move.

use std::io::{self, Write};

use ponghauki_rules::{Move, Variant};
use ponghauki_solver::{Choice, Report, Score, Source, Value};

use super::{Dialect, Info, InfoScore, Reply};
use crate::Engine;

pub(super) fn of_notices(out: &mut dyn Write, notices: &[String]) -> io::Result<()> {
    notices.iter().try_for_each(|notice| writeln!(out, "{}", Reply::Note(notice)))
}

/// The line for a finished depth of a search, with `line` as the expected play.
pub(super) fn of_search(
    out: &mut dyn Write,
    dialect: Dialect,
    variant: &Variant,
    report: &Report,
    line: &[Move],
) -> io::Result<()> {
    let nps = u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1);
    let info = Info {
        depth: Some(report.depth),
        score: Some(spell(report.score, dialect)),
        nodes: Some(report.nodes.max(1)),
        time: Some(report.elapsed),
        nps: nps.try_into().ok(),
        pv: &variant.moves_text(line).to_string(),
        multipv: None,
    };
    writeln!(out, "info{info}")
}

/// The last line before `bestmove`. Its play always begins with the chosen move.
pub(super) fn of_choice(
    out: &mut dyn Write,
    dialect: Dialect,
    engine: &Engine,
    choice: &Choice,
) -> io::Result<()> {
    let (variant, alone) = (engine.game().variant(), [choice.chosen]);
    let (depth, score, line) = match &choice.source {
        Source::Search(report) => {
            let line = if report.line.starts_with(&alone) { &report.line[..] } else { &alone };
            return of_search(out, dialect, variant, report, line);
        }
        &Source::Table(score) => {
            let decided = if let Score::Exact(value) = score { value.plies() } else { None };
            let line = decided.map_or_else(|| alone.into(), |_| engine.table_line(choice.chosen));
            (decided.unwrap_or(1), score, line)
        }
        _ => (0, Score::Estimate(0), alone.into()),
    };
    let info = Info {
        depth: Some(depth),
        score: Some(spell(score, dialect)),
        nodes: Some(engine.game().moves().count() as u64),
        pv: &variant.moves_text(&line).to_string(),
        ..Info::default()
    };
    writeln!(out, "info{info}")
}

fn spell(score: Score, dialect: Dialect) -> InfoScore {
    let count =
        |plies: u32| i64::from(if dialect == Dialect::Uci { plies.div_ceil(2) } else { plies });
    match score {
        Score::Exact(Value::Win(plies)) => InfoScore::Mate(count(plies)),
        Score::Exact(Value::Loss(plies)) => InfoScore::Mate(-count(plies)),
        Score::Exact(Value::Draw) => InfoScore::Centipawns(0),
        Score::Estimate(points) => InfoScore::Centipawns(points.into()),
    }
}
