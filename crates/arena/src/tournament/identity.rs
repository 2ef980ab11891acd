//! `settings.json`: all that a run must share with the one that it continues, or with other shards.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::time::Duration;

use ponghauki_formats::{Fault, FileError, file, suggestion, variant};
use ponghauki_rules::excerpt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::change;
use super::plan::Plan;
use super::schedule::Shard;
use super::settings::Tournament;
use crate::entrant::Kind;
use crate::error::in_file;
use crate::{ArenaError, Control};

const SETTINGS_FILE: &str = "settings.json";
/// Format 2 is written only for what format 1 cannot say: shards and extensions.
const NEWEST_FORMAT: u64 = 2;
/// Far above the settings of the largest tournament file and variant file together.
const MOST_SETTINGS_BYTES: u64 = 32 << 20;
/// Keys that tell of the run, and that nobody sets.
const DERIVED: [&str; 3] = ["format", "scheduled", "stages"];

/// The players and the games of each pairing that a run had before, or has after, an extension.
#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct Stage {
    pub players: Vec<String>,
    pub games: u64,
}

/// A JSON object.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Identity(Value);

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

fn add_limits(to: &mut Value, control: &Control) {
    to["tc"] = json!(control.clock.map(|clock| clock.to_string()));
    to["movetime"] = json!(control.time_per_move().map(millis));
    (to["depth"], to["nodes"]) = (json!(control.depth), json!(control.nodes));
}

impl Identity {
    pub fn of(plan: &Plan) -> Self {
        let (settings, control) = (plan.settings, &plan.settings.control);
        let player = |number: usize| {
            let mut player = match &settings.entrants[number].kind {
                Kind::Level(level) => json!({"name": plan.names[number], "level": level.name()}),
                Kind::Program(program) => program.identity(),
            };
            player["name"] = plan.names[number].as_str().into();
            if plan.controls[number] != *control {
                add_limits(&mut player, &plan.controls[number]);
            }
            player
        };
        let mut all = json!({
            "players": (0..plan.names.len()).map(player).collect::<Value>(),
            "rules": serde_json::from_str::<Value>(&variant::to_line(&plan.variant)).ok(),
            "schedule": settings.schedule.to_string(),
            "games": settings.games,
            "rounds": plan.rounds,
            "shard": settings.shard.map(|shard| shard.to_string()),
            "openings": settings.openings.identity(&plan.variant),
            "seed": plan.seed,
            "sprt": settings.sprt.map(|sprt| sprt.to_string()),
            "margin": millis(control.margin),
            "timeout": millis(control.timeout),
            "startup_timeout": millis(control.startup_timeout),
            "has_table": settings.table.is_some(),
        });
        add_limits(&mut all, control);
        Self(all)
    }

    pub fn exists(folder: &Path) -> bool {
        folder.join(SETTINGS_FILE).exists()
    }

    /// The settings in a folder, if it has any.
    pub fn read(folder: &Path) -> Result<Option<Self>, FileError> {
        let path = folder.join(SETTINGS_FILE);
        if !path.exists() {
            return Ok(None);
        }
        let file = File::open(&path).map_err(in_file(&path))?.take(MOST_SETTINGS_BYTES);
        let settings: Value = serde_json::from_reader(BufReader::new(file)).unwrap_or_default();
        let why = match settings["format"].as_u64() {
            Some(1..=NEWEST_FORMAT) => return Ok(Some(Self(settings))),
            Some(format) if format > NEWEST_FORMAT => "it needs a newer ponghauki; upgrade it",
            _ => "these are not the settings of a run; name another folder",
        };
        Err(Fault::new(why).in_file(&path))
    }

    pub fn write(mut self, folder: &Path) -> Result<(), FileError> {
        let is_plain = self.shard().is_none() && self.stages().len() == 1;
        self.0["format"] = if is_plain { 1 } else { NEWEST_FORMAT }.into();
        let path = folder.join(SETTINGS_FILE);
        file::replace(&path, |out| writeln!(out, "{:#}", self.0)).map_err(in_file(&path))
    }

    pub fn seed(&self) -> Option<u64> {
        self.0["seed"].as_u64()
    }

    pub fn has_table(&self) -> bool {
        self.0["has_table"] == true
    }

