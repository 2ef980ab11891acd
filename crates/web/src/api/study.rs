//! What the solver knows of a whole game: its atlas and its odds.

use axum::Json;
use axum::extract::State;
use ponghauki_lab::{Odds, OddsError, OddsOptions};
use ponghauki_solver::{Level, SolveOptions};
use serde::Deserialize;
use serde_json::{Value, json};

use super::frame::Worth;
use super::input::{Input, NamedVariant};
use crate::app::Shared;
use crate::refusal::{Answer, Kind};
use crate::{Atlas, limits, solving};

fn budget() -> SolveOptions<'static> {
    SolveOptions::default().memory(SolveOptions::QUICK_MEMORY)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subject {
    variant: NamedVariant,
}

pub async fn atlas(State(app): Shared, Input(subject): Input<Subject>) -> Answer<Json<Value>> {
    let variant = app.variant(&subject.variant)?;
    // The owner's variant too, since an atlas reads the whole table on every request.
    solving::admit(&variant)?;
    let work = app.solver.run(move |solver| {
        let table = solver.table(&variant)?;
        let counts = table.counts();
        Ok(json!({
            "start": Worth::from(table.value(variant.start())?),
            "positions": {
                "total": counts.total(), "win": counts.win, "loss": counts.loss, "draw": counts.draw,
            },
            "html": Atlas::new(&table, &budget())?.body(),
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
}

pub async fn odds(State(app): Shared, Input(pairing): Input<Pairing>) -> Answer<Json<Value>> {
    let variant = app.variant(&pairing.variant)?;
    let levels: [Level; 2] = [pairing.x.parse()?, pairing.o.parse()?];
    solving::admit(&variant)?;
    let work = app.solver.run(move |solver| {
        let options = OddsOptions::default().work(limits::ODDS_STEPS).games(limits::ODDS_GAMES);
        let table = solver.table(&variant)?;
        let odds = Odds::new(&variant, Some(&table), levels, &options.within(budget()));
        let odds = odds.map_err(|error| match error {
            OddsError::TooMuchWork(_) => Kind::TooLarge.because(
                "these odds are too much work here; choose other levels or use `ponghauki odds`",
            ),
            error => Kind::Failed.because(error),
        })?;
        Ok(json!({
            "x_wins": odds.x_wins,
            "o_wins": odds.o_wins,
            "draws": odds.draws,
            "mean_plies_decided": odds.mean_plies_decided,
            "exact": odds.is_exact(),
            "sample_games": odds.sample.map(|sample| sample.games),
        }))
    });
    work.await.map(Json)
}
