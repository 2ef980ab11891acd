//! Playing the schedule on several threads.
//!
//! Games finish in any order and are counted and written in the schedule's. So the records, and the
//! game at which a test stops, do not depend on the concurrency, and the records on disk are always
//! a beginning of the whole run.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use ponghauki_formats::pgn;
use ponghauki_formats::record::RecordWriter;

use super::folder::Folder;
use super::judge::Judge;
use super::ledger::Ledger;
use super::plan::Plan;
use super::referee::Referee;
use super::{Event, Results};
use crate::ArenaError;
use crate::channel::RunContext;
use crate::log::Log;
use crate::standings::Entry;

/// Quick games are taken in batches of about this long, so that threads seldom meet at the lock.
const BATCH_TIME: Duration = Duration::from_millis(1);
const LARGEST_BATCH: u64 = 256;
/// How many games each worker may play ahead of a slow one. This bounds the memory.
const LEAD: u64 = 2048;

/// Consecutive games, played and written out in memory.
#[derive(Default)]
struct Batch {
    /// Each with the lengths of the two texts after it.
    games: Vec<(Entry, [usize; 2])>,
    records: Vec<u8>,
    pgn: Vec<u8>,
}

struct Desk<'a> {
    ledger: Ledger<'a>,
    folder: Option<&'a mut Folder>,
    /// The first game that nobody has taken.
    next: u64,
    /// Batches that wait for an earlier one, by their first game.
    waiting: BTreeMap<u64, Batch>,
    failure: Option<ArenaError>,
}

struct Crew<'a> {
    plan: &'a Plan<'a>,
    context: RunContext<'a>,
    writer: Option<RecordWriter>,
    desk: Mutex<Desk<'a>>,
    report: &'a (dyn Fn(Event) + Sync),
}

pub(super) fn run<'a>(
    plan: &'a Plan,
    ledger: Ledger<'a>,
    folder: Option<&'a mut Folder>,
    log: Option<&'a Log>,
    report: &'a (dyn Fn(Event) + Sync),
) -> Result<Results, ArenaError> {
    let next = ledger.games();
    let crew = Crew {
        plan,
        context: RunContext { stop: &plan.settings.stop, log },
        writer: folder.is_some().then(|| RecordWriter::new(&plan.variant)),
        desk: Mutex::new(Desk { ledger, folder, next, waiting: BTreeMap::new(), failure: None }),
        report,
    };
    thread::scope(|scope| {
        for _ in 0..(plan.total() - next).min(plan.settings.concurrency.get() as u64) {
            let work = || {
                let _guard = StopOnPanic(&crew);
                crew.work().unwrap_or_else(|error| crew.fail(error));
            };
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                crew.fail(error.into());
            }
        }
    });
    let desk = crew.desk.into_inner().unwrap_or_else(PoisonError::into_inner);
    desk.failure.map_or(Ok(desk.ledger.into_results()), Err)
}

/// The others would wait for ever for the games of a worker that has panicked.
struct StopOnPanic<'a, 'b>(&'a Crew<'b>);

impl Drop for StopOnPanic<'_, '_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}

impl<'a> Crew<'a> {
    fn desk(&self) -> MutexGuard<'_, Desk<'a>> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop(&self) {
        self.context.stop.store(true, Ordering::Relaxed);
    }

    fn fail(&self, error: ArenaError) {
        self.stop();
        self.desk().failure.get_or_insert(error);
    }

    fn work(&self) -> Result<(), ArenaError> {
        let (mut referee, mut size) = (Referee::new(self.plan, self.context), 1);
        let mut judge = Judge::new(self.plan);
        while let Some(games) = self.take(size) {
            let (started, mut batch) = (Instant::now(), Batch::default());
            for index in games.clone() {
                let Some(record) = referee.play(index)? else { break };
                let summary = judge.summarize(record)?;
                if let Some(writer) = &self.writer {
                    writer.write(&mut batch.records, record)?;
                    pgn::write(&mut batch.pgn, record)?;
                }
                batch.games.push((summary, [batch.records.len(), batch.pgn.len()]));
            }
            size = if started.elapsed() < BATCH_TIME { size * 2 } else { size / 2 };
            size = size.clamp(1, LARGEST_BATCH);
            self.hand_in(games.start, batch);
        }
        Ok(())
    }

    /// Up to `size` games of one pairing, or `None` when there are no more to play.
    fn take(&self, size: u64) -> Option<Range<u64>> {
        let settings = self.plan.settings;
        loop {
            let mut desk = self.desk();
            if self.plan.is_stopped() || desk.ledger.is_complete() || desk.next == self.plan.total()
            {
                return None;
            }
            let first = desk.next;
            if first - desk.ledger.games() < LEAD.saturating_mul(settings.concurrency.get() as u64)
            {
                // A new pairing may be far slower than the last.
                let round = first % settings.games;
                desk.next += size.min(round + 1).min(settings.games - round);
                return Some(first..desk.next);
            }
            drop(desk);
            thread::sleep(BATCH_TIME);
        }
    }

    fn hand_in(&self, first: u64, batch: Batch) {
        let desk = &mut *self.desk();
        desk.waiting.insert(first, batch);
        while desk.failure.is_none()
            && !desk.ledger.is_complete()
            && let Some(batch) = desk.waiting.remove(&desk.ledger.games())
        {
            let mut counted = [0; 2];
            for (summary, lengths) in &batch.games {
                desk.ledger.count(summary);
                counted = *lengths;
                if desk.ledger.is_complete() {
                    break;
                }
            }
            if let Some(folder) = &mut desk.folder {
                // Noted under the lock, so that nothing is written after a gap.
                let written = folder.append(&batch.records[..counted[0]], &batch.pgn[..counted[1]]);
                desk.failure = written.err().map(ArenaError::from);
            }
        }
        if desk.failure.is_some() || (desk.ledger.is_complete() && desk.next > desk.ledger.games())
        {
            self.stop();
        }
        (self.report)(Event::Progress { done: desk.ledger.games(), total: self.plan.total() });
    }
}
