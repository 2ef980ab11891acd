//! The variant file: a set of rules as JSON.

mod document;
mod values;

use std::io;
use std::path::Path;

use ponghauki_rules::{BuiltIn, Variant, excerpt};
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::Formatter;

use crate::{Fault, FileError, json, layout, near, text};
use document::Document;

/// Reads rules from JSON. They are named `fallback_name` unless the text names them. Points with
/// no place of their own are [laid out](layout::arrange).
///
/// # Errors
/// If the text is no valid variant.
pub fn parse(text: &str, fallback_name: &str) -> Result<Variant, Fault> {
    let draft = json::parse::<Document>(text)?.into_draft(fallback_name).ok_or_else(|| {
        Fault::new("missing key `points`; add it, or let `edges` map each point to its neighbours")
    })?;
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

fn cure_for_name(unknown: &str) -> String {
    let names = BuiltIn::every().flat_map(|game| [&[game.name()], game.aliases()].concat());
    let hint =
        near(unknown, names).map(|meant| format!("the nearest built-in game is {meant}, and "));
    hint.unwrap_or_default() + "`ponghauki variants` lists all games"
}

/// The rules as one line of JSON.
pub fn to_line(variant: &Variant) -> String {
    write(variant, serde_json::ser::CompactFormatter)
}

/// The rules as a file to edit, with one key on each line.
pub fn to_file(variant: &Variant) -> String {
    write(variant, KeyPerLine { depth: 0 }) + "\n"
}

fn write(variant: &Variant, formatter: impl Formatter) -> String {
    let mut bytes = Vec::new();
    Document::from(variant.to_draft())
        .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter))
        .expect("strings, numbers and lists always serialize into memory");
    String::from_utf8_lossy(&bytes).into_owned()
}

struct KeyPerLine {
    depth: usize,
}

impl Formatter for KeyPerLine {
    fn begin_object<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"{")
    }

    fn end_object<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth == 0 { b"\n}" } else { b"}" })
    }

    fn begin_object_key<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        first: bool,
    ) -> io::Result<()> {
        match (self.depth, first) {
            (1, true) => out.write_all(b"\n  "),
            (1, false) => out.write_all(b",\n  "),
            _ => self.begin_array_value(out, first),
        }
    }

    fn begin_object_value<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn begin_array_value<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        first: bool,
    ) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }
}
