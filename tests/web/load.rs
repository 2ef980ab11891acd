//! Heavy requests hold up no move, and end when their senders leave.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::thread;

use ponghauki_formats::variant;
use ponghauki_rules::Game;
use serde_json::json;

use crate::client::Server;
use crate::support;

/// Enough to fill a queue for longer than anybody may wait in it, unless work ends early.
fn many() -> usize {
    8 * thread::available_parallelism().unwrap().get().max(2)
}

/// Requests about a game of 2,000 plies on a ring, where repetition keeps changing the values.
fn heavy_requests() -> [(&'static str, String); 3] {
    let rules = variant::read(support::data("boards/ring-26-2.json").as_ref()).unwrap();
    let mut game = Game::new(&rules.with_repetitions(2));
    for turn in 0.. {
        let moves: Vec<_> = game.moves().collect();
        game.play(moves[turn * turn / 7 % moves.len()]).unwrap();
        if game.outcome().is_some() {
            (0..1 + turn % 4).for_each(|_| _ = game.undo());
        }
        if game.played().len() == 2000 || turn > 100_000 {
            break;
        }
    }
    let moves: Vec<String> =
        game.played().iter().map(|&it| rules.move_text(it).to_string()).collect();
    let variant: serde_json::Value =
        serde_json::from_str(&variant::to_line(game.variant())).unwrap();
    let record = json!({
        "x": "a", "o": "b", "variant": variant, "position": "startpos", "moves": moves,
        "result": "draw", "reason": "agreed",
    });
    [
        ("odds", json!({"variant": variant, "x": "perfect", "o": "random"}).to_string()),
        ("review", json!({"variant": variant, "moves": moves}).to_string()),
        ("tournament", format!("{record}\n").repeat(500)),
    ]
}

fn is_unanswered(request: &TcpStream) -> bool {
    request.set_nonblocking(true).unwrap();
    request.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

#[test]
fn a_move_passes_heavy_requests_and_their_work_ends_with_their_senders() {
    let server = Server::start(&[]);
    for (route, body) in heavy_requests() {
        // The server reads only so many files at once, and a further one would block its sender.
        let count = if route == "tournament" { 4 } else { many() };
        let begin = |_| server.begin(&format!("POST /api/{route}"), &[], body.as_bytes());
        let waiting: Vec<TcpStream> = (0..count).map(begin).collect();
        let played = server.post("game", json!({"moves": ["a3b2"], "level": "trapper"})).ok();
        assert_eq!(played["frame"]["plies"], 2);
        assert!(waiting.iter().filter(|it| is_unanswered(it)).count() > count / 2, "{route}");

        drop(waiting);
        server.post("atlas", json!({})).ok();
        server.post("review", json!({})).ok();
    }
}
