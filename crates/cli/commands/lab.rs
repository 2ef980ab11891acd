//! The rule lab.

mod chart;
mod check;
mod compare;
mod export;
mod odds;
mod selection;
mod survey;
mod sweep;

use super::Verdict;
use crate::flags::Common;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Compare(compare::Args),
    Odds(odds::Args),
    Survey(survey::Args),
    Export(export::Args),
}

impl Command {
    pub fn run(self, common: &Common) -> anyhow::Result<Verdict> {
        match self {
            Self::Check(args) => return args.run(common),
            Self::Compare(args) => args.run(common)?,
            Self::Odds(args) => args.run(common)?,
            Self::Survey(args) => args.run(common)?,
            Self::Export(args) => args.run(common)?,
        }
        Ok(Verdict::Done)
    }
}

/// A number, or a dash where there is none.
fn or_dash(number: Option<impl ToString>) -> String {
    number.map_or("-".to_owned(), |number| number.to_string())
}

/// Two decimals, since odds between close rules can differ by very little.
fn percent(chance: f64) -> String {
    crate::output::percent(chance, 2)
}
