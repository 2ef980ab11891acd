//! The flags that name players, and put them in a sandbox.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use ponghauki_arena::{Entrant, confine};
use ponghauki_standings::Caps;

/// Who plays.
#[derive(clap::Args)]
pub struct PlayerFlags {
    /// A tournament file that lists players
    file: Option<PathBuf>,

    /// A player: a UGI or UCI program's command line, or level:NAME (repeatable)
    #[arg(long = "engine", value_name = "COMMAND")]
    engines: Vec<String>,

    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl PlayerFlags {
    /// The file's players, the submissions, then the others. In a sandbox, none can read `hidden`.
    pub fn entrants(&self, hidden: &[Option<&Path>]) -> Result<Vec<Entrant>> {
        let named = self.engines.iter().map(|line| Entrant::parse(line).context("--engine"));
        let (file, named) = (self.file.as_deref(), named.collect::<Result<_>>()?);
        self.sandbox.entrants(file, self.sandbox.submissions.as_deref(), named, hidden)
    }
}

/// Programs that are not trusted.
#[derive(clap::Args)]
pub struct SandboxFlags {
    /// Make each subfolder a player, with its bot.py, bot.js, Bot.java, bot.c, bot.sh or executable
    /// bot, and turn the sandbox on
    #[arg(long, value_name = "DIR", help_heading = "Sandbox")]
    pub submissions: Option<PathBuf>,

    /// Let each program read only its own folder and what is installed (Linux, with bubblewrap)
    #[arg(long, help_heading = "Sandbox")]
    sandbox: bool,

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
    /// The players of a tournament `file`, of a folder of `submissions` and those `named`, in a
    /// sandbox if one is called for.
    pub fn entrants(
        &self,
        file: Option<&Path>,
        submissions: Option<&Path>,
        named: Vec<Entrant>,
        hidden: &[Option<&Path>],
    ) -> Result<Vec<Entrant>> {
        let mut entrants = file.map_or(Ok(Vec::new()), Entrant::read_file)?;
        entrants.extend(submissions.map_or(Ok(Vec::new()), Entrant::read_submissions)?);
        entrants.extend(named);
        if !self.sandbox && submissions.is_none() {
            let caps = [self.bot_memory, self.bot_scratch];
            ensure!(
                caps == [None; 2] && self.bot_processes.is_none(),
                "only the sandbox caps a bot; add --sandbox"
            );
            return Ok(entrants);
        }
        let mut caps = Caps::default();
        caps.memory = self.bot_memory.map_or(caps.memory, |size| size.0);
        caps.processes = self.bot_processes.unwrap_or(caps.processes);
        caps.scratch = self.bot_scratch.map_or(caps.scratch, |size| size.0);
        // A submission that ran this program would play perfectly.
        let engine = submissions.map(|_| std::env::current_exe()).transpose()?;
        let hidden = hidden.iter().copied().chain([file, engine.as_deref()]).flatten();
        confine(&mut entrants, caps, &hidden.collect::<Vec<_>>())?;
        Ok(entrants)
    }
}
