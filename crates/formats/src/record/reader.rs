//! Reading records, and replaying each under its rules.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::BufRead;
use std::time::Duration;

use ponghauki_rules::{Game, Side, Variant, excerpt};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;

use super::{FORMAT, MAX_RECORD_BYTES, MoveInfo, MoveScore, Record};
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
    rules: RulesInUse,
    is_at_first: bool,
    failed: bool,
}

/// Spares parsing the rules anew for each line.
#[derive(Debug)]
struct RulesInUse {
    fallback: Variant,
    last: Option<(String, Variant)>,
}

/// Unknown keys are allowed, since other programs and later releases may add their own.
#[derive(Deserialize)]
struct Line<'a> {
    format: Option<u32>,
    game: Option<u64>,
    #[serde(borrow)]
    swiss_round: Option<&'a RawValue>,
    x: String,
    o: String,
    #[serde(borrow)]
    variant: Option<&'a RawValue>,
    position: String,
    #[serde(borrow)]
    moves: &'a RawValue,
    #[serde(default)]
    book_plies: usize,
    result: GameResult,
    reason: String,
    detail: Option<String>,
    #[serde(borrow)]
    details: Option<&'a RawValue>,
    first_losing_ply: Option<usize>,
    #[serde(borrow)]
    barred: Option<&'a RawValue>,
    #[serde(borrow)]
    times: Option<&'a RawValue>,
    #[serde(borrow)]
    scores: Option<&'a RawValue>,
    #[serde(borrow)]
    depths: Option<&'a RawValue>,
    #[serde(borrow)]
    date: Option<&'a RawValue>,
    #[serde(borrow)]
    time_controls: Option<&'a RawValue>,
}

/// The value of a key that decides no game. Another program may use the key in its own way.
fn if_ours<T: DeserializeOwned + Default>(value: Option<&RawValue>) -> T {
    value.and_then(|value| serde_json::from_str(value.get()).ok()).unwrap_or_default()
}

/// Whether a line is neither a record nor the beginning of one.
fn is_foreign(line: &str) -> bool {
    match serde_json::from_str::<HashMap<String, IgnoredAny>>(line) {
        Ok(keys) => !["x", "result"].iter().any(|&key| keys.contains_key(key)),
        Err(_) => line == "{" || !line.starts_with('{'),
    }
}

#[derive(Deserialize)]
struct Word<'a>(#[serde(borrow)] Cow<'a, str>);

impl<R: BufRead> Records<R> {
    /// Reads UTF-8 from `source`; [`text::decode`](crate::text::decode) gives it from any text. A
    /// record that does not state its rules is replayed under `fallback`.
    pub fn new(source: R, fallback: &Variant) -> Self {
        let rules = RulesInUse { fallback: fallback.clone(), last: None };
        Self {
            lines: Lines::new(source, MAX_RECORD_BYTES),
            rules,
            is_at_first: true,
            failed: false,
        }
    }

    /// The line of the record last read, from 1.
    pub fn line(&self) -> usize {
        self.lines.number()
    }

