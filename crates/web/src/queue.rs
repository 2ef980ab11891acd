//! Work that is too long for the threads that serve connections.

use std::sync::Arc;

use ponghauki_api::{Answer, Kind};
use ponghauki_solver::Budget;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::limits;

/// Lets a number of requests in at once.
pub struct Queue(Arc<Semaphore>);

impl Queue {
    pub fn new(at_once: usize) -> Self {
        Self(Arc::new(Semaphore::new(at_once)))
    }

    /// A turn, unless the wait grows too long.
    pub async fn wait(&self) -> Answer<OwnedSemaphorePermit> {
        let waited = tokio::time::timeout(limits::QUEUEING, self.0.clone().acquire_owned()).await;
        let busy = || Kind::Busy.because("the server is busy; try again shortly");
        waited.ok().and_then(Result::ok).ok_or_else(busy)
    }

    /// Runs `work` on a thread of its own when its turn comes. Its budget stops at the time limit,
    /// or as soon as the request is dropped, as it is when its sender leaves.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Budget) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let turn = self.wait().await?;
        let budget = Budget::new().with_time(limits::WORKING);
        let _request = budget.cancel_on_drop();
        let done = tokio::task::spawn_blocking(move || (work(&budget), drop(turn)).0).await;
        done.map_err(|panic| Kind::Failed.because(panic))?
    }
}

#[cfg(test)]
mod tests {
    use ponghauki_solver::Stopped;
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn a_dropped_request_cancels_its_work_and_gives_up_its_turn() {
        let (queue, (started, has_started)) = (Queue::new(1), oneshot::channel());
        let work = queue.run(move |budget| {
            started.send(budget.clone()).unwrap();
            while !budget.is_cancelled() {
                std::thread::yield_now();
            }
            Ok(())
        });
        let budget = tokio::select! { _ = work => unreachable!(), it = has_started => it.unwrap() };
        assert_eq!(budget.check(), Err(Stopped::Cancelled));
        queue.run(|_| Ok(())).await.unwrap();
    }
}
