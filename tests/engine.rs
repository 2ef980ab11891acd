//! The real engine process, driven as runners and people drive it.

mod adapter;
mod bad_input;
mod cute_games;
mod messages;
mod multipv;
mod options;
mod play;
mod rules;
mod searching;

use crate::support::data;

/// The output lines for a script, after which the input closes.
fn answers(args: &[&str], script: impl Into<Vec<u8>>) -> Vec<String> {
    crate::support::piped(args, script).lines().map(str::to_owned).collect()
}

/// The same without `info` lines.
fn replies(args: &[&str], script: &str) -> Vec<String> {
    answers(args, script).into_iter().filter(|line| !line.starts_with("info")).collect()
}

/// A board on which no search ends by itself.
fn huge_board() -> String {
    data("boards/grid-7x7-20.json")
}
