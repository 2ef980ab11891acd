//! CECP sessions. They can choose only small built-in games, whose tables bound all analysis.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ponghauki_fuzz::session;
use ponghauki_rules::BuiltIn;

/// Keeps searches shallow, and drops the lines that name a file or a large game, or size the hash.
fn tame(line: &str) -> Option<String> {
    let holds = |word: &str| line.to_lowercase().contains(word);
    let is_large = BuiltIn::large()
        .flat_map(|game| game.aliases().iter().copied().chain([game.name()]))
        .any(holds);
    (!holds("table") && !holds("hash") && !is_large).then(|| format!("sd 3\n{line}"))
}

fuzz_target!(|data: &[u8]| {
    assert!(session("xboard\noption Hash=1\nping 1", data, tame).starts_with("pong 1\n"));
});
