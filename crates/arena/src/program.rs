//! A player that is a program, and starting its process.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use ponghauki_protocol::ugi::Dialect;
use ponghauki_standings::Submitted;
use tempfile::TempDir;

use crate::ArenaError;
use crate::channel::{Channel, Context, ReadError, telling_line};
use crate::command_line::CommandLine;
use crate::failure::{Failure, Forfeit, Offence};
use crate::sandbox::{Build, Sandbox};
use crate::submission::{Recipe, Submission};

const COMPILE_TIMEOUT: Duration = Duration::from_secs(60);
const MOST_MESSAGE_BYTES: usize = 8 << 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub command: CommandLine,
    pub options: BTreeMap<String, String>,
    pub submission: Option<Submission>,
    /// Whether it may run with the user's rights.
    pub is_trusted: bool,
    /// Whether it has no sandbox only because its file was not found.
    pub is_missing: bool,
    pub sandbox: Option<Arc<Sandbox>>,
    pub learned: Arc<Learned>,
}

/// What is found out once, by whichever of a program's processes comes first.
#[derive(Debug, Default)]
pub(crate) struct Learned {
    pub dialect: OnceLock<Dialect>,
    /// Its word that it has no table and searches, which changes what its results mean.
    pub notice: OnceLock<String>,
    pub notice_shown: OnceLock<()>,
    language_works: OnceLock<()>,
    build: Mutex<Option<Result<TempDir, Forfeit>>>,
}

impl Program {
    pub fn submitted(&self) -> Option<&Submitted> {
        self.submission.as_ref().map(|it| &it.submitted)
    }

    /// Starts a process. At the first start, a wrong path is the user's mistake.
    pub fn open(&self, context: &Context, is_first: bool) -> Result<Channel, Failure> {
        let Some(submission) = &self.submission else {
            return self.spawn(self.command.clone(), None, context, is_first);
        };
        let recipe = submission.recipe.as_ref().map_err(|it| Failure::Forfeit(it.clone()))?;
        let build =
            recipe.language.compile.map(|it| self.build(recipe, it, context)).transpose()?;
        self.spawn(self.command.clone(), build.as_deref().map(Build::Readable), context, is_first)
    }

    /// Whose fault it is that it has never started: the user's if its script is not there, and the
    /// machine's if no program in its language can run.
    pub fn blame(&self, failure: Failure, context: &Context) -> Failure {
        let Some(submission) = &self.submission else {
            return self.command.missing_script(&context.name).map_or(failure, Failure::from);
        };
        let untried =
            submission.recipe.as_ref().ok().filter(|_| self.learned.language_works.get().is_none());
        let Some(recipe) = untried else { return failure };
        // Away from the submission's files, so that none of them can make it fail.
        match self.run_tool(recipe, &format!("cd \"$BUILD\" && {}", recipe.language.probe), context)
        {
            Ok(Ok(_)) => {
                self.learned.language_works.set(()).ok();
                failure
            }
            Ok(Err(Forfeit { detail, .. })) => {
                let language = recipe.language.name;
                let why = format!(
                    "no {language} program runs on this machine ({detail}); install {language}, or \
                     lift the limit that stops it"
                );
                ArenaError::Launch { name: context.name.clone(), why }.into()
            }
            Err(other) => other,
        }
    }

    fn spawn(
        &self,
        mut command: CommandLine,
        build: Option<Build>,
        context: &Context,
        is_first: bool,
    ) -> Result<Channel, Failure> {
        if let Some(sandbox) = &self.sandbox {
            return sandbox.run(&command, build, context);
        }
        if self.is_missing {
            return Err(command.launch_error(&context.name, &ErrorKind::NotFound.into()).into());
        }
        if !self.is_trusted {
            let why = format!("{} must be confined or trusted first", context.name);
            return Err(ArenaError::Setting(why).into());
        }
        command.env.extend(build.map(|it| ("BUILD".to_owned(), it.folder().display().to_string())));
        let opened = command.to_command().and_then(|it| Channel::open(it, context));
        opened.map_err(|error| match error.kind() {
            _ if is_first => command.launch_error(&context.name, &error).into(),
            ErrorKind::NotFound | ErrorKind::PermissionDenied | ErrorKind::ExecutableFileBusy => {
                Failure::forfeit(Offence::Crash, format!("it cannot be started again: {error}"))
            }
            // Running out of processes or files is not the bot's fault.
            _ => ArenaError::System(error).into(),
        })
    }

    fn build(&self, recipe: &Recipe, script: &str, context: &Context) -> Result<PathBuf, Failure> {
        let mut build = self.learned.build.lock().unwrap_or_else(PoisonError::into_inner);
        let built = build.take().map_or_else(|| self.run_tool(recipe, script, context), Ok)?;
        build.insert(built).as_ref().map(|it| it.path().to_owned()).map_err(|it| {
            let detail = format!("it does not compile: {}", it.detail);
            let fix = Some("mend what the compiler reports");
            Failure::Forfeit(Forfeit { detail, fix, ..it.clone() })
        })
    }

    /// Runs a script that may write to a new folder, `$BUILD`. The inner error is the script's own.
    fn run_tool(
        &self,
        recipe: &Recipe,
        script: &str,
        context: &Context,
    ) -> Result<Result<TempDir, Forfeit>, Failure> {
        let folder = TempDir::with_prefix("ponghauki-build-").map_err(ArenaError::from)?;
        let command = recipe.command(&format!("({script}) 2>&1 && echo succeeded"));
        let mut tool = self.spawn(command, Some(Build::Writable(folder.path())), context, true)?;
        let mut stderr = String::new();
        let ended = tool.wait_for(COMPILE_TIMEOUT, |line| {
            if stderr.len() < MOST_MESSAGE_BYTES && !line.starts_with("Picked up ") {
                stderr.extend([&line[..line.floor_char_boundary(MOST_MESSAGE_BYTES)], "\n"]);
            }
            (line == "succeeded").then_some(())
        });
        let detail = match ended {
            Ok(()) => return Ok(Ok(folder)),
            Err(ReadError::Stopped) => return Err(Failure::Stopped),
            Err(ReadError::Late) => format!("that takes more than {} s", COMPILE_TIMEOUT.as_secs()),
            Err(ReadError::OverCap(breach)) => breach.detail,
            Err(ReadError::Gone(how)) => telling_line(stderr.lines()).unwrap_or(how),
        };
        Ok(Err(Forfeit { stderr, ..Forfeit::new(Offence::NoStart, detail) }))
    }
}
