//! CECP's moves, read independently of the engine.

use ponghauki_rules::{Game, Move};

/// The squares of Kaooa's points, in their order. In the other games a point is named by its square.
const STAR: &str = "f9 k6 i1 c1 a6 g6 h4 f3 d4 e6";

/// Plays a move like `a3b2`, `S@b2`, `a1b2,b2c3` or `@@@@`, which must have a leg to each victim.
#[track_caller]
pub fn play(game: &mut Game, text: &str) -> Move {
    let variant = game.variant().clone();
    let point = |square: &str| match variant.name() {
        "kaooa" => variant.points().iter().nth(STAR.split(' ').position(|it| it == square)?),
        _ => variant.point(square),
    };
    let starts = text.match_indices(|letter: char| letter.is_ascii_lowercase());
    let square = |(at, _): (usize, _)| {
        let digits = text[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
        point(&text[at..=at + digits]).unwrap_or_else(|| panic!("{text} leaves the points"))
    };
    let (ends, victims) = match starts.map(square).collect::<Vec<_>>()[..] {
        [] if text == "@@@@" => (Move::PASS, None),
        [to] => (Move::place(to), None),
        [from, to] => (Move::slide(from, to), None),
        [from, over, again, to] if over == again => (Move::slide(from, to), Some(over)),
        _ => panic!("{text} is no move"),
    };
    let sent = game.resolve(&variant.written(ends)).unwrap();
    assert_eq!(sent.taken(), victims.into_iter().collect(), "{text}");
    game.play(sent).unwrap();
    sent
}
