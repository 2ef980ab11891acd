//! The tournament file: players with their names, arguments, working folders, options and limits.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use ponghauki_formats::{Fault, FileError, json, text};
use ponghauki_rules::excerpt;
use serde::Deserialize;
use serde_json::Value;

use crate::Entrant;
use crate::control::OwnLimits;
use crate::entrant::Kind;

const FORMAT: u32 = 1;
const LONGEST_NAME: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    format: Option<u32>,
    players: Vec<Player>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a player such as {"command": "python3 bot.py"}"#)]
struct Player {
    name: Option<String>,
    command: String,
    args: Option<Vec<Scalar>>,
    folder: Option<String>,
    options: Option<BTreeMap<String, Scalar>>,
    env: Option<BTreeMap<String, Scalar>>,
    tc: Option<Scalar>,
    movetime: Option<Scalar>,
    depth: Option<Scalar>,
    nodes: Option<Scalar>,
}

/// Text, which may be written as a number or a truth value.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Scalar(String);

impl TryFrom<Value> for Scalar {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(text) => Ok(Self(text)),
            // Spreadsheets and some languages write 16 as 16.0, which a bot would refuse.
            Value::Number(number) => Ok(Self(number.to_string().trim_end_matches(".0").to_owned())),
            Value::Bool(truth) => Ok(Self(truth.to_string())),
            _ => Err("invalid value: expected text, a number, true or false"),
        }
    }
}

impl Entrant {
    /// The players of a tournament file. Its paths start from the folder that it is in. Its programs
    /// run only once they are [confined](crate::confine) or [trusted](Self::trust).
    ///
    /// # Errors
    /// If the file cannot be read, or is no tournament file.
    pub fn read_file(path: &Path) -> Result<Vec<Self>, FileError> {
        let home = path.parent().unwrap_or(Path::new(""));
        parse(&text::read(path)?, home).map_err(|fault| fault.in_file(path))
    }
}

fn parse(text: &str, home: &Path) -> Result<Vec<Entrant>, Fault> {
    let document: Document = json::parse(text)?;
    if document.format.is_some_and(|format| format > FORMAT) {
        return Err(json::fault_at(text, "format", None, "it needs a newer ponghauki; upgrade it"));
    }
    let entrant = |(item, player): (usize, Player)| {
        player.into_entrant(home).map_err(|why| json::fault_at(text, "players", Some(item), why))
    };
    document.players.into_iter().enumerate().map(entrant).collect()
}

impl Player {
    fn limits(&self) -> Result<OwnLimits, String> {
        if self.tc.is_some() && self.movetime.is_some() {
            return Err("there is both tc and movetime; keep one of the two".to_owned());
        }
        let count = |key: &str, given: &Option<Scalar>, most: u64| {
            let Some(Scalar(text)) = given else { return Ok(None) };
            let count = text.trim().parse().ok().filter(|count| (1..=most).contains(count));
            count.map(Some).ok_or_else(|| format!("{key} takes a whole number from 1 to {most}"))
        };
        Ok(OwnLimits {
            clock: self.tc.as_ref().map(|Scalar(text)| text.parse()).transpose()?,
            move_time: count("movetime", &self.movetime, 1_000_000_000)?.map(Duration::from_millis),
            depth: count("depth", &self.depth, u32::MAX.into())?.map(|plies| plies as u32),
            nodes: count("nodes", &self.nodes, u64::MAX)?,
        })
    }

    fn into_entrant(self, home: &Path) -> Result<Entrant, String> {
        let folder = self.folder.as_ref().map_or(home.to_owned(), |it| home.join(it.trim()));
        let mut entrant = Entrant::parse_in(&self.command, &folder)?;
        entrant.limits = self.limits()?;
        entrant.name = self.name.map(|name| name.trim().to_owned()).filter(|it| !it.is_empty());
        if entrant.name.as_ref().is_some_and(|name| name.chars().count() > LONGEST_NAME) {
            return Err(format!("the name is too long; use {LONGEST_NAME} characters at most"));
        }
        let (args, options) = (self.args.unwrap_or_default(), self.options.unwrap_or_default());
        let env = self.env.unwrap_or_default();
        let Kind::Program(program) = &mut entrant.kind else {
            if args.is_empty() && options.is_empty() && env.is_empty() && self.folder.is_none() {
                return Ok(entrant);
            }
            let why = "a built-in level takes no args, folder or options, and no env; remove them";
            return Err(why.to_owned());
        };
        program.is_trusted = false;
        program.command.owns_folder = self.folder.is_some();
        program.command.words.extend(args.into_iter().map(|arg| arg.0));
        for (name, Scalar(value)) in env {
            let (name, quoted) = (name.trim(), excerpt(&name));
            let is_name = name.starts_with(|it: char| !it.is_ascii_digit())
                && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
            if !is_name || value.contains('\0') {
                return Err(format!("{quoted} in env is no variable; write \"NAME\": \"VALUE\""));
            }
            program.command.env.insert(name.to_owned(), value);
        }
        for (name, Scalar(value)) in options {
            let (name, quoted) = (name.trim(), excerpt(&name));
            if name.is_empty() || [name, &value].iter().any(|it| it.contains(char::is_control)) {
                return Err(format!("the option {quoted} needs a name, and must fit on one line"));
            }
            if ["variant", "rules"].contains(&name.to_lowercase().as_str()) {
                return Err(format!("the referee sets {quoted}; use the rule flags instead"));
            }
            program.options.insert(name.to_owned(), value);
        }
        Ok(entrant)
    }
}
