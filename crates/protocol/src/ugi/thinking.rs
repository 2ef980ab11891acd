//! The `info` lines about a move, and the notes beside them.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use ponghauki_rules::Variant;
use ponghauki_solver::{Report, Score, Value};

use super::{Dialect, Info, InfoScore, Reply};
use crate::engine::Analysis;

/// The most skipped words of one line that are reported.
const MOST_REPORTED: usize = 8;

pub(super) fn report_skipped(out: &mut dyn Write, skipped: &[impl Display]) -> io::Result<()> {
    let note = |why| writeln!(out, "{}", Reply::Note(&format!("error: {why} (skipped)")));
    skipped.iter().take(MOST_REPORTED).try_for_each(note)
}

pub(super) fn of_notices(out: &mut dyn Write, notices: &[String]) -> io::Result<()> {
    notices.iter().try_for_each(|notice| writeln!(out, "{}", Reply::Note(notice)))
}

/// How the lines of one `go` are written.
pub(super) struct Format {
    pub dialect: Dialect,
    pub variant: Variant,
    /// Whether more than one line was asked for, so that each gets its rank.
    pub is_ranked: bool,
}

impl Format {
    /// The lines for a finished depth of a search.
    pub fn report(&self, out: &mut dyn Write, report: &Report) -> io::Result<()> {
        self.write(out, &Analysis::of_search(report, &report.lines))
    }

    pub fn write(&self, out: &mut dyn Write, analyses: &[Analysis]) -> io::Result<()> {
        for (rank, analysis) in (1..).zip(analyses) {
            let nps = |time: Duration| {
                (u128::from(analysis.nodes) * 1_000_000).checked_div(time.as_micros())
            };
            let pv = self.variant.moves_text(&analysis.pv).to_string();
            let info = Info {
                multipv: self.is_ranked.then_some(rank),
                depth: Some(analysis.depth),
                score: Some(self.spell(analysis.score)),
                // Some runners fail on 0.
                nodes: Some(analysis.nodes.max(1)),
                time: analysis.time,
                nps: analysis.time.map(|time| nps(time).unwrap_or(0) as u64),
                pv: &self.dialect.spell(&pv),
            };
            writeln!(out, "{}", Reply::Info(info))?;
        }
        Ok(())
    }

    fn spell(&self, score: Score) -> InfoScore {
        let is_uci = self.dialect == Dialect::Uci;
        let count = |plies: u32| i64::from(if is_uci { plies.div_ceil(2) } else { plies });
        match score {
            Score::Exact(Value::Win(plies)) => InfoScore::Mate(count(plies)),
            Score::Exact(Value::Loss(plies)) => InfoScore::Mate(-count(plies)),
            Score::Exact(Value::Draw) => InfoScore::Centipawns(0),
            Score::Estimate(points) => InfoScore::Centipawns(points.into()),
        }
    }
}
