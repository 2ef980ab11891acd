//! The routes. docs/http-api.md describes each.

mod about;
mod frame;
mod game;
mod input;
mod rooms;
mod rules;
mod study;
mod teaching;
mod tournament;

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};

use crate::app::App;
use crate::pages;
use crate::refusal::Kind;
pub use input::Peer;

pub fn router(app: &Arc<App>) -> Router {
    let wrong_method = || async { Kind::WrongMethod.because("this route takes another method") };
    Router::new()
        .route("/api/server", get(about::server))
        .route("/api/qr", post(about::qr_code))
        .route("/api/rules", post(rules::describe))
        .route("/api/rules/file", post(rules::read_file))
        .route("/api/game", post(game::play))
        .route("/api/review", post(game::review))
        .route("/api/explain", post(teaching::explain))
        .route("/api/lesson", post(teaching::lesson))
        .route("/api/atlas", post(study::atlas))
        .route("/api/odds", post(study::odds))
        .route("/api/tournament", post(tournament::read))
        .route("/api/tables", post(rooms::open))
        .route("/api/tables/{code}", get(rooms::show))
        .route("/api/tables/{code}/events", get(rooms::follow))
        .route("/api/tables/{code}/join", post(rooms::join))
        .route("/api/tables/{code}/move", post(rooms::play))
        .route("/api/tables/{code}/resign", post(rooms::resign))
        .route("/api/tables/{code}/rematch", post(rooms::rematch))
        .merge(pages::router())
        .method_not_allowed_fallback(wrong_method)
        .fallback(|| async { Kind::NotFound.because("there is no such page; start from /") })
        .with_state(app.clone())
}
