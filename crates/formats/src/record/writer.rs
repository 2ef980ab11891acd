//! Writing records that state their own rules.

use std::io::{self, Write};

use ponghauki_rules::{Side, Variant};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{FORMAT, MoveInfo, Record};
use crate::variant;

/// Writes the records of games under one set of rules.
#[derive(Clone, Debug)]
pub struct RecordWriter {
    rules: Box<RawValue>,
}

/// Is written as a string, with no allocation.
struct Text<T>(T);

impl<T: std::fmt::Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Writes a key unless it has no value.
fn put<M: SerializeMap>(
    line: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| line.serialize_entry(key, &value))
}

/// One figure for each move, unless no move has it.
fn column<T>(record: &Record, of: impl Fn(&MoveInfo) -> Option<T>) -> Option<Vec<Option<T>>> {
    let is_known = record.move_info.iter().any(|info| of(info).is_some());
    is_known.then(|| record.move_info.iter().map(of).collect())
}

impl RecordWriter {
    /// A writer that states `variant` by its name if it is built in, and otherwise in full.
    pub fn new(variant: &Variant) -> Self {
        let rules = if Variant::built_in(variant.name()).as_ref() == Some(variant) {
            serde_json::value::to_raw_value(variant.name())
        } else {
            RawValue::from_string(variant::to_line(variant))
        };
        Self { rules: rules.expect("a name and a variant are both JSON") }
    }

    /// Writes one line, with its line end.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write, record: &Record) -> io::Result<()> {
        let (game, rules) = (&record.game, record.game.variant());
        let moves = Vec::from_iter(game.played().iter().map(|&next| Text(rules.move_text(next))));
        let barred = Side::BOTH.into_iter().filter(|&side| record.barred[side]).map(Side::name);
        let mut json = serde_json::Serializer::new(&mut out);
        let mut line = json.serialize_map(None)?;
        put(&mut line, "game", record.number)?;
        put(&mut line, "swiss_round", record.swiss_round)?;
        line.serialize_entry("x", &record.players[0])?;
        line.serialize_entry("o", &record.players[1])?;
        line.serialize_entry("result", &record.result)?;
        line.serialize_entry("reason", &record.reason)?;
        put(&mut line, "detail", Some(&record.detail).filter(|it| !it.is_empty()))?;
        put(&mut line, "details", record.details.as_ref())?;
        put(&mut line, "barred", Some(Vec::from_iter(barred)).filter(|it| !it.is_empty()))?;
        line.serialize_entry("position", &Text(rules.position_text(game.positions()[0])))?;
        line.serialize_entry("moves", &moves)?;
        put(&mut line, "book_plies", Some(record.book_plies).filter(|&plies| plies > 0))?;
        put(&mut line, "first_losing_ply", record.first_losing_ply)?;
        put(&mut line, "times", column(record, |info| Some(info.time?.as_micros() as f64 / 1e3)))?;
        put(&mut line, "scores", column(record, |info| info.score))?;
        put(&mut line, "depths", column(record, |info| info.depth))?;
        put(&mut line, "date", record.date.as_ref())?;
        put(&mut line, "time_controls", record.time_controls.as_ref())?;
        let times = Some(record.processor_times).filter(|it| *it != [None; 2]);
        put(&mut line, "processor_times", times)?;
        put(&mut line, "stderr", record.stderr.as_ref())?;
        put(&mut line, "scheduled", record.scheduled)?;
        line.serialize_entry("variant", &self.rules)?;
        line.serialize_entry("format", &FORMAT)?;
        line.end()?;
        out.write_all(b"\n")
    }
}
