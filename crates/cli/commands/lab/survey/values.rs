//! The values of `survey`'s flags.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use ponghauki_formats::suggestion;
use ponghauki_lab::Measure;
use ponghauki_rules::{Side, excerpt};

#[derive(Clone, Copy, ValueEnum)]
enum Key {
    Points,
    Edges,
    Stones,
    Total,
    Win,
    Loss,
    Draw,
    LongestWin,
    Traps,
}

/// A figure to sort by.
#[derive(Clone, Copy)]
pub struct SortKey {
    pub measure: Measure,
    pub is_ascending: bool,
}

/// Reads `edges`, `edges:asc` or `edges:desc`.
pub fn sort_key(text: &str) -> Result<SortKey, String> {
    let text = text.to_lowercase().replace('_', "-");
    let (name, direction) = text.split_once(':').unwrap_or((&text, "desc"));
    let key = Key::from_str(name.trim(), true).map_err(|_| {
        let known: Vec<_> =
            Key::value_variants().iter().filter_map(Key::to_possible_value).collect();
        format!(
            "there is no key {}; {}",
            excerpt(name),
            suggestion(name, known.iter().map(|it| it.get_name()))
        )
    })?;
    let measure = match key {
        Key::Points => Measure::Points,
        Key::Edges => Measure::Edges,
        Key::Stones => Measure::Stones(Side::X),
        Key::Total => Measure::Total,
        Key::Win => Measure::Win,
        Key::Loss => Measure::Loss,
        Key::Draw => Measure::Draw,
        Key::LongestWin => Measure::LongestWin,
        Key::Traps => Measure::Traps,
    };
    match direction.trim() {
        direction @ ("asc" | "desc") => Ok(SortKey { measure, is_ascending: direction == "asc" }),
        _ => Err(format!("write {name}:asc for the lowest first, or {name}:desc")),
    }
}

/// Reads `6`, `6-7` or `6..7`, both ends included.
pub fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) =
        ["..=", "..", "-"].iter().find_map(|dash| text.split_once(dash)).unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("write a number, or the least and the most with a dash between, such as 2-3"),
    }
}
