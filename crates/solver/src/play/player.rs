//! A level, with the table, the searcher and the random numbers that it plays with.

use std::sync::Arc;

use ponghauki_rules::{Game, Move};
use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::memo::{Answer, Memo, Question};
use super::traps::Traps;
use super::{Choice, Source};
use crate::counter::Counter;
use crate::{Budget, Judge, Level, Limits, Observer, Score, Search, Table, TableError, Value};

/// Plays at a level.
///
/// Every level is one scheme: on some share of its moves it takes any legal move, and otherwise one
/// of its favourites, both uniformly. [`Player::choose`] draws from that and [`Player::policy`]
/// states it.
#[derive(Debug)]
pub struct Player {
    level: Level,
    pub(super) judge: Option<Judge>,
    traps: Option<Traps>,
    pub(super) search: Search,
    memo: Memo,
    pub(super) budget: Budget,
    visited: u64,
    rng: Xoshiro256PlusPlus,
    latest: Answer,
    judged: Vec<(Move, Value)>,
}

impl Player {
    /// A player with no table. The same seed gives the same play, unless a time limit cuts a
    /// search short; without one, games differ.
    pub fn new(level: Level, seed: Option<u64>) -> Self {
        Self {
            level,
            judge: None,
            traps: None,
            search: Search::default(),
            memo: Memo::default(),
            budget: Budget::new(),
            visited: 0,
            rng: rng(seed),
            latest: Answer { favourites: Vec::new(), source: Source::Chance },
            judged: Vec::new(),
        }
    }

    /// Its level.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Changes its level. See [`Player::set_table`] for the time that this can take.
    pub fn set_level(&mut self, level: Level) {
        if std::mem::replace(&mut self.level, level) != level {
            self.prepare();
        }
    }

