//! Picking up the games that an earlier run left in its folder.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use ponghauki_formats::record::{MAX_RECORD_BYTES, Record, Records};
use ponghauki_formats::{Fault, file, pgn};
use ponghauki_solver::Stopped;

use super::folder::{Folder, Span};
use super::ledger::Ledger;
use super::plan::Plan;
use crate::error::in_file;
use crate::{ArenaError, Event};

/// Counts the games that are on record, drops a torn last line, puts aside those of the players
/// to `replay`, and writes the PGN anew. If it is stopped, it changes nothing and returns false.
pub(super) fn recover(
    folder: &mut Folder,
    plan: &Plan,
    replay: &[String],
    ledger: &mut Ledger,
    report: &dyn Fn(Event),
) -> Result<bool, ArenaError> {
    let (path, pgn_path) = (folder.records.path.clone(), folder.pgn.path.clone());
    let file = File::options().read(true).write(true).open(&path).map_err(in_file(&path))?;
    let whole = length_of_whole_lines(&file).map_err(in_file(&path))?;
    let (source, mut aside) = (BufReader::new((&file).take(whole)), Vec::<Range<u64>>::new());
    // It follows the reader of the records, to tell where each one ends.
    let (mut lines, mut passed) = (BufReader::new(File::open(&path).map_err(in_file(&path))?), 0);
    let (mut records, mut summarize) = (Records::new(source, &plan.variant), plan.summarizer());
    let count_all = |out: &mut dyn Write| {
        let (mut ends, mut text) = ([0; 2], Vec::new());
        while let Some(record) = records.next() {
            if plan.is_stopped() {
                return Err(Stopped::Cancelled.into());
            }
            let damage = |fault: Fault| fault.in_file(&path);
            let mut record = record.map_err(damage)?;
            let start = ends[0];
            for _ in std::mem::replace(&mut passed, records.line())..passed {
                ends[0] += lines.skip_until(b'\n').map_err(in_file(&path))? as u64;
            }
            let line = start..ends[0];
            if record.players.iter().any(|name| replay.contains(name)) {
                aside.push(line);
                continue;
            }
            let may_skip = folder.is_unsorted || !aside.is_empty();
            let index = index_of(&record, plan, ledger, may_skip)
                .map_err(|why| damage(Fault::on_line(records.line(), why)))?;
            let Some(index) = index else { continue };
            ledger.hand_in(index, vec![summarize(&mut record)?]);
            text.clear();
            pgn::write(&mut text, &record)?;
            out.write_all(&text)?;
            let game = ends[1]..ends[1] + text.len() as u64;
            ends[1] = game.end;
            folder.keep(Span { games: index..index + 1, bytes: [line, game] });
            if ledger.finished().is_multiple_of(1024) {
                report(Event::Progress { done: ledger.finished(), total: ledger.scheduled() });
            }
        }
        Ok(())
    };
    match file::replace(&pgn_path, count_all) {
        Ok(()) => file.set_len(whole).map_err(in_file(&path))?,
        Err(ArenaError::Stopped(_)) => return Ok(false),
        Err(ArenaError::System(error)) => return Err(in_file(&pgn_path)(error).into()),
        Err(error) => return Err(error),
    }
    // Windows replaces no open file.
    drop((file, lines));
    if !aside.is_empty() {
        folder.put_aside(aside)?;
    }
    Ok(true)
}

/// The index of a record in the schedule, or `None` if a test had its answer before that game.
fn index_of(
    record: &Record,
    plan: &Plan,
    ledger: &Ledger,
    may_skip: bool,
) -> Result<Option<u64>, String> {
    let cure = "remove this line and those after it";
    if ledger.is_decided() && may_skip && plan.settings.sprt.is_some() {
        return Ok(None);
    }
    let stated = record.number.and_then(|number| number.checked_sub(1));
    let from = stated.filter(|_| may_skip).unwrap_or(ledger.next());
    let Some(fixture) = ledger.first_missing(from).filter(|_| !ledger.is_decided()) else {
        return Err(format!("the run ended with game {}; {cure}", ledger.end()));
    };
    let [x, o] = fixture.players.map(|player| plan.names[player].as_str());
    let is_it = stated == Some(fixture.index)
        && record.players == [x, o]
        && record.game.variant().plays_like(&plan.variant);
    match is_it {
        true => Ok(stated),
        false => Err(format!("expected game {}, {x} against {o}; {cure}", fixture.index + 1)),
    }
}

/// The length of the file up to its last line end. It is left ready to be read from the start.
fn length_of_whole_lines(mut file: &File) -> io::Result<u64> {
    let length = file.metadata()?.len();
    let start = file.seek(SeekFrom::Start(length.saturating_sub(MAX_RECORD_BYTES as u64 + 1)))?;
    let mut tail = Vec::new();
    file.take(length - start).read_to_end(&mut tail)?;
    file.rewind()?;
    // A tail longer than any record is no torn line, so it is left for the reader to refuse.
    let otherwise = if start == 0 { 0 } else { length };
    Ok(memchr::memrchr(b'\n', &tail).map_or(otherwise, |end| start + end as u64 + 1))
}
