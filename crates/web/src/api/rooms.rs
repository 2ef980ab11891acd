//! Online games: the routes of a room, and its view.

use std::sync::Arc;

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::stream;
use ponghauki_rules::Side;
use serde::{Deserialize, Serialize};

use super::frame::{Frame, Pair, move_texts};
use super::input::{Input, NamedVariant};
use super::rules;
use crate::app::{App, Shared, Work};
use crate::refusal::{Answer, Kind, Refusal};
use crate::rooms::{Action, LiveRoom, Token, Visitor};

/// The room that a route names, and the token of whoever asks.
pub struct Visit {
    live: Arc<LiveRoom>,
    token: Option<Token>,
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let visitor = Visitor::from_request_parts(parts, app).await?;
        let typed = Path::<String>::from_request_parts(parts, app).await;
        let typed = typed.map_err(|error: PathRejection| Kind::BadInput.because(error))?;
        Ok(Self { live: app.lobby.find(&typed, &visitor)?, token: visitor.token })
    }
}

#[derive(Serialize)]
pub struct View {
    code: String,
    variant: String,
    game: u32,
    moves: Vec<String>,
    frame: Frame,
    seats: Pair<SeatView>,
    you: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
}

#[derive(Serialize)]
struct SeatView {
    taken: bool,
    online: bool,
    wants_rematch: bool,
    wins: u32,
}

impl Visit {
    fn view(&self) -> View {
        let now = self.live.now();
        let (room, game) = (&now.room, now.room.game());
        let seat = |side| {
            let number = room.seat_playing(side);
            let seat = room.seat(number);
            SeatView {
                taken: seat.is_some(),
                online: now.connections[number] > 0,
                wants_rematch: seat.is_some_and(|seat| seat.wants_rematch),
                wins: seat.map_or(0, |seat| seat.wins),
            }
        };
        let own_seat = self.token.as_ref().and_then(|token| room.seat_of(token));
        View {
            code: self.live.code.to_string(),
            variant: room.rules().to_owned(),
            game: room.number(),
            moves: move_texts(game),
            frame: room.resigned().map_or_else(|| Frame::of(game), |l| Frame::resigned(game, l)),
            seats: Pair::from_fn(seat),
            you: own_seat.map(|seat| room.side_of(seat).name()),
            token: None,
        }
    }

    /// The view for somebody who has just sat down, and must be told the token.
    fn welcome(&self) -> Json<View> {
        let view = self.view();
        let token = view.you.and(self.token.as_ref()).map(|token| token.secret().to_owned());
        Json(View { token, ..view })
    }

    async fn act(self, app: &App, action: Action) -> Answer<Self> {
        let no_token = || {
            Kind::NoSeat
                .because("send your seat's token as Seat-Token, or as Authorization: Bearer")
        };
        let token = self.token.clone().ok_or_else(no_token)?;
        app.lobby.act(&self.live, token, action).await?;
        Ok(self)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    variant: NamedVariant,
    side: Option<String>,
}

pub async fn open(
    State(app): Shared,
    visitor: Visitor,
    Input(opening): Input<Opening>,
) -> Answer<Json<View>> {
    let named = move |app: &App, _: &_| Ok(rules::reference(&app.variant(&opening.variant)?));
    let rules = app.clone().run(Work::Move, named).await?;
    let side = opening.side.as_deref().map_or(Some(Side::X), Side::from_name);
    let side = side.ok_or_else(|| Kind::BadInput.because("the side must be x or o"))?;
    let token = visitor.token.unwrap_or_else(Token::random);
    let live = app.lobby.open_room(rules, side, &token, visitor.address);
    Ok(Visit { live: live.await?, token: Some(token) }.welcome())
}

pub async fn show(visit: Visit) -> Json<View> {
    Json(visit.view())
}

pub async fn join(State(app): Shared, mut visit: Visit) -> Answer<Json<View>> {
    visit.token.get_or_insert_with(Token::random);
    Ok(visit.act(&app, Action::Join).await?.welcome())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    game: u32,
    ply: usize,
    #[serde(rename = "move")]
    text: String,
}

pub async fn play(
    State(app): Shared,
    visit: Visit,
    Input(turn): Input<Turn>,
) -> Answer<Json<View>> {
    let Turn { game, ply, text } = turn;
    Ok(Json(visit.act(&app, Action::Move { game, ply, text }).await?.view()))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InGame {
    game: u32,
}

pub async fn resign(State(app): Shared, visit: Visit, body: Input<InGame>) -> Answer<Json<View>> {
    Ok(Json(visit.act(&app, Action::Resign { game: body.0.game }).await?.view()))
}

pub async fn rematch(State(app): Shared, visit: Visit, body: Input<InGame>) -> Answer<Json<View>> {
    Ok(Json(visit.act(&app, Action::Rematch { game: body.0.game }).await?.view()))
}

/// Each event is the whole view, so a slow reader may skip some and a reconnection misses nothing.
pub async fn follow(visit: Visit) -> impl IntoResponse {
    let subscriber = visit.live.follow(visit.token.as_ref());
    let events = stream::unfold((visit, subscriber), |(visit, mut subscriber)| async move {
        subscriber.next_change().await?;
        Some((Event::default().json_data(visit.view()), (visit, subscriber)))
    });
    // Without the header, nginx holds events back until its buffer is full.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default()))
}
