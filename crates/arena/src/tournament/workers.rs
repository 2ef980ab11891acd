//! Playing the schedule on several threads.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use ponghauki_formats::pgn;
use ponghauki_formats::record::RecordWriter;
use ponghauki_standings::Entry;

use super::fixtures::Fixture;
use super::folder::Folder;
use super::ledger::Ledger;
use super::plan::Plan;
use super::referee::Referee;
use crate::{ArenaError, Event};

/// Quick games are taken in batches of about this long, so that threads seldom meet at the lock.
const BATCH_TIME: Duration = Duration::from_millis(1);
const LARGEST_BATCH: u64 = 256;
/// How many games each worker may play ahead of a slow one. This bounds the memory.
const LEAD: u64 = 2048;
const SCORE_INTERVAL: Duration = Duration::from_millis(200);

/// Consecutive games, played and written out in memory.
#[derive(Default)]
struct Batch {
    games: Vec<Entry>,
    records: Vec<u8>,
    pgn: Vec<u8>,
}

struct SharedState<'a, 'f> {
    ledger: Ledger<'a>,
    folder: Option<&'f mut Folder>,
    /// The index after the last game that a worker has taken.
    taken: u64,
    score_shown: Instant,
    failure: Option<ArenaError>,
}

struct WorkerPool<'a, 'f> {
    plan: &'a Plan<'a>,
    writer: Option<RecordWriter>,
    scheduled: Option<u64>,
    state: Mutex<SharedState<'a, 'f>>,
    report: &'f (dyn Fn(Event) + Sync),
}

pub(super) fn run<'a: 'f, 'f>(
    plan: &'a Plan,
    ledger: Ledger<'a>,
    folder: Option<&'f mut Folder>,
    report: &'f (dyn Fn(Event) + Sync),
) -> Result<Ledger<'a>, ArenaError> {
    let missing = ledger.scheduled() - ledger.finished();
    let (scheduled, writer) =
        (ledger.whole_schedule(), folder.is_some().then(|| RecordWriter::new(&plan.variant)));
    let state =
        SharedState { ledger, folder, taken: 0, score_shown: Instant::now(), failure: None };
    let pool = WorkerPool { plan, writer, scheduled, state: Mutex::new(state), report };
    thread::scope(|scope| {
        for _ in 0..missing.min(plan.settings.concurrency.get() as u64) {
            let work = || {
                let _guard = StopOnPanic(plan);
                pool.work().unwrap_or_else(|error| pool.fail(error));
            };
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                pool.fail(error.into());
            }
        }
    });
    let state = pool.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    state.failure.map_or(Ok(state.ledger), Err)
}

/// The others would wait for ever for the games of a worker that has panicked.
struct StopOnPanic<'a>(&'a Plan<'a>);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.settings.budget.cancel();
        }
    }
}

impl<'a: 'f, 'f> WorkerPool<'a, 'f> {
    fn state(&self) -> MutexGuard<'_, SharedState<'a, 'f>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fail(&self, error: ArenaError) {
        self.plan.settings.budget.cancel();
        self.state().failure.get_or_insert(error);
    }

    fn work(&self) -> Result<(), ArenaError> {
        let (mut referee, mut size) = (Referee::new(self.plan), 1);
        let mut summarize = self.plan.summarizer();
        while let Some(first) = self.take(size) {
            let (started, mut batch) = (Instant::now(), Batch::default());
            for fixture in first.onwards() {
                let Some(record) = referee.play(fixture)? else { break };
                record.scheduled = self.scheduled;
                batch.games.push(summarize(record)?);
                if let Some(writer) = &self.writer {
                    writer.write(&mut batch.records, record)?;
                    pgn::write(&mut batch.pgn, record)?;
                }
            }
            size = if started.elapsed() < BATCH_TIME { size * 2 } else { size / 2 };
            size = size.clamp(1, LARGEST_BATCH);
            for player in first.players {
                let warn = |text: &str| (self.report)(Event::Warning(text));
                self.plan.settings.entrants[player].pass_on_notice(&self.plan.names[player], &warn);
            }
            self.hand_in(first.index, batch);
        }
        Ok(())
    }

    /// The first of up to `size` games of one pairing, or `None` when there are no more to play.
    fn take(&self, size: u64) -> Option<Fixture> {
        let settings = self.plan.settings;
        let lead = LEAD.saturating_mul(settings.concurrency.get() as u64);
        loop {
            let mut state = self.state();
            if self.plan.is_stopped() || state.ledger.is_complete() {
                return None;
            }
            match state.ledger.first_missing(state.taken) {
                Some(first) if first.index - state.ledger.next() < lead => {
                    // A program can hang in any game, and the game before must be on record by then.
                    let is_batched = settings.sprt.is_none()
                        && first.players.iter().all(|&it| settings.entrants[it].is_built_in());
                    // A new pairing may be far slower than the last.
                    let most = if is_batched { (size - 1).min(first.round) } else { 0 };
                    let followers = first.followers.min(most);
                    state.taken = first.index + followers + 1;
                    return Some(Fixture { followers, ..first });
                }
                None if !state.ledger.has_rounds_to_pair() => return None,
                _ => drop(state),
            }
            thread::sleep(BATCH_TIME);
        }
    }

    fn hand_in(&self, first: u64, Batch { games, records, pgn }: Batch) {
        let state = &mut *self.state();
        if games.is_empty() || state.failure.is_some() || state.ledger.is_complete() {
            return;
        }
        if let Some(folder) = &mut state.folder {
            // Noted under the lock, so that nothing is written after a torn line.
            let written = folder.append(first..first + games.len() as u64, [&records, &pgn]);
            state.failure = written.err().map(ArenaError::from);
        }
        let ledger = &mut state.ledger;
        ledger.hand_in(first, games);
        if state.failure.is_some() || (ledger.is_complete() && state.taken > ledger.next()) {
            self.plan.settings.budget.cancel();
        }
        (self.report)(Event::Progress { done: ledger.finished(), total: ledger.scheduled() });
        if state.score_shown.elapsed() >= SCORE_INTERVAL {
            state.score_shown = Instant::now();
            ledger.latest_pairing().iter().for_each(|it| (self.report)(Event::Score(it)));
        }
    }
}
