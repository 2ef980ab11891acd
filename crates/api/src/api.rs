//! What all requests share: the home game, and the tables and players that are kept.

use ponghauki_formats::variant;
use ponghauki_rules::{Game, Variant};
use ponghauki_solver::{Budget, Judge, SolveOptions, Table, TableError, TablePolicy};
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
    pub(crate) players: Players,
}

impl Api {
    /// `home` is the game of requests that name none. Its `table` may be of any size.
    pub fn new(home: Variant, table: Option<Table>) -> Self {
        let tables = visitors_policy().keep(limits::SOLVED_VARIANTS);
        let tables = table.into_iter().fold(tables, TablePolicy::given);
        Self { home, tables, players: Players::default() }
    }

    /// The `variant` of a request: a built-in game's name, or rules as an object or as its text.
    pub fn variant(&self, named: &Option<Value>) -> Answer<Variant> {
        let Some(named) = named else { return Ok(self.home.clone()) };
        variant::from_value(named, UNNAMED)
            .map_err(|fault| Kind::BadInput.because(format!("in the variant, {fault}")))
    }

    /// The table for work that reads all of it, which a large home game is therefore denied.
    pub(crate) fn small_table(&self, variant: &Variant, budget: &Budget) -> Answer<Table> {
        visitors_policy().admit(variant)?;
        Ok(self.tables.table(variant, None, &options(budget))?)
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
        let mut judge = Judge::new(&self.tables.table(variant, None, &options(budget))?);
        judge.set_budget(budget.clone());
        Ok(Some(judge))
    }
}

pub fn visitors_policy() -> TablePolicy {
    TablePolicy::default().positions(limits::SOLVED_POSITIONS)
}

pub fn options(budget: &Budget) -> SolveOptions<'_> {
    SolveOptions::default().memory(SolveOptions::QUICK_MEMORY).budget(budget)
}
