//! How many stones each side has, and the positions that those numbers allow.

use std::ops::RangeInclusive;

use crate::{Jumping, PointSet, Position, PositionError, PositionErrorKind as Kind, Side, Variant};

impl Variant {
    /// All stones of `side`: on the board, in hand and lost.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::built_in("bagh-chal").unwrap().stone_count(Side::X), 20);
    /// ```
    #[inline]
    pub fn stone_count(&self, side: Side) -> usize {
        self.rules().sides[side].stones
    }

    /// How many stones `side` can have on the board: from those of the start, or from none if it
    /// can be captured, to all of them.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::built_in("achi").unwrap().placed_range(Side::X), 0..=4);
    /// ```
    #[inline]
    pub fn placed_range(&self, side: Side) -> RangeInclusive<usize> {
        let least = if self.can_be_captured(side) { 0 } else { self.start().stones(side).len() };
        least..=self.stone_count(side)
    }

    /// The stones that `side` has yet to place in `position`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let achi = Variant::built_in("achi").unwrap();
    /// assert_eq!(achi.hand(achi.parse_position("x........ o")?, Side::X), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn hand(&self, position: Position, side: Side) -> usize {
        self.stone_count(side).saturating_sub(position.stones(side).len() + position.lost(side))
    }

    /// Whether some side starts with stones in hand.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(Edit::Place.apply(&Variant::classic())?.has_hands());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn has_hands(&self) -> bool {
        self.rules().derived.has_hands
    }

    /// Whether the other side's jumps capture, or there are mills.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let kaooa = Variant::built_in("kaooa").unwrap();
    /// assert_eq!(Side::BOTH.map(|side| kaooa.can_be_captured(side)), [true, false]);
    /// ```
    #[inline]
    pub fn can_be_captured(&self, side: Side) -> bool {
        self.jumping(!side) == Some(Jumping::Capture) || !self.mills().is_empty()
    }

    /// Whether some side's jumps capture, or there are mills.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(!Edit::Jump.apply(&Variant::classic())?.has_captures());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn has_captures(&self) -> bool {
        self.rules().derived.has_captures
    }

    /// The position with these stones, x's first, on ply 0. Every missing stone that could be in
    /// hand is there, and the others are lost.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// let stones = [0b00011, 0b11000].map(PointSet::from_bits);
    /// assert_eq!(classic.position(stones, Side::X)?, classic.start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If stones overlap or lie off the board, or a side has a number that the rules do not allow.
    #[inline]
    pub fn position(&self, stones: [PointSet; 2], turn: Side) -> Result<Position, PositionError> {
        self.set_up(stones, None, turn)
    }

    /// As [`Variant::position`], with these stones in hand. The other missing stones are lost.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let position = Variant::built_in("kaooa").unwrap().position_with_hands([PointSet::EMPTY; 2], [5, 1], Side::X)?;
    /// assert_eq!(position.lost(Side::X), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Variant::position`], or if a side cannot have that hand beside its stones on the board.
    #[inline]
    pub fn position_with_hands(
        &self,
        stones: [PointSet; 2],
        hands: [usize; 2],
        turn: Side,
    ) -> Result<Position, PositionError> {
        self.set_up(stones, Some(hands), turn)
    }

    #[inline]
    pub(crate) fn set_up(
        &self,
        stones: [PointSet; 2],
        hands: Option<[usize; 2]>,
        turn: Side,
    ) -> Result<Position, PositionError> {
        if !self.points().contains_all(stones[0] | stones[1]) {
            return Err(PositionError::new(Kind::Misplaced, "a stone lies off the board"));
        }
        if !(stones[0] & stones[1]).is_empty() {
            return Err(PositionError::new(Kind::Misplaced, "two stones share a point"));
        }
        let mut lost = [0; 2];
        for side in Side::BOTH {
            let (placed, allowed) = (stones[side].len(), self.placed_range(side));
            if !allowed.contains(&placed) {
                return Err(out_of_range(Kind::StoneCount, side, allowed, "on the board", placed));
            }
            let (missing, most) =
                (self.stone_count(side) - placed, self.fullest_hand(side, placed));
            let allowed = if self.can_be_captured(side) { 0..=most } else { most..=most };
            let hand = hands.map_or(most, |hands| hands[side]);
            if !allowed.contains(&hand) {
                return Err(out_of_range(Kind::Hand, side, allowed, "in hand", hand));
            }
            lost[side] = missing - hand;
        }
        Ok(Position::new(self.points(), stones, turn).with_lost(lost))
    }

    /// The most stones that `side` can have in hand beside `placed` on the board.
    #[inline]
    pub(crate) fn fullest_hand(&self, side: Side, placed: usize) -> usize {
        let missing = self.stone_count(side).saturating_sub(placed);
        if self.can_be_captured(side) {
            missing.min(self.hand(self.start(), side))
        } else {
            missing
        }
    }
}

#[cold]
fn out_of_range(
    kind: Kind,
    side: Side,
    allowed: RangeInclusive<usize>,
    place: &str,
    count: usize,
) -> PositionError {
    let (least, most) = allowed.into_inner();
    let from = if least < most { format!("{least} to ") } else { String::new() };
    PositionError::new(kind, format!("{side} must have {from}{most} {place}, and has {count}"))
}
