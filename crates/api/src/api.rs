//! What all requests share: the home game, and the tables and players that are kept.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use ponghauki_formats::variant;
use ponghauki_rules::{Game, Variant};
use ponghauki_solver::{Budget, Judge, Progress, SolveOptions, Table, TableError, TablePolicy};
use serde::Deserialize;
use serde_json::Value;

use crate::players::Players;
use crate::{Answer, Kind, limits};

/// The name of rules that come without one.
pub const UNNAMED: &str = "custom";

/// A request that names rules and nothing else.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subject {
    pub variant: Option<Value>,
}

/// What the [routes](crate::ROUTES) work with.
pub struct Api {
    pub(crate) home: Variant,
    pub(crate) tables: TablePolicy,
    /// As `tables`, but for the home game's, which may be too large to read all of.
    pub(crate) studied: TablePolicy,
    pub(crate) players: Players,
    progress: fn(Progress),
    /// By their text. Laying out a board that has no places takes far longer than a move.
    variants: Mutex<HashMap<String, Variant>>,
}

impl Api {
    /// `home` is the game of requests that name none. Its `table` may be of any size.
    pub fn new(home: Variant, table: Option<Table>) -> Self {
        let studied = TablePolicy::default().positions(limits::SOLVED_POSITIONS);
        let studied = studied.keep(limits::SOLVED_VARIANTS);
        let tables = table.into_iter().fold(studied.clone(), TablePolicy::given);
        let (players, variants) = Default::default();
        Self { home, tables, studied, players, progress: drop, variants }
    }

    /// For the user's own machine, where only memory limits a solve. `progress` hears of each.
    pub fn for_one_user(progress: fn(Progress)) -> Self {
        let tables = TablePolicy::default().keep(limits::OWN_TABLES);
        Self { studied: tables.clone(), tables, progress, ..Self::new(Variant::classic(), None) }
    }

    /// The options of work under `budget`.
    pub fn options<'a>(&'a self, budget: &'a Budget) -> SolveOptions<'a> {
        let options = SolveOptions::default().memory(SolveOptions::QUICK_MEMORY);
        options.budget(budget).progress(&self.progress)
    }

    /// The `variant` of a request: a built-in game's name, or rules as an object or as its text.
    pub fn variant(&self, named: &Option<Value>) -> Answer<Variant> {
        let Some(named) = named else { return Ok(self.home.clone()) };
        let (text, known) =
            (named.to_string(), || self.variants.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(variant) = known().get(&text) {
            return Ok(variant.clone());
        }
        let variant = variant::from_value(named, UNNAMED)
            .map_err(|fault| Kind::BadInput.because(format!("in the variant, {fault}")))?;
        let mut known = known();
        if known.len() >= limits::SOLVED_VARIANTS {
            known.clear();
        }
        Ok(known.entry(text).or_insert(variant).clone())
    }

    /// The table for work that reads all of it, which a large home game is therefore denied.
    pub(crate) fn small_table(&self, variant: &Variant, budget: &Budget) -> Answer<Table> {
        self.studied.admit(variant)?;
        Ok(self.tables.table(variant, None, &self.options(budget))?)
    }

    /// As [`Api::judge`], unless the table holds only what play reaches, and `game` began elsewhere.
    pub(crate) fn judge_of(&self, game: &Game, budget: &Budget) -> Answer<Option<Judge>> {
        let is_outside = |judge: &Judge| {
            matches!(judge.table().value(game.positions()[0]), Err(TableError::OnlyReached))
        };
        Ok(self.judge(game.variant(), budget)?.filter(|judge| !is_outside(judge)))
    }

    /// A judge under `budget`, unless the rules are too large to solve.
    pub(crate) fn judge(&self, variant: &Variant, budget: &Budget) -> Answer<Option<Judge>> {
        if self.tables.admit(variant).is_err() {
            return Ok(None);
        }
        let mut judge = Judge::new(&self.tables.table(variant, None, &self.options(budget))?);
        judge.set_budget(budget.clone());
        Ok(Some(judge))
    }
}
