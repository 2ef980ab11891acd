//! What can be wrong with a move, a position or a set of rules.

use std::error::Error;
use std::fmt;

/// Quotes a user's text for a message, on one line and cut to a readable length.
///
/// ```
/// # use ponghauki_rules::*;
/// assert_eq!(excerpt("a\nb"), r#""a\nb""#);
/// ```
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Why a text is no move, or a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveError {
    kind: MoveErrorKind,
    message: String,
    reason_start: usize,
}

/// The cause of a [`MoveError`], for a program to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text has not the form of a move.
    Malformed,
    /// The text names a point that the board does not have.
    UnknownPoint,
    /// The game is over.
    GameOver,
    /// The rules allow no pass here.
    CannotPass,
    /// A placement, by a side with no stone in hand.
    EmptyHand,
    /// A slide or a jump, by a side with a stone in hand.
    MustPlace,
    /// The side to move has no stone on the point left.
    NoStone,
    /// The point reached is not empty.
    Occupied,
    /// No edge, arrow or jump leads there for this side.
    NotJoined,
    /// The point between holds no stone that this side may jump.
    NothingToJump,
    /// The point reached is guarded.
    Guarded,
    /// It is banned as the first move.
    Banned,
    /// It closes a mill and names no stone to remove.
    MustRemove,
    /// It names a stone that it may not remove.
    CannotRemove,
    /// A capture is compulsory, or one that takes more stones.
    MustCapture,
    /// It stops a chain that must go on.
    MustContinue,
    /// It goes on after a move that the rules end.
    CannotContinue,
}

impl MoveError {
    pub(crate) fn new(kind: MoveErrorKind, verdict: &str, reason: &str) -> Self {
        let message = format!("{verdict}: {reason}");
        Self { kind, reason_start: message.len() - reason.len(), message }
    }

    /// Its cause in words, without the move.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut game = Game::new(&Variant::classic());
    /// assert_eq!(game.play_text("a3a1").unwrap_err().reason(), "a1 is not empty");
    /// ```
    pub fn reason(&self) -> &str {
        &self.message[self.reason_start..]
    }

    /// Its cause.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut game = Game::new(&Variant::classic());
    /// assert_eq!(game.play_text("a3a1").unwrap_err().kind(), MoveErrorKind::Occupied);
    /// ```
    pub fn kind(&self) -> MoveErrorKind {
        self.kind
    }
}

/// Why a text or a set of stones is no position of the variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionError {
    kind: PositionErrorKind,
    message: String,
}

/// The cause of a [`PositionError`], for a program to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionErrorKind {
    /// The text has not the form of a position.
    Malformed,
    /// It shows more or fewer points than the board has.
    PointCount,
    /// A stone lies off the board, or two share a point.
    Misplaced,
    /// A side has a number of stones on the board that the rules do not allow.
    StoneCount,
    /// A side has a number of stones in hand that the rules do not allow.
    Hand,
}

impl PositionError {
    pub(crate) fn new(kind: PositionErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn in_text(self, text: &str) -> Self {
        Self::new(self.kind, format!("{} is no position: {}", excerpt(text), self.message))
    }

    /// Its cause.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let error = Variant::classic().parse_position("xxxoo x").unwrap_err();
    /// assert_eq!(error.kind(), PositionErrorKind::StoneCount);
    /// ```
    pub fn kind(&self) -> PositionErrorKind {
        self.kind
    }
}

/// Why a draft or an edit does not make a variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantError {
    kind: VariantErrorKind,
    key: &'static str,
    item: Option<usize>,
    message: String,
}

/// The cause of a [`VariantError`], for a program to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariantErrorKind {
    /// A name, a place, a line, a move, a position or an edit has not the right form.
    Malformed,
    /// The board has no point, or more than 64.
    PointCount,
    /// A name belongs to no point of the board.
    UnknownPoint,
    /// A point, or the ends of a jump, stand twice where they may stand once.
    Duplicate,
    /// The edge to cut does not exist.
    NoSuchEdge,
    /// The stones do not fit on the board.
    TooManyStones,
    /// One stone could have more chains of captures than are ever listed.
    TooManyChains,
    /// Straight lines are asked for, and some points have no place of their own.
    NoPlaces,
    /// Two edits cannot both hold.
    Contradiction,
}

impl VariantError {
    pub(crate) fn new(kind: VariantErrorKind, message: impl ToString) -> Self {
        Self { kind, key: "", item: None, message: message.to_string() }
    }

    pub(crate) fn at(self, key: &'static str, item: Option<usize>) -> Self {
        Self { key, item, ..self }
    }

    pub(crate) fn within(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    /// Its cause.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let error = Variant::classic().cut("a3", "c3").unwrap_err();
    /// assert_eq!(error.kind(), VariantErrorKind::NoSuchEdge);
    /// ```
    pub fn kind(&self) -> VariantErrorKind {
        self.kind
    }

    /// The key of the variant file that holds the fault, such as `edges` or `start.x`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Draft::new("twins", &["a1", "a1"], &[]).build().unwrap_err().key(), "points");
    /// ```
    pub fn key(&self) -> &str {
        self.key
    }

    /// The faulty item of that key's list, counted from 0.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Draft::new("twins", &["a1", "a1"], &[]).build().unwrap_err().item(), Some(1));
    /// ```
    pub fn item(&self) -> Option<usize> {
        self.item
    }
}

macro_rules! display_message {
    ($($error:ident),*) => {$(
        impl fmt::Display for $error {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.message)
            }
        }

        impl Error for $error {}
    )*};
}

display_message!(MoveError, PositionError, VariantError);
