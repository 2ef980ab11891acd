//! Starting a program inside bubblewrap.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

use super::mounts::{Mounts, SCRATCH_FOLDER, on_search_path, search_path};
use super::{Sandbox, Watchdog, unavailable};
use crate::ArenaError;
use crate::bot::{Failure, Forfeit, Launch, Offence};
use crate::channel::{Channel, ReadError};
use crate::submission::compile;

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tools {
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

/// The sandbox of one program.
#[derive(Debug)]
pub(crate) struct Confinement {
    pub caps: Sandbox,
    tools: Tools,
    mounts: Mounts,
    working_folder: PathBuf,
    /// What compiling gave. It is done once, by whoever first starts the program.
    build: Mutex<Option<Result<TempDir, Forfeit>>>,
}

impl PartialEq for Confinement {
    fn eq(&self, other: &Self) -> bool {
        (self.caps, &self.mounts) == (other.caps, &other.mounts)
    }
}

impl Eq for Confinement {}

impl Confinement {
    pub(super) fn new(
        caps: Sandbox,
        tools: Tools,
        mounts: Mounts,
        working_folder: PathBuf,
    ) -> Self {
        Self { caps, tools, mounts, working_folder, build: Mutex::default() }
    }

    /// Starts the program, and compiles it first if it is a submission that needs that.
    pub fn open<'a>(&self, launch: &Launch<'a>) -> Result<Channel<'a>, Failure> {
        let script = launch.program.submission.as_ref().and_then(|it| it.compiler_script);
        let build = script.map(|script| self.build(script, launch)).transpose()?;
        let build = build.as_deref().map(|folder| ("--ro-bind", folder));
        self.enter(&launch.program.words, self.caps, build, launch)
    }

    fn build(&self, script: &str, launch: &Launch) -> Result<PathBuf, Failure> {
        let mut build = self.build.lock().unwrap_or_else(PoisonError::into_inner);
        let built = match &*build {
            Some(built) => built,
            None => {
                let folder = TempDir::with_prefix("ponghauki-build-").map_err(ArenaError::from)?;
                let writable = Some(("--bind", folder.path()));
                // A low cap for the games must not keep the compiler from running.
                let start =
                    |words: &[String]| self.enter(words, Sandbox::default(), writable, launch);
                build.insert(compile(script, start)?.map(|()| folder))
            }
        };
        built.as_ref().map(|it| it.path().to_owned()).map_err(|it| Failure::Forfeit(it.clone()))
    }

    fn enter<'a>(
        &self,
        words: &[String],
        caps: Sandbox,
        build: Option<(&str, &Path)>,
        launch: &Launch<'a>,
    ) -> Result<Channel<'a>, Failure> {
        let mut command = self.command(caps, build);
        command.args(words).envs(&launch.program.env);
        let mut channel = Channel::open(command, launch.name, launch.context)
            .map_err(|why| unavailable(&format!("{}: {why}", self.tools.bwrap.display())))?;
        channel.wait_for(launch.patience, |line| (line == "ready").then_some(())).map_err(
            |why| match why {
                ReadError::Gone(how) => Failure::from(unavailable(&format!(
                    "bwrap failed: {how}; it needs version 0.8 or later, and a kernel and \
                     container that allow user namespaces"
                ))),
                ReadError::Stopped => Failure::Stopped,
                _ => {
                    Failure::forfeit(Offence::Hang, "its sandbox was not ready in time".to_owned())
                }
            },
        )?;
        let watchdog = Watchdog::start(channel.process_id(), caps)
            .map_err(|why| unavailable(&format!("its caps cannot be watched in /proc: {why}")))?;
        channel.release_under(watchdog);
        Ok(channel)
    }

    /// The command line up to the program's own.
    fn command(&self, caps: Sandbox, build: Option<(&str, &Path)>) -> Command {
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
