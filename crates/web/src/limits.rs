//! The limits that no setting changes. docs/web.md lists them.

use std::time::Duration;

/// The bytes of a request that holds JSON or a variant file.
pub const BODY_BYTES: usize = 64 << 10;
/// The bytes of a file of game records.
pub const RECORDS_BYTES: usize = 16 << 20;
/// The bytes of the text of a QR code.
pub const QR_BYTES: usize = 512;
/// The files of game records that are held in memory at once.
pub const UPLOADS: usize = 4;
/// The bytes of a request's line and headers.
pub const HEAD_BYTES: usize = 32 << 10;
/// The time for a request's head to arrive, and again for its body.
pub const ARRIVAL: Duration = Duration::from_secs(60);

/// The positions of a visitor's variant that the server solves.
pub const SOLVED_POSITIONS: u128 = 200_000;
/// The solved variants that are remembered.
pub const SOLVED_VARIANTS: usize = 64;
/// The players that are kept between moves, and the transposition table of each.
pub const IDLE_PLAYERS: usize = 12;
pub const SEARCH_HASH_MIB: usize = 2;
/// The time that the engine takes for a move.
pub const THINKING: Duration = Duration::from_millis(500);
/// The steps spent on exact odds, and then again on a sample.
pub const ODDS_STEPS: u64 = 1_000_000;
/// The games of that sample.
pub const ODDS_GAMES: u64 = 20_000;
/// The steps spent on what repetition does to the values of one position's moves, and of a game.
pub const HINT_STEPS: u64 = 500_000;
pub const REVIEW_STEPS: u64 = 10_000_000;
/// The memory of the graph in which a rule of thumb is looked for.
pub const RULE_MEMORY: u64 = 8 << 20;
/// The moves that are worked on at once. Each is bounded by the clock, so they need no core each.
pub const MOVES_AT_ONCE: usize = 64;
/// The time that any request is worked on.
pub const WORKING: Duration = Duration::from_secs(20);
/// The time that a request waits for its turn.
pub const QUEUEING: Duration = Duration::from_secs(30);
/// The plies of one game.
pub const GAME_PLIES: u32 = 2_000;

/// The bytes of a table's rules, which stay in memory for as long as the table does.
pub const TABLE_RULES_BYTES: usize = 16 << 10;
/// The wrong table codes that one address may try in a [`GUESS_WINDOW`].
pub const WRONG_CODES: usize = 300;
pub const GUESS_WINDOW: Duration = Duration::from_mins(10);
/// The wrong codes that are remembered in a window, over all addresses.
pub const WRONG_CODES_IN_ALL: usize = 100_000;
