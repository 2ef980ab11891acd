//! A player that is a program, and starting its process.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ponghauki_protocol::ugi::Dialect;
use tempfile::TempDir;

use crate::ArenaError;
use crate::channel::{Channel, Context};
use crate::command_line::CommandLine;
use crate::failure::{Failure, Forfeit, Offence};
use crate::sandbox::Sandbox;
use crate::submission::{Submission, compile};

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub command: CommandLine,
    pub options: BTreeMap<String, String>,
    pub submission: Option<Submission>,
    pub sandbox: Option<Arc<Sandbox>>,
    pub learned: Arc<Learned>,
}

/// What is found out once, by whichever of a program's processes comes first.
#[derive(Debug, Default)]
pub(crate) struct Learned {
    pub dialect: OnceLock<Dialect>,
    build: Mutex<Option<Result<TempDir, Forfeit>>>,
}

impl Program {
    /// Starts a process. At the first start, a wrong path is the user's mistake.
    pub fn open(&self, context: &Context, is_first: bool) -> Result<Channel, Failure> {
        if let Some(defect) = self.submission.as_ref().and_then(|it| it.defect.clone()) {
            return Err(Failure::Forfeit(defect));
        }
        if let Some(sandbox) = &self.sandbox {
            let script = self.submission.as_ref().and_then(|it| it.compiler_script);
            let build = script.map(|it| self.build(it, sandbox, context)).transpose()?;
            return sandbox.run(&self.command, build.as_deref(), context);
        }
        if self.submission.is_some() {
            let why = format!("{} is a submission; confine it in a sandbox first", context.name);
            return Err(ArenaError::Setting(why).into());
        }
        let opened = self.command.to_command().and_then(|it| Channel::open(it, context));
        opened.map_err(|error| match error.kind() {
            _ if is_first => self.command.launch_error(&context.name, &error).into(),
            ErrorKind::NotFound | ErrorKind::PermissionDenied | ErrorKind::ExecutableFileBusy => {
                Failure::forfeit(Offence::Crash, format!("it cannot be started again: {error}"))
            }
            // Running out of processes or files is not the bot's fault.
            _ => ArenaError::System(error).into(),
        })
    }

    /// Whose fault it is that it has never started: the user's, if its script is not there.
    pub fn blame(&self, crash: Failure, context: &Context) -> Failure {
        let missing =
            self.command.missing_script(&context.name).filter(|_| self.submission.is_none());
        missing.map_or(crash, Failure::from)
    }

    fn build(
        &self,
        script: &str,
        sandbox: &Sandbox,
        context: &Context,
    ) -> Result<PathBuf, Failure> {
        let mut build = self.learned.build.lock().unwrap_or_else(PoisonError::into_inner);
        if build.is_none() {
            let folder = TempDir::with_prefix("ponghauki-build-").map_err(ArenaError::from)?;
            let start = |words| {
                sandbox.compile(
                    &CommandLine { words, ..self.command.clone() },
                    folder.path(),
                    context,
                )
            };
            *build = Some(compile(script, start)?.map(|()| folder));
        }
        let built = build.as_ref().expect("it was just built").as_ref();
        built.map(|it| Path::to_owned(it.path())).map_err(|it| Failure::Forfeit(it.clone()))
    }
}
