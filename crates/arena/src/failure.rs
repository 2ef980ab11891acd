//! The ways in which a program can fail to do what it was asked.

use ponghauki_formats::record::NO_START;
use ponghauki_solver::TableError;

use crate::ArenaError;

/// How a bot can lose without the rules having a say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offence {
    /// A submission has no program that could be run.
    NoStart,
    Crash,
    Hang,
    IllegalMove,
    Time,
    Memory,
    Processes,
    Scratch,
}

impl Offence {
    pub const fn name(self) -> &'static str {
        match self {
            Self::NoStart => NO_START,
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::IllegalMove => "illegal-move",
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Processes => "processes",
            Self::Scratch => "scratch",
        }
    }
}

/// A failure that is the player's fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Forfeit {
    pub offence: Offence,
    /// What was seen.
    pub detail: String,
    /// What the program last wrote to its standard error, if it crashed.
    pub stderr: String,
    /// What to change, where the cause is plain.
    pub fix: Option<&'static str>,
}

impl Forfeit {
    pub fn new(offence: Offence, detail: String) -> Self {
        Self { offence, detail, stderr: String::new(), fix: None }
    }

    pub fn with_fix(self, fix: &'static str) -> Self {
        Self { fix: Some(fix), ..self }
    }
}

/// Why a player did not do what it was asked.
#[derive(Debug)]
pub(crate) enum Failure {
    Forfeit(Forfeit),
    /// The budget is cancelled.
    Stopped,
    /// It is nobody's fault, and the run cannot go on.
    Fatal(Box<ArenaError>),
}

impl Failure {
    pub fn forfeit(offence: Offence, detail: String) -> Self {
        Self::Forfeit(Forfeit::new(offence, detail))
    }

    pub fn as_forfeit(&self) -> Option<&Forfeit> {
        if let Self::Forfeit(forfeit) = self { Some(forfeit) } else { None }
    }

    pub fn offence(&self) -> Option<Offence> {
        self.as_forfeit().map(|it| it.offence)
    }
}

impl From<ArenaError> for Failure {
    fn from(error: ArenaError) -> Self {
        Self::Fatal(Box::new(error))
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        ArenaError::from(error).into()
    }
}
