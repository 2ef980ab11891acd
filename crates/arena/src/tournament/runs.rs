//! The records of several runs as one, with the shards of each run put together.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use ponghauki_formats::record::{Record, Records};
use ponghauki_formats::{FileError, counted, grouped, listed, text};
use ponghauki_rules::Variant;
use ponghauki_standings::RECORDS_FILE;

use super::stored::StoredSettings;
use crate::ArenaError;
use crate::error::{in_file, require};

const MOST_LISTED: usize = 20;

/// A record, and where it comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunRecord {
    /// Its run's place among the [`Runs::names`].
    pub run: usize,
    /// Its number in that run: the one that it states, or else its place in its file.
    pub number: u64,
    /// The game.
    pub record: Record,
}

/// One file of records.
#[derive(Debug)]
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
        for path in paths {
            let part = Part::new(path);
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
        let mut warnings = Vec::new();
        for run in &mut runs {
            run.sort_by_key(Part::shard_number);
        }
        for (place, run) in runs.iter().enumerate() {
            let others = runs.iter().map(|other| &other[0]).filter(|it| it.file != run[0].file);
            warnings.extend(check_shards(run, others)?);
            warnings.extend(run.iter().filter_map(Part::unfinished));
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

    /// Why the games together may not be what was meant: a missing shard, an unfinished run, or
    /// runs under other conditions than each other.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Reads all records. One that does not state its rules is replayed under `fallback`.
    pub fn records<'a>(
        &'a self,
        fallback: &'a Variant,
    ) -> impl Iterator<Item = Result<RunRecord, FileError>> + 'a {
        let parts = self.runs.iter().enumerate();
        let parts = parts.flat_map(|(run, parts)| parts.iter().map(move |part| (run, &part.file)));
        parts.flat_map(move |(run, file)| {
            let opened = text::open(file);
            let failure = opened.as_ref().err().cloned().map(Err);
            let records = opened.into_iter().flat_map(|source| Records::new(source, fallback));
            failure.into_iter().chain((1..).zip(records).map(move |(place, record)| {
                let record = record.map_err(|fault| fault.in_file(file))?;
                Ok(RunRecord { run, number: record.number.unwrap_or(place), record })
            }))
        })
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

    fn is_sharded_with(&self, other: &Self) -> bool {
        let Some((own, theirs)) = self.settings.as_ref().zip(other.settings.as_ref()) else {
            return false;
        };
        own.shard().zip(theirs.shard()).is_some_and(|(own, theirs)| own.count == theirs.count)
            && own.change_in_run_from(theirs).is_none()
    }

    fn unfinished(&self) -> Option<String> {
        let scheduled = self.settings.as_ref().filter(|it| it.sprt.is_none())?.scheduled?;
        let lines = BufReader::new(File::open(&self.file).ok()?).split(b'\n');
        let games = lines.map_while(Result::ok).count() as u64;
        let (done, all) = (grouped(games), counted(scheduled, "game"));
        (games < scheduled).then(|| format!("{} is unfinished, with {done} of {all}", self.name))
    }

    /// Why its games should perhaps not be added to those of another run.
    fn unlike(&self, other: &Self) -> Option<String> {
        let (own, theirs) = self.settings.as_ref().zip(other.settings.as_ref())?;
        let (name, other) = (&self.name, &other.name);
        if own.change_in_run_from(theirs).is_none() {
            return Some(format!(
                "{name} has the settings and seed of {other}, so games may count twice"
            ));
        }
        let change = own.change_in_conditions_from(theirs)?;
        Some(format!("{name} has other settings than {other}: {change}"))
    }
}