    fn read(&mut self) -> Result<Option<Record>, Fault> {
        loop {
            match self.lines.next_line().map_err(Fault::new)? {
                None => return Ok(None),
                Some("") => {}
                Some(text) if std::mem::take(&mut self.is_at_first) && is_foreign(text) => {
                    return Err(Fault::new(NOT_RECORDS));
                }
                Some(text) => {
                    let line: Line = json::parse_or_advise(text, IF_TORN)?;
                    return line.replay(&mut self.rules).map(Some);
                }
            }
        }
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

impl RulesInUse {
    fn named(&mut self, stated: Option<&RawValue>) -> Result<&Variant, Fault> {
        let Some(text) = stated.map(RawValue::get) else { return Ok(&self.fallback) };
        let known = match self.last.take().filter(|(last, _)| last == text) {
            Some(known) => known,
            None => (text.to_owned(), parse_rules(text).map_err(|why| in_key("variant", why))?),
        };
        Ok(&self.last.insert(known).1)
    }
}

fn parse_rules(text: &str) -> Result<Variant, String> {
    let Ok(name) = serde_json::from_str::<String>(text) else {
        return variant::parse(text, "custom").map_err(|fault| fault.message);
    };
    Variant::built_in(name.trim()).ok_or_else(|| {
        format!("there is no built-in game {}; `ponghauki variants` lists them", excerpt(&name))
    })
}

fn in_key(key: &str, why: impl ToString) -> Fault {
    Fault::new(format!("in \"{key}\": {}", why.to_string()))
}

impl Line<'_> {
    fn replay(self, rules: &mut RulesInUse) -> Result<Record, Fault> {
        if let Some(format) = self.format.filter(|&format| format > FORMAT) {
            return Err(Fault::new(format!("format {format} needs a newer ponghauki; upgrade it")));
        }
        let variant = rules.named(self.variant)?;
        let at_odds = |key, why: String| match self.variant {
            Some(_) => in_key(key, why),
            None => in_key(
                key,
                format!("{why}; the record names no rules, so {} was assumed", variant.name()),
            ),
        };
        let first = match self.position.trim() {
            text if text.eq_ignore_ascii_case("startpos") => variant.start(),
            text => {
                variant.parse_position(text).map_err(|why| at_odds("position", why.to_string()))?
            }
        };
        let mut game = Game::from_position(variant, first);
        let listed = self.listed_moves()?;
        for (ply, text) in (1..).zip(listed.iter().flat_map(|word| word.0.split_whitespace())) {
            game.play_text(text).map_err(|why| at_odds("moves", format!("move {ply}: {why}")))?;
        }
        if let Some(end) = game.outcome().filter(|end| end.winner != self.result.winner()) {
            let why = format!("it says {}, but the moves lead to \"{end}\"", self.result);
            return Err(at_odds("result", why));
        }
        let plies = game.played().len();
        if self.book_plies > plies {
            return Err(in_key("book_plies", format!("the game has only {plies} moves")));
        }
        let barred: Vec<String> = if_ours(self.barred);
        Ok(Record {
            number: self.game,
            swiss_round: if_ours(self.swiss_round),
            barred: Side::BOTH.map(|side| barred.iter().any(|name| name == side.name())),
            details: if_ours(self.details),
            date: if_ours(self.date),
            time_controls: if_ours(self.time_controls),
            move_info: self.move_info(plies),
            players: [self.x, self.o],
            game,
            book_plies: self.book_plies,
            result: self.result,
            reason: self.reason,
            detail: self.detail.unwrap_or_default(),
            first_losing_ply: self.first_losing_ply.filter(|ply| (1..=plies).contains(ply)),
        })
    }

    fn move_info(&self, plies: usize) -> Vec<MoveInfo> {
        let times: Vec<Option<f64>> = if_ours(self.times);
        let scores: Vec<Option<MoveScore>> = if_ours(self.scores);
        let depths: Vec<Option<u32>> = if_ours(self.depths);
        let is_known = !(times.is_empty() && scores.is_empty() && depths.is_empty());
        let duration = |millis: f64| Duration::from_micros((millis * 1e3).round() as u64);
        let info = |ply| MoveInfo {
            time: times.get(ply).copied().flatten().map(duration),
            score: scores.get(ply).copied().flatten(),
            depth: depths.get(ply).copied().flatten(),
        };
        (0..plies).take_while(|_| is_known).map(info).collect()
    }

    /// The moves as a list, or as one string with spaces between them.
    fn listed_moves(&self) -> Result<Vec<Word<'_>>, Fault> {
        let text = self.moves.get();
        serde_json::from_str(text)
            .or_else(|_| serde_json::from_str(text).map(|all| vec![all]))
            .map_err(|_| in_key("moves", r#"expected a list such as ["a3b2", "a1a3"]"#))
    }
}
