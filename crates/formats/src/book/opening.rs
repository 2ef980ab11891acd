//! An opening, and reading one from its words.

use ponghauki_rules::{Game, Move, Position, Side};

/// Where a game begins, and the moves that are played for the players.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Opening {
    /// The first position.
    pub position: Position,
    /// Legal moves from there, after which the game is not over.
    pub moves: Vec<Move>,
}

impl From<Position> for Opening {
    fn from(position: Position) -> Self {
        Self { position, moves: Vec::new() }
    }
}

impl Opening {
    pub(super) fn of(game: &Game) -> Self {
        Self { position: game.positions()[0], moves: game.played().to_vec() }
    }

    /// Reads a line of a book, with `game` to play it in.
    pub(super) fn parse(line: &str, game: &mut Game) -> Result<Self, String> {
        let is_prefix = |word: &&str| ["position", "fen"].contains(word);
        let mut words: Vec<&str> = line.split_whitespace().collect();
        // A point may be called "position".
        let is_move = |word: &str| game.variant().parse_move(word).is_ok();
        words.drain(..words.iter().take_while(|word| is_prefix(word) && !is_move(word)).count());
        let is_side = |word| Side::from_name(word).is_some();
        let length = match (words.iter().position(|&word| word == "moves"), &words[..]) {
            (Some(length), _) => length,
            (None, ["startpos", ..]) => 1,
            (None, [board, rest @ ..])
                if board.contains('.')
                    || (!is_move(board) && rest.first().is_some_and(|it| is_side(it))) =>
            {
                let plies = rest.get(1).is_some_and(|word| word.parse::<u64>().is_ok());
                let hands = rest.get(1 + usize::from(plies)).is_some_and(|word| word.contains(','));
                words.len().min(2 + usize::from(plies) + usize::from(hands))
            }
            _ => 0,
        };
        let (start, moves) = words.split_at(length);
        let position = Some(start.join(" ")).filter(|_| !matches!(start, [] | ["startpos"]));
        set_up(game, position.as_deref(), moves.iter().filter(|&&word| word != "moves"))?;
        match game.outcome() {
            Some(end) => Err(format!("this opening leaves nothing to play ({end}); remove it")),
            None => Ok(Self::of(game)),
        }
    }
}

/// Plays `moves` from `position`, or else from the start.
pub(super) fn set_up(
    game: &mut Game,
    position: Option<&str>,
    mut moves: impl Iterator<Item = impl AsRef<str>>,
) -> Result<(), String> {
    let variant = game.variant();
    let position = position.map_or(Ok(variant.start()), |text| variant.parse_position(text));
    game.restart(position.map_err(|why| why.to_string())?);
    moves
        .try_for_each(|text| game.play_text(text.as_ref()).map(drop).map_err(|why| why.to_string()))
}
