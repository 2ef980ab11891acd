//! Squares and moves as CECP writes them.

use ponghauki_rules::{Game, Move, MoveError, MoveErrorKind, Point, PointSet};

use super::Board;
use super::board::Square;

pub(super) const NULL_MOVE: &str = "@@@@";

impl Board {
    /// The number of the lowest rank, which the protocol makes 0 on boards of exactly ten.
    fn first_rank(&self) -> usize {
        usize::from(self.ranks != 10)
    }

    fn square_name(&self, point: Point) -> String {
        let [file, rank] = self.square(point);
        format!("{}{}", char::from(b'a' + file as u8), rank + self.first_rank())
    }

    /// The square that `text` begins with, if it is on the board, and the rest of `text`.
    pub(super) fn read_square<'a>(&self, text: &'a str) -> Option<(Square, &'a str)> {
        let file = usize::from(text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?);
        let digits = text.get(1..)?;
        let rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let rank = digits[..digits.len() - rest.len()].parse::<usize>().ok()?;
        let rank = rank.checked_sub(self.first_rank())?;
        (file < self.files && rank < self.ranks).then_some(([file, rank], rest))
    }

    /// A move as XBoard reads it in a hint or a line of play: `a3b2`, `S@b2` for a placement by
    /// either side, `a1xb2-c3` for a capture, and `@@@@` for a pass.
    pub(super) fn move_text(&self, written: Move) -> String {
        let squares = [written.from(), written.captured(), written.target()];
        match squares.map(|point| point.map(|point| self.square_name(point))) {
            [_, _, None] => NULL_MOVE.to_owned(),
            [None, _, Some(to)] => format!("S@{to}"),
            [Some(from), None, Some(to)] => format!("{from}{to}"),
            [Some(from), Some(over), Some(to)] => format!("{from}x{over}-{to}"),
        }
    }

    /// A move as it is played. A capture steps on its victim and then off it: `a1b2,` and `b2c3`.
    pub(super) fn legs(&self, played: Move) -> Vec<String> {
        let leg = |from, to| self.move_text(Move::slide(from, to));
        match [played.from(), played.captured(), played.target()] {
            [Some(from), Some(over), Some(to)] => vec![leg(from, over) + ",", leg(over, to)],
            _ => vec![self.move_text(played)],
        }
    }

    /// Plays the move that the GUI has sent, or says why not.
    ///
    /// XBoard leaves the move on its board if the refusal holds a word such as "draw" or "board".
    pub(super) fn play(&self, game: &mut Game, text: &str) -> Result<(), String> {
        let (sent, stepped_on) = self.read_move(text).ok_or("stones go only on points")?;
        let explain = |why: MoveError| match why.kind() {
            MoveErrorKind::GameOver => "the game is over".to_owned(),
            _ if self.keeps_names() => why.reason().to_owned(),
            kind => reason_without_names(kind).to_owned(),
        };
        let legal = game.resolve(&self.variant.written(sent)).map_err(explain)?;
        // The GUI removes a stone only where a leg has ended.
        if legal.taken() != stepped_on {
            return Err(format!("write {}", self.legs(legal).concat()));
        }
        game.play(legal).map_err(explain)
    }

    fn keeps_names(&self) -> bool {
        let variant = &self.variant;
        variant.points().iter().all(|point| variant.point_name(point) == self.square_name(point))
    }

    /// The ends of the move that `text` names, legal or not, and the stones that it steps on.
    fn read_move(&self, text: &str) -> Option<(Move, PointSet)> {
        let Some((first, second)) = text.split_once(',') else {
            return Some((self.read_leg(text)?, PointSet::EMPTY));
        };
        let (first, second) = (self.read_leg(first)?, self.read_leg(second)?);
        let (from, over, to) = (first.from()?, second.from()?, second.target()?);
        (first.target() == Some(over) && from != to).then(|| (Move::slide(from, to), over.into()))
    }

    fn read_leg(&self, text: &str) -> Option<Move> {
        if text == NULL_MOVE {
            return Some(Move::PASS);
        }
        let dropped = text.strip_prefix("S@").or_else(|| text.strip_prefix("s@"));
        let (first, rest) = self.read_square(dropped.unwrap_or(text))?;
        if rest.is_empty() {
            return self.point_on(first).map(Move::place);
        }
        let (second, rest) = self.read_square(rest)?;
        let is_slide = dropped.is_none() && rest.is_empty() && first != second;
        is_slide.then_some(Move::slide(self.point_on(first)?, self.point_on(second)?))
    }
}

/// For a board whose points the GUI knows by other names.
fn reason_without_names(kind: MoveErrorKind) -> &'static str {
    match kind {
        MoveErrorKind::CannotPass => "no pass is allowed here",
        MoveErrorKind::EmptyHand => "there is no stone to place",
        MoveErrorKind::MustPlace => "a stone in hand must be placed",
        MoveErrorKind::NoStone => "the side to move has no stone there",
        MoveErrorKind::Occupied => "that point is not empty",
        MoveErrorKind::NotJoined => "no line leads there for this side",
        MoveErrorKind::NothingToJump => "there is no stone that it may jump",
        MoveErrorKind::Guarded => "only a stone next to an enemy stone may slide there",
        MoveErrorKind::Banned => "it is banned as the first move",
        _ => "the rules do not allow it",
    }
}
