//! Games that the page keeps: each request holds the whole game, and the server remembers nothing.

use axum::Json;
use axum::extract::State;
use ponghauki_rules::Game;
use ponghauki_solver::{Judge, Level};
use serde::Deserialize;
use serde_json::{Value, json};

use super::frame::{Frame, Verdict, move_texts};
use super::input::{Input, NamedVariant};
use crate::app::{App, Shared, Work};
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

    pub fn game_to_review(&self, app: &App) -> Answer<Game> {
        if self.level.is_some() || self.seed.is_some() {
            return Err(Kind::BadInput.because("a review plays no move; leave out level and seed"));
        }
        self.game(app)
    }
}

pub async fn play(State(app): Shared, Input(request): Input<GameRequest>) -> Answer<Json<Value>> {
    let work = app.run(Work::Move, move |app, budget| {
        let mut game = request.game(app)?;
        let level = request.level.as_deref().map(str::parse::<Level>).transpose()?;
        let mut judge = app.judge(game.variant(), budget)?;
        let table = judge.as_ref().map(Judge::table);
        if let Some(level) = level
            && let Some(reply) = app.players.choose(&game, table, (level, request.seed), budget)?
        {
            game.play(reply)?;
        }
        let (frame, proven) = match &mut judge {
            Some(judge) => {
                judge.set_budget(budget.with_work(limits::HINT_STEPS));
                Frame::judged(&game, judge)?
            }
            None => (Frame::of(&game), false),
        };
        Ok(json!({"moves": move_texts(&game), "frame": frame, "proven": proven}))
    });
    work.await.map(Json)
}

pub async fn review(State(app): Shared, Input(request): Input<GameRequest>) -> Answer<Json<Value>> {
    let work = app.run(Work::Review, move |app, budget| {
        let mut game = request.game_to_review(app)?;
        let judge = app.judge(game.variant(), budget)?;
        let judgements = judge.map(|mut judge| {
            judge.set_budget(budget.with_work(limits::REVIEW_STEPS));
            judge.review(&game)
        });
        let verdict = |judgement| Verdict::new(game.variant(), judgement);
        let judgements: Option<Vec<_>> =
            judgements.transpose()?.map(|all| all.into_iter().map(verdict).collect());
        let mut frames = vec![Frame::offering(&game, [])];
        while game.undo().is_some() {
            frames.push(Frame::offering(&game, []));
        }
        frames.reverse();
        Ok(json!({"frames": frames, "judgements": judgements}))
    });
    work.await.map(Json)
}
