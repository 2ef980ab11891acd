//! What the solver knows of a whole game: its atlas and its odds.

use axum::Json;
use axum::extract::State;
use ponghauki_formats::percent;
use ponghauki_formats::phrase::Voice;
use ponghauki_lab::{Odds, OddsError, OddsOptions};
use ponghauki_render::Atlas;
use ponghauki_rules::Game;
use ponghauki_solver::{Judge, Level};
use serde::Deserialize;
use serde_json::{Value, json};

use super::frame::Worth;
use super::input::{Input, NamedVariant, Subject};
use crate::app::{Shared, Work, options};
use crate::limits;
use crate::refusal::{Answer, Kind};

pub async fn atlas(State(app): Shared, Input(subject): Input<Subject>) -> Answer<Json<Value>> {
    let work = app.run(Work::Study, move |app, budget| {
        let variant = app.variant(&subject.variant)?;
        let table = app.small_table(&variant, budget)?;
        let (counts, mut judge) = (table.counts(), Judge::new(&table));
        judge.set_budget(budget.clone());
        let forecast = match judge.value(&Game::new(&variant))? {
            (it, true) => Voice::Page.forecast(variant.start().turn(), it.sign(), it.plies()),
            (_, false) => "not proven under the repetition rule".to_owned(),
        };
        Ok(json!({
            "start": Worth::from(table.value(variant.start())?),
            "forecast": forecast,
            "positions": {
                "total": counts.total(), "win": counts.win, "loss": counts.loss, "draw": counts.draw,
            },
            "html": Atlas::new(&table, &options(budget))?.body(),
        }))
    });
    work.await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pairing {
    variant: NamedVariant,
    x: String,
    o: String,
    /// Whether to add the shares as text.
    #[serde(default)]
    percentages: bool,
}

pub async fn odds(State(app): Shared, Input(pairing): Input<Pairing>) -> Answer<Json<Value>> {
    let work = app.run(Work::Study, move |app, budget| {
        let variant = app.variant(&pairing.variant)?;
        let levels: [Level; 2] = [pairing.x.parse()?, pairing.o.parse()?];
        let table = app.small_table(&variant, budget)?;
        let limited = OddsOptions::default().work(limits::ODDS_STEPS).games(limits::ODDS_GAMES);
        let odds = Odds::new(&variant, Some(&table), levels, &limited.within(options(budget)));
        let odds = odds.map_err(|error| match error {
            OddsError::TooMuchWork(_) | OddsError::Stopped(_) => Kind::TooLarge.because(
                "these odds are too much work here; choose other levels or use `ponghauki odds`",
            ),
            error => Kind::Failed.because(error),
        })?;
        let mut answer = json!({
            "x_wins": odds.x_wins,
            "o_wins": odds.o_wins,
            "draws": odds.draws,
            "mean_plies_decided": odds.mean_plies_decided,
            "exact": odds.is_exact(),
            "sample_games": odds.sample.map(|sample| sample.games),
        });
        if pairing.percentages {
            let [x, o, draws] = [odds.x_wins, odds.o_wins, odds.draws].map(|it| percent(it, 1));
            answer["percentages"] = json!({"x_wins": x, "o_wins": o, "draws": draws});
        }
        Ok(answer)
    });
    work.await.map(Json)
}
