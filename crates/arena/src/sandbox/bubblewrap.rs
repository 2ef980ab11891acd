//! Starting a program inside bubblewrap.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use ponghauki_standings::Caps;

use super::mounts::{Mounts, SCRATCH_FOLDER, search_path, user_packages};
use super::tools::{NAME_FILES, Tools, USER};
use crate::ArenaError::NoSandbox;
use crate::channel::{Channel, Context, ReadError};
use crate::command_line::CommandLine;
use crate::failure::Failure;
use crate::watchdog::Watchdog;

/// Only a machine that is at a standstill takes so long to set up a sandbox.
const SETUP_TIMEOUT: Duration = Duration::from_secs(60);
/// What Java and Node need beside their heaps.
const RUNTIME_MIB: u64 = 48;
/// Where a submission finds what its compiler has written.
const BUILD_FOLDER: &str = "/build";

/// Namespaces of its own, which it cannot add to, and only the harmless devices.
const ISOLATION: &str = "--unshare-all --unshare-user --disable-userns --cap-drop ALL --proc /proc \
    --dev-bind /dev/null /dev/null --dev-bind /dev/zero /dev/zero \
    --dev-bind /dev/random /dev/random --dev-bind /dev/urandom /dev/urandom \
    --symlink /proc/self/fd /dev/fd --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout \
    --symlink fd/2 /dev/stderr --symlink ../tmp /dev/shm";

/// Runs inside. It offers the program as the first victim if the machine runs out of memory,
/// reports that the sandbox stands, and waits for the watchdog. Only here are the program's own
/// variables set, since one like `LD_PRELOAD` would otherwise act on bubblewrap, outside.
const PRELUDE: &str = r#"echo 1000 >/proc/self/oom_score_adj; echo ready; read -r watched &&
    eval "unset OWN_VARIABLES; export PATH $OWN_VARIABLES" && exec "$@""#;

/// A folder for what a compiler writes.
#[derive(Clone, Copy)]
pub(crate) enum Build<'a> {
    Readable(&'a Path),
    /// For the compiler itself, which a low cap for the games does not hinder.
    Writable(&'a Path),
}

impl<'a> Build<'a> {
    pub fn folder(self) -> &'a Path {
        let (Self::Readable(folder) | Self::Writable(folder)) = self;
        folder
    }
}

/// The sandbox of one program.
#[derive(Debug)]
pub(crate) struct Sandbox {
    pub caps: Caps,
    pub tools: Arc<Tools>,
    pub mounts: Mounts,
    pub working_folder: PathBuf,
}

impl Sandbox {
    /// Starts a program. Whatever fails before its first instruction is the machine's fault.
    pub fn run(
        &self,
        program: &CommandLine,
        build: Option<Build>,
        context: &Context,
    ) -> Result<Channel, Failure> {
        let caps = if let Some(Build::Writable(_)) = build { Caps::default() } else { self.caps };
        let mut command = self.command(caps, build);
        let own: Vec<_> =
            program.env.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let own =
            shlex::try_join(own.iter().map(String::as_str)).expect("no variable holds a zero byte");
        command.args(&program.words).env("OWN_VARIABLES", own);
        let mut channel = Channel::open(command, context)
            .map_err(|why| NoSandbox(format!("{}: {why}", self.tools.bwrap.display())))?;
        match channel.wait_for(SETUP_TIMEOUT, |line| (line == "ready").then_some(())) {
            Ok(()) => {}
            Err(ReadError::Stopped) => return Err(Failure::Stopped),
            Err(ReadError::Gone(how)) => Err(self.tools.explain(&how))?,
            Err(_) => Err(NoSandbox("bwrap did not get ready within a minute".to_owned()))?,
        }
        let watchdog = Watchdog::start(channel.process_id(), SCRATCH_FOLDER, caps)
            .map_err(|why| NoSandbox(format!("its caps cannot be watched in /proc: {why}")))?;
        channel.release_under(watchdog);
        Ok(channel)
    }

    /// The command line up to the program's own.
    fn command(&self, caps: Caps, build: Option<Build>) -> Command {
        // The kernel's limits are twice the caps, so that the watchdog sees a cap being passed
        // before the program fails of it.
        let (tools, most_bytes) = (&self.tools, 2 * caps.scratch);
        let most_processes = tools.host.processes.min(2 * u64::from(caps.processes));
        let mut command = Command::new(&tools.bwrap);
        command.args(ISOLATION.split_whitespace()).args(["--hostname", USER]);
        command.args(["--size", &most_bytes.to_string(), "--tmpfs", SCRATCH_FOLDER]);
        command.args(self.mounts.arguments(&self.working_folder));
        for name in NAME_FILES {
            let paths = [tools.names.path(), Path::new("/etc")].map(|folder| folder.join(name));
            command.arg("--ro-bind").args(paths);
        }
        if let Some(build) = build {
            let flag = if let Build::Writable(_) = build { "--bind" } else { "--ro-bind" };
            command.arg(flag).arg(build.folder()).arg(BUILD_FOLDER);
        }
        command.args(["--remount-ro", "/", "--chdir"]).arg(&self.working_folder);
        // bubblewrap's own `--new-session` would take the sandbox out of the group that is killed.
        command.args([&tools.setsid, &tools.prlimit]).arg(format!("--nproc={most_processes}"));
        command.arg(format!("--fsize={}", most_bytes.min(tools.host.file_bytes)));
        command.args(["--core=0", "--", "/bin/sh", "-c", PRELUDE, "sh"]).env_clear();
        command.envs(variables(caps)).envs(build.map(|_| ("BUILD", BUILD_FOLDER)));
        command
    }
}

fn variables(caps: Caps) -> Vec<(&'static str, OsString)> {
    // Java and Node size their heaps by the machine, and would collect no garbage before the cap.
    let heap = ((caps.memory >> 20).saturating_sub(RUNTIME_MIB) * 3 / 4).max(16);
    let young = (heap / 24).clamp(1, 16);
    let java = format!("-Xmx{heap}m");
    let node = format!("--max-old-space-size={heap} --max-semi-space-size={young}");
    let fixed = [
        ("JAVA_TOOL_OPTIONS", java.as_str()),
        ("NODE_OPTIONS", &node),
        ("HOME", SCRATCH_FOLDER),
        ("TMPDIR", SCRATCH_FOLDER),
        ("LANG", "C.UTF-8"),
        ("USER", USER),
        ("LOGNAME", USER),
    ];
    let mut all = vec![("PATH", env::join_paths(search_path()).unwrap_or_default())];
    all.extend(fixed.map(|(name, value)| (name, value.into())));
    all.extend(user_packages().map(|folder| ("PYTHONUSERBASE", folder.into())));
    all.extend(env::var_os("PYENV_VERSION").map(|version| ("PYENV_VERSION", version)));
    all
}
