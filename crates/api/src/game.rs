//! Games that the page keeps: each request holds the whole game, and the server remembers nothing.

use ponghauki_rules::Game;
use ponghauki_solver::{Budget, Judge, Level, Limits, Player};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::frame::Judgement;
use crate::{Answer, Api, Frame, Kind, limits, move_texts, read_request};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameRequest {
    variant: Option<Value>,
    position: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    level: Option<String>,
    seed: Option<u64>,
}

impl GameRequest {
    fn game(&self, api: &Api) -> Answer<Game> {
        if self.moves.len() > limits::GAME_PLIES as usize {
            let message = format!("a game may have up to {} plies here", limits::GAME_PLIES);
            return Err(Kind::TooLarge.because(message));
        }
        let variant = api.variant(&self.variant)?;
        let first = self.position.as_ref().map(|text| variant.parse_position(text)).transpose()?;
        let mut game = Game::from_position(&variant, first.unwrap_or(variant.start()));
        for (number, text) in (1..).zip(&self.moves) {
            game.play_text(text)
                .map_err(|error| Kind::BadInput.because(format!("move {number}: {error}")))?;
        }
        Ok(game)
    }

    pub fn game_to_review(&self, api: &Api) -> Answer<Game> {
        let refusal = Kind::BadInput.because("a review plays no move; leave out level and seed");
        if self.level.is_some() || self.seed.is_some() { Err(refusal) } else { self.game(api) }
    }
}

impl Api {
    /// The game that a request with `variant`, `position` and `moves` names.
    pub fn game(&self, body: &[u8]) -> Answer<Game> {
        read_request::<GameRequest>(body)?.game_to_review(self)
    }
}

#[derive(Serialize, TS)]
pub struct Played {
    moves: Vec<String>,
    frame: Frame,
    proven: bool,
}

pub fn play(api: &Api, request: GameRequest, budget: &Budget) -> Answer<Played> {
    let mut game = request.game(api)?;
    let level = request.level.as_deref().map(str::parse::<Level>).transpose()?;
    let mut judge = api.judge_of(&game, budget)?;
    let table = judge.as_ref().map(Judge::table);
    let mut bounds = Limits::casual();
    bounds.move_time = Some(limits::THINKING);
    let choose = |player: &mut Player| player.choose(&game, &bounds, &mut ());
    if let Some(level) = level
        && let Some(reply) = api.players.ask(&game, table, (level, request.seed), budget, choose)?
    {
        game.play(reply.chosen)?;
    }
    let (frame, proven) = match &mut judge {
        Some(judge) => {
            judge.set_budget(budget.with_work(limits::HINT_STEPS));
            Frame::judged(&game, judge)?
        }
        None => (Frame::of(&game), false),
    };
    Ok(Played { moves: move_texts(&game), frame, proven })
}

#[derive(Serialize, TS)]
pub struct Review {
    frames: Vec<Frame>,
    judgements: Option<Vec<Judgement>>,
}

pub fn review(api: &Api, request: GameRequest, budget: &Budget) -> Answer<Review> {
    let mut game = request.game_to_review(api)?;
    let judged = api.judge_of(&game, budget)?.map(|mut judge| {
        judge.set_budget(budget.with_work(limits::REVIEW_STEPS));
        judge.review(&game)
    });
    let told = |judgement| Judgement::new(game.variant(), judgement);
    let judgements = judged.transpose()?.map(|all| all.into_iter().map(told).collect());
    let mut frames = vec![Frame::offering(&game, [])];
    while game.undo().is_some() {
        frames.push(Frame::offering(&game, []));
    }
    frames.reverse();
    Ok(Review { frames, judgements })
}
