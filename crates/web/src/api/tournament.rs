//! A file of game records, judged.

use std::time::Instant;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use ponghauki_arena::{Standing, Standings};
use ponghauki_formats::record::{Record, Records};
use ponghauki_formats::{Fault, GameResult, text};
use ponghauki_rules::Variant;
use ponghauki_solver::{Judgement, Table};
use serde::Serialize;
use tokio::sync::OwnedSemaphorePermit;

use super::{input, rules};
use crate::app::Shared;
use crate::limits;
use crate::refusal::{Answer, Kind};
use crate::solving::{Solver, wait_for};

#[derive(Serialize)]
struct Tournament<'a> {
    variants: Vec<String>,
    standings: Vec<&'a Standing>,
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
    detail: String,
    blunders: Option<usize>,
}

impl Summary {
    fn of(record: Record, place: u64, variant: usize, judgements: Option<&[Judgement]>) -> Self {
        let Record { number, players: [x, o], game, book_plies, result, reason, detail, .. } =
            record;
        let blunders =
            judgements.map(|all| all.iter().skip(book_plies).filter(|one| one.is_blunder()));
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
            detail,
            blunders: blunders.map(Iterator::count),
        }
    }
}

/// An answer is as large as its file, so it keeps the file's place until it has been sent.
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
    let upload = wait_for(&app.uploads).await?;
    let (bytes, home) = (input::read_body(body, limits::RECORDS_BYTES).await?, app.home.clone());
    let work = app
        .solver
        .run(move |solver| Ok(Report { json: judge(solver, &bytes, &home)?, _upload: upload }));
    Ok(([(CONTENT_TYPE, "application/json")], Bytes::from_owner(work.await?)))
}

fn judge(solver: &Solver, bytes: &[u8], home: &Variant) -> Answer<Vec<u8>> {
    let started = Instant::now();
    let mut solved: Vec<(Variant, Option<Table>)> = Vec::new();
    let (mut standings, mut games) = (Standings::default(), Vec::new());
    for record in Records::new(text::decode(bytes).map_err(Fault::new)?, home) {
        let record = record?;
        if started.elapsed() > limits::JUDGING || solved.len() > limits::SOLVED_VARIANTS {
            let message = "these games are too much work to judge here; use `ponghauki review`";
            return Err(Kind::TooLarge.because(message));
        }
        let variant = record.game.variant();
        let number = solved.iter().position(|(known, _)| known.plays_like(variant));
        let number = number.unwrap_or(solved.len());
        if number == solved.len() {
            solved.push((variant.clone(), solver.table_if_small(variant)?));
        }
        let is_short = record.game.played().len() <= limits::GAME_PLIES as usize;
        let table = solved[number].1.as_ref().filter(|_| is_short);
        let judgements = table.map(|table| table.review(&record.game)).transpose()?;
        standings.add(&record, judgements.as_deref());
        games.push(Summary::of(record, standings.games(), number, judgements.as_deref()));
    }
    if games.is_empty() {
        return Err(Kind::BadInput.because("the file holds no games; choose a games.jsonl"));
    }
    let variants = solved.iter().map(|(variant, _)| rules::reference(variant)).collect();
    serde_json::to_vec(&Tournament { variants, standings: standings.ranked(), games })
        .map_err(|error| Kind::Failed.because(error))
}
