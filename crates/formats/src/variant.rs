//! The variant file: a set of rules as JSON.

mod document;
mod values;

use std::path::Path;

use ponghauki_rules::{BuiltIn, Edit, Switch, Variant, excerpt};
use serde_json::{Map, Value};

use crate::{Fault, FileError, json, layout, near, text};
use document::Document;
pub use document::to_value;

/// Reads rules from JSON. They are named `fallback_name` unless the text names them. Points with
/// no place of their own are [laid out](layout::arrange).
///
/// # Errors
/// If the text is no valid variant.
pub fn parse(text: &str, fallback_name: &str) -> Result<Variant, Fault> {
    let Document { name, mut draft } = json::parse(text)?;
    draft.name = name.unwrap_or_else(|| fallback_name.to_owned());
    let variant =
        draft.build().map_err(|error| json::fault_at(text, error.key(), error.item(), &error))?;
    Ok(layout::arrange(&variant))
}

/// Reads a variant file. The rules are named after the file unless it names them.
///
/// # Errors
/// If the file cannot be read or is no valid variant.
pub fn read(path: &Path) -> Result<Variant, FileError> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    parse(&text::read(path)?, &stem).map_err(|fault| fault.in_file(path))
}

/// The built-in game of this name, or else the variant file at this path.
///
/// # Errors
/// If it is neither, or as [`read`].
pub fn load(name_or_path: &Path) -> Result<Variant, FileError> {
    let name = name_or_path.to_string_lossy();
    if let Some(variant) = Variant::built_in(&name) {
        return Ok(variant);
    }
    if name_or_path.extension().is_none() && !name_or_path.exists() {
        let message = format!("there is no such game or file; {}", cure_for_name(&name));
        return Err(Fault::new(message).in_file(name_or_path));
    }
    read(name_or_path)
}

/// The rules that a value inside another document states: the name of a built-in game, a variant
/// file as an object, or the text of one.
///
/// # Errors
/// If it is none of these.
pub fn from_value(value: &Value, fallback_name: &str) -> Result<Variant, Fault> {
    match value.as_str().map(str::trim) {
        Some(text) if text.contains('{') => parse(text, fallback_name),
        Some(name) => Variant::built_in(name).ok_or_else(|| {
            Fault::new(format!(
                "there is no built-in game {}; {}",
                excerpt(name),
                cure_for_name(name)
            ))
        }),
        // A place in this text would mean nothing to its author.
        None => parse(&value.to_string(), fallback_name).map_err(|fault| Fault::new(fault.message)),
    }
}

/// The rules after the rule flags in `keywords`, such as `{"join": "a3-c3", "may_pass": true}`. A
/// list repeats its flag.
///
/// # Errors
/// If a keyword is no edit, or its edit does not fit.
pub fn with_keywords(rules: &Variant, keywords: &Map<String, Value>) -> Result<Variant, Fault> {
    let mut edits = Vec::new();
    for (name, values) in keywords {
        for value in values.as_array().map_or(std::slice::from_ref(values), Vec::as_slice) {
            let (text, is_made) = match (value, Switch::find(name)) {
                (Value::Bool(on), Some(_)) => (if *on { "on" } else { "off" }.into(), true),
                (Value::Bool(on), None) => (String::new(), *on),
                _ => (value.as_str().map_or_else(|| value.to_string(), str::to_owned), true),
            };
            let edit = Edit::parse(name, &text).map_err(|why| Fault::new(format!("{name}: {why}")));
            edits.extend(is_made.then_some(edit?));
        }
    }
    rules.with_edits(&edits).map_err(Fault::new)
}

fn cure_for_name(unknown: &str) -> String {
    let names = BuiltIn::every().flat_map(|game| [&[game.name()], game.aliases()].concat());
    let hint =
        near(unknown, names).map(|meant| format!("the nearest built-in game is {meant}, and "));
    hint.unwrap_or_default() + "`ponghauki variants` lists all games"
}

/// The rules as one line of JSON.
pub fn to_line(variant: &Variant) -> String {
    to_value(variant).to_string()
}

/// The rules as a file to edit, with one key on each line.
pub fn to_file(variant: &Variant) -> String {
    let keys = to_value(variant).as_object().map(|keys| spaced_keys(keys, ",\n  "));
    format!("{{\n  {}\n}}\n", keys.unwrap_or_default())
}

fn spaced_keys(keys: &Map<String, Value>, joint: &str) -> String {
    let entries = keys.iter().map(|(key, value)| format!("\"{key}\": {}", spaced(value)));
    entries.collect::<Vec<_>>().join(joint)
}

/// On one line, with a space after each comma and colon.
fn spaced(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(spaced).collect::<Vec<_>>().join(", "))
        }
        Value::Object(keys) => format!("{{{}}}", spaced_keys(keys, ", ")),
        _ => value.to_string(),
    }
}
