//! Squares and moves as CECP writes them.

use ponghauki_rules::{Game, Move, Point, PointSet, WrittenMove};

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

    /// The points on which the stone steps: where it stands, each victim, and where it ends.
    pub(super) fn steps(&self, played: Move) -> Vec<Point> {
        let jumped = self.variant.capturing_jumps(played).into_iter().map(|jump| jump.over);
        played
            .from()
            .into_iter()
            .chain(jumped)
            .chain(played.removed())
            .chain(played.target())
            .collect()
    }

    fn step_names(&self, played: Move) -> Vec<String> {
        self.steps(played).into_iter().map(|point| self.square_name(point)).collect()
    }

    /// A move as XBoard reads it in a hint or a line of play: `a3b2`, `S@b2` for a placement by
    /// either side, `a1xb2-c3` for a capture, and `@@@@` for a pass.
    pub(super) fn move_text(&self, written: Move) -> String {
        match &self.step_names(written)[..] {
            [] => NULL_MOVE.to_owned(),
            [to] => format!("S@{to}"),
            [from, to] => format!("{from}{to}"),
            [before @ .., to] => format!("{}-{to}", before.join("x")),
        }
    }

    /// A move as the GUI sends it: a leg to each victim, and one from the last, as in `a1b2,b2c3`.
    fn legs(&self, played: Move) -> String {
        let legs = self.step_names(played).windows(2).map(<[_]>::concat).collect::<Vec<_>>();
        legs.join(",")
    }

    /// What follows `move` on each line that plays it. XBoard 4.9.1 garbles three legs that come
    /// one by one.
    pub(super) fn announcement(&self, played: Move) -> Vec<String> {
        match played.taken().len() {
            1 => self.legs(played).split_inclusive(',').map(str::to_owned).collect(),
            _ => vec![self.move_text(played)],
        }
    }

    /// Plays the move that the GUI has sent, or says why not, in the names of the squares.
    ///
    /// XBoard leaves the move on its board if the refusal holds a word such as "draw" or "board".
    pub(super) fn play(&self, game: &mut Game, text: &str) -> Result<(), String> {
        let (mut written, victims) = self.read_move(text).ok_or("stones go only on points")?;
        if game.outcome().is_some() {
            return Err("the game is over".to_owned());
        }
        let has_ends = |it: &Move| (it.from(), it.target()) == (written.from, written.to);
        let alike: Vec<Move> = game.moves().filter(has_ends).collect();
        if let Some(&legal) = alike.iter().find(|it| it.taken() == victims) {
            return game.play(legal).map_err(|why| why.reason().to_owned());
        }
        // The GUI removes a stone only where a leg has ended.
        if let Some(&meant) = alike.iter().find(|it| it.removed().is_none() || victims.is_empty()) {
            return Err(format!("write {}", self.legs(meant)));
        }
        written.removed = victims.iter().next().filter(|_| !alike.is_empty());
        let shown = self.variant.with_point_names(|point| self.square_name(point));
        let shown = Game::from_position(&shown.map_err(|why| why.to_string())?, game.position());
        let why = shown.resolve(&written).err().map(|why| why.reason().to_owned());
        Err(why.unwrap_or_else(|| "it takes other stones".to_owned()))
    }

    /// The ends of the move that `text` names, legal or not, and the points that it steps on between.
    fn read_move(&self, text: &str) -> Option<(WrittenMove, PointSet)> {
        let mut written = WrittenMove::default();
        let dropped = text.strip_prefix("S@").or_else(|| text.strip_prefix("s@"));
        if let Some((square, "")) = self.read_square(dropped.unwrap_or(text)) {
            written.to = Some(self.point_on(square)?);
        }
        if written.to.is_some() || text == NULL_MOVE {
            return Some((written, PointSet::EMPTY));
        }
        let mut victims = PointSet::EMPTY;
        for leg in text.split(',') {
            let (from, rest) = self.read_square(leg)?;
            let (to, "") = self.read_square(rest).filter(|it| it.0 != from)? else { return None };
            let from = self.point_on(from)?;
            match written.to.replace(self.point_on(to)?) {
                None => written.from = Some(from),
                Some(last) if last == from => victims |= from.into(),
                Some(_) => return None,
            }
        }
        Some((written, victims))
    }
}
