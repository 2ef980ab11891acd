//! The engine's options, by name.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use ponghauki_formats::{suggestion, variant};
use ponghauki_rules::{BuiltIn, Variant, excerpt};
use ponghauki_solver::{Level, Search};

use super::{Engine, EngineError};
use crate::OptionKind;

pub(super) const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);
const HASH_MIB: RangeInclusive<i64> = 1..=4096;
const MULTI_PV: RangeInclusive<i64> = 1..=1024;
const OVERHEAD_MS: RangeInclusive<i64> = 0..=10_000;
/// The value of `Variant` for rules that were given at launch and are no built-in game.
const CUSTOM: &str = "custom";

/// An option as the engine offers it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineOption {
    /// Its name.
    pub name: &'static str,
    /// The value that a GUI should begin with; empty for none.
    pub default: String,
    /// What it can be set to.
    pub kind: OptionKind,
}

impl Engine {
    /// The options. Their defaults follow the launch flags, so a GUI that sends every default back
    /// changes nothing.
    pub fn options(&self) -> Vec<EngineOption> {
        let option =
            |name, default: &str, kind| EngineOption { name, default: default.to_owned(), kind };
        let custom = built_in_name(&self.launched).is_none().then_some(CUSTOM);
        let games = custom
            .into_iter()
            .chain(BuiltIn::every().map(|game| game.name()))
            .map(str::to_owned)
            .collect();
        let levels = Level::ALL.iter().map(|level| level.to_string()).collect();
        let seed = self.seed.map(|seed| seed.to_string()).unwrap_or_default();
        let table = self.table_file.as_deref().unwrap_or("".as_ref()).to_string_lossy();
        vec![
            option(
                "Variant",
                built_in_name(&self.named).unwrap_or(CUSTOM),
                OptionKind::Choice(games),
            ),
            option("Rules", "", OptionKind::Text),
            option("Level", self.player.level().name(), OptionKind::Choice(levels)),
            option("Seed", &seed, OptionKind::Text),
            option("Table", &table, OptionKind::Text),
            option("Hash", &Search::DEFAULT_HASH_MIB.to_string(), OptionKind::Number(HASH_MIB)),
            option(
                "Move Overhead",
                &self.overhead.as_millis().to_string(),
                OptionKind::Number(OVERHEAD_MS),
            ),
            option("MultiPV", &self.multi_pv.to_string(), OptionKind::Number(MULTI_PV)),
        ]
    }

    /// Sets an option. Its name ignores case and spaces, and an empty value clears a text option.
    /// The order in which options are set makes no difference.
    ///
    /// # Errors
    /// If the name is unknown or the value does not suit it.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let given = Some(value).filter(|value| !value.is_empty());
        match option_key(name).as_str() {
            "variant" => {
                self.named = match given.filter(|name| !name.eq_ignore_ascii_case(CUSTOM)) {
                    Some(name_or_path) => variant::load(Path::new(name_or_path))?,
                    None => self.launched.clone(),
                };
                self.set_variant(&self.rules.as_ref().unwrap_or(&self.named).clone());
            }
            "rules" => {
                self.rules = given.map(|json| variant::parse(json, CUSTOM)).transpose()?;
                self.set_variant(&self.rules.as_ref().unwrap_or(&self.named).clone());
            }
            "level" => self.set_level(value.parse()?),
            "seed" => self.set_seed(
                given.map(|seed| seed.parse().map_err(|_| not_a_seed(seed))).transpose()?,
            ),
            "table" => self.set_table_option(given.map(Path::new))?,
            "hash" => {
                self.hash_mib = number("Hash", value, HASH_MIB)?;
                self.player.set_hash(self.hash_mib);
            }
            "multipv" => self.multi_pv = number("MultiPV", value, MULTI_PV)?,
            "moveoverhead" => {
                self.overhead =
                    Duration::from_millis(number("Move Overhead", value, OVERHEAD_MS)? as u64);
            }
            _ => {
                let meant = suggestion(name, self.options().iter().map(|option| option.name));
                let message = format!("there is no option {}; {meant}", excerpt(name));
                return Err(EngineError::Option(message));
            }
        }
        Ok(())
    }
}

/// What is equal in all spellings of an option's name.
pub(crate) fn option_key(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_lowercase()
}

/// Whether this option changes the rules.
pub(crate) fn is_rule_option(name: &str) -> bool {
    ["variant", "rules"].contains(&option_key(name).as_str())
}

fn built_in_name(variant: &Variant) -> Option<&'static str> {
    BuiltIn::playing_like(variant).map(BuiltIn::name)
}

fn number(option: &str, text: &str, range: RangeInclusive<i64>) -> Result<usize, EngineError> {
    let checked = OptionKind::Number(range).check(text);
    checked.map_err(|why| EngineError::Option(format!("{option} {why}")))?;
    Ok(text.parse().unwrap_or_default())
}

fn not_a_seed(text: &str) -> EngineError {
    EngineError::Option(format!("Seed takes a whole number from 0 up, not {}", excerpt(text)))
}
