//! What all requests share.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;

use axum::extract::State;
use ponghauki_api::{Answer, Api, Work};
use ponghauki_solver::Budget;

use crate::queue::Queue;
use crate::rooms::Lobby;
use crate::{ServeError, Settings, limits};

pub struct App {
    pub api: Api,
    pub uploads: Queue,
    queues: [Queue; 4],
    pub lobby: Arc<Lobby>,
    pub settings: Settings,
}

pub type Shared = State<Arc<App>>;

impl App {
    pub fn new(settings: Settings) -> Result<Self, ServeError> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get).max(2);
        Ok(Self {
            lobby: Lobby::open(&settings)?,
            api: Api::new(settings.variant.clone(), settings.table.clone()),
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
