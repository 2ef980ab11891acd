//! The one way to bound work and to stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::clock::Instant;

/// Reading the clock costs as much as several steps.
const STEPS_BETWEEN_CLOCK_READS: u64 = 1024;

/// Counts work, and stops it at a limit, at a deadline or on request.
///
/// A step of work is about one move made or one position looked at, and counts the same on every
/// machine. A clone is another handle on the same budget, for any thread.
///
/// ```
/// use ponghauki_solver::{Budget, Stopped};
///
/// let whole = Budget::new();
/// let part = whole.with_work(100);
/// assert_eq!(part.spend(101), Err(Stopped::OutOfWork));
/// assert_eq!((whole.spent(), whole.check()), (101, Ok(())));
/// whole.cancel();
/// assert_eq!(whole.child().check(), Err(Stopped::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget(Arc<Account>);

#[derive(Debug, Default)]
struct Account {
    parent: Option<Budget>,
    most_steps: Option<u64>,
    deadline: Option<Instant>,
    spent: AtomicU64,
    is_late: AtomicBool,
    is_cancelled: Arc<AtomicBool>,
}

/// Why a [`Budget`] allows no more work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// [`Budget::cancel`] was called.
    #[error("the work was cancelled")]
    Cancelled,
    /// The deadline has passed.
    #[error("the time allowed ran out")]
    OutOfTime,
    /// More steps were spent than allowed.
    #[error("the work allowed ran out")]
    OutOfWork,
}

impl Budget {
    /// A budget with no limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// A budget that is cancelled together with this one, and counts its work apart, so that
    /// threads share no counter. It has none of this one's own limits.
    #[must_use]
    pub fn fork(&self) -> Self {
        let (parent, is_cancelled) = (self.0.parent.clone(), self.0.is_cancelled.clone());
        Self(Arc::new(Account { parent, is_cancelled, ..Account::default() }))
    }

    /// A part of this budget: its work counts here too, and it stops when this does. Stopping the
    /// part leaves the whole as it is.
    #[must_use]
    pub fn child(&self) -> Self {
        self.limited(None, None)
    }

    /// A [child](Budget::child) that allows `steps` steps.
    #[must_use]
    pub fn with_work(&self, steps: u64) -> Self {
        self.limited(Some(steps), None)
    }

    /// A [child](Budget::child) that stops `time` from now.
    #[must_use]
    pub fn with_time(&self, time: Duration) -> Self {
        self.limited(None, Instant::now().checked_add(time))
    }

    pub(crate) fn limited(&self, most_steps: Option<u64>, deadline: Option<Instant>) -> Self {
        let parent = Some(self.clone());
        Self(Arc::new(Account { parent, most_steps, deadline, ..Account::default() }))
    }

    /// Stops all work under this budget.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// A guard that cancels this budget when it is dropped.
    pub fn cancel_on_drop(&self) -> CancelOnDrop {
        CancelOnDrop(self.clone())
    }

    /// Whether this budget, or one that it is a part of, has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.accounts().any(|account| account.is_cancelled.load(Relaxed))
    }

    /// The steps counted so far.
    pub fn spent(&self) -> u64 {
        self.0.spent.load(Relaxed)
    }

    /// The steps still allowed: `u64::MAX` if there is no limit.
    #[inline]
    pub fn work_left(&self) -> u64 {
        let left = |it: &Account| Some(it.most_steps?.saturating_sub(it.spent.load(Relaxed)));
        self.accounts().filter_map(left).min().unwrap_or(u64::MAX)
    }

    /// Counts `steps` steps. A deadline is noticed within about a thousand steps.
    ///
    /// # Errors
    /// If the work must stop.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<(), Stopped> {
        for account in self.accounts() {
            let before = account.spent.fetch_add(steps, Relaxed);
            if before.checked_add(steps).is_none() {
                account.spent.store(u64::MAX, Relaxed);
            }
            if steps >= STEPS_BETWEEN_CLOCK_READS - before % STEPS_BETWEEN_CLOCK_READS {
                account.read_clock();
            }
        }
        self.status()
    }

    /// Asks whether work may go on, with a look at the clock.
    ///
    /// # Errors
    /// If it must stop.
    pub fn check(&self) -> Result<(), Stopped> {
        self.accounts().for_each(Account::read_clock);
        self.status()
    }

    /// As [`Budget::check`], but by the last look at the clock.
    #[inline]
    pub(crate) fn status(&self) -> Result<(), Stopped> {
        // The whole comes first, so that a part which has run out does not hide that all must end.
        self.0.parent.as_ref().map_or(Ok(()), Self::status)?;
        let Account { most_steps, spent, is_late, is_cancelled, .. } = &*self.0;
        if is_cancelled.load(Relaxed) {
            Err(Stopped::Cancelled)
        } else if is_late.load(Relaxed) {
            Err(Stopped::OutOfTime)
        } else if most_steps.is_some_and(|most| spent.load(Relaxed) > most) {
            Err(Stopped::OutOfWork)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn accounts(&self) -> impl Iterator<Item = &Account> {
        std::iter::successors(Some(&*self.0), |account| Some(&*account.parent.as_ref()?.0))
    }
}

impl Account {
    fn read_clock(&self) {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.is_late.store(true, Relaxed);
        }
    }
}

/// Cancels a [`Budget`] when it is dropped, so that work ends once nobody waits for it.
#[derive(Debug)]
#[must_use = "dropping the guard cancels the budget"]
pub struct CancelOnDrop(Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
