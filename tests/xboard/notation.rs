//! CECP's moves, read independently of the engine.

use ponghauki_rules::{BuiltIn, Chains, Game, Move};

/// The squares of Kaooa's points, in their order. In the other games a point is named by its square.
const STAR: &str = "f9 k6 i1 c1 a6 g6 h4 f3 d4 e6";

/// Plays a move like `a3b2`, `S@b2`, `a1b2,b2c3`, `a1xb2xd4-e5` or `@@@@`, which must have a step on each victim.
#[track_caller]
pub fn play(game: &mut Game, text: &str) -> Move {
    let variant = game.variant().clone();
    let point = |square: &str| match variant.name() {
        "kaooa" => variant.points().iter().nth(STAR.split(' ').position(|it| it == square)?),
        _ => variant.point(square),
    };
    let starts = text.match_indices(|letter: char| letter.is_ascii_lowercase() && letter != 'x');
    let square = |(at, _): (usize, _)| {
        let digits = text[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
        point(&text[at..=at + digits]).unwrap_or_else(|| panic!("{text} leaves the points"))
    };
    let mut steps: Vec<_> = starts.map(square).collect();
    steps.dedup();
    let (from, victims, to) = match steps[..] {
        [] if text == "@@@@" => (None, &[][..], None),
        [to] => (None, &[][..], Some(to)),
        [from, ref victims @ .., to] => (Some(from), victims, Some(to)),
        _ => panic!("{text} is no move"),
    };
    let parts = (from, victims.iter().copied().collect(), to);
    let sent = game.moves().find(|it| (it.from(), it.taken(), it.target()) == parts).expect(text);
    game.play(sent).unwrap();
    sent
}

/// The built-in games but those whose mills or chains XBoard cannot show.
pub fn games() -> impl Iterator<Item = BuiltIn> {
    BuiltIn::every().filter(|game| {
        game.variant().mills().is_empty() && game.variant().chains() == Chains::Never
    })
}

/// On a board of five by five squares, x can take two stones in a chain, or close a mill by b2b1.
pub const COMPOUND: &str = r#"{
    "points": ["a1", "b1", "c1", "a2", "b2", "a3", "b3", "c3", "e5", "e4", "e3", "d5"],
    "straights": [["a1", "a2", "a3"], ["a3", "b3", "c3"], ["a1", "b1"], ["b1", "c1"], ["b1", "b2"],
        ["e5", "e4"], ["e4", "e3"], ["e5", "d5"], ["c3", "e3"]],
    "mills": [["a1", "b1", "c1"]], "jumping": {"x": "capture"}, "chains": "must",
    "start": {"x": ["a1", "c1", "b2"], "o": ["a2", "b3", "e5", "e4"]}, "max_plies": 12
}"#;
