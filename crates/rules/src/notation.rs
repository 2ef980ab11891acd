//! Positions as text.

use std::fmt::{self, Display};

use crate::{PointSet, Position, PositionError, PositionErrorKind as Kind, Side, Variant};

/// A position as a text gives it, before its stones are checked.
pub(crate) struct WrittenPosition {
    pub stones: [PointSet; 2],
    pub turn: Side,
    pub plies: u32,
    pub hands: Option<[usize; 2]>,
}

impl Variant {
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
