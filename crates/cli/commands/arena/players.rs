//! The flags that name players, and put them in a sandbox.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use ponghauki_arena::{Entrant, confine};
use ponghauki_standings::Caps;

use super::warn;

/// Who plays.
#[derive(clap::Args)]
pub struct PlayerFlags {
    /// A tournament file that lists players; its programs run in a sandbox
    file: Option<PathBuf>,

    /// A player: a UGI or UCI program's command line, or level:NAME (repeatable)
    #[arg(long = "engine", value_name = "COMMAND")]
    engines: Vec<String>,

    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl PlayerFlags {
    /// The file's players, the submissions, then the others. In a sandbox, none can read `hidden`.
    /// `caps` are those of an earlier exam.
    pub fn entrants(&self, hidden: &[Option<&Path>], caps: Option<Caps>) -> Result<Vec<Entrant>> {
        let named = self.engines.iter().map(|line| Entrant::parse(line).context("--engine"));
        let (file, named) = (self.file.as_deref(), named.collect::<Result<_>>()?);
        self.sandbox.entrants(file, self.sandbox.submissions.as_deref(), named, hidden, caps)
    }
}

/// Programs that are not trusted.
#[derive(clap::Args)]
pub struct SandboxFlags {
    /// Make each student a player: a folder or a zip, as Canvas, Moodle, Gradescope or GitHub
    /// Classroom exports it, or with a folder, a file or a zip for each
    #[arg(long, value_name = "PATH", help_heading = "Sandbox")]
    pub submissions: Option<PathBuf>,

    /// Also confine the commands that you type here, as submissions and a tournament file's
    /// programs always are (Linux, with bubblewrap)
    #[arg(long, help_heading = "Sandbox")]
    sandbox: bool,

    /// Run submissions and a tournament file's programs with all your rights
    #[arg(long, conflicts_with = "sandbox", help_heading = "Sandbox")]
    no_sandbox: bool,

    /// The most memory for each program in the sandbox [default: 1GiB]
    #[arg(long, value_name = "SIZE", help_heading = "Sandbox")]
    bot_memory: Option<ByteSize>,

    /// The most processes and threads for each [default: 128]
    #[arg(long, value_name = "N", help_heading = "Sandbox")]
    bot_processes: Option<u32>,

    /// The most that each may keep in its scratch folder [default: 64MiB]
    #[arg(long, value_name = "SIZE", help_heading = "Sandbox")]
    bot_scratch: Option<ByteSize>,
}

impl SandboxFlags {
    /// The players of a tournament `file`, the `submissions` and those `named`, each in a sandbox if
    /// one is called for.
    pub fn entrants(
        &self,
        file: Option<&Path>,
        submissions: Option<&Path>,
        named: Vec<Entrant>,
        hidden: &[Option<&Path>],
        earlier_caps: Option<Caps>,
    ) -> Result<Vec<Entrant>> {
        let mut entrants = file.map_or(Ok(Vec::new()), Entrant::read_file)?;
        let (class, warnings) =
            submissions.map(Entrant::read_submissions).transpose()?.unwrap_or_default();
        warnings.iter().for_each(|warning| warn(warning));
        entrants.extend(class.into_iter().chain(named));
        if self.sandbox || self.no_sandbox {
            entrants.iter_mut().for_each(|entrant| entrant.trust(self.no_sandbox));
        }
        let mut caps = earlier_caps.unwrap_or_default();
        caps.memory = self.bot_memory.map_or(caps.memory, |size| size.0);
        caps.processes = self.bot_processes.unwrap_or(caps.processes);
        caps.scratch = self.bot_scratch.map_or(caps.scratch, |size| size.0);
        ensure!(
            earlier_caps.is_none_or(|it| it == caps),
            "--same-as sets the caps; leave them out"
        );
        let hidden = hidden.iter().copied().chain([file, submissions]).flatten();
        confine(&mut entrants, caps, &hidden.collect::<Vec<_>>())?;
        let has_caps =
            [self.bot_memory, self.bot_scratch] != [None; 2] || self.bot_processes.is_some();
        let cure = if self.no_sandbox { "leave out --no-sandbox" } else { "add --sandbox" };
        ensure!(
            !has_caps || entrants.iter().any(|it| it.caps().is_some()),
            "only the sandbox caps a bot; {cure}"
        );
        Ok(entrants)
    }
}
