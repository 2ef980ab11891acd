//! What all sandboxes need from this machine.

use std::fs;
use std::path::PathBuf;

use bytesize::ByteSize;
use ponghauki_standings::Caps;
use tempfile::TempDir;

use super::mounts::{SCRATCH_FOLDER, on_search_path};
use crate::ArenaError::{self, NoSandbox};
use crate::error::require;
use crate::system::Host;

/// The name under which every confined program runs.
pub(super) const USER: &str = "bot";
/// The files in `/etc` by which a program looks up that name and `localhost`.
pub(super) const NAME_FILES: [&str; 4] = ["passwd", "group", "hosts", "nsswitch.conf"];

#[derive(Debug)]
pub(crate) struct Tools {
    pub(super) bwrap: PathBuf,
    pub(super) setsid: PathBuf,
    pub(super) prlimit: PathBuf,
    pub(super) host: Host,
    /// Holds the [`NAME_FILES`], which tell nothing of this machine's users.
    pub(super) names: TempDir,
}

impl Tools {
    pub fn find(caps: Caps) -> Result<Self, ArenaError> {
        let Some(host @ Host { user, group, .. }) = Host::of_this_process() else {
            return Err(NoSandbox("it needs Linux; use a virtual machine or WSL 2".to_owned()));
        };
        // A program that stays within its caps must not fail of a limit that it was never told.
        for (most, cap, what) in [
            (host.file_bytes, caps.scratch, "the size of a file (ulimit -f)"),
            (host.memory, caps.memory, "memory (ulimit -d or -v)"),
        ] {
            let (most, cap) = (ByteSize(most), ByteSize(cap));
            require!(
                most >= cap,
                "this machine limits {what} to {most}, below the bots' cap of {cap}; raise the \
                 limit, or lower the cap"
            );
        }
        let find = |name: &str, package: &str| {
            let missing = || format!("{name} is not on the PATH; install the package {package}");
            on_search_path(name).ok_or_else(|| NoSandbox(missing()))
        };
        let names = TempDir::with_prefix("ponghauki-names-")?;
        let contents = [
            format!("{USER}:x:{user}:{group}::{SCRATCH_FOLDER}:/bin/sh\n"),
            format!("{USER}:x:{group}:\n"),
            format!("127.0.0.1 localhost {USER}\n::1 localhost\n"),
            "passwd: files\ngroup: files\nhosts: files\n".to_owned(),
        ];
        for (name, text) in NAME_FILES.iter().zip(contents) {
            fs::write(names.path().join(name), text)?;
        }
        Ok(Self {
            bwrap: find("bwrap", "bubblewrap, from your system or from conda-forge")?,
            setsid: find("setsid", "util-linux")?,
            prlimit: find("prlimit", "util-linux")?,
            host,
            names,
        })
    }

    /// The cause and the cure of a sandbox that ended in this way before it stood.
    pub(super) fn explain(&self, how: &str) -> ArenaError {
        let setting = fs::read_to_string("/proc/sys/kernel/apparmor_restrict_unprivileged_userns");
        let symptoms = ["uid map: Permission denied", "RTM_NEWADDR: Operation not permitted"];
        if !setting.is_ok_and(|it| it.trim() == "1") && !symptoms.iter().any(|it| how.contains(it))
        {
            return NoSandbox(format!(
                "bwrap failed: {how}; it needs version 0.8 or later, and a kernel and container \
                 that allow user namespaces"
            ));
        }
        let bwrap = self.bwrap.canonicalize().unwrap_or(self.bwrap.clone());
        NoSandbox(format!(
            "bwrap failed: {how}; AppArmor forbids user namespaces here, as on Ubuntu 24.04. To \
             allow them to bwrap, run: echo 'abi <abi/4.0>, profile bwrap {} flags=(unconfined) \
             {{ userns, }}' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r \
             /etc/apparmor.d/bwrap",
            bwrap.display()
        ))
    }
}
