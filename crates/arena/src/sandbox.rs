//! Running programs that are not trusted: bubblewrap isolates them, and a watchdog caps them.

mod bubblewrap;
mod mounts;
mod ownership;
mod watchdog;

use std::io;
use std::path::{self, Path};
use std::sync::Arc;

use serde::Serialize;

use crate::entrant::Kind;
use crate::error::require;
use crate::{ArenaError, Entrant};
pub(crate) use bubblewrap::Confinement;
use bubblewrap::Tools;
use mounts::Mounts;
use ownership::{OwnFiles, real};
pub(crate) use watchdog::Watchdog;

/// The caps of sandboxed programs. A program that passes one loses its game.
///
/// Such a program reads only its own folder and what is installed, writes only to a scratch folder,
/// and sees no network, no other process and none of this process's variables.
///
/// ```no_run
/// use std::path::Path;
///
/// use ponghauki_arena::{Entrant, Sandbox};
///
/// let mut class = Entrant::read_submissions(Path::new("class"))?;
/// Sandbox::default().confine(&mut class, &[Path::new("round-1")])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sandbox {
    /// The bytes of memory that all of a program's processes may use: 1 GiB unless set.
    pub memory: u64,
    /// How many processes and threads it may have at once: 128 unless set.
    pub processes: u32,
    /// The bytes that it may keep in its scratch folder: 64 MiB unless set.
    pub scratch: u64,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self { memory: 1 << 30, processes: 128, scratch: 64 << 20 }
    }
}

impl Sandbox {
    /// Makes every program among `entrants` run in a sandbox from now on. None of them can read the
    /// files of another, nor the `hidden` files and folders, which need not exist yet.
    /// No later child of this process inherits its open files.
    ///
    /// # Errors
    /// If a cap is out of range, this system has no sandbox, a program is missing, or a hidden
    /// folder is a program's own. A kernel that refuses shows when the first program is started.
    pub fn confine(&self, entrants: &mut [Entrant], hidden: &[&Path]) -> Result<(), ArenaError> {
        let sizes = 1 << 20..=1 << 40;
        require!(
            sizes.contains(&self.memory) && sizes.contains(&self.scratch),
            "a cap on memory or scratch space must be from 1 MiB to 1 TiB; give a unit, as in 500MB"
        );
        require!((1..=10_000).contains(&self.processes), "a cap on processes must be 1 to 10,000");
        // What a shell has left open in this process would be open in every sandbox.
        #[cfg(target_os = "linux")]
        close_fds::set_fds_cloexec_threadsafe(3, &[]);
        let (installed, tools) = (Mounts::installed(), Tools::find()?);
        let hidden = hidden.iter().map(|it| Ok(real(&path::absolute(it)?)));
        let (hidden, mut programs) = (hidden.collect::<io::Result<Vec<_>>>()?, Vec::new());
        for entrant in entrants {
            let name = entrant.label();
            if let Kind::Program(program) = &mut entrant.kind {
                let own = OwnFiles::of(program, &name, &installed)?;
                programs.push((name, program, own));
            }
        }
        let everyones: Vec<_> = programs.iter().flat_map(|(.., own)| own.paths()).collect();
        for (name, program, own) in programs {
            let mounts = own.mounts(&name, &installed, &everyones, &hidden)?;
            let confinement =
                Confinement::new(*self, tools.clone(), mounts, real(&own.working_folder));
            program.confinement = Some(Arc::new(confinement));
        }
        Ok(())
    }
}

/// The refusal to run anything, for a cause that comes with its cure.
fn unavailable(why: &str) -> ArenaError {
    ArenaError::Setting(format!(
        "there can be no sandbox here, so no bot was run without it: {why}"
    ))
}
