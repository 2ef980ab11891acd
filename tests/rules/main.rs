//! The rules crate against a naive reading of the rules, and its notation and edits.

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod edits;
mod naive;
mod properties;
