//! Counting the steps of an inner loop, and passing them to the budget in batches.

use crate::{Budget, Observer, Stopped};

const STEPS_BETWEEN_POLLS: u64 = 2048;

pub(crate) struct Counter<'a> {
    pub steps: u64,
    pub observer: &'a mut dyn Observer,
    budget: &'a Budget,
    charged: u64,
    next_poll: u64,
    stopped: Option<Stopped>,
}

impl<'a> Counter<'a> {
    #[inline]
    pub fn new(budget: &'a Budget, observer: &'a mut dyn Observer) -> Self {
        Self { steps: 0, observer, budget, charged: 0, next_poll: 0, stopped: None }
    }

    /// Counts `steps`, and then does as [`Counter::poll`].
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Stopped> {
        self.steps += steps as u64;
        self.poll()
    }

    /// Fails from the time on that the budget is found to have stopped.
    #[inline]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        if self.steps < self.next_poll { Ok(()) } else { self.charge() }
    }

    /// Whether a poll has failed.
    #[inline]
    pub fn has_stopped(&self) -> bool {
        self.stopped.is_some()
    }

    #[cold]
    fn charge(&mut self) -> Result<(), Stopped> {
        // The first poll comes before any real work, too early to trouble the observer.
        if self.next_poll > 0 && self.stopped.is_none() {
            self.observer.poll(self.budget);
        }
        self.stopped = self.stopped.or(self.budget.spend(self.steps - self.charged).err());
        self.charged = self.steps;
        self.stopped.map_or(Ok(()), Err)?;
        self.next_poll = self.steps + 1 + self.budget.work_left().min(STEPS_BETWEEN_POLLS - 1);
        Ok(())
    }
}

impl Drop for Counter<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.steps > self.charged {
            // The work is done, and a budget that has run out will say so to the next who asks.
            self.budget.spend(self.steps - self.charged).ok();
        }
    }
}
