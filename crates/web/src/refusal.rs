//! Why a request was not done.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use ponghauki_formats::Fault;
use ponghauki_rules::{MoveError, PositionError, VariantError};
use ponghauki_solver::{SolveError, TableError, UnknownLevel};
use serde::Serialize;
use serde_json::json;

/// The word that programs tell refusals apart by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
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
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { kind: self, message: message.to_string() }
    }

    fn status(self) -> StatusCode {
        match self {
            Self::BadInput => StatusCode::BAD_REQUEST,
            Self::CrossSite | Self::NoSeat => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::OutOfTurn => StatusCode::CONFLICT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooMany => StatusCode::TOO_MANY_REQUESTS,
            Self::Failed => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Busy => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

#[derive(Debug)]
pub struct Refusal {
    pub kind: Kind,
    pub message: String,
}

pub type Answer<T> = Result<T, Refusal>;

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = json!({"error": self.kind, "message": self.message});
        (self.kind.status(), Json(body)).into_response()
    }
}

impl From<SolveError> for Refusal {
    fn from(error: SolveError) -> Self {
        let cause = match error {
            SolveError::TooManyPositions { most, .. } => {
                format!("this server studies up to {most} positions, and these rules have more")
            }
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
    tokio::task::JoinError => Failed,
}
