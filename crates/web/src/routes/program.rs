//! The moves of the program that the server's owner has named.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use ponghauki_api::Kind;
use serde_json::{Value, json};

use super::input::read_body;
use crate::app::Shared;
use crate::limits;
use crate::quota::lock;
use crate::refused::Reply;

pub async fn choose(State(app): Shared, body: Body) -> Reply<Json<Value>> {
    let (body, shared) = (read_body(body, limits::BODY_BYTES).await?, app.clone());
    let work = app.program_turns.run(move |budget| {
        let none = || Kind::NotFound.because("this server was started with no program to play");
        let (program, game) = (shared.program.as_ref().ok_or_else(none)?, shared.api.game(&body)?);
        if game.outcome().is_some() {
            return Err(Kind::OutOfTurn.because("the game is over"));
        }
        let chosen = lock(&program.player).choose(&game, limits::PROGRAM_THINKING, budget);
        let chosen = chosen.map_err(|fault| Kind::Failed.because(fault))?;
        Ok(json!({"move": game.variant().move_text(chosen).to_string()}))
    });
    Ok(Json(work.await?))
}
