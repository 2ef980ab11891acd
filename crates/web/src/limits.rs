//! The limits that no setting changes. docs/reference/web.md lists them.

use std::time::Duration;

/// The bytes of a request that holds JSON or a variant file.
pub const BODY_BYTES: usize = 64 << 10;
/// The bytes of a file of game records.
pub const RECORDS_BYTES: usize = 16 << 20;
/// The files of game records that are held in memory at once.
pub const UPLOADS: usize = 4;
/// The bytes of a request's line and headers.
pub const HEAD_BYTES: usize = 32 << 10;
/// The time for a request's head to arrive, and again for its body.
pub const ARRIVAL: Duration = Duration::from_secs(60);

/// The moves that are worked on at once. Each is bounded by the clock, so they need no core each.
pub const MOVES_AT_ONCE: usize = 64;
/// The time that the owner's program is given for a move.
pub const PROGRAM_THINKING: Duration = Duration::from_secs(1);
/// The time that any request is worked on.
pub const WORKING: Duration = Duration::from_secs(20);
/// The time that a request waits for its turn.
pub const QUEUEING: Duration = Duration::from_secs(30);
/// The bytes of a table's rules, which stay in memory for as long as the table does.
pub const TABLE_RULES_BYTES: usize = 16 << 10;
/// The wrong table codes that one address may try in a [`GUESS_WINDOW`].
pub const WRONG_CODES: usize = 300;
pub const GUESS_WINDOW: Duration = Duration::from_mins(10);
/// The wrong codes that are remembered in a window, over all addresses.
pub const WRONG_CODES_IN_ALL: usize = 100_000;
