//! Starting a program inside bubblewrap.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use ponghauki_standings::Caps;

use super::mounts::{Mounts, SCRATCH_FOLDER, on_search_path, search_path};
use crate::ArenaError;
use crate::channel::{Channel, Context, ReadError};
use crate::command_line::CommandLine;
use crate::failure::Failure;
use crate::watchdog::Watchdog;

/// Only a machine that is at a standstill takes so long to set up a sandbox.
const SETUP_TIMEOUT: Duration = Duration::from_secs(60);
/// Where a submission finds what its compiler has written.
const BUILD_FOLDER: &str = "/build";

/// Namespaces of its own, which it cannot add to, and only the harmless devices.
const ISOLATION: &str = "--unshare-all --unshare-user --disable-userns --cap-drop ALL --proc /proc \
    --dev-bind /dev/null /dev/null --dev-bind /dev/zero /dev/zero \
    --dev-bind /dev/random /dev/random --dev-bind /dev/urandom /dev/urandom \
    --symlink /proc/self/fd /dev/fd --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout \
    --symlink fd/2 /dev/stderr --symlink ../tmp /dev/shm";

/// Runs inside. It offers the program as the first victim if the machine runs out of memory,
/// reports that the sandbox stands, and waits for the watchdog.
const PRELUDE: &str =
    r#"echo 1000 >/proc/self/oom_score_adj; echo ready; read -r watched && exec "$@""#;

/// The programs that make a sandbox.
#[derive(Clone, Debug)]
pub(crate) struct Tools {
    bwrap: PathBuf,
    setsid: PathBuf,
    prlimit: PathBuf,
}

impl Tools {
    pub fn find() -> Result<Self, ArenaError> {
        if cfg!(not(target_os = "linux")) {
            return Err(unavailable("it needs Linux; use a virtual machine or WSL 2"));
        }
        let find = |name: &str, package: &str| {
            let missing = || format!("{name} is not on the PATH; install the package {package}");
            on_search_path(name).ok_or_else(|| unavailable(&missing()))
        };
        Ok(Self {
            bwrap: find("bwrap", "bubblewrap, from your system or from conda-forge")?,
            setsid: find("setsid", "util-linux")?,
            prlimit: find("prlimit", "util-linux")?,
        })
    }
}

/// The refusal to run anything, for a cause that comes with its cure.
fn unavailable(why: &str) -> ArenaError {
    ArenaError::Setting(format!(
        "there can be no sandbox here, so no bot was run without it: {why}"
    ))
}

/// The sandbox of one program.
#[derive(Debug)]
pub(crate) struct Sandbox {
    pub caps: Caps,
    pub tools: Tools,
    pub mounts: Mounts,
    pub working_folder: PathBuf,
}

impl Sandbox {
    /// Starts a program, which can read what was compiled into `build`.
    pub fn run(
        &self,
        program: &CommandLine,
        build: Option<&Path>,
        context: &Context,
    ) -> Result<Channel, Failure> {
        self.enter(program, self.caps, build.map(|it| ("--ro-bind", it)), context)
    }

    /// Starts a compiler, which can write to `build`. A low cap for the games does not hinder it.
    pub fn compile(
        &self,
        compiler: &CommandLine,
        build: &Path,
        context: &Context,
    ) -> Result<Channel, Failure> {
        self.enter(compiler, Caps::default(), Some(("--bind", build)), context)
    }

    fn enter(
        &self,
        program: &CommandLine,
        caps: Caps,
        build: Option<(&str, &Path)>,
        context: &Context,
    ) -> Result<Channel, Failure> {
        let mut command = self.command(caps, build);
        command.args(&program.words).envs(&program.env);
        let mut channel = Channel::open(command, context)
            .map_err(|why| unavailable(&format!("{}: {why}", self.tools.bwrap.display())))?;
        match channel.wait_for(SETUP_TIMEOUT, |line| (line == "ready").then_some(())) {
            Ok(()) => {}
            Err(ReadError::Stopped) => return Err(Failure::Stopped),
            Err(ReadError::Gone(how)) => Err(unavailable(&format!(
                "bwrap failed: {how}; it needs version 0.8 or later, and a kernel and container \
                 that allow user namespaces"
            )))?,
            Err(_) => Err(unavailable("bwrap did not get ready within a minute"))?,
        }
        let watchdog = Watchdog::start(channel.process_id(), SCRATCH_FOLDER, caps)
            .map_err(|why| unavailable(&format!("its caps cannot be watched in /proc: {why}")))?;
        channel.release_under(watchdog);
        Ok(channel)
    }

    /// The command line up to the program's own.
    fn command(&self, caps: Caps, build: Option<(&str, &Path)>) -> Command {
        // The kernel's limits are twice the caps, so that the watchdog sees a cap being passed
        // before the program fails of it.
        let (most_bytes, most_processes) = (2 * caps.scratch, 2 * caps.processes);
        let mut command = Command::new(&self.tools.bwrap);
        command.args(ISOLATION.split_whitespace());
        command.args(["--size", &most_bytes.to_string(), "--tmpfs", SCRATCH_FOLDER]);
        command.args(self.mounts.arguments(&self.working_folder));
        if let Some((flag, folder)) = build {
            command.arg(flag).arg(folder).arg(BUILD_FOLDER);
        }
        command.args(["--remount-ro", "/", "--chdir"]).arg(&self.working_folder);
        // bubblewrap's own `--new-session` would take the sandbox out of the group that is killed.
        command
            .args(["/bin/sh", "-c", PRELUDE, "sh"])
            .args([&self.tools.setsid, &self.tools.prlimit]);
        command.args([format!("--nproc={most_processes}"), format!("--fsize={most_bytes}")]);
        command.args(["--core=0", "--"]).env_clear();
        command.env("PATH", env::join_paths(search_path()).unwrap_or_default());
        command.envs([("HOME", SCRATCH_FOLDER), ("TMPDIR", SCRATCH_FOLDER), ("LANG", "C.UTF-8")]);
        command
    }
}
