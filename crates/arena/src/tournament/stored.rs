//! `settings.json`: all that a run must share with the one that it continues, or with other shards.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::time::Duration;

use ponghauki_formats::{Fault, FileError, file, suggestion, variant};
use ponghauki_rules::excerpt;
use ponghauki_standings::{Caps, Submitted};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::change;
use super::plan::Plan;
use super::schedule::Shard;
use crate::entrant::Kind;
use crate::error::in_file;
use crate::{ArenaError, Control};

const SETTINGS_FILE: &str = "settings.json";
const FORMAT: u64 = 3;
/// Far above the settings of the largest tournament file and variant file together.
const MOST_SETTINGS_BYTES: u64 = 32 << 20;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct StoredSettings {
    players: Vec<Player>,
    rules: Value,
    schedule: String,
    games: u64,
    rounds: Option<usize>,
    shard: Option<String>,
    openings: String,
    pub seed: u64,
    pub sprt: Option<String>,
    margin: u64,
    timeout: u64,
    startup_timeout: u64,
    pub has_table: bool,
    #[serde(flatten)]
    limits: MoveLimits,
    // The rest tells of the run, and nobody sets it.
    /// Those before the latest extension.
    stages: Vec<Stage>,
    /// The games of the finished run, unless a test ends it.
    pub scheduled: Option<u64>,
    /// The players whose games have yet to be put aside.
    pub replay: Vec<String>,
    format: u64,
}

/// The players and the games of each pairing that a run had before, or has after, an extension.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct Stage {
    pub players: Vec<String>,
    pub games: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
struct Player {
    name: String,
    level: Option<String>,
    /// A submission has no command or folder here, so it may lie elsewhere on another machine.
    submission: bool,
    submitted: Option<Submitted>,
    command: Vec<String>,
    folder: String,
    options: BTreeMap<String, String>,
    /// A value may be a secret, so only its digest is kept.
    env_sha256: BTreeMap<String, String>,
    /// Formats 1 and 2 have the values.
    #[serde(skip_serializing)]
    env: BTreeMap<String, String>,
    sandbox: Option<Caps>,
    /// Only where they are its own.
    #[serde(flatten)]
    limits: MoveLimits,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
struct MoveLimits {
    tc: Option<String>,
    movetime: Option<u64>,
    depth: Option<u32>,
    nodes: Option<u64>,
}

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

fn digests(env: &BTreeMap<String, String>, seed: u64) -> BTreeMap<String, String> {
    let digest = |name, value| format!("{:x}", Sha256::digest(format!("{seed} {name}={value}")));
    env.iter().map(|(name, value)| (name.clone(), digest(name, value))).collect()
}

impl MoveLimits {
    fn of(control @ &Control { clock, depth, nodes, .. }: &Control) -> Self {
        let (tc, movetime) = (clock.map(|it| it.to_string()), control.time_per_move().map(millis));
        Self { tc, movetime, depth, nodes }
    }
}

impl Player {
    fn of(plan: &Plan, number: usize) -> Self {
        let mut player = Self { name: plan.names[number].clone(), ..Self::default() };
        if plan.controls[number] != plan.settings.control {
            player.limits = MoveLimits::of(&plan.controls[number]);
        }
        let program = match &plan.settings.entrants[number].kind {
            Kind::Level(level) => return Self { level: Some(level.to_string()), ..player },
            Kind::Program(program) => program,
        };
        player.sandbox = program.sandbox.as_ref().map(|it| it.caps);
        if let Some(submitted) = program.submitted() {
            return Self { submission: true, submitted: Some(submitted.clone()), ..player };
        }
        Self {
            command: program.command.words.clone(),
            folder: program.command.folder.to_string_lossy().into_owned(),
            options: program.options.clone(),
            env_sha256: digests(&program.command.env, plan.seed),
            ..player
        }
    }
}

impl StoredSettings {
    pub fn of(plan: &Plan) -> Self {
        let (settings, control) = (plan.settings, &plan.settings.control);
        Self {
            players: (0..plan.names.len()).map(|number| Player::of(plan, number)).collect(),
            rules: variant::to_line(&plan.variant).parse().expect("it is JSON"),
            schedule: settings.schedule.name().to_owned(),
            games: settings.games,
            rounds: plan.rounds,
            shard: settings.shard.map(|shard| shard.to_string()),
            openings: settings.openings.summary(&plan.variant, plan.has_staged_openings),
            seed: plan.seed,
            sprt: settings.sprt.map(|sprt| sprt.to_string()),
            margin: millis(control.margin),
            timeout: millis(control.timeout),
            startup_timeout: millis(control.startup_timeout),
            has_table: settings.table.is_some(),
            limits: MoveLimits::of(control),
            replay: settings.replay.clone(),
            format: FORMAT,
            ..Self::default()
        }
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
        let all: Value = serde_json::from_reader(BufReader::new(file)).unwrap_or_default();
        let why = match (all["format"].as_u64(), Self::deserialize(&all)) {
            (Some(1..=FORMAT), Ok(mut settings)) => {
                for Player { env, env_sha256, .. } in &mut settings.players {
                    env_sha256.extend(digests(&std::mem::take(env), settings.seed));
                }
                return Ok(Some(settings));
            }
            (Some(format), _) if format > FORMAT => "it needs a newer ponghauki; upgrade it",
            _ => "these are not the settings of a run; name another folder",
        };
        Err(Fault::new(why).in_file(&path))
    }