    /// Seeds its random numbers anew, as in [`Player::new`].
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.rng = rng(seed);
    }

    /// Its table.
    pub fn table(&self) -> Option<&Table> {
        self.judge.as_ref().map(Judge::table)
    }

    /// Gives it the table of the variant that it will play. Without one, the table levels search.
    ///
    /// A trapper studies the table here, so that its moves are look-ups. That takes from
    /// microseconds to some tens of milliseconds, so keep a player for many games.
    pub fn set_table(&mut self, table: Option<Table>) {
        (self.judge, self.traps) = (table.as_ref().map(Judge::new), None);
        self.prepare();
    }

    fn prepare(&mut self) {
        self.memo.clear();
        if let Some(table) = self.judge.as_ref().map(Judge::table)
            && self.level == Level::Trapper
            && self.traps.is_none()
        {
            self.traps = Traps::new(table, table.variant(), &self.budget).ok();
        }
    }

    /// Charges all its later work to `budget`, a trapper's study of the table included. Plain
    /// look-ups and remembered answers cost nothing.
    ///
    /// Once the budget has stopped, it still answers, with the best that it has found. So a policy
    /// is the level's true one only if [`Budget::check`] passes afterwards.
    pub fn set_budget(&mut self, budget: Budget) {
        self.search.set_budget(budget.clone());
        self.budget = budget;
    }

    /// The positions that it has visited in all its thinking so far: a measure of its work that is
    /// the same on every machine. Plain look-ups add nothing.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// Sets the size of its transposition table in MiB.
    pub fn set_hash(&mut self, mib: usize) {
        self.search = Search::new(mib);
        self.search.set_budget(self.budget.clone());
        self.memo.clear();
    }

    /// A move under [`Limits::casual`], or `None` if the game is over.
    ///
    /// # Errors
    /// If the table fails, or is for other rules than the game.
    #[inline]
    pub fn pick(&mut self, game: &Game) -> Result<Option<Move>, TableError> {
        Ok(self.choose(game, &Limits::casual(), &mut ())?.map(|choice| choice.chosen))
    }

    /// A move within `limits`, or `None` if there is none to make.
    ///
    /// # Errors
    /// If the table fails, or is for other rules than the game.
    #[inline]
    pub fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Option<Choice>, TableError> {
        // One half of a roll decides whether to think, and the other which move to take.
        let roll = self.rng.next_u64();
        let careless = f64::from(roll as u32) < self.level.carelessness() * (1_u64 << 32) as f64;
        let Answer { favourites, source } = match careless {
            true => self.favour_all(game, limits),
            false => self.favour_best(game, limits, observer)?,
        };
        let place = ((roll >> 32) * favourites.len() as u64) >> 32;
        Ok(favourites.get(place as usize).map(|&chosen| Choice { chosen, source: source.clone() }))
    }

    /// The chance of each legal move under [`Player::pick`], in the order of [`Game::moves`].
    ///
    /// # Errors
    /// If the table fails, or is for other rules than the game.
    pub fn policy(&mut self, game: &Game) -> Result<Vec<(Move, f64)>, TableError> {
        let carelessness = self.level.carelessness();
        let by_chance = carelessness / game.moves().count() as f64;
        let favourites = match carelessness < 1.0 {
            true => &self.favour_best(game, &Limits::casual(), &mut ())?.favourites[..],
            false => &[],
        };
        let by_choice = (1.0 - carelessness) / favourites.len() as f64;
        let chance = |next| by_chance + if favourites.contains(&next) { by_choice } else { 0.0 };
        Ok(game.moves().map(|next| (next, chance(next))).collect())
    }

    #[inline]
    fn favour_all(&mut self, game: &Game, limits: &Limits) -> &Answer {
        self.latest.favourites.clear();
        game.moves()
            .filter(|&next| limits.allows(next))
            .for_each(|it| self.latest.favourites.push(it));
        self.latest.source = Source::Chance;
        &self.latest
    }

    #[inline]
    fn favour_best(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<&Answer, TableError> {
        let question = match self.judge {
            _ if game.outcome().is_some() || !limits.only_moves.is_empty() => None,
            Some(_) if self.level.uses_table() => Question::for_table(game),
            _ => Some(Question::for_search(game, limits, self.depth(limits))),
        };
        if let Some(place) = question.as_ref().and_then(|it| self.memo.find(game.variant(), it)) {
            return Ok(self.memo.answer(place));
        }
        let was_stopped = self.think(game, limits, observer)?;
        if let Some(question) = question.filter(|_| !was_stopped) {
            self.memo.keep(question, &self.latest);
        }
        Ok(&self.latest)
    }

    /// Works out the latest answer, and returns whether work on the table was stopped.
    fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<bool, TableError> {
        let Some(judge) = self.judge.as_mut().filter(|_| self.level.uses_table()) else {
            self.favour_searched(game, limits, observer);
            return Ok(false);
        };
        // Always a part, since the observer may cancel it.
        let budget = limits
            .time_allowed()
            .map_or_else(|| self.budget.child(), |it| self.budget.with_time(it));
        let mut counter = Counter::new(&budget, observer);
        let proven = judge.count_moves(game, &mut self.judged, &mut counter)?;
        self.judged.retain(|&(next, _)| limits.allows(next));
        let best = self.judged.iter().map(|&(_, value)| value).max().unwrap_or(Value::Draw);
        let Answer { favourites, source } = &mut self.latest;
        *source = Source::Table(Score::of_table(best, proven));
        favourites.clear();
        favourites.extend(self.judged.iter().filter(|it| it.1 == best).map(|&(next, _)| next));
        if self.level == Level::Trapper && best == Value::Draw && favourites.len() > 1 {
            // A table also serves games whose draw rules are not its own.
            if !self.traps.as_ref().is_some_and(|traps| traps.is_for(game.variant())) {
                self.traps = Traps::new(judge.table(), game.variant(), &self.budget).ok();
            }
            let Some(traps) = &mut self.traps else {
                return Ok(true);
            };
            traps.keep_best(judge.table(), game, favourites, &mut counter)?;
        }
        self.visited += counter.steps;
        Ok(counter.has_stopped())
    }

    fn favour_searched(&mut self, game: &Game, limits: &Limits, observer: &mut dyn Observer) {
        let limits = Limits { depth: Some(self.depth(limits)), ..limits.clone() };
        self.latest.favourites.clear();
        self.latest.source =
            self.search.run(game, &limits, observer).map_or(Source::Chance, |report| {
                self.latest.favourites.extend(&report.best_moves);
                self.visited += report.nodes;
                Source::Search(Arc::new(report))
            });
    }

    #[inline]
    fn depth(&self, limits: &Limits) -> u32 {
        let deepest = if self.level.uses_table() { Search::MAX_DEPTH } else { Level::HARD_DEPTH };
        limits.depth.map_or(deepest, |depth| depth.clamp(1, deepest))
    }
}

fn rng(seed: Option<u64>) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or_else(rand::random))
}
