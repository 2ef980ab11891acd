//! Judging recorded games, each by the table of its own rules.

use std::path::Path;

use anyhow::{Result, ensure};
use ponghauki_arena::{RunRecord, Runs};
use ponghauki_rules::Variant;
use ponghauki_solver::{Judge, SolveError, Table};
use ponghauki_standings::{Judges, RecordJudge, Review, Standings};

use super::warn;
use crate::flags::Common;

/// The table to judge moves by, or `None` with a warning where none fits.
pub fn table_if_it_fits(
    variant: &Variant,
    file: Option<&Path>,
    common: &Common,
) -> Result<Option<Table>> {
    const TEBIBYTE: u128 = 1 << 40;
    let why = match common.quick_table(variant, file) {
        Err(why) if file.is_none() => why,
        found => return Ok(Some(found?)),
    };
    let cure = match why {
        SolveError::OverBudget { needed, .. } if needed < TEBIBYTE => {
            "; for that, raise --memory or give --table"
        }
        _ => "",
    };
    warn(&format!("{} has no table, so moves are not judged: {why}{cure}", variant.name()));
    Ok(None)
}

/// Adds up the `wanted` games, and shows each to `visit` with its review and its judge, if
/// there is a table. Returns the warnings about the runs too, which it has shown.
pub fn judge_games(
    runs: &Runs,
    table_file: Option<&Path>,
    common: &Common,
    mut wanted: impl FnMut(&RunRecord) -> bool,
    mut visit: impl FnMut(&RunRecord, Option<&Review>, Option<&mut RecordJudge>) -> Result<()>,
) -> Result<(Standings, Vec<String>)> {
    let (flagged, mut must_warn) = (common.rules.variant()?, common.rules.are_given());
    let (mut standings, mut is_empty) = (Standings::default(), true);
    let mut judges = Judges::default();
    let warnings = runs.read(&flagged, |game| {
        is_empty = false;
        if !wanted(&game) {
            return Ok(());
        }
        let rules = game.record.game.variant();
        let mut judge = judges.of(rules, || {
            if !rules.plays_like(&flagged) && std::mem::take(&mut must_warn) {
                let name = rules.name();
                warn(&format!("records that state their rules ({name}) ignore the flags"));
            }
            table_if_it_fits(rules, table_file, common).map(|it| it.as_ref().map(Judge::new))
        })?;
        let review = judge.as_mut().map(|it| it.review(&game.record).cloned()).transpose()?;
        visit(&game, review.as_ref(), judge)?;
        standings.add(&game.record, review.as_ref());
        anyhow::Ok(())
    })?;
    warnings.iter().for_each(|warning| warn(warning));
    let names = runs.names().join(", ");
    ensure!(!is_empty, "{names} holds no game; `ponghauki match --out` writes them");
    Ok((standings, warnings))
}
