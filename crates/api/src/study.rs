//! What the solver knows of a whole game: its atlas and its odds.

use ponghauki_formats::percent;
use ponghauki_formats::phrase::Voice;
use ponghauki_lab::json::{CountsJson, ValueJson};
use ponghauki_lab::{Odds, OddsError, OddsOptions};
use ponghauki_rules::Game;
use ponghauki_solver::{Budget, Judge, Level};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::api::{Subject, options};
use crate::{Answer, Api, Kind, limits};

#[derive(Serialize, TS)]
pub struct Atlas {
    #[ts(type = "Worth")]
    start: Value,
    #[ts(type = "Counts")]
    positions: Value,
    forecast: String,
    html: String,
}

pub fn atlas(api: &Api, subject: Subject, budget: &Budget) -> Answer<Atlas> {
    let variant = api.variant(&subject.variant)?;
    let table = api.small_table(&variant, budget)?;
    let mut judge = Judge::new(&table);
    judge.set_budget(budget.clone());
    let forecast = match judge.value(&Game::new(&variant))? {
        (it, true) => Voice::Page.forecast(variant.start().turn(), it.sign(), it.plies()),
        (_, false) => "not proven under the repetition rule".to_owned(),
    };
    let atlas = ponghauki_render::Atlas::new(&table, &options(budget))?;
    Ok(Atlas {
        start: json!(ValueJson::from(atlas.summary().start)),
        positions: json!(CountsJson::from(atlas.summary().positions)),
        forecast,
        html: atlas.body(),
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pairing {
    variant: Option<Value>,
    x: String,
    o: String,
}

pub fn odds(api: &Api, pairing: Pairing, budget: &Budget) -> Answer<Value> {
    let variant = api.variant(&pairing.variant)?;
    let levels: [Level; 2] = [pairing.x.parse()?, pairing.o.parse()?];
    let table = api.small_table(&variant, budget)?;
    let limited = OddsOptions::default().work(limits::ODDS_STEPS).games(limits::ODDS_GAMES);
    let limited = limited.within(options(budget));
    let odds =
        Odds::new(&variant, Some(&table), levels, &limited).map_err(|error| match error {
            OddsError::TooMuchWork(_) | OddsError::Stopped(_) => Kind::TooLarge.because(
                "these odds are too much work here; choose other levels or use `ponghauki odds`",
            ),
            error => Kind::Failed.because(error),
        })?;
    let [x, o, draws] = [odds.x_wins, odds.o_wins, odds.draws].map(|it| percent(it, 1));
    let mut answer = odds.to_json(&variant, levels);
    answer["percentages"] = json!({"x_wins": x, "o_wins": o, "draws": draws});
    answer["sample_games"] = odds.sample.map(|sample| sample.games).into();
    Ok(answer)
}
