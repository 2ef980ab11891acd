//! A game in progress under all the rules, the two draw rules included.

use std::fmt;

use crate::history::History;
use crate::{Move, MoveError, Moves, Outcome, Point, Position, Variant, WrittenMove};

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
        Moves::new(&self.variant, self.position, self.outcome.is_some())
    }

    /// Plays a move.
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
        if !self.moves().contains(chosen) {
            std::hint::cold_path();
            return Err(self.refusal(&self.variant.written(chosen)));
        }
        self.play_legal(chosen);
        Ok(())
    }

    #[inline]
    fn play_legal(&mut self, chosen: Move) {
        self.played.push(chosen);
        self.enter(self.position.after(chosen));
    }

    /// The legal move that is written so. Any legal path of a chain will do.
    ///
    /// # Errors
    /// If there is none, with what is wrong or missing.
    #[inline]
    pub fn resolve(&self, written: &WrittenMove) -> Result<Move, MoveError> {
        let moves = self.moves();
        let Some(to) = written.to else {
            return moves
                .contains(Move::PASS)
                .then_some(Move::PASS)
                .ok_or_else(|| self.refusal(written));
        };
        let step = Move::slide(written.from.unwrap_or(to), to);
        let step = written.removed.map_or(step, |victim| step.removing(victim));
        if written.via.is_empty() && step.from() == written.from && moves.contains(step) {
            return Ok(step);
        }
        let chain = self.follow_chain(written).ok().filter(|_| written.removed.is_none());
        let is_alike = |legal: &&Move| {
            legal.jumper().is_some() && chain.is_some_and(|chain| chain.effect() == legal.effect())
        };
        moves.captures().iter().find(is_alike).copied().ok_or_else(|| self.refusal(written))
    }

    /// The capturing jumps along the path of `written`, or the two points where it has none.
    pub(crate) fn follow_chain(&self, written: &WrittenMove) -> Result<Move, Option<[Point; 2]>> {
        let (turn, mut path) = (self.variant.turn(self.position), written.path());
        let from = path.next().filter(|_| turn.can_jump_to_capture()).ok_or(None)?;
        path.try_fold(Move::before_jumps(self.position.turn(), from), |begun, to| {
            let mut longer = Err(Some([begun.ends().1, to]));
            turn.each_next_jump(begun, |next| {
                longer = if next.ends().1 == to { Ok(next) } else { longer }
            });
            longer
        })
    }

    /// The legal move that `text` names.
    ///
    /// # Errors
    /// As [`Variant::parse_move`] and [`Game::resolve`].
    #[inline]
    pub fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        self.resolve(&self.variant.parse_move(text)?)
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
    /// As [`Game::read_move`]. The game is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        self.read_move(text).inspect(|&chosen| self.play_legal(chosen))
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
