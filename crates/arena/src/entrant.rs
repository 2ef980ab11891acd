//! The players of a tournament: programs and built-in levels.

use std::collections::HashSet;
use std::path::{self, Path};

use ponghauki_formats::FileError;
use ponghauki_solver::Level;

use crate::ArenaError;
use crate::command_line::CommandLine;
use crate::control::OwnLimits;
use crate::program::Program;
use crate::submission;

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
        Self::Program(Box::new(Program { command, ..Program::default() }))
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

    /// A player for each subfolder, named after it and in the order of the names. One that holds no
    /// program is a player too, and forfeits. They run only once they are [confined](crate::confine).
    ///
    /// # Errors
    /// If the folder cannot be read, or has no subfolder.
    pub fn read_submissions(folder: &Path) -> Result<Vec<Self>, FileError> {
        let entrant = |(name, command, submission)| {
            let program = Program { command, submission: Some(submission), ..Program::default() };
            Self { name: Some(name), ..Self::new(Kind::Program(Box::new(program))) }
        };
        Ok(submission::read_all(folder)?.into_iter().map(entrant).collect())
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
