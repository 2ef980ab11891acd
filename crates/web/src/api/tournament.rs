//! A file of game records, judged.

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use ponghauki_formats::phrase::Voice;
use ponghauki_formats::record::{Record, Records};
use ponghauki_formats::{GameResult, text};
use ponghauki_render::{presentation, standings_html};
use ponghauki_rules::Variant;
use ponghauki_solver::Budget;
use ponghauki_standings::{Judges, Ranked, Review, Standings};
use serde::Serialize;
use tokio::sync::OwnedSemaphorePermit;

use super::frame::Pair;
use super::{input, rules};
use crate::app::{App, Shared, Work};
use crate::limits;
use crate::refusal::{Answer, Kind};

#[derive(Serialize)]
struct Tournament<'a> {
    variants: Vec<String>,
    titles: Vec<String>,
    standings: Vec<Ranked<'a>>,
    standings_html: String,
    games: Vec<Summary>,
}

#[derive(Serialize)]
struct Summary {
    number: u64,
    x: String,
    o: String,
    /// A place in the tournament's variants.
    variant: usize,
    position: String,
    moves: String,
    book_plies: usize,
    result: GameResult,
    reason: String,
    ending: String,
    detail: String,
    blunders: Option<usize>,
    blunders_by: Option<Pair<usize>>,
}

impl Summary {
    fn of(record: Record, place: u64, variant: usize, review: Option<&Review>) -> Self {
        let ending = Voice::Page.ending(&record) + ".";
        let Record { number, players: [x, o], game, book_plies, result, reason, detail, .. } =
            record;
        let blunders = review.map(|it| it.accuracy.map(|side| side.blunders as usize));
        Self {
            number: number.unwrap_or(place),
            x,
            o,
            variant,
            position: game.variant().position_text(game.positions()[0]).to_string(),
            moves: game.variant().moves_text(game.played()).to_string(),
            book_plies,
            result,
            reason,
            ending,
            detail,
            blunders: blunders.map(|[x, o]| x + o),
            blunders_by: blunders.map(|counts| Pair::from_fn(|side| counts[side])),
        }
    }
}

/// An answer is as large as its file, so it keeps the file's turn until it has been sent.
struct Report {
    json: Vec<u8>,
    _upload: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Report {
    fn as_ref(&self) -> &[u8] {
        &self.json
    }
}

pub async fn read(State(app): Shared, body: Body) -> Answer<impl IntoResponse> {
    let upload = app.uploads.wait().await?;
    let bytes = input::read_body(body, limits::RECORDS_BYTES).await?;
    let work = app.run(Work::Study, move |app, budget| {
        Ok(Report { json: judge(app, &bytes, budget)?, _upload: upload })
    });
    Ok(([(CONTENT_TYPE, "application/json")], Bytes::from_owner(work.await?)))
}

fn judge(app: &App, bytes: &[u8], budget: &Budget) -> Answer<Vec<u8>> {
    let (mut judges, mut variants) = (Judges::default(), Vec::<Variant>::new());
    let (mut standings, mut games) = (Standings::default(), Vec::new());
    for record in Records::new(text::decode(bytes), &app.home) {
        let record = record?;
        let variant = record.game.variant();
        let number = variants.iter().position(|known| known.plays_like(variant));
        let number = number.unwrap_or(variants.len());
        if number == variants.len() {
            variants.push(variant.clone());
        }
        let is_short = record.game.played().len() <= limits::GAME_PLIES as usize;
        let judge = judges.of(variant, || app.judge(variant, budget))?.filter(|_| is_short);
        let review = judge.map(|judge| judge.review(&record)).transpose()?;
        if budget.check().is_err() || variants.len() > limits::SOLVED_VARIANTS {
            let message = "these games are too much work to judge here; use `ponghauki review`";
            return Err(Kind::TooLarge.because(message));
        }
        standings.add(&record, review);
        games.push(Summary::of(record, standings.games(), number, review));
    }
    if games.is_empty() {
        return Err(Kind::BadInput.because("the file holds no games; choose a games.jsonl"));
    }
    let tournament = Tournament {
        variants: variants.iter().map(rules::reference).collect(),
        titles: variants.iter().map(presentation::title).collect(),
        standings: standings.ranking().players,
        standings_html: standings_html(&standings),
        games,
    };
    serde_json::to_vec(&tournament).map_err(|error| Kind::Failed.because(error))
}
