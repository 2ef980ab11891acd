//! A check as text.

use std::io::{self, Write};

use ponghauki_formats::counted;
use ponghauki_formats::phrase::Voice;
use ponghauki_formats::text::printable;
use ponghauki_lab::{Check, Counterexample, EditSet, Property, Scope, Statement};
use ponghauki_rules::Variant;

use crate::commands::lab::sweep;
use crate::output;

/// What was checked.
pub struct Subject<'a> {
    pub variant: &'a Variant,
    pub statement: &'a Statement,
    pub scope: Scope,
}

impl Subject<'_> {
    fn heading(&self) -> String {
        printable(&format!("{}: {}", self.variant.name(), self.statement))
    }

    pub fn describe(&self, out: &mut dyn Write, check: &Check) -> io::Result<()> {
        let (heading, variant) = (self.heading(), self.variant);
        let tried = check
            .unproven_from
            .map(|plies| format!("No game of fewer than {} breaks it.", plies_text(plies)));
        let Some(Counterexample { position, moves, reason, .. }) = &check.counterexample else {
            let noun = if self.scope == Scope::All { "position" } else { "reachable position" };
            return match (tried, self.statement) {
                (Some(tried), _) => writeln!(
                    out,
                    "{heading} is not proven, and no counterexample was found.\n{tried} Longer ones \
                     could, and they are too many to try; raise --work, or check endless play with \
                     --max-plies 0 --repetitions 0."
                ),
                (None, Statement::Named(Property::StartDrawn)) => writeln!(out, "{heading} holds."),
                (None, _) => {
                    writeln!(out, "{heading} holds over {}.", counted(check.positions, noun))
                }
            };
        };
        writeln!(out, "{heading} fails {}: {reason}.", place(moves.as_deref().map(<[_]>::len)))?;
        if let Some(tried) = tried {
            writeln!(out, "{tried} Whether this one is the shortest is not proven; raise --work.")?;
        }
        writeln!(out, "\n{}", output::board(variant, *position))?;
        writeln!(out, "Position: {}", variant.position_text(*position))?;
        let game = moves.as_ref().filter(|moves| !moves.is_empty());
        game.map_or(Ok(()), |moves| writeln!(out, "Moves: {}", variant.moves_text(moves)))
    }

    pub fn describe_sweep(
        &self,
        out: &mut dyn Write,
        edits: &str,
        checks: &[(EditSet, Check)],
    ) -> io::Result<()> {
        let row = |(edits, check): &(EditSet, Check)| {
            let result = match (&check.counterexample, check.unproven_from) {
                (None, None) => "holds".to_owned(),
                (None, Some(plies)) => {
                    format!("not proven for games of {} or more", plies_text(plies))
                }
                (Some(found), unproven) => {
                    let doubt = if unproven.is_some() { ", or sooner" } else { "" };
                    let place = place(found.moves.as_ref().map(Vec::len));
                    format!("fails {place}{doubt}: {}", found.reason)
                }
            };
            vec![sweep::label(edits), result]
        };
        let rows: Vec<_> = checks.iter().map(row).collect();
        writeln!(out, "{}, with {edits}:\n\n{}", self.heading(), output::columns(&rows, 2))?;
        sweep::explain_alike(out, checks.iter().map(|(edits, _)| edits))?;
        let count = |verdict| checks.iter().filter(|(_, check)| check.verdict() == verdict).count();
        let all = counted(checks.len() as u64, "rule set");
        write!(out, "It holds under {} of {all}", count(Some(true)))?;
        match count(None) {
            0 => writeln!(out, "."),
            unproven => writeln!(out, ", and {unproven} more need more --work."),
        }
    }
}

fn place(plies: Option<usize>) -> String {
    match plies {
        None => "in a position that play cannot reach".to_owned(),
        Some(0) => "at the start".to_owned(),
        Some(plies) => format!("after {}", plies_text(plies as u64)),
    }
}

fn plies_text(plies: u64) -> String {
    Voice::Terminal.plies(plies.try_into().unwrap_or(u32::MAX))
}
