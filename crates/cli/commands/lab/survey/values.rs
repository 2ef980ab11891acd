//! The values of `survey`'s flags.

use std::ops::RangeInclusive;

use ponghauki_formats::suggestion;
use ponghauki_lab::Measure;
use ponghauki_rules::excerpt;

/// A figure to sort by.
#[derive(Clone, Copy)]
pub struct SortKey {
    pub measure: Measure,
    pub is_ascending: bool,
}

/// Reads `edges`, `edges:asc` or `edges:desc`.
pub fn sort_key(text: &str) -> Result<SortKey, String> {
    let text = text.to_lowercase().replace('-', "_");
    let (name, direction) = text.split_once(':').unwrap_or((&text, "desc"));
    let Some((_, measure)) = Measure::named().find(|&(known, _)| known == name.trim()) else {
        let cure = suggestion(name, Measure::named().map(|(known, _)| known));
        return Err(format!("there is no key {}; {cure}", excerpt(name)));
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
