//! `serve` and `atlas`, through the real binary. The pages themselves are tested in tests/browser.

mod atlas;
mod client;
mod damage;
mod games;
mod limits;
mod load;
mod new_rules;
mod startup;
mod tables;
mod teaching;
mod tournaments;
