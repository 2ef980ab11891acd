//! Giving each program that is not trusted a sandbox.

use std::io;
use std::path::{self, Path};
use std::sync::Arc;

use ponghauki_standings::Caps;

use crate::entrant::{Entrant, Kind};
use crate::error::{ArenaError, require};
use crate::sandbox::{Mounts, OwnFiles, Sandbox, Tools, real};

/// Makes every program among `entrants` run in a sandbox from now on. There it reads only its own
/// folder and what is installed, writes only to a scratch folder, and sees no network, no other
/// process and none of this process's variables. None can read the files of another, nor the
/// `hidden` files and folders, which need not exist yet. No later child of this process inherits
/// its open files.
///
/// # Errors
/// If a cap is out of range, this system has no sandbox, a program is missing, or a hidden
/// folder is a program's own. A kernel that refuses shows when the first program is started.
pub fn confine(entrants: &mut [Entrant], caps: Caps, hidden: &[&Path]) -> Result<(), ArenaError> {
    let sizes = 1 << 20..=1 << 40;
    require!(
        sizes.contains(&caps.memory) && sizes.contains(&caps.scratch),
        "a cap on memory or scratch space must be from 1 MiB to 1 TiB; give a unit, as in 500MB"
    );
    require!((1..=10_000).contains(&caps.processes), "a cap on processes must be 1 to 10,000");
    // What a shell has left open in this process would be open in every sandbox.
    #[cfg(target_os = "linux")]
    close_fds::set_fds_cloexec_threadsafe(3, &[]);
    let (installed, tools) = (Mounts::installed(), Tools::find()?);
    let hidden = hidden.iter().map(|it| Ok(real(&path::absolute(it)?)));
    let (hidden, mut programs) = (hidden.collect::<io::Result<Vec<_>>>()?, Vec::new());
    for entrant in entrants {
        let name = entrant.label();
        if let Kind::Program(program) = &mut entrant.kind {
            let own =
                OwnFiles::of(&program.command, program.submission.is_some(), &name, &installed)?;
            programs.push((name, program, own));
        }
    }
    let everyones: Vec<_> = programs.iter().flat_map(|(.., own)| own.paths()).collect();
    for (name, program, own) in programs {
        let mounts = own.mounts(&name, &installed, &everyones, &hidden)?;
        let (tools, working_folder) = (tools.clone(), real(&own.working_folder));
        program.sandbox = Some(Arc::new(Sandbox { caps, tools, mounts, working_folder }));
    }
    Ok(())
}
