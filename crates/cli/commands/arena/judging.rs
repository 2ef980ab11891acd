//! Judging recorded games, each by the table of its own rules.

use std::path::Path;

use anyhow::{Result, ensure};
use ponghauki_arena::{RunRecord, Runs, Standings};
use ponghauki_rules::Variant;
use ponghauki_solver::{Judge, Judgement, SolveError, Table, TablePolicy};

use super::warn;
use crate::flags::Common;

const KEPT_TABLES: usize = 4;

/// The table in `file`, or else one that is solved in passing.
pub fn quick_table(
    variant: &Variant,
    file: Option<&Path>,
    common: &Common,
) -> Result<Table, SolveError> {
    let policy = TablePolicy::default().memory(common.quick_memory());
    common.with_solver("Solving", |options| policy.table(variant, file, options))
}

/// The table to judge moves by, or `None` with a warning where none fits.
pub fn table_if_it_fits(
    variant: &Variant,
    file: Option<&Path>,
    common: &Common,
) -> Result<Option<Table>> {
    const TEBIBYTE: u128 = 1 << 40;
    let why = match quick_table(variant, file, common) {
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

/// Adds up the `wanted` games, and shows each to `visit` with its judgements, if there is a table.
pub fn judge_games(
    runs: &Runs,
    table_file: Option<&Path>,
    common: &Common,
    mut wanted: impl FnMut(&RunRecord) -> bool,
    mut visit: impl FnMut(&RunRecord, Option<&[Judgement]>) -> Result<()>,
) -> Result<Standings> {
    runs.warnings().iter().for_each(|warning| warn(warning));
    let (flagged, mut must_warn) = (common.rules.variant()?, common.rules.are_given());
    let (mut standings, mut is_empty) = (Standings::default(), true);
    let mut judges: Vec<(Variant, Option<Judge>)> = Vec::new();
    for game in runs.records(&flagged) {
        let game = game?;
        is_empty = false;
        if !wanted(&game) {
            continue;
        }
        let rules = game.record.game.variant();
        let known = judges.iter().position(|(known, _)| known.plays_like(rules));
        if known.is_none() {
            if !rules.plays_like(&flagged) && std::mem::take(&mut must_warn) {
                warn(&format!(
                    "records that state their rules ({}) ignore the flags",
                    rules.name()
                ));
            }
            let table = table_if_it_fits(rules, table_file, common)?;
            judges.truncate(KEPT_TABLES - 1);
            judges.insert(0, (rules.clone(), table.as_ref().map(Judge::new)));
        }
        let judge = judges[known.unwrap_or(0)].1.as_mut();
        let judgements = judge.map(|judge| judge.review(&game.record.game)).transpose()?;
        visit(&game, judgements.as_deref())?;
        standings.add(&game.record, judgements.as_deref());
    }
    let names = runs.names().join(", ");
    ensure!(!is_empty, "{names} holds no game; `ponghauki match --out` writes them");
    Ok(standings)
}
