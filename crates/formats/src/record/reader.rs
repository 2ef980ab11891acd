//! Reading records, and replaying each under its rules.

use std::io::BufRead;
use std::time::Duration;

use ponghauki_rules::{Game, Side, Variant};
use serde::Deserialize;
use serde_json::Value;

use super::{FORMAT, MAX_RECORD_BYTES, MoveInfo, MoveScore, Record};
use crate::json::Whole;
use crate::lines::Lines;
use crate::{Fault, GameResult, json, variant};

const IF_TORN: &str =
    "remove this line, or if it is the last, finish the run with `match --resume`";
const NOT_RECORDS: &str = "this is not a games.jsonl, which has one game on each line; \
                           choose the file of that name in a run's folder";

/// The records of a file, one at a time. It ends after the first fault.
#[derive(Debug)]
pub struct Records<R> {
    lines: Lines<R>,
    fallback: Variant,
    /// The rules last stated, which spares parsing them anew for each line.
    last: Option<(Value, Variant)>,
    is_at_first: bool,
    failed: bool,
}

/// Unknown keys are allowed, since other programs and later releases may add their own.
#[derive(Deserialize)]
struct Line {
    format: Option<Whole>,
    game: Option<Whole>,
    swiss_round: Option<Whole>,
    x: String,
    o: String,
    variant: Option<Value>,
    position: String,
    moves: Value,
    book_plies: Option<Whole>,
    result: GameResult,
    reason: String,
    detail: Option<String>,
    details: Option<Vec<String>>,
    first_losing_ply: Option<Whole>,
    barred: Option<Vec<String>>,
    times: Option<Vec<Option<f64>>>,
    scores: Option<Vec<Option<MoveScore>>>,
    depths: Option<Vec<Option<Whole>>>,
    date: Option<String>,
    time_controls: Option<Vec<String>>,
    scheduled: Option<u64>,
    stderr: Option<Vec<String>>,
    processor_times: Option<[Option<u64>; 2]>,
}

/// Whether a line is neither a record nor the beginning of one.
fn is_foreign(line: &[u8]) -> bool {
    match serde_json::from_slice::<Value>(line) {
        Ok(keys) => keys.get("x").or(keys.get("result")).is_none(),
        Err(_) => !matches!(line.trim_ascii(), [b'{', _, ..]),
    }
}

impl<R: BufRead> Records<R> {
    /// Reads UTF-8 from `source`; [`text::decode`](crate::text::decode) gives it from any text. A
    /// record that does not state its rules is replayed under `fallback`.
    pub fn new(source: R, fallback: &Variant) -> Self {
        let lines = Lines::new(source, MAX_RECORD_BYTES);
        Self { lines, fallback: fallback.clone(), last: None, is_at_first: true, failed: false }
    }

    /// The line of the record last read, from 1.
    pub fn line(&self) -> usize {
        self.lines.number()
    }

    fn read(&mut self) -> Result<Option<Record>, Fault> {
        let line = loop {
            match self.lines.next_line().map_err(Fault::new) {
                Ok(None) => return Ok(None),
                Ok(Some("")) => {}
                Ok(Some(text)) => break json::parse_or_advise::<Line>(text, IF_TORN),
                Err(fault) => break Err(fault),
            }
        };
        let bytes = self.lines.last_bytes();
        let is_first = std::mem::take(&mut self.is_at_first);
        if is_first && line.is_err() && !bytes.is_empty() && is_foreign(bytes) {
            return Err(Fault::new(NOT_RECORDS));
        }
        let mut line = line?;
        if let Some(Whole(format)) = line.format.filter(|it| it.0 > FORMAT.into()) {
            return Err(Fault::new(format!("format {format} needs a newer ponghauki; upgrade it")));
        }
        let Some(stated) = line.variant.take() else {
            let note =
                format!("; the record names no rules, so {} was assumed", self.fallback.name());
            return line.replay(&self.fallback, &note).map(Some);
        };
        let rules = match self.last.take().filter(|(last, _)| *last == stated) {
            Some((_, rules)) => rules,
            None => variant::from_value(&stated, "custom").map_err(|why| in_key("variant", why))?,
        };
        line.replay(&self.last.insert((stated, rules)).1, "").map(Some)
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = Result<Record, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let read = self.read().map_err(|fault| Fault { line: Some(self.line().max(1)), ..fault });
        self.failed = read.is_err();
        read.transpose()
    }
}

fn in_key(key: &str, why: impl ToString) -> Fault {
    Fault::new(format!("in \"{key}\": {}", why.to_string()))
}

