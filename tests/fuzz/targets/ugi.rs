//! UGI sessions, and the replies that a runner reads.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ponghauki_fuzz::session;
use ponghauki_protocol::ugi::{Reply, Request};
use ponghauki_rules::BuiltIn;

/// Bounds the work that a line asks for, and drops those that name a file or size the hash.
fn tame(line: &str) -> Option<String> {
    _ = Reply::parse(line).map(|reply| reply.to_string());
    match Request::parse(line, &mut Vec::new()) {
        Ok(Request::SetOption { name, value }) => {
            let is = |option| name.to_lowercase().contains(option);
            let names_file = is("table") || is("variant") && BuiltIn::find(value).is_none();
            (!names_file && !is("hash")).then(|| line.to_owned())
        }
        Ok(Request::Go(mut go)) => {
            go.nodes = Some(go.nodes.unwrap_or(u64::MAX).min(500));
            Some(Request::Go(go).to_string())
        }
        Ok(Request::Perft(depth)) => Some(Request::Perft(depth.min(2)).to_string()),
        _ => Some(line.to_owned()),
    }
}

fuzz_target!(|data: &[u8]| {
    assert!(session("setoption name Hash value 1\nisready", data, tame).starts_with("readyok\n"));
});
