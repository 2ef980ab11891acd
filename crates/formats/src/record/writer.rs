//! Writing records that state their own rules.

use std::io::{self, Write};

use ponghauki_rules::{Game, Side, Variant};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{FORMAT, MoveInfo, MoveScore, Record};
use crate::{GameResult, variant};

/// Writes the records of games under one set of rules.
#[derive(Clone, Debug)]
pub struct RecordWriter {
    rules: Box<RawValue>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    swiss_round: Option<u64>,
    x: &'a str,
    o: &'a str,
    result: GameResult,
    reason: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    detail: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<&'a [String; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    barred: Vec<&'static str>,
    position: String,
    #[serde(serialize_with = "played")]
    moves: &'a Game,
    #[serde(skip_serializing_if = "Option::is_none")]
    book_plies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_losing_ply: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    times: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scores: Vec<Option<MoveScore>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    depths: Vec<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_controls: Option<&'a [String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    processor_times: Option<[Option<u64>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<&'a [String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scheduled: Option<u64>,
    variant: &'a RawValue,
    format: u32,
}

fn played<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    struct Text<T>(T);

    impl<T: std::fmt::Display> Serialize for Text<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(&self.0)
        }
    }

    serializer.collect_seq(game.played().iter().map(|&next| Text(game.variant().move_text(next))))
}

/// One figure for each move, or nothing if no move has it.
fn column<T>(record: &Record, of: impl Fn(&MoveInfo) -> Option<T>) -> Vec<Option<T>> {
    let is_known = record.move_info.iter().any(|info| of(info).is_some());
    record.move_info.iter().take_while(|_| is_known).map(of).collect()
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
        let game = &record.game;
        let barred = Side::BOTH.into_iter().filter(|side| record.barred[*side]);
        let line = Line {
            game: record.number,
            swiss_round: record.swiss_round,
            x: &record.players[0],
            o: &record.players[1],
            result: record.result,
            reason: &record.reason,
            detail: &record.detail,
            details: record.details.as_ref(),
            barred: barred.map(Side::name).collect(),
            position: game.variant().position_text(game.positions()[0]).to_string(),
            moves: game,
            book_plies: Some(record.book_plies).filter(|&plies| plies > 0),
            first_losing_ply: record.first_losing_ply,
            times: column(record, |info| Some(info.time?.as_micros() as f64 / 1e3)),
            scores: column(record, |info| info.score),
            depths: column(record, |info| info.depth),
            date: record.date.as_deref(),
            time_controls: record.time_controls.as_ref(),
            processor_times: Some(record.processor_times).filter(|it| *it != [None; 2]),
            stderr: record.stderr.as_ref(),
            scheduled: record.scheduled,
            variant: &self.rules,
            format: FORMAT,
        };
        serde_json::to_writer(&mut out, &line)?;
        out.write_all(b"\n")
    }
}
