//! What all requests share.

use std::num::NonZero;
use std::sync::{Arc, Mutex};
use std::thread;

use axum::extract::State;
use ponghauki_api::{Answer, Api, Work};
use ponghauki_arena::Opponent;
use ponghauki_solver::Budget;

use crate::queue::Queue;
use crate::rooms::Lobby;
use crate::{ServeError, Settings, limits};

pub struct Program {
    pub name: String,
    pub player: Mutex<Opponent>,
}

pub struct App {
    pub api: Api,
    pub program: Option<Program>,
    pub program_turns: Queue,
    pub uploads: Queue,
    queues: [Queue; 4],
    pub lobby: Arc<Lobby>,
    pub settings: Settings,
}

pub type Shared = State<Arc<App>>;

impl App {
    pub fn new(settings: Settings, program: Option<Opponent>) -> Result<Self, ServeError> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get).max(2);
        Ok(Self {
            lobby: Lobby::open(&settings)?,
            api: Api::new(settings.variant.clone(), settings.table.clone()),
            program: program
                .map(|it| Program { name: it.name().to_owned(), player: Mutex::new(it) }),
            program_turns: Queue::new(1),
            uploads: Queue::new(limits::UPLOADS),
            queues: [limits::MOVES_AT_ONCE, cores, cores, cores].map(Queue::new),
            settings,
        })
    }

    pub async fn run<T: Send + 'static>(
        self: Arc<Self>,
        kind: Work,
        work: impl FnOnce(&Api, &Budget) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let app = self.clone();
        self.queues[kind as usize].run(move |budget| work(&app.api, budget)).await
    }
}
