//! Reading what a person types.

use ponghauki_formats::{listed, near};
use ponghauki_rules::{Game, Move, Point, WrittenMove, excerpt};

use crate::Engine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// A move that is legal, unless the game is over.
    Move(Move),
    Moves,
    Hint,
    Undo,
    Board,
    Resign,
    New,
    Help,
    Quit,
    Nothing,
}

/// None has a short form, so a slip of the finger ends no game.
const WORDS: [(&str, Entry); 10] = [
    ("moves", Entry::Moves),
    ("hint", Entry::Hint),
    ("undo", Entry::Undo),
    ("board", Entry::Board),
    ("resign", Entry::Resign),
    ("new", Entry::New),
    ("help", Entry::Help),
    ("?", Entry::Help),
    ("quit", Entry::Quit),
    ("exit", Entry::Quit),
];

/// The commands that are words.
pub(super) fn words<'a>() -> impl Iterator<Item = &'a str> {
    WORDS.iter().map(|&(word, _)| word).filter(|word| word.len() > 1)
}

impl Entry {
    /// Reads `line` in the engine's position, or says what is wrong with it. Until the game
    /// `is_over`, a word that names a point is that point, and its command needs a slash.
    pub fn read(line: &str, engine: &Engine, is_over: bool) -> Result<Self, String> {
        let variant = engine.game().variant();
        let is_gap = |letter: char| letter.is_whitespace() || letter == '-';
        let parts: Vec<&str> = line.split(is_gap).filter(|part| !part.is_empty()).collect();
        let text = parts.join(if variant.has_square_names() { "" } else { "-" });
        let text = text.replace("-:", ":").replace(":-", ":");
        let (word, typed) = (text.strip_prefix('/').unwrap_or(&text), variant.parse_move(&text));
        let command = WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
        match (typed, command) {
            (Ok(typed), Some((command, _))) if !is_over => complete(typed, engine)
                .map(Self::Move)
                .map_err(|why| format!("{why}; /{command} is the command")),
            (_, Some(&(_, entry))) => Ok(entry),
            (Ok(typed), _) => complete(typed, engine).map(Self::Move),
            _ if line.is_empty() => Ok(Self::Nothing),
            (Err(why), _) if text.contains(|it: char| it == '-' || it.is_ascii_digit()) => {
                Err(why.to_string())
            }
            _ => {
                let points = variant.points().iter().map(|point| variant.point_name(point));
                let known = words().chain(variant.can_pass().then_some("pass"));
                let known = known.chain(points.filter(|_| !variant.has_square_names()));
                let meant = near(word, known).map(|it| format!("the nearest is {it}, and "));
                let (line, meant) = (excerpt(line), meant.unwrap_or_default());
                Err(format!("{line} is no move or command; {meant}help lists them"))
            }
        }
    }
}

/// The legal move that `typed` stands for.
fn complete(typed: WrittenMove, engine: &Engine) -> Result<Move, String> {
    let game = engine.game();
    let (variant, position) = (game.variant(), game.position());
    match (typed.from, typed.to) {
        _ if game.outcome().is_some() => Ok(Move::PASS),
        (None, Some(point)) if variant.hand(position, position.turn()) == 0 => {
            only_move_at(point, typed.removed, game, &engine.sorted_moves())
        }
        _ => game.resolve(&typed).map_err(|why| why.to_string()),
    }
}

/// The one move of `all` that leaves or reaches `point`, and removes `victim` if one is named.
fn only_move_at(
    point: Point,
    victim: Option<Point>,
    game: &Game,
    all: &[Move],
) -> Result<Move, String> {
    let variant = game.variant();
    let touches = |next: &Move| {
        [next.from(), next.target()].contains(&Some(point))
            && victim.is_none_or(|victim| next.removed() == Some(victim))
    };
    let fitting: Vec<Move> = all.iter().copied().filter(touches).collect();
    let either = |moves: &[Move]| listed(moves.iter().map(|&next| variant.move_text(next)), "or");
    let name = variant.point_name(point);
    match fitting[..] {
        [only] => Ok(only),
        [] if victim.is_some() => {
            Err(format!("No move at {name} removes that; play {}", either(all)))
        }
        [] => Err(format!("No move leaves or reaches {name}; play {}", either(all))),
        _ => Err(format!("More than one move fits {name}; type {}", either(&fitting))),
    }
}