    pub fn write(&self, folder: &Path) -> Result<(), FileError> {
        let path = folder.join(SETTINGS_FILE);
        file::replace(&path, |out| writeln!(out, "{:#}", json!(self))).map_err(in_file(&path))
    }

    pub fn shard(&self) -> Option<Shard> {
        self.shard.as_ref()?.parse().ok()
    }

    /// Whether drawn openings came from all positions alike, as they did in 0.1.0 for any rules.
    pub fn has_uniform_openings(&self) -> bool {
        self.openings == "drawn"
    }

    pub fn submissions(&self) -> impl Iterator<Item = (&str, &Submitted)> {
        self.players.iter().filter_map(|it| Some((it.name.as_str(), it.submitted.as_ref()?)))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.players.iter().map(|player| player.name.as_str())
    }

    fn player(&self, name: &str) -> Option<&Player> {
        self.players.iter().find(|player| player.name == name)
    }

    /// The earlier stages, and last the present one.
    pub fn stages(&self) -> Vec<Stage> {
        let present =
            Stage { players: self.names().map(str::to_owned).collect(), games: self.games };
        self.stages.iter().cloned().chain([present]).collect()
    }

    /// The first change from `earlier`, in words.
    pub fn change_from(&self, earlier: &Self) -> Option<String> {
        let Self { stages, scheduled, replay, format, rules, .. } = self.clone();
        let [old, new] = [&earlier.rules, &rules].map(|it| variant::from_value(it, "").ok());
        // Releases write the same rules in different words.
        let is_alike = old.zip(new).is_some_and(|(old, new)| old.plays_like(&new));
        let rules = if is_alike { rules } else { earlier.rules.clone() };
        let earlier = Self { stages, scheduled, replay, format, rules, ..earlier.clone() };
        change::describe(&json!(earlier), &json!(self))
    }

    /// The same, whichever shards they are.
    pub fn change_in_run_from(&self, earlier: &Self) -> Option<String> {
        self.change_from(&Self { shard: self.shard.clone(), ..earlier.clone() })
    }

    /// The same, of the settings under which games are comparable.
    pub fn change_in_conditions_from(&self, earlier: &Self) -> Option<String> {
        let Self { rules, limits, .. } = earlier.clone();
        self.change_from(&Self { rules, limits, ..self.clone() })
    }

    /// Takes over the history of the run in `folder`, if the settings of `plan` may continue it.
    pub fn continue_from(
        &mut self,
        earlier: &Self,
        plan: &Plan,
        folder: &Path,
    ) -> Result<(), ArenaError> {
        let refusal = |why: String| Fault::new(why).in_file(&folder.join(SETTINGS_FILE));
        let mut expected = earlier.clone();
        self.replay.extend(earlier.replay.iter().cloned());
        for name in &self.replay {
            let Some(player) = expected.players.iter_mut().find(|it| it.name == *name) else {
                let (quoted, hint) = (excerpt(name), suggestion(name, earlier.names()));
                return Err(refusal(format!("the run has no player {quoted}; {hint}")).into());
            };
            // Mending the player, or waiting longer for it, is the reason to play again.
            *player = self.player(name).unwrap_or(player).clone();
            expected.startup_timeout = self.startup_timeout;
        }
        for old in &mut expected.players {
            let Some(new) = self.player(&old.name) else { continue };
            let both = old.submitted.as_ref().zip(new.submitted.as_ref());
            if both.is_some_and(|(a, b)| a.sha256 != b.sha256) {
                return Err(ArenaError::Resubmitted(old.name.clone()));
            }
            old.submitted.clone_from(&new.submitted);
            // Formats 1 and 2 are from before the present choice of who is confined by default.
            if earlier.format < 3 && (old.sandbox.is_none() || new.sandbox.is_none()) {
                old.sandbox = new.sandbox;
            }
        }
        let extended = self.additions_to(&expected);
        if let Some(change) =
            self.change_from(if plan.settings.extend { &extended } else { &expected })
        {
            let why = format!("the settings have changed: {change}");
            return Err(match self.change_from(&extended) {
                None if self.shard.is_none() => ArenaError::Grown(refusal(why)),
                _ => refusal(format!("{why}; restore it to go on, or name another folder")).into(),
            });
        }
        let mut stages = earlier.stages();
        stages.pop_if(|last| Some(&*last) == self.stages().last());
        self.stages = stages;
        Ok(())
    }

    /// `earlier` with whatever these settings only add to it.
    fn additions_to(&self, earlier: &Self) -> Self {
        if self.rounds.is_some() {
            return Self { rounds: self.rounds.max(earlier.rounds), ..earlier.clone() };
        }
        let mut extended = Self { games: self.games.max(earlier.games), ..earlier.clone() };
        // Newcomers may stand anywhere in the list, but a gauntlet keeps its host.
        if self.schedule != "gauntlet" || self.names().next() == earlier.names().next() {
            let present = self.players.iter().map(|new| earlier.player(&new.name).unwrap_or(new));
            let gone = earlier.players.iter().filter(|old| self.player(&old.name).is_none());
            extended.players = present.chain(gone).cloned().collect();
        }
        extended
    }
}