    pub fn shard(&self) -> Option<Shard> {
        self.0["shard"].as_str()?.parse().ok()
    }

    /// The games of the finished run, where they are known in advance.
    pub fn scheduled(&self) -> Option<u64> {
        self.0["scheduled"].as_u64().filter(|_| self.0["sprt"].is_null())
    }

    pub fn set_scheduled(&mut self, games: u64) {
        self.0["scheduled"] = games.into();
    }

    fn players(&self) -> &[Value] {
        self.0["players"].as_array().map_or(&[], Vec::as_slice)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.players().iter().filter_map(|player| player["name"].as_str())
    }

    /// The earlier stages, and last the present one.
    pub fn stages(&self) -> Vec<Stage> {
        let mut stages = Vec::<Stage>::deserialize(&self.0["stages"]).unwrap_or_default();
        let players = self.names().map(str::to_owned).collect();
        stages.push(Stage { players, games: self.0["games"].as_u64().unwrap_or_default() });
        stages
    }

    /// The first change from `earlier` in the keys that `matter`.
    pub fn change_from(&self, earlier: &Self, matter: impl Fn(&str) -> bool) -> Option<String> {
        let [was, is] = [earlier, self].map(|Self(settings)| {
            let all = settings.as_object().into_iter().flatten();
            let set = all.filter(|(key, _)| !DERIVED.contains(&key.as_str()) && matter(key));
            set.map(|(key, value)| (key.clone(), value.clone())).collect()
        });
        change::describe(&was, &is)
    }

    /// Takes over the history of the run in `folder`, if these settings may continue it.
    pub fn continue_from(
        &mut self,
        earlier: &Self,
        settings: &Tournament,
        folder: &Path,
    ) -> Result<(), ArenaError> {
        let refusal = |why: String| Fault::new(why).in_file(&folder.join(SETTINGS_FILE));
        let mut expected = earlier.clone();
        for name in &settings.replay {
            let Some(place) = earlier.players().iter().position(|it| it["name"] == *name) else {
                let (quoted, hint) = (excerpt(name), suggestion(name, earlier.names()));
                return Err(refusal(format!("the run has no player {quoted}; {hint}")).into());
            };
            // Mending the player, or waiting longer for it, is the reason to play again.
            if let Some(mended) = self.players().iter().find(|it| it["name"] == *name) {
                expected.0["players"][place] = mended.clone();
            }
            expected.0["startup_timeout"] = self.0["startup_timeout"].clone();
        }
        let extended = self.additions_to(&expected);
        let changed = |from| self.change_from(from, |_| true);
        if let Some(change) = changed(if settings.extend { &extended } else { &expected }) {
            let why = format!("the settings have changed: {change}");
            return Err(match changed(&extended) {
                None if self.shard().is_none() => ArenaError::Grown(refusal(why)),
                _ => refusal(format!("{why}; restore it to go on, or name another folder")).into(),
            });
        }
        let mut stages = earlier.stages();
        stages.pop_if(|last| Some(&*last) == self.stages().last());
        if !stages.is_empty() {
            self.0["stages"] = json!(stages);
        }
        Ok(())
    }

    /// `earlier` with whatever these settings only add to it.
    fn additions_to(&self, earlier: &Self) -> Self {
        let (mut extended, is_swiss) = (earlier.clone(), !self.0["rounds"].is_null());
        let key = if is_swiss { "rounds" } else { "games" };
        if self.0[key].as_u64() > earlier.0[key].as_u64() {
            extended.0[key] = self.0[key].clone();
        }
        // Newcomers may stand anywhere in the list, but a gauntlet keeps its host.
        let has_other_host =
            self.0["schedule"] == "gauntlet" && self.names().next() != earlier.names().next();
        if !is_swiss && !has_other_host {
            let old = |new: &Value| earlier.players().iter().find(|it| it["name"] == new["name"]);
            let present = self.players().iter().map(|new| old(new).unwrap_or(new));
            let is_gone = |old: &&Value| !self.names().any(|name| old["name"] == name);
            let gone = earlier.players().iter().filter(is_gone);
            extended.0["players"] = present.chain(gone).cloned().collect();
        }
        extended
    }
}
