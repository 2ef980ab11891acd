//! The commonest rule changes as methods. Each leaves the variant as it is and returns the changed one.

use crate::validate::ends;
use crate::{Side, Variant, VariantError, VariantErrorKind as Kind};

impl Variant {
    /// The same rules under another name.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().with_name("mine").name(), "mine");
    /// ```
    #[must_use]
    pub fn with_name(&self, name: &str) -> Self {
        self.clone().edited(|parts| parts.name = name.to_owned())
    }

    /// Adds an edge between two points, unless they have one.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().join("a3", "c3")?.edges().count(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, or both name one point.
    pub fn join(&self, a: &str, b: &str) -> Result<Self, VariantError> {
        let mut draft = self.to_draft();
        draft.edges.push(self.edge(a, b)?);
        draft.build()
    }

    /// Removes the edge between two points.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().cut("a1", "c1")?.edges().count(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, or there is no such edge.
    pub fn cut(&self, a: &str, b: &str) -> Result<Self, VariantError> {
        let (mut draft, edge) = (self.to_draft(), self.edge(a, b)?);
        let Some(place) = draft.edges.iter().position(|known| *known == edge) else {
            let [a, b] = edge;
            let message = format!("{a} and {b} are not joined; name an edge that the board has");
            return Err(VariantError::new(Kind::NoSuchEdge, message).at("edges", None));
        };
        draft.edges.remove(place);
        draft.build()
    }

    /// An edge as [`Variant::to_draft`] would list it.
    fn edge(&self, a: &str, b: &str) -> Result<[String; 2], VariantError> {
        let (a, b) =
            ends(&self.0.names, "an edge", &[a, b]).map_err(|why| why.at("edges", None))?;
        Ok([a.min(b), a.max(b)].map(|end| self.point_name(end).to_owned()))
    }

    /// Turns the swap of winner and loser on or off.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(Variant::classic().with_misere(true).is_misere());
    /// ```
    #[must_use]
    pub fn with_misere(&self, misere: bool) -> Self {
        self.clone().edited(|parts| parts.rules.misere = misere)
    }

    /// Draws the game after `plies` plies; 0 turns the rule off.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().with_max_plies(0).max_plies(), None);
    /// ```
    #[must_use]
    pub fn with_max_plies(&self, plies: u32) -> Self {
        self.clone().edited(|parts| parts.rules.max_plies = plies)
    }

    /// Draws the game when a position has stood `times` times; 0 turns the rule off.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().with_repetitions(2).repetitions(), Some(2));
    /// ```
    #[must_use]
    pub fn with_repetitions(&self, times: u32) -> Self {
        self.clone().edited(|parts| parts.rules.repetitions = times)
    }

    /// The same rules with both draw rules off.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().endless().max_plies(), None);
    /// ```
    #[must_use]
    pub fn endless(&self) -> Self {
        self.with_max_plies(0).with_repetitions(0)
    }

    /// Starts the game from a position written like `xx.oo x 0`.
    ///
    /// A side that had stones in hand keeps its total, and holds in hand what the position leaves
    /// out. Any other side has just the stones shown. Hands that the position states go before both.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().with_start("x..oo o")?.stone_count(Side::X), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no position on this board, or the stones no longer fit.
    pub fn with_start(&self, position: &str) -> Result<Self, VariantError> {
        let start = self.read_position(position).map_err(|error| {
            VariantError::new(Kind::Malformed, error.in_text(position)).at("start", None)
        })?;
        let mut draft = self.to_draft();
        for side in Side::BOTH {
            draft.start[side] = self.names_of(start.stones[side]);
            if draft.hand[side] > 0 {
                draft.hand[side] = self.fullest_hand(side, start.stones[side].len());
            }
        }
        draft.hand = start.hands.unwrap_or(draft.hand);
        (draft.start_turn, draft.start_plies) = (start.turn, start.plies);
        draft.build()
    }
}