/// The value of a key that has one text for x and one for o.
fn pair(key: &str, texts: Option<Vec<String>>) -> Result<Option<[String; 2]>, Fault> {
    let pair = texts.map(<[String; 2]>::try_from).transpose();
    pair.map_err(|_| in_key(key, "list two texts, one for x and one for o"))
}

/// The value of a key that has one figure for each move, or all unknown.
fn column<T: Clone>(
    key: &str,
    given: Option<Vec<Option<T>>>,
    plies: usize,
) -> Result<Vec<Option<T>>, Fault> {
    match given.unwrap_or_default() {
        figures if figures.is_empty() => Ok(vec![None; plies]),
        figures if figures.len() == plies => Ok(figures),
        _ => Err(in_key(key, format!("list a value or null for each of the {plies} moves"))),
    }
}

impl Line {
    /// `note` ends each fault that other rules might not have.
    fn replay(mut self, variant: &Variant, note: &str) -> Result<Record, Fault> {
        let at_odds = |key, why: String| in_key(key, why + note);
        let first = match self.position.trim() {
            text if text.eq_ignore_ascii_case("startpos") => Ok(variant.start()),
            text => variant.parse_position(text),
        };
        let first = first.map_err(|why| at_odds("position", why.to_string()))?;
        let mut game = Game::from_position(variant, first);
        // A list, or one string with spaces between the moves.
        let listed = self.moves.as_array().map_or(std::slice::from_ref(&self.moves), Vec::as_slice);
        let listed = listed.iter().map(Value::as_str).collect::<Option<Vec<_>>>();
        let listed =
            listed.ok_or_else(|| in_key("moves", r#"expected a list such as ["a3b2", "a1a3"]"#))?;
        for (ply, text) in (1..).zip(listed.iter().flat_map(|it| it.split_whitespace())) {
            game.play_text(text).map_err(|why| at_odds("moves", format!("move {ply}: {why}")))?;
        }
        if let Some(end) = game.outcome().filter(|end| end.winner != self.result.winner()) {
            let why = format!("it says {}, but the moves lead to \"{end}\"", self.result);
            return Err(at_odds("result", why));
        }
        let plies = game.played().len();
        let count = |Whole(count)| count.try_into().unwrap_or(usize::MAX);
        let (book_plies, first_losing_ply) =
            (self.book_plies.map_or(0, count), self.first_losing_ply.map(count));
        if book_plies > plies {
            return Err(in_key("book_plies", format!("the game has only {plies} moves")));
        }
        if first_losing_ply.is_some_and(|ply| !(1..=plies).contains(&ply)) {
            return Err(in_key("first_losing_ply", format!("count it from 1 to {plies}")));
        }
        let mut barred = [false; 2];
        for name in self.barred.iter().flatten() {
            let side = Side::from_name(name.trim());
            barred[side.ok_or_else(|| in_key("barred", r#"list the sides as "x" and "o""#))?] =
                true;
        }
        Ok(Record {
            move_info: self.move_info(plies)?,
            number: self.game.map(|it| it.0),
            swiss_round: self.swiss_round.map(|it| it.0),
            barred,
            details: pair("details", self.details)?,
            stderr: pair("stderr", self.stderr)?,
            scheduled: self.scheduled,
            processor_times: self.processor_times.unwrap_or_default(),
            date: self.date,
            time_controls: pair("time_controls", self.time_controls)?,
            players: [self.x, self.o],
            game,
            book_plies,
            result: self.result,
            reason: self.reason,
            detail: self.detail.unwrap_or_default(),
            first_losing_ply,
        })
    }

    fn move_info(&mut self, plies: usize) -> Result<Vec<MoveInfo>, Fault> {
        if self.times.is_none() && self.scores.is_none() && self.depths.is_none() {
            return Ok(Vec::new());
        }
        let times = column("times", self.times.take(), plies)?;
        let scores = column("scores", self.scores.take(), plies)?;
        let depths = column("depths", self.depths.take(), plies)?;
        if times.iter().flatten().any(|&millis| millis < 0.0) {
            return Err(in_key("times", "no move takes less than 0 ms"));
        }
        let duration = |millis: f64| Duration::from_micros((millis * 1e3).round() as u64);
        let info = |ply: usize| MoveInfo {
            time: times[ply].map(duration),
            score: scores[ply],
            depth: depths[ply].map(|it| it.0.try_into().unwrap_or(u32::MAX)),
        };
        Ok((0..plies).map(info).collect())
    }
}
