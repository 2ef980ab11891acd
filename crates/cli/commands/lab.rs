//! The rule lab.

mod chart;
pub mod check;
pub mod compare;
pub mod export;
pub mod odds;
mod selection;
pub mod survey;
mod sweep;

/// Two decimals, since odds between close rules can differ by very little.
fn percent(chance: f64) -> String {
    crate::output::percent(chance, 2)
}
