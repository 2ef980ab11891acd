//! Naming the first difference between two sets of settings.

use ponghauki_formats::listed;
use serde_json::Value;

const LONGEST_SHOWN: usize = 120;
const MOST_LISTED: usize = 5;

/// The first change from `was` to `is` in words, like `games was 10 and is now 20`.
pub(super) fn describe(was: &Value, is: &Value) -> Option<String> {
    at("", was, is)
}

fn at(path: &str, was: &Value, is: &Value) -> Option<String> {
    match (was, is) {
        _ if was == is => None,
        (Value::Object(old), Value::Object(new)) => new.keys().chain(old.keys()).find_map(|key| {
            let inner = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
            at(&inner, &was[key], &is[key])
        }),
        (Value::Array(was), Value::Array(is)) => Some(in_list(path, was, is)),
        _ => {
            let [was, is] = [was, is].map(text);
            // Long values are shown from shortly before they part.
            let alike = was.bytes().zip(is.bytes()).take_while(|(a, b)| a == b).count();
            let from = was.floor_char_boundary(alike.saturating_sub(LONGEST_SHOWN / 2));
            Some(format!("{path} was {} and is now {}", part(&was, from), part(&is, from)))
        }
    }
}

fn in_list(path: &str, was: &[Value], is: &[Value]) -> String {
    let label = |item: &Value| part(&text(item.get("name").unwrap_or(item)), 0);
    let only_in = |own: &[Value], other: &[Value]| -> Vec<String> {
        let extra = own.iter().filter(|item| !other.contains(item)).map(label);
        let marked =
            extra.enumerate().map(|(at, it)| if at < MOST_LISTED { it } else { "more".into() });
        marked.take(MOST_LISTED + 1).collect()
    };
    let (gained, lost) = (only_in(is, was), only_in(was, is));
    let changed = was.iter().zip(is).find(|(old, new)| old != new && old.is_object());
    match changed {
        _ if gained.is_empty() && lost.is_empty() => format!("the order of {path} has changed"),
        Some((old, new)) if was.len() == is.len() => {
            format!("for {}, {}", label(old), at(path, old, new).unwrap_or_default())
        }
        _ => {
            let parts = [("gained", gained), ("lost", lost)].into_iter();
            let parts = parts.filter(|(_, items)| !items.is_empty());
            let parts =
                parts.map(|(verb, items)| format!("{verb} {}", listed(items.iter(), "and")));
            format!("{path} {}", listed(parts, "and"))
        }
    }
}

fn text(value: &Value) -> String {
    if value.is_null() { "not set".to_owned() } else { value.to_string() }
}

fn part(text: &str, from: usize) -> String {
    let to = text.floor_char_boundary(from + LONGEST_SHOWN);
    let cut = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", cut(from > 0), &text[from..to], cut(to < text.len()))
}
