//! A new adapter, and a bot, both from outside the protocol crate.

use std::io::{self, Cursor, Write};

use ponghauki_formats::text::printable;
use ponghauki_formats::variant;
use ponghauki_protocol::ugi::run_bot;
use ponghauki_protocol::{Engine, Event, Input, Listener};
use ponghauki_rules::Variant;
use ponghauki_solver::{Budget, Level, Limits};

/// A protocol after the manner of Go's: `play MOVE`, `undo`, `genmove`, `hint` and `halt`.
fn serve(mut engine: Engine, mut input: Input, out: &mut dyn Write) -> io::Result<()> {
    loop {
        let line = match input.wait() {
            Event::Line(line) => line,
            Event::End => return Ok(()),
            _ => continue,
        };
        let answer = match line.split_once(' ').unwrap_or((&line, "")) {
            ("play", text) => engine.play([text]).err().map(|why| why.to_string()),
            ("undo", _) => engine.undo().is_none().then(|| "nothing to undo".to_owned()),
            (asked @ ("genmove" | "hint"), _) => {
                let choice = Listener::new(&mut input, out).run_until(
                    |line| line == "halt",
                    |observer| match asked {
                        "hint" => engine.advise(&Limits::default(), observer),
                        _ => engine.think(&Limits::default(), observer),
                    },
                )?;
                choice.map(|choice| engine.game().variant().move_text(choice.chosen).to_string())
            }
            _ => None,
        };
        for notice in engine.take_notices() {
            writeln!(out, "# {}", printable(&notice))?;
        }
        writeln!(out, "={}", printable(&answer.unwrap_or_default()))?;
    }
}

fn answers(engine: Engine, script: &'static str) -> Vec<String> {
    let mut out = Vec::new();
    serve(engine, Input::new(Cursor::new(script)), &mut out).unwrap();
    String::from_utf8(out).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn an_outside_adapter_plays_takes_back_and_hints() {
    let mut engine = Engine::new(&Variant::classic().with_start("xo.xo x").unwrap());
    engine.set_level(Level::Random);
    let script = "\u{feff}play a1b2\r\n\ngenmove\nundo\nhint\nundo\n";
    assert_eq!(answers(engine, script), ["=", "=c1a1", "=", "=a3b2", "=nothing to undo"]);
}

#[test]
fn an_outside_adapter_stops_an_endless_search_and_keeps_the_other_lines() {
    let huge = variant::read(super::huge_board().as_ref()).unwrap();
    let mut engine = Engine::new(&huge);
    engine.set_memory(1);
    engine.prepare_briefly(&mut ());
    let lines = answers(engine, "genmove\nundo\nhalt\n");
    assert!(lines[0].starts_with("# no table"), "{lines:?}");
    assert!(huge.parse_move(&lines[1][1..]).is_ok(), "{lines:?}");
    assert_eq!(lines[2..], ["=nothing to undo", "="]);
}

#[test]
fn a_bot_needs_only_a_function_that_chooses() {
    let script = "uci\nsetoption name Level value easy\nsetoption name Variant value achi\nisready\n\
                  go movetime 510\ngo infinite\nisready\nstop\n\
                  setoption name Variant value classic\nposition fen .oxxo o\ngo\nucinewgame\ngo depth 7\n";
    let mut out = Vec::new();
    let ended = run_bot(
        "A\nB",
        &Variant::classic(),
        script.as_bytes(),
        &mut out,
        |game, limits, observer| {
            match (limits.time_allowed(), limits.depth) {
                (Some(allowed), _) => assert_eq!(allowed.as_millis(), 500),
                (None, None) => {
                    let budget = Budget::new();
                    while !budget.is_cancelled() {
                        observer.poll(&budget);
                    }
                }
                (None, Some(_)) => return Err(io::Error::other("a fault in the bot")),
            }
            Ok(game.moves().min().unwrap())
        },
    );
    assert_eq!(ended.unwrap_err().to_string(), "a fault in the bot");
    let out = String::from_utf8(out).unwrap();
    let (greeting, rest) = out.split_once("uciok\n").unwrap();
    assert!(greeting.starts_with("id name A\\nB\n") && greeting.contains("option name Rules "));
    assert!(!greeting.contains("Level"), "{greeting}");
    let expected = "info string error: there is no option \"Level\"\nreadyok\nbestmove a3\nreadyok\n\
                    bestmove a3\nbestmove (none)\n";
    assert_eq!(rest, expected);
}
