//! What the npm package's classes ask. No server offers these, since their callers set the limits.

use std::time::Duration;

use ponghauki_formats::variant;
use ponghauki_lab::Summary;
use ponghauki_lab::json::{CountsJson, SummaryJson};
use ponghauki_render::Figure;
use ponghauki_rules::Game;
use ponghauki_solver::{Budget, Judge, Level, Limits, Player, Table, TableError, Value};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::game::GameRequest;
use crate::{Answer, Api, Frame, Kind, limits, move_texts, reference};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VariantRequest {
    variant: Option<Json>,
    keywords: Map<String, Json>,
}

pub fn variant(api: &Api, request: VariantRequest, _: &Budget) -> Answer<Json> {
    let rules = variant::with_keywords(&api.variant(&request.variant)?, &request.keywords)?;
    let points =
        rules.points().iter().map(|it| json!([rules.point_name(it), rules.coordinates(it)]));
    let (points, file) = (Json::from_iter(points), variant::to_value(&rules));
    Ok(json!({"variant": reference(&rules), "name": rules.name(), "points": points, "file": file}))
}

/// Unlike `game`, it solves nothing.
pub fn frame(api: &Api, request: GameRequest, _: &Budget) -> Answer<(Vec<String>, Frame)> {
    let game = request.game_to_review(api)?;
    Ok((move_texts(&game), Frame::of(&game)))
}

pub fn svg(api: &Api, request: GameRequest, _: &Budget) -> Answer<String> {
    let game = request.game_to_review(api)?;
    Ok(Figure::new(game.variant(), game.position()).to_svg())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRequest {
    variant: Option<Json>,
    memory: Option<u64>,
}

impl TableRequest {
    /// From then on it is among those that `api` keeps.
    fn solve(&self, api: &Api, budget: &Budget) -> Answer<Table> {
        let tables = api.tables.clone().memory(self.memory.unwrap_or(limits::OWN_MEMORY));
        let table = tables.table(&api.variant(&self.variant)?, None, &api.options(budget));
        table.map_err(|why| Kind::TooLarge.because(why))
    }
}

pub fn counts(api: &Api, request: TableRequest, budget: &Budget) -> Answer<Option<CountsJson>> {
    let table = request.solve(api, budget)?;
    Ok(table.has_all_arrangements().then(|| table.counts().into()))
}

pub fn summary(api: &Api, request: TableRequest, budget: &Budget) -> Answer<SummaryJson> {
    let options = api.options(budget).memory(request.memory.unwrap_or(limits::OWN_MEMORY));
    let summary = Summary::whole(&request.solve(api, budget)?, &options);
    Ok((&summary.map_err(|why| Kind::TooLarge.because(why))?).into())
}

/// The value of the position, and each move with its own, the best first.
pub fn values(api: &Api, request: ValuesRequest, budget: &Budget) -> Answer<(Json, Json)> {
    let (game, mut moves) = (request.game.game_to_review(api)?, Vec::new());
    let mut judge = Judge::new(&request.table.solve(api, budget)?);
    let told = |value: Value, proven| json!({"result": value.name(), "plies": value.plies(), "proven": proven});
    let ((value, is_proven), are_proven) = (judge.value(&game)?, judge.moves(&game, &mut moves)?);
    moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
    let moves = moves.iter().map(|it| json!([text(&game, it.0), told(it.1, are_proven)]));
    Ok((told(value, is_proven), moves.collect()))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValuesRequest {
    table: TableRequest,
    game: GameRequest,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerRequest {
    level: Option<String>,
    seed: Option<u64>,
    table: Option<TableRequest>,
}

impl PlayerRequest {
    fn level(&self) -> Answer<Level> {
        Ok(self.level.as_deref().map_or(Ok(Level::default()), str::parse)?)
    }

    fn ask<T>(
        &self,
        api: &Api,
        game: &Game,
        budget: &Budget,
        question: impl FnOnce(&mut Player) -> Result<T, TableError>,
    ) -> Answer<T> {
        let (level, mut judge) = (self.level()?, None);
        if level.uses_table() {
            self.table.as_ref().map(|table| table.solve(api, budget)).transpose()?;
            judge = api.judge_of(game, budget)?;
        }
        api.players.ask(
            game,
            judge.as_ref().map(Judge::table),
            (level, self.seed),
            budget,
            question,
        )
    }
}

pub fn level(_: &Api, request: PlayerRequest, _: &Budget) -> Answer<&'static str> {
    Ok(request.level()?.name())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    player: PlayerRequest,
    game: GameRequest,
    seconds: Option<f64>,
    depth: Option<u32>,
    nodes: Option<u64>,
}

pub fn choose(api: &Api, request: MoveRequest, budget: &Budget) -> Answer<String> {
    let (game, mut bounds) = (request.game.game_to_review(api)?, Limits::default());
    let time = request.seconds.map(Duration::try_from_secs_f64).transpose();
    bounds.move_time = time.map_err(|_| Kind::BadInput.because("the seconds must be 0 or more"))?;
    (bounds.depth, bounds.nodes) = (request.depth, request.nodes);
    let bounds = if bounds.is_bounded() { bounds } else { Limits::casual() };
    let choice = request.player.ask(api, &game, budget, |it| it.choose(&game, &bounds, &mut ()))?;
    Ok(text(&game, choice.ok_or_else(|| Kind::BadInput.because("the game is over"))?.chosen))
}

pub fn policy(api: &Api, request: MoveRequest, budget: &Budget) -> Answer<Vec<(String, f64)>> {
    let game = request.game.game_to_review(api)?;
    let chances = request.player.ask(api, &game, budget, |player| player.policy(&game))?;
    Ok(chances.into_iter().map(|(next, chance)| (text(&game, next), chance)).collect())
}

fn text(game: &Game, next: ponghauki_rules::Move) -> String {
    game.variant().move_text(next).to_string()
}
