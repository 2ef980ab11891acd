//! The limits on one request. docs/reference/web.md lists them.

use std::time::Duration;

/// The plies of one game.
pub const GAME_PLIES: u32 = 2_000;
/// The bytes of the text of a QR code.
pub(crate) const QR_BYTES: usize = 512;
/// The positions of a visitor's variant that the server solves.
pub(crate) const SOLVED_POSITIONS: u128 = 200_000;
/// The variants that are remembered, as read and as solved.
pub(crate) const SOLVED_VARIANTS: usize = 64;
/// The same for one user, whose tables are larger.
pub(crate) const OWN_TABLES: usize = 4;
/// The memory of a solve that a program asks for by name, unless it says otherwise.
pub(crate) const OWN_MEMORY: u64 = 1 << 30;
/// The players that are kept between moves, and the transposition table of each.
pub(crate) const IDLE_PLAYERS: usize = 12;
pub(crate) const SEARCH_HASH_MIB: usize = 2;
/// The time that the engine takes for a move.
pub(crate) const THINKING: Duration = Duration::from_millis(500);
/// The steps spent on exact odds, and then again on a sample.
pub(crate) const ODDS_STEPS: u64 = 1_000_000;
/// The games of that sample.
pub(crate) const ODDS_GAMES: u64 = 20_000;
/// The steps spent on what repetition does to the values of one position's moves, and of a game.
pub(crate) const HINT_STEPS: u64 = 500_000;
pub(crate) const REVIEW_STEPS: u64 = 10_000_000;
/// The memory of the graph in which a rule of thumb is looked for.
pub(crate) const RULE_MEMORY: u64 = 8 << 20;
