//! Games that the page keeps: each request holds the whole game, and the server remembers nothing.

use axum::Json;
use axum::extract::State;
use ponghauki_rules::Game;
use ponghauki_solver::{Judgement, Level, Table};
use serde::Deserialize;
use serde_json::{Value, json};

use super::frame::{Frame, Step, Worth, move_texts};
use super::input::{Input, NamedVariant};
use crate::app::{App, Shared};
use crate::limits;
use crate::refusal::{Answer, Kind};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameRequest {
    variant: NamedVariant,
    position: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    level: Option<String>,
    seed: Option<u64>,
}

impl GameRequest {
    fn game(&self, app: &App) -> Answer<Game> {
        if self.moves.len() > limits::GAME_PLIES as usize {
            let message = format!("a game may have up to {} plies here", limits::GAME_PLIES);
            return Err(Kind::TooLarge.because(message));
        }
        let variant = app.variant(&self.variant)?;
        let first = self.position.as_ref().map(|text| variant.parse_position(text)).transpose()?;
        let mut game = Game::from_position(&variant, first.unwrap_or(variant.start()));
        for (number, text) in (1..).zip(&self.moves) {
            game.play_text(text)
                .map_err(|error| Kind::BadInput.because(format!("move {number}: {error}")))?;
        }
        Ok(game)
    }
}

pub async fn play(State(app): Shared, Input(request): Input<GameRequest>) -> Answer<Json<Value>> {
    let mut game = request.game(&app)?;
    let level = request.level.as_deref().map(str::parse::<Level>).transpose()?;
    let work = app.solver.run(move |solver| {
        let table = solver.table_if_small(game.variant())?;
        if let Some(level) = level
            && let Some(reply) = solver.choose(&game, level, request.seed)?
        {
            game.play(reply)?;
        }
        Ok(json!({"moves": move_texts(&game), "frame": valued_frame(&game, table.as_ref())?}))
    });
    work.await.map(Json)
}

fn valued_frame(game: &Game, table: Option<&Table>) -> Answer<Frame> {
    let Some(table) = table else { return Ok(Frame::of(game)) };
    let mut judged = Vec::new();
    table.judge(game, &mut judged)?;
    Ok(Frame::offering(game, judged.into_iter().map(|(step, value)| (step, Some(value)))))
}

pub async fn review(State(app): Shared, Input(request): Input<GameRequest>) -> Answer<Json<Value>> {
    if request.level.is_some() || request.seed.is_some() {
        return Err(Kind::BadInput.because("a review plays no move; leave out level and seed"));
    }
    let mut game = request.game(&app)?;
    let work = app.solver.run(move |solver| {
        let table = solver.table_if_small(game.variant())?;
        let judgements = table.map(|table| table.review(&game)).transpose()?;
        let judgements: Option<Vec<_>> =
            judgements.map(|all| all.into_iter().map(|one| verdict(&game, one)).collect());
        let mut frames = vec![Frame::offering(&game, [])];
        while game.undo().is_some() {
            frames.push(Frame::offering(&game, []));
        }
        frames.reverse();
        Ok(json!({"frames": frames, "judgements": judgements}))
    });
    work.await.map(Json)
}

fn verdict(game: &Game, judgement: Judgement) -> Value {
    json!({
        "played": Worth::from(judgement.played),
        "best": Step::new(game.variant(), judgement.best_move, Some(judgement.best)),
        "blunder": judgement.is_blunder(),
        "loses": judgement.loses(),
    })
}
