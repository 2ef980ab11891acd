//! The engine behind every protocol: a game, a player and the table that it plays from.

mod advice;
mod analysis;
mod options;
mod table;

use std::path::PathBuf;
use std::time::Duration;

use ponghauki_formats::{Fault, FileError};
use ponghauki_rules::{Game, Move, MoveError, Position, PositionError, Variant};
use ponghauki_solver::{
    Choice, Level, Limits, Observer, Player, Search, TableError, TablePolicy, UnknownLevel,
};

pub(crate) use analysis::Analysis;
pub use options::EngineOption;
pub(crate) use options::{is_rule_option, option_key};
pub(crate) use table::SOLVING;
use table::{TableState, UntilTable};

/// Why the engine refused something. It is then unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// An option's name or value is wrong.
    #[error("{0}")]
    Option(String),
    /// The level is unknown.
    #[error(transparent)]
    Level(#[from] UnknownLevel),
    /// The variant is unknown, or its file is faulty.
    #[error(transparent)]
    Variant(#[from] FileError),
    /// The JSON of the `Rules` option is faulty.
    #[error("Rules: {0}")]
    Rules(#[from] Fault),
    /// The table file is unusable.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The position is faulty.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A move is malformed or illegal.
    #[error("move {number} of the list: {cause}")]
    Move {
        /// Its place in the list, from 1.
        number: usize,
        /// What is wrong with it.
        cause: MoveError,
    },
}

/// A game, a player and its options, with no protocol.
#[derive(Debug)]
pub struct Engine {
    game: Game,
    /// A `position` is built here, and swapped in only once all of it is legal.
    scratch: Game,
    player: Player,
    /// The rules that the engine was started with.
    launched: Variant,
    /// The `Variant` option.
    named: Variant,
    /// The `Rules` option, which takes its place.
    rules: Option<Variant>,
    seed: Option<u64>,
    overhead: Duration,
    hash_mib: usize,
    multi_pv: usize,
    policy: TablePolicy,
    table_file: Option<PathBuf>,
    table_state: TableState,
    notices: Vec<String>,
}

impl Engine {
    /// An engine at the start of `variant`, at the strongest level. It solves nothing yet.
    pub fn new(variant: &Variant) -> Self {
        Self {
            game: Game::new(variant),
            scratch: Game::new(variant),
            player: Player::new(Level::default(), None),
            launched: variant.clone(),
            named: variant.clone(),
            rules: None,
            seed: None,
            overhead: options::DEFAULT_OVERHEAD,
            multi_pv: 1,
            hash_mib: Search::DEFAULT_HASH_MIB,
            policy: TablePolicy::default(),
            table_file: None,
            table_state: TableState::Untried,
            notices: Vec::new(),
        }
    }

    /// The current game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The legal moves, in the order in which a person would look for them.
    pub(crate) fn sorted_moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = self.game.moves().collect();
        moves.sort_unstable();
        moves
    }

    pub(crate) fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// The level that it plays at.
    pub fn level(&self) -> Level {
        self.player.level()
    }

    /// Changes the level.
    pub fn set_level(&mut self, level: Level) {
        self.player.set_level(level);
    }

    /// Makes play reproducible from here on; or, with `None`, different each time.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
        self.player.set_seed(seed);
    }

    /// Changes the rules, and starts a new game.
    pub fn set_variant(&mut self, variant: &Variant) {
        if !variant.plays_like(self.game.variant()) {
            self.forget_table();
        }
        (self.game, self.scratch) = (Game::new(variant), Game::new(variant));
    }

    /// Goes back to the variant's start.
    pub fn new_game(&mut self) {
        self.game.restart(self.game.variant().start());
    }

    /// Sets up the game that begins at `start` and has had `moves`.
    ///
    /// # Errors
    /// If a move is illegal.
    pub fn set_game<'a>(
        &mut self,
        start: Position,
        moves: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), EngineError> {
        self.scratch.restart(start);
        play_all(&mut self.scratch, moves)?;
        std::mem::swap(&mut self.game, &mut self.scratch);
        Ok(())
    }

    /// Plays `moves` in the current game, all or none.
    ///
    /// # Errors
    /// If a move is illegal.
    pub fn play<'a>(
        &mut self,
        moves: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), EngineError> {
        play_all(&mut self.game, moves)
    }

    /// Takes back the last move and returns it, or `None` at the first position.
    pub fn undo(&mut self) -> Option<Move> {
        self.game.undo()
    }

    /// The `Move Overhead` option, for [`Limits::overhead`].
    pub fn overhead(&self) -> Duration {
        self.overhead
    }

    /// The `MultiPV` option, for [`Limits::multi_pv`].
    pub fn multi_pv(&self) -> usize {
        self.multi_pv
    }

    /// Chooses a move without playing it, or `None` if the game is over. It searches while the
    /// table that the level wants is still being solved.
    pub fn think(&mut self, limits: &Limits, observer: &mut dyn Observer) -> Option<Choice> {
        if self.lacks_table() {
            return self.think_as(None, limits, observer);
        }
        choose(&mut self.player, &self.game, limits, observer, &mut self.notices)
    }

    /// The choice of `adviser`, or else of the engine's own player, from the table if it comes.
    fn think_as(
        &mut self,
        mut adviser: Option<&mut Player>,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Option<Choice> {
        let mut limits = limits.clone();
        self.await_table_within(&mut limits, observer);
        if let Some(adviser) = &mut adviser {
            adviser.set_table(self.player.table().cloned());
        }
        let was_solving = self.is_solving();
        let player = adviser.as_deref_mut().unwrap_or(&mut self.player);
        // Taking a table up costs time that a clock may no longer have.
        if !was_solving || limits.time_allowed().is_some() {
            return choose(player, &self.game, &limits, observer, &mut self.notices);
        }
        let mut until = UntilTable { state: &mut self.table_state, observer };
        let choice = choose(player, &self.game, &limits, &mut until, &mut self.notices)?;
        // An endless search that runs out of depth has time to wait.
        self.await_table(
            if limits.is_bounded() { Duration::ZERO } else { Duration::MAX },
            observer,
        );
        match self.player.table() {
            Some(_) => self.think_as(adviser, &limits, observer),
            None => Some(choice),
        }
    }

    /// What the user should be told since the last call, such as that no table fits.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

/// The player's choice. A table that fails is dropped with a notice, and one that only lacks this
/// position is kept for the next.
fn choose(
    player: &mut Player,
    game: &Game,
    limits: &Limits,
    observer: &mut dyn Observer,
    notices: &mut Vec<String>,
) -> Option<Choice> {
    player.choose(game, limits, observer).unwrap_or_else(|why| {
        notices.push(format!("{why}; searching instead"));
        let kept = player.table().filter(|_| matches!(why, TableError::OnlyReached)).cloned();
        player.set_table(None);
        let searched = player.choose(game, limits, observer).unwrap_or_default();
        player.set_table(kept);
        searched
    })
}

fn play_all<'a>(
    game: &mut Game,
    moves: impl IntoIterator<Item = &'a str>,
) -> Result<(), EngineError> {
    for (played, text) in moves.into_iter().enumerate() {
        if let Err(cause) = game.play_text(text) {
            (0..played).for_each(|_| _ = game.undo());
            return Err(EngineError::Move { number: played + 1, cause });
        }
    }
    Ok(())
}
