//! Parsing JSON with errors that give the place, the cause and the cure.

mod misfit;

use std::collections::HashMap;

use ponghauki_rules::excerpt;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::error::Category;
use serde_json::value::RawValue;

use crate::Fault;

/// Parses a JSON object. With `deny_unknown_fields`, an unknown key is answered with a
/// [`suggestion`](crate::suggestion). Nesting is limited to 128 levels.
///
/// # Errors
/// If the text is no JSON object, or does not fit `T`.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Fault> {
    parse_or_advise(text, "the text ends early, so close its brackets and quotes")
}

/// As [`parse`], with the cure for a text that is cut short.
pub(crate) fn parse_or_advise<'a, T: Deserialize<'a>>(
    text: &'a str,
    if_cut_short: &str,
) -> Result<T, Fault> {
    let content = text.trim_start();
    if !content.starts_with('{') {
        let found = if content.is_empty() { "nothing".to_owned() } else { excerpt(content) };
        let message = format!("expected a JSON object, which begins with {{, and found {found}");
        return Err(Fault::at_offset(text, text.len() - content.len(), message));
    }
    serde_json::from_str(text).map_err(|error| {
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string();
        let cause = cause.strip_suffix(&place).unwrap_or(&cause);
        // serde quotes whole values, which can be as long as the file.
        let cause =
            cause[..cause.floor_char_boundary(200)].replace("expected f64", "expected a number");
        let message = match error.classify() {
            Category::Eof => format!("{cause}; {if_cut_short}"),
            Category::Data => {
                misfit::explain::<T>(text).unwrap_or_else(|| format!("{cause}; correct this value"))
            }
            _ => format!(
                "{cause}; {}",
                cure_for_syntax(text.split_at(text.floor_char_boundary(offset)))
            ),
        };
        Fault::at_offset(text, offset, message)
    })
}

/// The likely cure, by what stands before and after the place at which reading failed.
fn cure_for_syntax((before, after): (&str, &str)) -> &'static str {
    match after.chars().next() {
        _ if before.ends_with('\\') => "write a backslash as \\\\",
        _ if serde_json::from_str::<IgnoredAny>(before).is_ok() => {
            "remove what follows the closing brace"
        }
        Some(']' | '}') if before.trim_end().ends_with(',') => {
            "remove the comma before this bracket"
        }
        Some('\'' | '“' | '”' | '‘' | '’') => "use straight double quotes",
        Some('/' | '#') => "JSON has no comments, so remove this one",
        _ => "check the commas, quotes and brackets here",
    }
}

/// A fault in valid JSON, placed at the value that `path` (keys joined by dots) and then the
/// list index `item` lead to, or as near as the text allows.
pub fn fault_at(text: &str, path: &str, item: Option<usize>, message: impl ToString) -> Fault {
    let mut found = text;
    for key in path.split('.') {
        let object: HashMap<String, &RawValue> = serde_json::from_str(found).unwrap_or_default();
        found = object.get(key).map_or(found, |value| value.get());
    }
    let list: Vec<&RawValue> = serde_json::from_str(found).unwrap_or_default();
    found = item.and_then(|item| list.get(item)).map_or(found, |value| value.get());
    let offset = found.as_ptr().addr() - text.as_ptr().addr();
    Fault::at_offset(text, offset, format!("in \"{path}\": {}", message.to_string()))
}
