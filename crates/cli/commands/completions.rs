//! `completions`: a script that teaches a shell the commands and flags.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, output};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  ponghauki completions bash > ponghauki.bash")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ponghauki", &mut script);
        Ok(output::print(|out| out.write_all(&script))?)
    }
}
