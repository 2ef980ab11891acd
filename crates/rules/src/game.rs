//! A game in progress under all the rules, the two draw rules included.

use std::fmt;

use crate::history::History;
use crate::{Move, MoveError, Moves, Outcome, Position, Variant};

/// A game: its rules, its moves so far, and whether it is over.
#[derive(Clone)]
pub struct Game {
    variant: Variant,
    history: History,
    played: Vec<Move>,
    position: Position,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game at the variant's start.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Game::new(&Variant::classic()).position().turn(), Side::X);
    /// ```
    pub fn new(variant: &Variant) -> Self {
        Self::from_position(variant, variant.start())
    }

    /// A game that begins at `position`, which must be a position of `variant`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert!(Game::from_position(&classic, classic.parse_position("ox.ox x")?).outcome().is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_position(variant: &Variant, position: Position) -> Self {
        let (variant, history) = (variant.clone(), History::new());
        let mut game = Self { variant, history, played: Vec::new(), position, outcome: None };
        game.enter(position);
        game
    }

    /// Begins again at `position`, and keeps the memory for the next game.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut game = Game::new(&Variant::classic());
    /// game.play_text("a3b2")?;
    /// game.restart(game.variant().start());
    /// assert!(game.played().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn restart(&mut self, position: Position) {
        self.history.clear();
        self.played.clear();
        self.enter(position);
    }

    #[inline]
    fn enter(&mut self, position: Position) {
        let occurrences = self.history.push(position);
        self.position = position;
        self.outcome = self.variant.outcome(position, occurrences);
    }

    /// Its rules.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Game::new(&Variant::classic()).variant().name(), "classic");
    /// ```
    #[inline]
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The current position.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(Game::new(&classic).position(), classic.start());
    /// ```
    #[inline]
    pub fn position(&self) -> Position {
        self.position
    }

    /// Every position so far, from the first to the current one.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut game = Game::new(&Variant::classic());
    /// game.play_text("a3b2")?;
    /// assert_eq!(game.positions().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn positions(&self) -> &[Position] {
        self.history.positions()
    }

    /// The moves so far.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut game = Game::new(&Variant::classic());
    /// let first = game.play_text("a3b2")?;
    /// assert_eq!(game.played(), [first]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// How the game ended, or `None` while it goes on.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut game = Game::new(&Variant::classic().with_start("xo.xo x")?);
    /// game.play_text("a3b2")?;
    /// assert_eq!(game.outcome().unwrap().to_string(), "x wins: o is blocked");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// How often the stones and side to move of `position` have stood in this game.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let game = Game::new(&Variant::classic());
    /// assert_eq!(game.occurrences(game.position()), 1);
    /// ```
    #[inline]
    pub fn occurrences(&self, position: Position) -> u32 {
        self.history.occurrences(position)
    }

    /// The legal moves: none once the game is over.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Game::new(&Variant::classic()).moves().count(), 2);
    /// ```
    #[inline]
    pub fn moves(&self) -> Moves<'_> {
        let moves = Moves::ignoring_victory(self.variant.rules(), self.position);
        if self.outcome.is_some() { moves.emptied() } else { moves }
    }

    /// Plays a move. A jump need not say what it captures: see [`Variant::legal_move`].
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut game = Game::new(&Variant::classic());
    /// game.play(game.moves().next().unwrap())?;
    /// assert!(game.play(Move::PASS).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is illegal or the game is over. The game is then unchanged.
    #[inline]
    pub fn play(&mut self, chosen: Move) -> Result<(), MoveError> {
        let Some(chosen) = self.moves().with_ends_of(chosen) else {
            return Err(self.refusal(chosen));
        };
        self.played.push(chosen);
        self.enter(self.position.after(chosen));
        Ok(())
    }

    /// Plays a move written like `a3b2`, and returns it.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut game = Game::new(&Variant::classic());
    /// assert!(game.play_text("A3-B2").is_ok() && game.play_text("a3b2").is_err());
    /// ```
    ///
    /// # Errors
    /// If the text is no move, or as [`Game::play`].
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        self.play(self.variant.parse_move(text)?)?;
        Ok(self.played[self.played.len() - 1])
    }

    /// Takes back the last move and returns it, or `None` at the first position.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut game = Game::new(&Variant::classic());
    /// let first = game.play_text("a3b2")?;
    /// assert_eq!([game.undo(), game.undo()], [Some(first), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.played.pop()?;
        self.history.pop();
        self.position = *self.history.positions().last()?;
        self.outcome = None;
        Some(last)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("variant", &self.variant)
            .field("from", &self.variant.position_text(self.positions()[0]).to_string())
            .field("moves", &self.variant.moves_text(&self.played).to_string())
            .finish()
    }
}
