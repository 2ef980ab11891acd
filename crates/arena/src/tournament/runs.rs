//! The records of several runs as one, with the shards of each run put together.

use std::path::{Path, PathBuf};

use ponghauki_formats::record::{Record, Records};
use ponghauki_formats::{Fault, FileError, listed, text};
use ponghauki_rules::Variant;
use ponghauki_standings::{RECORDS_FILE, RunCheck, Submitted, unfinished};

use super::folder::REPLACED_PREFIX;
use super::stored::StoredSettings;
use crate::ArenaError;
use crate::error::{in_file, require};

const MOST_LISTED: usize = 20;

/// A record, and where it comes from.
#[derive(Clone, Debug)]
pub struct RunRecord {
    /// Its run's place among the [`Runs::names`].
    pub run: usize,
    /// Its number in that run: the one that it states, or else its place in its file.
    pub number: u64,
    /// The game.
    pub record: Record,
}

/// One file of records.
#[derive(Clone, Debug)]
struct Part {
    name: String,
    file: PathBuf,
    settings: Option<StoredSettings>,
}

/// Runs whose games are added up together.
#[derive(Debug)]
pub struct Runs {
    /// Each run's file, or its shards in their order.
    runs: Vec<Vec<Part>>,
    names: Vec<String>,
    warnings: Vec<String>,
}

impl Runs {
    /// Each path is a file of records, or a run's folder.
    ///
    /// # Errors
    /// If a file is missing or given twice, or a shard is given twice or has other settings than
    /// those that it should complete.
    pub fn open(paths: &[PathBuf]) -> Result<Self, ArenaError> {
        let (mut runs, mut files) = (Vec::<Vec<Part>>::new(), Vec::new());
        let parts: Vec<_> = paths.iter().map(|path| Part::new(path)).collect();
        let (replaced, parts): (Vec<_>, Vec<_>) =
            parts.iter().cloned().partition(|part| parts.iter().any(|it| part.is_replaced_by(it)));
        let left_out =
            |it: &Part| format!("{} is left out, since its games were played again", it.name);
        let mut warnings: Vec<_> = replaced.iter().map(left_out).collect();
        for part in parts {
            part.file.metadata().map_err(in_file(&part.file))?;
            // A pipe has no path of its own.
            let file = part.file.canonicalize().unwrap_or(part.file.clone());
            require!(!files.contains(&file), "{} is given twice; name it once", part.name);
            files.push(file);
            match runs.iter_mut().find(|run| part.is_sharded_with(&run[0])) {
                Some(run) => run.push(part),
                None => runs.push(vec![part]),
            }
        }
        for run in &mut runs {
            run.sort_by_key(Part::shard_number);
        }
        for (place, run) in runs.iter().enumerate() {
            let others = runs.iter().map(|other| &other[0]).filter(|it| it.file != run[0].file);
            warnings.extend(check_shards(run, others)?);
            warnings.extend(runs[..place].iter().find_map(|earlier| run[0].unlike(&earlier[0])));
        }
        let name = |run: &Vec<Part>| match &run[..] {
            [first, .., last] => format!("{} to {}", first.name, last.name),
            _ => run[0].name.clone(),
        };
        Ok(Self { names: runs.iter().map(name).collect(), runs, warnings })
    }

    /// The name of each run. Its shards share one.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The submissions that the runs played, by their players' names.
    pub fn submissions(&self) -> impl Iterator<Item = (&str, &Submitted)> {
        let settings = self.runs.iter().filter_map(|run| run[0].settings.as_ref());
        settings.flat_map(StoredSettings::submissions)
    }

    /// Shows `visit` each game once. One that does not state its rules is replayed under `fallback`.
    /// Returns why the games together may not be what was meant: a missing shard, an unfinished
    /// run, repeated lines, or runs under other conditions than each other.
    ///
    /// # Errors
    /// Those of `visit`, and if a record is damaged.
    pub fn read<E: From<FileError>>(
        &self,
        fallback: &Variant,
        mut visit: impl FnMut(RunRecord) -> Result<(), E>,
    ) -> Result<Vec<String>, E> {
        let mut checks: Vec<RunCheck> = self.runs.iter().map(|_| RunCheck::default()).collect();
        let mut warnings = self.warnings.clone();
        for (run, parts) in self.runs.iter().enumerate() {
            // A copy of a run is checked against the original.
            let original = self.runs[..run].iter().position(|it| it[0].has_settings_of(&parts[0]));
            let check = &mut checks[original.unwrap_or(run)];
            for Part { name, file, settings } in parts {
                let (mut records, mut place) = (Records::new(text::open(file)?, fallback), 0);
                let mut games = 0;
                while let Some(record) = records.next() {
                    let record = record.map_err(|fault| fault.in_file(file))?;
                    place += 1;
                    if check.admit(&record) {
                        games += 1;
                        visit(RunRecord { run, number: record.number.unwrap_or(place), record })?;
                    }
                    if let Some(number) =
                        check.clash().filter(|_| settings.is_some() && original.is_none())
                    {
                        let why = format!("an earlier line has another game {number}; remove one");
                        return Err(Fault::on_line(records.line(), why).in_file(file).into());
                    }
                }
                let own = settings.as_ref().filter(|it| it.sprt.is_none() && original.is_none());
                warnings.extend(own.and_then(|it| unfinished(name, games, it.scheduled?)));
            }
        }
        for ((check, name), parts) in checks.iter().zip(&self.names).zip(&self.runs) {
            // The settings tell better than the records whether a run is finished.
            match parts[0].settings {
                Some(_) => warnings.extend(check.repeats(name)),
                None => warnings.extend(check.warnings(name)),
            }
        }
        Ok(warnings)
    }
}

