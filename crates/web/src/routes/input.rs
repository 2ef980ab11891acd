//! Reading requests: who sends them, and their bodies.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use http_body_util::LengthLimitError;
use ponghauki_api::{Answer, Kind, read_request};
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::guard::{SEAT_TOKEN, header};
use crate::limits;
use crate::refused::{Refused, Reply};
use crate::rooms::{Token, Visitor};

/// The other end of the connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Self> {
        let forwarded =
            header(&parts.headers, "x-forwarded-for").filter(|_| app.settings.behind_proxy);
        let peer = parts.extensions.get::<Peer>().map(|peer| peer.0);
        let address = forwarded.and_then(last_address).or(peer);
        let secret = header(&parts.headers, SEAT_TOKEN);
        Ok(Self {
            address: address.ok_or_else(|| Kind::Failed.because("the request has no sender"))?,
            token: secret.map(|secret| Token::parse(secret.trim())).transpose()?,
        })
    }
}

/// Only the last address is the proxy's own word; the visitor may have made up the others.
fn last_address(list: &str) -> Option<IpAddr> {
    let last = list.rsplit(',').next()?.trim();
    last.parse().or_else(|_| last.parse::<SocketAddr>().map(|socket| socket.ip())).ok()
}

pub async fn read_body(body: Body, most: usize) -> Answer<Bytes> {
    let too_large = || Kind::TooLarge.because(format!("this route takes up to {most} bytes"));
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let read = tokio::time::timeout(limits::ARRIVAL, axum::body::to_bytes(body, most)).await;
    let read = read.map_err(|_| Kind::TooSlow.because("the request took too long to arrive"))?;
    read.map_err(|error| match error.into_inner() {
        cause if cause.is::<LengthLimitError>() => too_large(),
        _ => Kind::BadInput.because("the body is cut short or its chunks are malformed"),
    })
}

/// A JSON body.
pub struct Input<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Input<T> {
    type Rejection = Refused;

    async fn from_request(request: Request, _: &S) -> Reply<Self> {
        Ok(Self(read_request(&read_body(request.into_body(), limits::BODY_BYTES).await?)?))
    }
}
