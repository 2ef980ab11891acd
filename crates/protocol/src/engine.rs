//! The engine behind every protocol: a game, a player and the table that it plays from.

mod advice;
mod options;

use std::path::{Path, PathBuf};
use std::time::Duration;

use ponghauki_formats::{Fault, FileError};
use ponghauki_rules::{Game, Move, MoveError, Position, PositionError, Variant};
use ponghauki_solver::{
    Choice, Level, Limits, Observer, Player, PositionIndex, Search, SolveOptions, Table,
    TableError, UnknownLevel,
};

pub use options::{EngineOption, OptionKind};
pub(crate) use options::{is_rule_option, option_key};

/// A board of so few positions is prepared in about a millisecond, so on any clock.
const TINY_POSITIONS: u128 = 200;
/// A board that needs no more memory is prepared well within this much time for a move.
const SMALL_BOARD: (u128, Duration) = (1 << 20, Duration::from_millis(100));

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
    /// The rules that hold when the `Rules` option is empty.
    named: Variant,
    seed: Option<u64>,
    overhead: Duration,
    hash_mib: usize,
    memory: u64,
    table_file: Option<PathBuf>,
    /// Whether a table has been looked for since the rules last changed.
    prepared: bool,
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
            seed: None,
            overhead: options::DEFAULT_OVERHEAD,
            hash_mib: Search::DEFAULT_HASH_MIB,
            memory: SolveOptions::QUICK_MEMORY,
            table_file: None,
            prepared: false,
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

    /// Sets the bytes that the engine may spend on solving a board by itself.
    pub fn set_memory(&mut self, bytes: u64) {
        self.memory = bytes;
        self.prepared &= self.player.table().is_some();
    }

    /// Changes the rules, and starts a new game.
    pub fn set_variant(&mut self, variant: &Variant) {
        if !variant.plays_like(self.game.variant()) {
            self.forget_table();
        }
        (self.game, self.scratch) = (Game::new(variant), Game::new(variant));
    }

    /// Plays from a table file for the current rules; or, with `None`, no longer does.
    ///
    /// # Errors
    /// If the file is no sound table for the current rules.
    pub fn set_table_file(&mut self, path: Option<&Path>) -> Result<(), EngineError> {
        match path {
            Some(path) => {
                self.player.set_table(Some(Table::open(path, self.game.variant())?));
                self.prepared = true;
            }
            None if self.table_file.is_some() => self.forget_table(),
            None => {}
        }
        self.table_file = path.map(Path::to_owned);
        Ok(())
    }

    fn forget_table(&mut self) {
        self.player.set_table(None);
        self.prepared = false;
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

    /// Opens or computes the table that the level needs, unless that has been tried. This is the
    /// engine's only slow step besides searching.
    pub fn prepare(&mut self) {
        if self.player.level().uses_table() {
            self.look_for_table();
        }
    }

    fn look_for_table(&mut self) {
        if std::mem::replace(&mut self.prepared, true) {
            return;
        }
        let variant = self.game.variant();
        let opened = self.table_file.as_deref().map(|path| Table::open(path, variant));
        let opened =
            opened.and_then(|opened| opened.map_err(|why| self.notices.push(why.to_string())).ok());
        let options = SolveOptions::default().memory(self.memory);
        match opened.map_or_else(|| Table::solve_with(variant, &options), Ok) {
            Ok(table) => self.player.set_table(Some(table)),
            Err(why) => self.notices.push(format!("no table, so searching instead: {why}")),
        }
    }

    /// The `Move Overhead` option, for [`Limits::overhead`].
    pub fn overhead(&self) -> Duration {
        self.overhead
    }

    /// Chooses a move without playing it, or `None` if the game is over.
    pub fn think(&mut self, limits: &Limits, observer: &mut dyn Observer) -> Option<Choice> {
        let (variant, (memory, time)) = (self.game.variant(), SMALL_BOARD);
        let can_spare = |allowed| {
            PositionIndex::count(variant) <= TINY_POSITIONS
                || allowed >= time && Table::memory_needed(variant) <= memory
        };
        if !self.prepared && limits.time_allowed().is_none_or(can_spare) {
            self.prepare();
        }
        choose(&mut self.player, &self.game, limits, observer, &mut self.notices)
    }

    /// The play that the table expects from `first` on; at least `first` itself.
    pub(crate) fn table_line(&self, first: Move) -> Vec<Move> {
        const LONGEST: usize = 64;
        let line =
            self.player.table().and_then(|table| table.best_line(&self.game, first, LONGEST).ok());
        line.unwrap_or_else(|| vec![first])
    }

    /// What the user should be told since the last call, such as that no table fits.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

/// The player's choice. A table that fails is dropped with a notice.
fn choose(
    player: &mut Player,
    game: &Game,
    limits: &Limits,
    observer: &mut dyn Observer,
    notices: &mut Vec<String>,
) -> Option<Choice> {
    loop {
        match player.choose(game, limits, observer) {
            Ok(choice) => return choice,
            Err(why) => {
                notices.push(format!("{why}; searching instead"));
                player.set_table(None);
            }
        }
    }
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
