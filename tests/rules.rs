//! The rules crate against a naive reading of the rules, and its notation and edits.

mod cases;
mod edits;
mod naive;
mod properties;
