//! What Cute Games sent to one engine during six games, and the answers that it accepted.

use ponghauki_rules::{Game, Variant};

use super::replies;
use crate::support::{Dialogue, data};

#[test]
fn the_recorded_command_sequence_gets_the_recorded_answers() {
    let transcript = std::fs::read_to_string(data("transcripts/cute-games.txt")).unwrap();
    let (mut engine, classic) = (Dialogue::start(&[]), Variant::classic());
    let (mut position, mut moves_checked) = ("", 0);
    for line in transcript.lines() {
        match line.split_at(2) {
            ("> ", sent) => {
                position = sent.strip_prefix("position ").unwrap_or(position);
                engine.send(sent);
            }
            (_, "ugiok") => assert_eq!(engine.until("ugiok").last().unwrap(), "ugiok"),
            (_, recorded) if recorded.starts_with("bestmove") => {
                let lines = engine.until("bestmove");
                assert!(lines.iter().all(|line| !line.starts_with("info string")), "{lines:?}");
                let chosen = lines[lines.len() - 1].strip_prefix("bestmove ").unwrap();
                assert!(!chosen.contains(' '), "Cute Games hangs on {chosen:?}");
                game_of(&classic, position).play_text(chosen).unwrap();
                moves_checked += 1;
            }
            (_, recorded) => assert_eq!(engine.line(), recorded),
        }
    }
    assert!(moves_checked > 30);
    assert_eq!(engine.close(), [""; 0]);
}

#[test]
fn a_mistyped_opening_or_an_illegal_move_ends_the_runners_game_with_no_result() {
    for faulty in ["fen xo.ox w", "fen moves a3b2", "startpos moves a3b2 a3b2"] {
        for (earlier, shown) in [("startpos moves a3b2", ".xxoo o 1"), ("fen .oxxo o", ".oxxo o 0")]
        {
            let ply = format!("position {faulty}\nquery p1turn\nisready\nposition {faulty}");
            let script =
                format!("position {earlier}\n{ply}\nquery gameover\nquery result\nquery fen\nd\n");
            let lines = replies(&[], &script);
            let expected = ["response false", "readyok", "response true", "response none"];
            assert_eq!(lines[..4], expected, "{faulty}");
            assert_eq!(lines[4], format!("response {shown}"));
            assert!(lines.contains(&format!("Position: {shown}")), "{lines:?}");
        }
    }
}

#[test]
fn the_next_game_goes_on_after_a_mistyped_opening() {
    for next in
        ["uginewgame", "position startpos", "moves a3b2", "setoption name Variant value achi"]
    {
        let script = format!("position startpos\nposition fen xo.ox w\n{next}\nquery gameover\n");
        assert_eq!(replies(&[], &script), ["response false"], "{next}");
    }
}

fn game_of(variant: &Variant, position: &str) -> Game {
    let mut parts = position.trim_start_matches("fen ").split(" moves ");
    let start = parts.next().filter(|&start| start != "startpos");
    let mut game = Game::from_position(
        variant,
        start.map_or(variant.start(), |fen| variant.parse_position(fen).unwrap()),
    );
    parts.flat_map(str::split_whitespace).for_each(|text| _ = game.play_text(text).unwrap());
    game
}