/// Refuses shards that do not belong together, and names those that are missing.
fn check_shards<'a>(
    run: &[Part],
    mut others: impl Iterator<Item = &'a Part>,
) -> Result<Option<String>, ArenaError> {
    let Some((settings, shard)) = run[0].settings.as_ref().and_then(|it| Some((it, it.shard()?)))
    else {
        return Ok(None);
    };
    for pair in run.windows(2) {
        let (first, second, number) = (&pair[0].name, &pair[1].name, pair[0].shard_number());
        require!(
            number != pair[1].shard_number(),
            "shard {number}/{} is given twice, as {first} and {second}; leave one out",
            shard.count
        );
    }
    let is_missing = |number: &u32| run.binary_search_by_key(number, Part::shard_number).is_err();
    let missing: Vec<u32> = (1..=shard.count).filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(None);
    }
    if let Some(other) = others.find(|other| other.shard_number() > 0)
        && let Some(theirs) = &other.settings
        && let Some(change) =
            theirs.change_in_run_from(settings).or_else(|| theirs.change_from(settings))
    {
        return Err(ArenaError::Setting(format!(
            "{} is a shard from other settings than {}: {change}; play it again with the same",
            other.name, run[0].name
        )));
    }
    let some = missing.iter().take(MOST_LISTED).map(|number| format!("{number}/{}", shard.count));
    let some = some.chain((missing.len() > MOST_LISTED).then(|| "more".to_owned()));
    let (noun, verb) = if missing.len() == 1 { ("shard", "is") } else { ("shards", "are") };
    Ok(Some(format!("{noun} {} {verb} missing beside {}", listed(some, "and"), run[0].name)))
}

impl Part {
    fn new(path: &Path) -> Self {
        let file = if path.is_dir() { path.join(RECORDS_FILE) } else { path.to_owned() };
        let folder = file.parent().filter(|_| file.ends_with(RECORDS_FILE));
        // Records stand by themselves, whatever lies beside them.
        let settings = folder.and_then(|folder| StoredSettings::read(folder).ok().flatten());
        Self { name: path.display().to_string(), file, settings }
    }

    /// 0 if it is no shard.
    fn shard_number(&self) -> u32 {
        self.settings.as_ref().and_then(StoredSettings::shard).map_or(0, |shard| shard.number)
    }

    fn has_settings_of(&self, other: &Self) -> bool {
        let both = self.settings.as_ref().zip(other.settings.as_ref());
        both.is_some_and(|(own, theirs)| own.change_in_run_from(theirs).is_none())
    }

    fn is_sharded_with(&self, other: &Self) -> bool {
        let count = |it: &Self| Some(it.settings.as_ref()?.shard()?.count);
        count(self).is_some() && count(self) == count(other) && self.has_settings_of(other)
    }

    /// Whether it holds games that were put aside, and `other` those that replaced them.
    fn is_replaced_by(&self, other: &Self) -> bool {
        let folder = |it: &Self| Some(it.file.canonicalize().ok()?.parent()?.to_owned());
        self.file.file_name().is_some_and(|it| it.to_string_lossy().starts_with(REPLACED_PREFIX))
            && other.file.ends_with(RECORDS_FILE)
            && folder(self) == folder(other)
    }

    /// Why its games should perhaps not be added to those of another run.
    fn unlike(&self, other: &Self) -> Option<String> {
        let (own, theirs) = self.settings.as_ref().zip(other.settings.as_ref())?;
        let change = own.change_in_conditions_from(theirs)?;
        Some(format!("{} has other settings than {}: {change}", self.name, other.name))
    }
}
