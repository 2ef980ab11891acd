//! Rules as a person writes them, before they are checked.

use crate::{Blocked, Chains, Jumping, MillsProtect, MustCapture, Side};

/// A point of a [`Draft`].
#[derive(Clone, Debug, PartialEq)]
pub struct DraftPoint {
    /// A word of up to 16 letters, digits and `_`, such as `a3` or `centre`.
    pub name: String,
    /// Where it is drawn, with y pointing up. `None` means at the file and rank of a name like `a3`.
    pub at: Option<[f64; 2]>,
}

impl From<&str> for DraftPoint {
    fn from(name: &str) -> Self {
        Self { name: name.to_owned(), at: None }
    }
}

/// Unchecked rules. [`Draft::build`] checks them once and gives a [`Variant`](crate::Variant).
///
/// Pairs such as `start` and `hand` hold x first.
///
/// ```
/// use ponghauki_rules::Draft;
///
/// let mut draft = Draft::new("row", &["a1", "b1", "c1"], &[["a1", "b1"], ["b1", "c1"]]);
/// draft.hand = [1, 1];
/// let variant = draft.build()?;
/// assert_eq!(variant.moves(variant.start()).count(), 3);
/// # Ok::<(), ponghauki_rules::VariantError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Draft {
    /// Its name.
    pub name: String,
    /// The points, in the order in which positions list them.
    pub points: Vec<DraftPoint>,
    /// Where each point is drawn if it has no place of its own. It is no part of the rules.
    pub layout: Vec<[f64; 2]>,
    /// Pairs of points that a stone can slide between.
    pub edges: Vec<[String; 2]>,
    /// For each side, the slides that it may make from one point to another only.
    pub arrows: [Vec<[String; 2]>; 2],
    /// Triples `[a, over, b]` that a jumping stone can follow from either end.
    pub jumps: Vec<[String; 3]>,
    /// Rows of points. Each adds the edges between neighbours, and a jump for every three in a row.
    pub straights: Vec<Vec<String>>,
    /// How each side jumps, if it does.
    pub jumping: [Option<Jumping>; 2],
    /// Whether a stone captures again after a capturing jump, in the same move.
    pub chains: Chains,
    /// Whether a side that has a capturing jump must make one.
    pub must_capture: MustCapture,
    /// Sets of points. A move that completes one removes an enemy stone.
    pub mills: Vec<Vec<String>>,
    /// Whether a stone in a mill is safe from that.
    pub mills_protect: MillsProtect,
    /// With an empty hand and at most this many stones, a side may move to any empty point.
    pub flying: [usize; 2],
    /// The points that each side holds at the start.
    pub start: [Vec<String>; 2],
    /// The side to move at the start.
    pub start_turn: Side,
    /// The plies that count as played at the start.
    pub start_plies: u32,
    /// The stones that each side has to place.
    pub hand: [usize; 2],
    /// Sets of points; holding all of one wins.
    pub lines: Vec<Vec<String>>,
    /// For each side, the lines that count for it alone.
    pub goals: [Vec<Vec<String>>; 2],
    /// A side with fewer stones than this, its hand included, has lost.
    pub fewest: [usize; 2],
    /// What a side with no move does.
    pub blocked: Blocked,
    /// Whether a side may pass on any turn.
    pub may_pass: bool,
    /// Points that a stone may slide to only from a point next to an enemy stone.
    pub guarded: Vec<String>,
    /// Moves that are illegal in the start position on ply 0.
    pub banned_first_moves: Vec<String>,
    /// Whether winner and loser are swapped.
    pub misere: bool,
    /// The game is drawn after this many plies; 0 for never.
    pub max_plies: u32,
    /// The game is drawn when a position has stood this many times; 0 for never.
    pub repetitions: u32,
}

impl Draft {
    /// A board with no stones and no further rules.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Draft::new("pair", &["a1", "b1"], &[["a1", "b1"]]).build()?.edges().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(name: &str, points: &[&str], edges: &[[&str; 2]]) -> Self {
        Self {
            name: name.to_owned(),
            points: points.iter().map(|&name| name.into()).collect(),
            edges: edges.iter().map(|edge| edge.map(str::to_owned)).collect(),
            ..Self::default()
        }
    }
}
