//! What all requests share.

use std::net::SocketAddr;
use std::num::NonZero;
use std::sync::Arc;
use std::thread;

use axum::extract::State;
use ponghauki_rules::Variant;
use ponghauki_solver::{Budget, Judge, SolveOptions, Table, TablePolicy};

use crate::players::Players;
use crate::queue::Queue;
use crate::refusal::Answer;
use crate::rooms::Lobby;
use crate::{ServeError, Settings, limits};

/// Each kind of work waits in a queue of its own, so that none waits for a heavier kind.
#[derive(Clone, Copy)]
pub enum Work {
    /// A move, or a description of rules.
    Move,
    /// One whole game, or a lesson.
    Review,
    /// An atlas, odds or a tournament.
    Study,
}

pub struct App {
    /// The game of requests that name none.
    pub home: Variant,
    pub tables: TablePolicy,
    pub players: Players,
    pub uploads: Queue,
    queues: [Queue; 3],
    pub lobby: Arc<Lobby>,
    pub address: SocketAddr,
    pub behind_proxy: bool,
    pub is_private: bool,
}

pub type Shared = State<Arc<App>>;

impl App {
    pub fn new(settings: Settings, address: SocketAddr) -> Result<Self, ServeError> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get).max(2);
        let tables = visitors_policy().keep(limits::SOLVED_VARIANTS);
        Ok(Self {
            lobby: Lobby::open(&settings)?,
            is_private: settings.is_private(),
            home: settings.variant,
            tables: settings.table.into_iter().fold(tables, TablePolicy::given),
            players: Players::default(),
            uploads: Queue::new(limits::UPLOADS),
            queues: [limits::MOVES_AT_ONCE, cores, cores].map(Queue::new),
            address,
            behind_proxy: settings.behind_proxy,
        })
    }

    pub async fn run<T: Send + 'static>(
        self: Arc<Self>,
        kind: Work,
        work: impl FnOnce(&Self, &Budget) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let app = self.clone();
        self.queues[kind as usize].run(move |budget| work(&app, budget)).await
    }

    /// The table for work that reads all of it, which the owner's large one is therefore denied.
    pub fn small_table(&self, variant: &Variant, budget: &Budget) -> Answer<Table> {
        visitors_policy().admit(variant)?;
        Ok(self.tables.table(variant, None, &options(budget))?)
    }

    /// A judge under `budget`, unless the rules are too large to solve.
    pub fn judge(&self, variant: &Variant, budget: &Budget) -> Answer<Option<Judge>> {
        if self.tables.admit(variant).is_err() {
            return Ok(None);
        }
        let mut judge = Judge::new(&self.tables.table(variant, None, &options(budget))?);
        judge.set_budget(budget.clone());
        Ok(Some(judge))
    }
}

fn visitors_policy() -> TablePolicy {
    TablePolicy::default().positions(limits::SOLVED_POSITIONS)
}

pub fn options(budget: &Budget) -> SolveOptions<'_> {
    SolveOptions::default().memory(SolveOptions::QUICK_MEMORY).budget(budget)
}
