//! A tournament: the steps from its settings to its results.

mod change;
mod fixtures;
mod folder;
mod ledger;
mod openings;
mod plan;
mod recovery;
mod referee;
mod results;
mod runs;
mod schedule;
mod seat;
mod settings;
mod stored;
mod swiss;
mod workers;

use std::sync::Arc;

use ponghauki_formats::Fault;

use crate::{ArenaError, Event, seed};
use folder::Folder;
use ledger::Ledger;
pub use openings::Openings;
use plan::Plan;
pub use results::Results;
pub use runs::{RunRecord, Runs};
pub use schedule::{Schedule, Shard};
pub use settings::Tournament;
use stored::StoredSettings;

impl Tournament {
    /// Plays it, and calls `report` from any of its threads.
    ///
    /// # Errors
    /// Before any game if a setting is wrong, a program cannot be started or the folder holds
    /// another run; later only if the disk, the system or the table fails.
    pub fn play(&self, report: &(dyn Fn(Event) + Sync)) -> Result<Results, ArenaError> {
        self.check()?;
        let warn = |text: &str| report(Event::Warning(text));
        let earlier = self.earlier_run()?;
        if self.table.is_some() && earlier.as_ref().is_some_and(|run| !run.has_table) {
            // What fits the memory changes with the solver, and the levels' play with the table.
            warn("the run began without a table, so it goes on without one");
            return Self { table: None, ..self.clone() }.play(report);
        }
        let seed = self.seed.or(earlier.as_ref().map(|it| it.seed)).or(self.shard.map(|_| 1));
        let is_uniform = earlier.as_ref().is_some_and(StoredSettings::has_uniform_openings);
        let plan = Plan::new(self, seed.unwrap_or_else(seed::draw), is_uniform)?;
        let mut stored = StoredSettings::of(&plan);
        if let Some((earlier, path)) = earlier.as_ref().zip(self.out.as_deref()) {
            stored.continue_from(earlier, &plan, path)?;
        }
        if let Some(limit) = plan.variant.max_plies().filter(|_| self.variant.max_plies().is_none())
        {
            warn(&format!("these rules have no draw rule, so games are drawn at ply {limit}"));
        }
        seat::preflight(&plan, &warn)?;
        let mut ledger = Ledger::new(&plan, &stored.stages());
        stored.scheduled = Some(ledger.scheduled());
        let Some(path) = &self.out else {
            return Ok(workers::run(&plan, ledger, None, report)?.into_results());
        };
        let mut folder = Folder::open(path, earlier.as_ref(), ledger.next(), self.sprt.is_some())?;
        if earlier.is_none() && self.resume {
            warn(&format!("{} holds no run to resume, so a new one begins", path.display()));
        }
        if earlier.is_some() {
            if !stored.replay.is_empty() {
                // From here on, however this run ends, the next one knows what is to be played again.
                stored.write(path)?;
            }
            let replay = std::mem::take(&mut stored.replay);
            if !recovery::recover(&mut folder, &plan, &replay, &mut ledger, report)? {
                return Ok(ledger.into_results());
            }
        }
        stored.write(path)?;
        if self.log {
            plan.log.set(Arc::new(folder.open_log()?)).ok();
        }
        let ledger = workers::run(&plan, ledger, Some(&mut folder), report)?;
        folder.close(ledger.end())?;
        if let Some(failure) = plan.log.get().and_then(|log| log.failure()) {
            warn(&format!("the protocol log is incomplete: {failure}"));
        }
        Ok(ledger.into_results())
    }

    /// The settings of the run in the folder, if there is one to go on with.
    fn earlier_run(&self) -> Result<Option<StoredSettings>, ArenaError> {
        let Some(path) = &self.out else { return Ok(None) };
        let refusal = |why| Fault::new(why).in_file(path);
        if !self.continues() && StoredSettings::exists(path) {
            return Err(ArenaError::EarlierRun(refusal("it holds an earlier run")));
        }
        let earlier = StoredSettings::read(path)?;
        if earlier.is_none() && (self.extend || !self.replay.is_empty()) {
            return Err(
                refusal("it holds no run to extend or to play again; check the path").into()
            );
        }
        Ok(earlier)
    }
}
