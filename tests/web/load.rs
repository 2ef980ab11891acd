//! Heavy requests hold up no move, and end when their senders leave.

use std::io::ErrorKind;
use std::net::TcpStream;

use ponghauki_formats::variant;
use ponghauki_rules::Game;
use serde_json::json;

use super::client::Server;
use crate::support;

/// As many files of records as the server reads at once. A further one would block its sender.
const EACH: usize = 4;

/// Requests about a game of 2,000 plies on a ring, where repetition keeps changing the values.
/// The last is more work than any request may take.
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
        ("tournament", format!("{record}\n").repeat(900)),
    ]
}

fn is_unanswered(request: &TcpStream) -> bool {
    request.set_nonblocking(true).unwrap();
    request.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

#[test]
fn a_move_passes_heavy_requests_and_their_senders_free_the_queues_by_leaving() {
    let server = Server::start(&[]);
    let [odds, reviews, tournaments] = heavy_requests().map(|(route, body)| {
        [(); EACH].map(|()| server.begin(&format!("POST /api/{route}"), &[], body.as_bytes()))
    });
    let played = server.post("game", json!({"moves": ["a3b2"], "level": "trapper"})).ok();
    assert_eq!(played["frame"]["plies"], 2);
    assert!(tournaments.iter().any(is_unanswered));

    drop((odds, reviews, tournaments));
    server.post("atlas", json!({})).ok();
    server.post("review", json!({})).ok();
}
