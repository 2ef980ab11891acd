//! What the fuzz targets share.

use std::sync::LazyLock;

use ponghauki_formats::lines::Lines;
use ponghauki_formats::variant;
use ponghauki_protocol::{Engine, MAX_LINE_BYTES};
use ponghauki_rules::{BuiltIn, Game, Variant};
use ponghauki_solver::Level;

/// The small built-in games, `classic` first, and one with every rule and words for its points.
pub static GAMES: LazyLock<Vec<Variant>> = LazyLock::new(|| {
    let every_rule = variant::parse(include_str!("../data/cases/every-rule.json"), "").unwrap();
    BuiltIn::small().map(|game| game.variant()).chain([every_rule]).collect()
});

/// A seeded engine that solves only small boards. Its level spares each run the trapper's planning.
pub fn engine(variant: &Variant) -> Engine {
    let mut engine = Engine::new(variant);
    engine.set_level(Level::Perfect);
    engine.set_seed(Some(1));
    engine.set_memory(4 << 20);
    engine
}

/// The engine's answers to `greeting` and then to `data`, each line of which `tame` may rewrite or
/// drop. It sees the lines exactly as the engine would, so none slips past it.
pub fn session(greeting: &str, data: &[u8], tame: impl Fn(&str) -> Option<String>) -> String {
    let (mut lines, mut script) = (Lines::new(data, MAX_LINE_BYTES), Vec::from(greeting));
    while let Some(line) = lines.next_line().transpose() {
        script.push(b'\n');
        match line {
            // The engine strips a mark that white space hid from the first reading.
            Ok(line) if line.starts_with('\u{feff}') => {}
            Ok(line) => script.extend(tame(line).unwrap_or_default().bytes()),
            Err(_) => script.push(0xff),
        }
    }
    let mut answers = Vec::new();
    ponghauki_protocol::run(engine(&GAMES[0]), std::io::Cursor::new(script), &mut answers).unwrap();
    plain_text(answers)
}

/// Checks that output is UTF-8 with no control character but the line end.
pub fn plain_text(output: Vec<u8>) -> String {
    let text = String::from_utf8(output).unwrap();
    assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
    text
}

/// Plays up to `plies` legal moves, always the same ones.
pub fn play_on(game: &mut Game, plies: usize) {
    for ply in 0..plies {
        let Some(chosen) = game.moves().take(1 + ply % 3).last() else { break };
        game.play(chosen).unwrap();
    }
}
