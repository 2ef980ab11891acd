//! A run's folder, and the order of the games in its files.
//!
//! `games.jsonl` is the only truth: a game counts once its line is whole, and the PGN and the
//! standings are made from it again on resuming. Each game is appended as soon as it ends, and the
//! files are sorted when the run does.

mod journal;

use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};

use ponghauki_formats::{Fault, FileError};
use ponghauki_standings::RECORDS_FILE;

use super::stored::StoredSettings;
use crate::error::in_file;
use crate::folder_lock;
use crate::log::Log;
use journal::Journal;

pub(super) const REPLACED_PREFIX: &str = "replaced-";
const PGN_FILE: &str = "games.pgn";
const LOG_FILE: &str = "protocol.log";
/// While this file exists, a gap or a disorder in the records is no damage.
const UNSORTED_FILE: &str = "unfinished.txt";
const UNSORTED_TEXT: &str = "This run is not finished: games.jsonl has gaps or is not in order.\n";

/// Consecutive games, and where they lie in the records and in the PGN.
#[derive(Clone)]
pub(super) struct Span {
    pub games: Range<u64>,
    pub bytes: [Range<u64>; 2],
}

/// An open folder, which no other run can open meanwhile.
pub(super) struct Folder {
    path: PathBuf,
    _lock: File,
    pub records: Journal,
    pub pgn: Journal,
    /// The games that are to be kept, in the order of the files.
    spans: Vec<Span>,
    /// The index of the run's first game.
    first: u64,
    /// Whether a test may yet drop any single game, so that spans must not be joined.
    is_tested: bool,
    pub is_unsorted: bool,
}

impl Folder {
    /// `earlier` are the settings that the folder held a moment ago, if any.
    pub fn open(
        path: &Path,
        earlier: Option<&StoredSettings>,
        first: u64,
        is_tested: bool,
    ) -> Result<Self, FileError> {
        let refusal = |why: &str| Fault::new(why).in_file(path);
        let _lock = folder_lock::lock(path)?;
        let is_used = |name| fs::metadata(path.join(name)).is_ok_and(|file| file.len() > 0);
        if !StoredSettings::exists(path) && [RECORDS_FILE, PGN_FILE].into_iter().any(is_used) {
            return Err(refusal(
                "it holds records but no settings.json, so no run can use it; name another folder",
            ));
        }
        let records = Journal::new(path.join(RECORDS_FILE))?;
        if StoredSettings::read(path)?.as_ref() != earlier {
            return Err(refusal("another run has just used it; name another folder"));
        }
        let pgn = Journal::new(path.join(PGN_FILE))?;
        let (path, is_unsorted) = (path.to_owned(), path.join(UNSORTED_FILE).exists());
        Ok(Self { path, _lock, records, pgn, spans: Vec::new(), first, is_tested, is_unsorted })
    }

    pub fn open_log(&self) -> Result<Log, FileError> {
        Log::append_to(&self.path.join(LOG_FILE))
    }

    /// Writes games to the records and to the PGN.
    pub fn append(&mut self, games: Range<u64>, texts: [&[u8]; 2]) -> Result<(), FileError> {
        if games.start != self.spans.last().map_or(self.first, |last| last.games.end) {
            self.mark_unsorted()?;
        }
        let bytes = [self.records.append(texts[0])?, self.pgn.append(texts[1])?];
        self.keep(Span { games, bytes });
        Ok(())
    }

    /// Notes games that are in the files.
    pub fn keep(&mut self, span: Span) {
        let precedes = |last: &&mut Span| {
            last.games.end == span.games.start && last.bytes[0].end == span.bytes[0].start
        };
        match self.spans.last_mut().filter(precedes).filter(|_| !self.is_tested) {
            Some(Span { games, bytes: [records, pgn] }) => {
                (games.end, records.end, pgn.end) =
                    (span.games.end, span.bytes[0].end, span.bytes[1].end);
            }
            None => self.spans.push(span),
        }
    }

    fn mark_unsorted(&mut self) -> Result<(), FileError> {
        if !std::mem::replace(&mut self.is_unsorted, true) {
            let path = self.path.join(UNSORTED_FILE);
            fs::write(&path, UNSORTED_TEXT).map_err(in_file(&path))?;
        }
        Ok(())
    }

    /// Moves these parts of the records, which are not among those kept, to a new file.
    pub fn put_aside(&mut self, parts: Vec<Range<u64>>) -> Result<(), FileError> {
        let mut paths =
            (1..).map(|number: u64| self.path.join(format!("{REPLACED_PREFIX}{number}.jsonl")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        self.records.copy(parts.into_iter(), &path)?;
        self.mark_unsorted()?;
        self.rewrite()
    }

    /// Leaves in the files just the games that are kept, in the order of the schedule.
    fn rewrite(&mut self) -> Result<(), FileError> {
        self.spans.sort_unstable_by_key(|span| span.games.start);
        // The records last, since the PGN is made from them again after a crash.
        for (file, journal) in [(1, &mut self.pgn), (0, &mut self.records)] {
            let parts = self.spans.iter().map(|span| span.bytes[file].clone());
            journal.copy(parts, &journal.path.clone())?;
            let mut end = 0;
            for part in self.spans.iter_mut().map(|span| &mut span.bytes[file]) {
                *part = end..end + (part.end - part.start);
                end = part.end;
            }
        }
        Ok(())
    }

    /// Sorts the files, without the games from the index `end` on, which a test no longer needed.
    pub fn close(mut self, end: u64) -> Result<(), FileError> {
        if !self.is_unsorted {
            return self.records.close();
        }
        self.spans.retain(|span| span.games.start < end);
        self.rewrite()?;
        let follow = |next, span: &Span| (span.games.start == next).then_some(span.games.end);
        if self.spans.iter().try_fold(self.first, follow).is_some() {
            let path = self.path.join(UNSORTED_FILE);
            fs::remove_file(&path).map_err(in_file(&path))?;
        }
        Ok(())
    }
}
