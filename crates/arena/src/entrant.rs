//! The players of a tournament: programs and built-in levels.

use std::collections::HashSet;
use std::path::{self, Path};

use ponghauki_formats::FileError;
use ponghauki_solver::Level;
use ponghauki_standings::{Caps, Submitted};

use crate::ArenaError;
use crate::command_line::CommandLine;
use crate::control::OwnLimits;
use crate::program::Program;
use crate::submission::{self, Submission};

const LEVEL_PREFIX: &str = "level:";
const LONGEST_MADE_NAME: usize = 60;

/// A player: a UGI program, or a built-in level.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub(crate) name: Option<String>,
    pub(crate) kind: Kind,
    pub(crate) limits: OwnLimits,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Level(Level),
    Program(Box<Program>),
}

impl Kind {
    fn of(command: CommandLine) -> Self {
        Self::Program(Box::new(Program { command, is_trusted: true, ..Program::default() }))
    }
}

impl Entrant {
    /// Reads `level:NAME`, or a command line with quotes as in a shell. No shell runs it, and
    /// the backslashes of a Windows path stay.
    ///
    /// # Errors
    /// If the level is unknown, or the command is empty or has an open quote.
    pub fn parse(text: &str) -> Result<Self, ArenaError> {
        Self::parse_in(text, Path::new("")).map_err(ArenaError::Setting)
    }

    pub(crate) fn parse_in(text: &str, folder: &Path) -> Result<Self, String> {
        let text = text.trim();
        let kind = match text.split_at_checked(LEVEL_PREFIX.len()) {
            Some((prefix, name)) if prefix.eq_ignore_ascii_case(LEVEL_PREFIX) => {
                Kind::Level(name.trim().parse::<Level>().map_err(|why| why.to_string())?)
            }
            _ => Kind::of(CommandLine::parse(text, folder)?),
        };
        Ok(Self::new(kind))
    }

    /// A program and its arguments, each taken as it is.
    ///
    /// # Errors
    /// If there is no program among them.
    pub fn from_words(words: Vec<String>) -> Result<Self, ArenaError> {
        let command = CommandLine::new(words, Path::new("")).map_err(ArenaError::Setting)?;
        Ok(Self::new(Kind::of(command)))
    }

    /// A player for each student in a folder or an archive of submissions, in the order of the names,
    /// and warnings about files that are nobody's. One that holds no program is a player too, and
    /// forfeits. They run only once they are [confined](crate::confine) or [trusted](Self::trust).
    ///
    /// # Errors
    /// If it cannot be read, is too large or holds no submission.
    pub fn read_submissions(path: &Path) -> Result<(Vec<Self>, Vec<String>), FileError> {
        let entrant = |(name, submission): (String, Submission)| {
            let (command, submission) = (submission.command(), Some(submission));
            let program = Program { command, submission, ..Program::default() };
            Self { name: Some(name), ..Self::new(Kind::Program(Box::new(program))) }
        };
        let (submissions, warnings) = submission::read_all(path)?;
        Ok((submissions.into_iter().map(entrant).collect(), warnings))
    }

    /// Says whether it may run with the user's rights. A command line may unless this says
    /// otherwise, and the programs of a tournament file and submissions may not.
    pub fn trust(&mut self, is_trusted: bool) {
        if let Kind::Program(program) = &mut self.kind {
            program.is_trusted = is_trusted;
        }
    }

    /// Which work it is, if it is a submission.
    pub fn submitted(&self) -> Option<&Submitted> {
        self.program()?.submitted()
    }

    /// The caps of its sandbox, if it has one.
    pub fn caps(&self) -> Option<Caps> {
        Some(self.program()?.sandbox.as_ref()?.caps)
    }

    /// Warns, once, if it has said that it searches for want of a table.
    pub(crate) fn pass_on_notice(&self, name: &str, warn: &dyn Fn(&str)) {
        let Some(learned) = self.program().map(|it| &it.learned) else { return };
        if let Some(notice) = learned.notice.get() {
            learned.notice_shown.get_or_init(|| warn(&format!("{name} says: {notice}")));
        }
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        if let Kind::Program(program) = &self.kind { Some(program) } else { None }
    }

    fn new(kind: Kind) -> Self {
        Self { name: None, kind, limits: OwnLimits::default() }
    }

    /// Whether it is a built-in level, which runs in this process.
    pub fn is_built_in(&self) -> bool {
        matches!(self.kind, Kind::Level(_))
    }

    /// Its name, or else its whole command line.
    pub(crate) fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.describe(true))
    }

    /// Its command line, with or without the folders of the paths in it.
    pub(crate) fn describe(&self, with_folders: bool) -> String {
        let program = match &self.kind {
            Kind::Level(level) => return format!("{LEVEL_PREFIX}{level}"),
            Kind::Program(program) => program,
        };
        let words = program.command.words.iter().map(|word| {
            let is_path = !with_folders && !word.starts_with('-');
            word.rsplit(path::is_separator).next().filter(|_| is_path).unwrap_or(word)
        });
        words.collect::<Vec<_>>().join(" ")
    }
}

/// A different name for each: the given one, or else the shortest that its command allows.
pub(crate) fn distinct_names(entrants: &[Entrant]) -> Vec<String> {
    let made: Vec<_> = entrants.iter().map(|it| (it.describe(false), it.describe(true))).collect();
    let wanted = entrants.iter().zip(&made).map(|(entrant, (short, long))| {
        let ambiguous = made.iter().any(|other| other.0 == *short && other.1 != *long);
        entrant.name.clone().unwrap_or_else(|| abridged(if ambiguous { long } else { short }))
    });
    let wanted: Vec<String> = wanted.collect();
    let mut taken = HashSet::new();
    let distinct = |name: &String| {
        let numbered = (2..).map(|count| format!("{name} #{count}"));
        let mut names =
            [name.clone()].into_iter().chain(numbered.filter(|it| !wanted.contains(it)));
        names.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    wanted.iter().map(distinct).collect()
}

/// Commands differ most at their ends.
fn abridged(name: &str) -> String {
    match name.char_indices().nth_back(LONGEST_MADE_NAME - 1) {
        Some((start, _)) if start > 0 => format!("…{}", &name[start..]),
        _ => name.to_owned(),
    }
}
