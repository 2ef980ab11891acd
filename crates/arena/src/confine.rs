//! Giving each program that is not trusted a sandbox.

use std::io;
use std::path::{self, Path};
use std::sync::Arc;

use ponghauki_standings::Caps;

use crate::entrant::{Entrant, Kind};
use crate::error::{ArenaError, require};
use crate::sandbox::{Mounts, OwnFiles, Sandbox, Tools, real};

/// Makes every program among `entrants` that is not [trusted](Entrant::trust) run in a sandbox from now on. There it reads only its own
/// folder and what is installed, writes only to a scratch folder, and sees no network, no other
/// process and none of this process's variables. None can read the files of another, nor the
/// `hidden` files and folders, which need not exist yet. No later child of this process inherits
/// its open files.
///
/// # Errors
/// If a cap is out of range, this system has no sandbox, or a hidden
/// folder is a program's own. A kernel that refuses shows when the first program is started.
pub fn confine(entrants: &mut [Entrant], caps: Caps, hidden: &[&Path]) -> Result<(), ArenaError> {
    let sizes = 1 << 20..=1 << 40;
    require!(
        sizes.contains(&caps.memory) && sizes.contains(&caps.scratch),
        "a cap on memory or scratch space must be from 1 MiB to 1 TiB; give a unit, as in 500MB"
    );
    require!((1..=10_000).contains(&caps.processes), "a cap on processes must be 1 to 10,000");
    if entrants.iter().filter_map(Entrant::program).all(|it| it.is_trusted) {
        return Ok(());
    }
    // What a shell has left open in this process would be open in every sandbox.
    #[cfg(target_os = "linux")]
    close_fds::set_fds_cloexec_threadsafe(3, &[]);
    let (installed, tools) = (Mounts::installed(), Arc::new(Tools::find(caps)?));
    let hidden = hidden.iter().map(|it| Ok(real(&path::absolute(it)?)));
    let (hidden, mut programs) = (hidden.collect::<io::Result<Vec<_>>>()?, Vec::new());
    let mut for_submissions = installed.clone();
    if entrants.iter().any(|it| it.submitted().is_some()) {
        for_submissions.hide_solver();
    }
    for entrant in entrants {
        let name = entrant.label();
        let Kind::Program(program) = &mut entrant.kind else { continue };
        let own = match &program.submission {
            Some(submission) => {
                Ok(OwnFiles::of_submission(&submission.root, &program.command.folder))
            }
            None => OwnFiles::of(&program.command, &installed),
        };
        // A program that is not there is refused or reported when it is first started.
        match own {
            Ok(own) => programs.push((name, program, own)),
            Err(_) => program.is_missing = !program.is_trusted,
        }
    }
    let everyones: Vec<_> = programs.iter().flat_map(|(.., own)| own.paths()).collect();
    for (name, program, own) in programs.into_iter().filter(|it| !it.1.is_trusted) {
        let installed = if program.submission.is_some() { &for_submissions } else { &installed };
        let mounts = own.mounts(&name, installed, &everyones, &hidden)?;
        let (tools, working_folder) = (tools.clone(), real(&own.working_folder));
        program.sandbox = Some(Arc::new(Sandbox { caps, tools, mounts, working_folder }));
    }
    Ok(())
}
