//! Parsing JSON with errors that give the place, the cause and the cure.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind as Kind};
use jsonc_parser::{CollectOptions, ParseOptions};
use ponghauki_rules::excerpt;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Fault, suggestion};

/// JSON with comments and trailing commas, as editors write their settings.
const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Parses a JSON object, which may have comments and trailing commas. With `deny_unknown_fields`,
/// an unknown key is answered with a [`suggestion`]. Nesting is limited to 512 levels.
///
/// # Errors
/// If the text is no JSON object, or does not fit `T`.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    parse_or_advise(text, "the text ends early, so close its brackets and quotes")
}

/// As [`parse`], with the cure for a text that is cut short.
pub(crate) fn parse_or_advise<T: DeserializeOwned>(
    text: &str,
    if_cut_short: &str,
) -> Result<T, Fault> {
    let content = text.trim_start();
    if !content.starts_with(['{', '/']) {
        let found = if content.is_empty() { "nothing".to_owned() } else { excerpt(content) };
        let message = format!("expected a JSON object, which begins with {{, and found {found}");
        return Err(Fault::at_offset(text, text.len() - content.len(), message));
    }
    jsonc_parser::parse_to_serde_value(text, &DIALECT).map_err(|error| match syntax_tree(text) {
        Ok(root) => {
            let (offset, cause) = (error.range().start, misfit(&error.kind().to_string()));
            let keys = root.iter().filter_map(Value::as_object).flat_map(|it| &it.properties);
            let key = keys.into_iter().find(|it| (it.value.start()..it.end()).contains(&offset));
            let within = key.map(|it| format!("in {}: ", excerpt(it.name.as_str())));
            Fault::at_offset(text, offset, within.unwrap_or_default() + &cause)
        }
        Err(error) => {
            let (cause, cure) = (error.kind().to_string(), cure(text, &error));
            let message = format!("{}; {}", cause.to_lowercase(), cure.unwrap_or(if_cut_short));
            Fault::at_offset(text, error.range().start, message)
        }
    })
}

/// A whole number, also as spreadsheets and data frames write it: `50.0` or `"50"`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub(crate) struct Whole(pub u64);

impl TryFrom<serde_json::Value> for Whole {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let number = text.trim().trim_end_matches(".0").parse();
        number.map(Self).map_err(|_| unexpected(&value, "a whole number"))
    }
}

pub(crate) fn unexpected(value: &serde_json::Value, expected: &str) -> String {
    format!("expected {expected}, and found {:.60}", value.to_string())
}

fn syntax_tree(text: &str) -> Result<Option<Value<'_>>, ParseError> {
    Ok(jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &DIALECT)?.value)
}

/// serde's complaint about a value or a key, with the cure.
fn misfit(complaint: &str) -> String {
    let after = |prefix| complaint.strip_prefix(prefix);
    if let Some((key, known)) = after("unknown field `").and_then(|rest| rest.split_once("`, ")) {
        format!(
            "unknown key {}; {}",
            excerpt(key),
            suggestion(key, known.split('`').skip(1).step_by(2))
        )
    } else if let Some(key) = after("missing field ") {
        format!("missing key {key}; add it")
    } else if let Some(key) = after("duplicate field ") {
        format!("duplicate key {key}; keep one of the two")
    } else {
        // serde quotes whole values, which can be as long as the file.
        format!(
            "{:.200}; correct this value",
            complaint.replace("expected f64", "expected a number")
        )
    }
}

/// The likely cure for a fault of syntax, unless the text is cut short.
fn cure(text: &str, error: &ParseError) -> Option<&'static str> {
    use jsonc_parser::ParseStringErrorKind::UnterminatedStringLiteral;

    let rest = text[text.floor_char_boundary(error.range().start)..].trim();
    Some(match error.kind() {
        Kind::UnterminatedArray | Kind::UnterminatedObject => return None,
        Kind::String(UnterminatedStringLiteral) => return None,
        Kind::String(_) => "write a backslash as \\\\",
        Kind::MultipleRootJsonValues => "remove what follows the closing brace",
        _ if rest.is_empty() || !text.contains('}') => return None,
        _ if rest.starts_with(['\'', '“', '”', '‘', '’']) => "use straight double quotes",
        _ if rest.starts_with('#') => "begin a comment with //",
        _ => "check the commas, quotes and brackets here",
    })
}

/// A fault in valid JSON, placed at the value that `path` (keys joined by dots) and then the
/// list index `item` lead to, or as near as the text allows.
pub fn fault_at(text: &str, path: &str, item: Option<usize>, message: impl ToString) -> Fault {
    let root = syntax_tree(text).ok().flatten();
    let offset = root.as_ref().map_or(0, |root| {
        let found = path.split('.').fold(root, |found, key| {
            found.as_object().and_then(|it| it.get(key)).map_or(found, |it| &it.value)
        });
        item.and_then(|item| found.as_array()?.elements.get(item)).unwrap_or(found).start()
    });
    Fault::at_offset(text, offset, format!("in \"{path}\": {}", message.to_string()))
}
