//! Moves and positions as text.

use std::fmt::{self, Display};

use crate::names::split_square;
use crate::{
    Move, MoveError, MoveErrorKind, Point, PointSet, Position, PositionError,
    PositionErrorKind as Kind, Side, Variant, excerpt,
};

const PASS: &str = "pass";

/// A position as a text gives it, before its stones are checked.
pub(crate) struct WrittenPosition {
    pub stones: [PointSet; 2],
    pub turn: Side,
    pub plies: u32,
    pub hands: Option<[usize; 2]>,
}

impl Variant {
    /// Reads `a3b2` or `a3-b2` as a slide or a jump, `b2` as a placement, and `pass`, in either case.
    ///
    /// Whether the move is legal is another question. So is its capture, in the rare rules where
    /// the same two points mean a capture for one side and a quiet move for the other:
    /// [`Variant::legal_move`] answers both.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.parse_move("A3-B2")?, classic.parse_move("a3b2")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text does not name one point or two different points of this board.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let (text, names) = (text.trim_ascii(), &self.0.names);
        let fault =
            |kind, why: &str| MoveError::new(kind, &format!("{} is no move", excerpt(text)), why);
        let malformed = |why| fault(MoveErrorKind::Malformed, why);
        let point = |name| {
            let unknown = || fault(MoveErrorKind::UnknownPoint, &names.no_such_point(name));
            names.find(name).ok_or_else(unknown)
        };
        let (from, to) = match split_square(text).filter(|_| !names.has_words()) {
            Some((only, "")) => return point(only).map(Move::place),
            Some((first, rest)) => (first, rest.strip_prefix('-').unwrap_or(rest)),
            None if text.eq_ignore_ascii_case(PASS) => return Ok(Move::PASS),
            None if !names.has_words() => {
                return Err(malformed("write a slide like a3b2 and a placement like b2"));
            }
            None => match (text.split_once('-'), names.find(text)) {
                (Some(ends), _) => ends,
                (None, Some(only)) => return Ok(Move::place(only)),
                (None, None) => {
                    let points = names.list().join(" ");
                    return Err(malformed(&format!(
                        "write one point, or two with a dash between, of {points}"
                    )));
                }
            },
        };
        let (from, to) = (point(from)?, point(to)?);
        if from == to {
            return Err(malformed("a slide needs two different points"));
        }
        Ok(if self.has_captures() {
            self.move_for_any_side(from, to)
        } else {
            Move::slide(from, to)
        })
    }

    /// A capture, unless some side goes between these points quietly.
    fn move_for_any_side(&self, from: Point, to: Point) -> Move {
        let rules = self.rules();
        let can_go = |&side: &Side| {
            self.slide_sources(side, to).contains(from) || rules.jump(side, from, to).is_some()
        };
        let moves =
            Side::BOTH.into_iter().filter(can_go).map(|side| rules.move_between(side, from, to));
        moves.min().unwrap_or(Move::slide(from, to))
    }

    /// Writes a move as `a3b2`, `b2` or `pass`. Unless every point is named like `a3`, a dash
    /// parts the two names: `tl-centre`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let board = Draft::new("words", &["TL", "centre"], &[]).build()?;
    /// assert_eq!(board.move_text(board.parse_move("TL-Centre")?).to_string(), "tl-centre");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_text(&self, written: Move) -> impl Display + '_ {
        fmt::from_fn(move |f| {
            if let Some(from) = written.from() {
                f.write_str(self.point_name(from))?;
                if !self.has_square_names() {
                    f.write_str("-")?;
                }
            }
            f.write_str(written.target().map_or(PASS, |to| self.point_name(to)))
        })
    }

    /// Writes moves with a space between them.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().moves_text(&[Move::PASS; 2]).to_string(), "pass pass");
    /// ```
    pub fn moves_text<'a>(&'a self, moves: &'a [Move]) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            moves.iter().enumerate().try_for_each(|(index, &written)| {
                f.write_str(if index == 0 { "" } else { " " })?;
                self.move_text(written).fmt(f)
            })
        })
    }

    /// Reads a position like `xx.oo x 0`, or with the two hands, `x..o...... x 4 5,0`. The plies
    /// and the hands are optional; case and `/` are ignored.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.parse_position("XX/./OO x")?, classic.start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed, or a side has a number of stones that these rules do not allow.
    #[doc(alias = "fen")]
    pub fn parse_position(&self, text: &str) -> Result<Position, PositionError> {
        let checked = self.read_position(text).and_then(|written| {
            let position = self.set_up(written.stones, written.hands, written.turn)?;
            Ok(position.with_plies(written.plies))
        });
        checked.map_err(|error| error.in_text(text))
    }

    /// Writes a position as `xx.oo x 0`. The hands follow where the board does not tell them:
    /// under rules with both a capture and a hand.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let kaooa = Variant::built_in("kaooa").unwrap();
    /// assert_eq!(kaooa.position_text(kaooa.start()).to_string(), ".......... x 0 7,1");
    /// ```
    #[doc(alias = "fen")]
    pub fn position_text(&self, position: Position) -> impl Display + '_ {
        fmt::from_fn(move |f| {
            position.write(self.points(), f)?;
            if self.has_captures() && self.has_hands() {
                write!(f, " {},{}", self.hand(position, Side::X), self.hand(position, Side::O))?;
            }
            Ok(())
        })
    }

    /// Reads a position with any number of stones.
    pub(crate) fn read_position(&self, text: &str) -> Result<WrittenPosition, PositionError> {
        let malformed = |why: &str| PositionError::new(Kind::Malformed, why);
        let mut fields = text.split_whitespace().peekable();
        let (board, turn) = (fields.next(), fields.next());
        let plies = fields.next_if(|field| !field.contains(','));
        let hands = fields.next_if(|field| field.contains(','));
        let (Some(board), Some(turn), None) = (board, turn, fields.next()) else {
            let example = self.position_text(self.start());
            return Err(malformed(&format!(
                "write the points, side to move and plies, like {example}"
            )));
        };
        let read_hands = |hands: &str| {
            let counts =
                hands.split_once(',').and_then(|(x, o)| Some([x.parse().ok()?, o.parse().ok()?]));
            counts.ok_or_else(|| malformed("write the two hands like 5,0, x's first"))
        };
        Ok(WrittenPosition {
            stones: self.read_stones(board)?,
            turn: Side::from_name(turn)
                .ok_or_else(|| malformed("the side to move must be x or o"))?,
            plies: plies.map_or(Ok(0), str::parse).map_err(|_| {
                malformed(&format!("the plies must be a whole number from 0 to {}", u32::MAX))
            })?,
            hands: hands.map(read_hands).transpose()?,
        })
    }

    fn read_stones(&self, board: &str) -> Result<[PointSet; 2], PositionError> {
        let letters = board.chars().filter(|&letter| letter != '/');
        let (given, needed) = (letters.clone().count(), self.points().len());
        if given != needed {
            let why = format!("it shows {given} points, and the board has {needed}");
            return Err(PositionError::new(Kind::PointCount, why));
        }
        let mut stones = [PointSet::EMPTY; 2];
        for (point, letter) in self.points().iter().zip(letters) {
            match Side::from_name(letter.encode_utf8(&mut [0; 4])) {
                Some(side) => stones[side] |= point.into(),
                None if letter == '.' => {}
                None => {
                    let why = format!("{letter:?} stands for nothing; use x, o and .");
                    return Err(PositionError::new(Kind::Malformed, why));
                }
            }
        }
        Ok(stones)
    }
}
