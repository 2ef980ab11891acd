//! What the solver knows of a whole game: its atlas and its odds.

use std::collections::BTreeMap;

use ponghauki_formats::percent;
use ponghauki_formats::phrase::Voice;
use ponghauki_lab::json::{OddsJson, SummaryJson};
use ponghauki_lab::{OddsError, OddsOptions};
use ponghauki_rules::{Jumping, Side, Variant};
use ponghauki_solver::{Budget, Graph, Level, Ruleset, SolveError, SolveOptions};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::api::Subject;
use crate::{Answer, Api, Kind, limits};

#[derive(Serialize, TS)]
pub struct Atlas {
    #[serde(flatten)]
    summary: SummaryJson,
    forecast: String,
    /// The sides that have a rule by which to take stones, and can never come to use it.
    #[ts(type = "Side[]")]
    never_capture: Vec<&'static str>,
    html: String,
}

pub fn atlas(api: &Api, subject: Subject, budget: &Budget) -> Answer<Atlas> {
    let variant = api.variant(&subject.variant)?;
    let table = api.small_table(&variant, budget)?;
    let atlas = ponghauki_render::Atlas::new(&table, &api.options(budget))?;
    let start = atlas.summary().start;
    let forecast = Voice::Page.forecast(variant.start().turn(), start.sign(), start.plies());
    let never_capture = never_capture(&variant, &api.options(budget))?;
    Ok(Atlas { never_capture, summary: atlas.summary().into(), forecast, html: atlas.body() })
}

fn never_capture(variant: &Variant, options: &SolveOptions) -> Answer<Vec<&'static str>> {
    let may = |&side: &Side| {
        variant.jumping(side) == Some(Jumping::Capture) || !variant.mills().is_empty()
    };
    let mut sides: Vec<Side> = Side::BOTH.into_iter().filter(may).collect();
    if !sides.is_empty() {
        let mut graph = Graph::new();
        graph.add(Ruleset::start(variant));
        graph.find(variant, options, |position, _| {
            sides.retain(|&side| position.lost(!side) == variant.start().lost(!side));
            Ok::<_, SolveError>(sides.is_empty())
        })?;
    }
    Ok(sides.into_iter().map(Side::name).collect())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pairing {
    variant: Option<Value>,
    x: String,
    o: String,
}

#[derive(Serialize, TS)]
pub struct Odds {
    #[serde(flatten)]
    odds: OddsJson,
    sample_games: Option<u64>,
    percentages: BTreeMap<&'static str, String>,
}

pub fn odds(api: &Api, pairing: Pairing, budget: &Budget) -> Answer<Odds> {
    let variant = api.variant(&pairing.variant)?;
    let levels: [Level; 2] = [pairing.x.parse()?, pairing.o.parse()?];
    let table = api.small_table(&variant, budget)?;
    let (work, games) = (limits::ODDS_STEPS, limits::ODDS_GAMES);
    let limited = OddsOptions { work, games, seed: 0, limits: api.options(budget) };
    let odds = ponghauki_lab::Odds::new(&variant, Some(&table), levels, &limited);
    let too_much = "these odds are too much work here; choose other levels or use `ponghauki odds`";
    let odds = odds.map_err(|error| match error {
        OddsError::TooMuchWork(_) | OddsError::Stopped(_) => Kind::TooLarge.because(too_much),
        error => Kind::Failed.because(error),
    })?;
    let shares = [("x_wins", odds.x_wins), ("o_wins", odds.o_wins), ("draws", odds.draws)];
    let percentages = shares.map(|(key, share)| (key, percent(share, 1))).into();
    let sample_games = odds.sample.as_ref().map(|sample| sample.games);
    Ok(Odds { odds: OddsJson::new(&odds, levels), sample_games, percentages })
}
