//! Why a request was not done.

use ponghauki_formats::{Fault, grouped};
use ponghauki_rules::{MoveError, PositionError, VariantError};
use ponghauki_solver::{SolveError, TableError, UnknownLevel};
use serde::Serialize;

/// The word that programs tell refusals apart by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the manual lists the causes of each")]
pub enum Kind {
    BadInput,
    CrossSite,
    NoSeat,
    NotFound,
    WrongMethod,
    TooSlow,
    OutOfTurn,
    TooLarge,
    TooMany,
    Failed,
    Busy,
}

impl Kind {
    /// A refusal of this kind.
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { kind: self, message: message.to_string() }
    }
}

/// Why a request was not done, as it is sent.
#[derive(Debug, Serialize)]
pub struct Refusal {
    /// For programs.
    #[serde(rename = "error")]
    pub kind: Kind,
    /// For people.
    pub message: String,
}

/// What a request comes to.
pub type Answer<T> = Result<T, Refusal>;

impl From<SolveError> for Refusal {
    fn from(error: SolveError) -> Self {
        let cause = match error {
            SolveError::TooManyPositions { most, .. } => {
                let most = grouped(u64::try_from(most).unwrap_or(u64::MAX));
                format!("this server studies up to {most} positions, and these rules have more")
            }
            SolveError::OverBudget { .. } => "these rules are too large to solve here".to_owned(),
            error => error.to_string(),
        };
        let cure = "give their file to `ponghauki atlas` or `ponghauki odds`";
        Kind::TooLarge.because(format!("{cause}; {cure}"))
    }
}

macro_rules! refusals {
    ($($error:ty => $kind:ident,)*) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Self {
                Kind::$kind.because(error)
            }
        }
    )*};
}

refusals! {
    Fault => BadInput,
    MoveError => BadInput,
    PositionError => BadInput,
    UnknownLevel => BadInput,
    VariantError => BadInput,
    TableError => Failed,
    serde_json::Error => Failed,
}
