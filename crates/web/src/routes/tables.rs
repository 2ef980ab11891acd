//! Online games: the routes of a room, and its view.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::stream;
use ponghauki_api::{Api, Frame, Kind, Pair, Work, move_texts, reference};
use ponghauki_rules::Side;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::input::Input;
use crate::app::{App, Shared};
use crate::refused::{Refused, Reply};
use crate::rooms::{Action, LiveRoom, Token, Visitor};

pub fn router() -> Router<Arc<App>> {
    let at = |end: &str| format!("/api/tables/{{code}}{end}");
    Router::new()
        .route("/api/tables", post(open))
        .route(&at(""), get(async |visit: Visit| Json(visit.view())))
        .route(&at("/events"), get(follow))
        .route(&at("/join"), post(join))
        .route(&at("/move"), post(|visit: Visit, Input(it)| visit.act(Action::Move(it))))
        .route(&at("/resign"), post(|visit: Visit, Input(it)| visit.act(Action::Resign(it))))
        .route(&at("/rematch"), post(|visit: Visit, Input(it)| visit.act(Action::Rematch(it))))
        .route(&at("/free"), post(|visit: Visit, Input(it)| visit.act(Action::Free(it))))
}

/// The room that a route names, and the token of whoever asks.
struct Visit {
    app: Arc<App>,
    live: Arc<LiveRoom>,
    token: Option<Token>,
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Self> {
        let visitor = Visitor::from_request_parts(parts, app).await?;
        let typed = Path::<String>::from_request_parts(parts, app).await;
        let typed = typed.map_err(|error| Kind::BadInput.because(error))?;
        Ok(Self { app: app.clone(), live: app.lobby.find(&typed, &visitor)?, token: visitor.token })
    }
}

#[derive(Serialize, TS)]
pub struct Table {
    code: String,
    variant: String,
    game: u32,
    moves: Vec<String>,
    frame: Frame,
    seats: Pair<Seat>,
    #[ts(type = "Side | null")]
    host: Option<&'static str>,
    #[ts(type = "Side | null")]
    you: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Seat {
    taken: bool,
    online: bool,
    wants_rematch: bool,
    wins: u32,
}

impl Visit {
    fn view(&self) -> Table {
        let now = self.live.now();
        let (room, game) = (&now.room, &now.room.game);
        let seat = |side| {
            let seat = room.seat(room.seat_playing(side));
            Seat {
                taken: seat.is_some(),
                online: seat.is_some_and(|seat| now.present.contains(&seat.token_sha256)),
                wants_rematch: seat.is_some_and(|seat| seat.wants_rematch),
                wins: seat.map_or(0, |seat| seat.wins),
            }
        };
        let own_seat = self.token.as_ref().and_then(|token| room.seat_of(token));
        Table {
            code: self.live.code.to_string(),
            variant: room.record.rules.clone(),
            game: room.record.game,
            moves: move_texts(game),
            frame: room.resigned().map_or_else(|| Frame::of(game), |l| Frame::resigned(game, l)),
            seats: Pair::from_fn(seat),
            host: room.record.host.map(|seat| room.side_of(seat).name()),
            you: own_seat.map(|seat| room.side_of(seat).name()),
            token: None,
        }
    }

    async fn act(self, action: Action) -> Reply<Json<Table>> {
        let no_token = || Kind::NoSeat.because("send your seat's token as Seat-Token");
        let token = self.token.clone().ok_or_else(no_token)?;
        self.app.lobby.act(&self.live, token, action).await?;
        Ok(Json(self.view()))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Opening {
    variant: Option<serde_json::Value>,
    side: Option<String>,
}

async fn open(
    State(app): Shared,
    visitor: Visitor,
    Input(opening): Input<Opening>,
) -> Reply<Json<Table>> {
    let named = move |api: &Api, _: &_| Ok(reference(&api.variant(&opening.variant)?));
    let rules = app.clone().run(Work::Move, named).await?;
    let side = opening.side.as_deref().map_or(Some(Side::X), Side::from_name);
    let side = side.ok_or_else(|| Kind::BadInput.because("the side must be x or o"))?;
    let token = visitor.token.unwrap_or_else(Token::random);
    let live = app.lobby.open_room(rules, side, &token, visitor.address).await?;
    join(Visit { app, live, token: Some(token) }).await
}

/// Whoever has a seat is told its token.
async fn join(mut visit: Visit) -> Reply<Json<Table>> {
    let secret = visit.token.get_or_insert_with(Token::random).secret.clone();
    let Json(table) = visit.act(Action::Join).await?;
    Ok(Json(Table { token: table.you.map(|_| secret), ..table }))
}

/// Each event is the whole view, so a slow reader may skip some and a reconnection misses nothing.
async fn follow(visit: Visit) -> impl IntoResponse {
    let subscriber = visit.live.follow(visit.token.as_ref());
    let events = stream::unfold((visit, subscriber), |(visit, mut subscriber)| async move {
        subscriber.next_change().await?;
        Some((Event::default().json_data(visit.view()), (visit, subscriber)))
    });
    // Without the header, nginx holds events back until its buffer is full.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default()))
}
