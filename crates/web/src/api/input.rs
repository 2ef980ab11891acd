//! Reading requests: who sends them, their bodies, and the rules that they name.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use http_body_util::LengthLimitError;
use ponghauki_formats::{json, text, variant};
use ponghauki_rules::Variant;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::app::App;
use crate::guard::{SEAT_TOKEN, header};
use crate::limits;
use crate::refusal::{Answer, Kind, Refusal};
use crate::rooms::{Token, Visitor};

/// The name of rules that come without one.
pub const UNNAMED: &str = "custom";

/// The other end of the connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let forwarded = header(&parts.headers, "x-forwarded-for").filter(|_| app.behind_proxy);
        let peer = parts.extensions.get::<Peer>().map(|peer| peer.0);
        let address = forwarded.and_then(last_address).or(peer);
        let own_header = header(&parts.headers, SEAT_TOKEN);
        // Any other scheme belongs to a proxy that asks for a password.
        let bearer = header(&parts.headers, "authorization")
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let secret = own_header.or(bearer.map(|(_, secret)| secret));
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

pub async fn read_text(body: Body) -> Answer<String> {
    Ok(text::read_from(&*read_body(body, limits::BODY_BYTES).await?)?)
}

/// A JSON body. An empty one counts as `{}`.
pub struct Input<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Input<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Answer<Self> {
        let text = read_text(request.into_body()).await?;
        Ok(Self(json::parse(if text.trim().is_empty() { "{}" } else { &text })?))
    }
}

/// The `variant` of a request: a built-in game's name, or rules as an object or as its text.
pub type NamedVariant = Option<Value>;

/// A request that names rules and nothing else.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subject {
    pub variant: NamedVariant,
}

impl App {
    pub(super) fn variant(&self, named: &NamedVariant) -> Answer<Variant> {
        let Some(named) = named else { return Ok(self.home.clone()) };
        variant::from_value(named, UNNAMED)
            .map_err(|fault| Kind::BadInput.because(format!("in the variant, {fault}")))
    }
}
