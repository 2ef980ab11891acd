//! Keeping other web sites from using the server through a visitor's browser.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use ponghauki_api::{Answer, Kind};
use tower_http::cors::CorsLayer;

use crate::Settings;
use crate::app::{App, Shared};
use crate::refused::Refused;

/// The header of a seat's token. `Authorization` may be needed for a proxy's password.
pub const SEAT_TOKEN: &str = "seat-token";

const RESPONSE_HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

pub fn guarded(mut router: Router, app: &Arc<App>) -> Router {
    let origins = &app.settings.allowed_origins;
    if !origins.is_empty() {
        let cors = CorsLayer::new()
            .allow_origin(origins.iter().map(|origin| origin.0.clone()).collect::<Vec<_>>())
            .allow_methods([Method::GET, Method::POST])
            .allow_headers([CONTENT_TYPE, AUTHORIZATION, HeaderName::from_static(SEAT_TOKEN)])
            .allow_private_network(true);
        router = router.layer(cors);
    }
    router.layer(middleware::from_fn_with_state(app.clone(), respond))
}

async fn respond(State(app): Shared, request: Request, next: Next) -> Response {
    let mut response = match admit(&app.settings, &request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => Refused(refusal).into_response(),
    };
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

pub fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let last = headers.get_all(name).into_iter().next_back();
    last.map(|value| value.to_str().unwrap_or_default())
}

fn admit(settings: &Settings, request: &Request) -> Answer<()> {
    let headers = request.headers();
    // A site can point a name of its own at the loopback address, and so pass for this origin.
    if settings.is_private() && !header(headers, "host").is_none_or(names_this_computer) {
        let message = "this server answers only as localhost; \
                       for another name it must listen on another address or stand behind a proxy";
        return Err(Kind::CrossSite.because(message));
    }
    let is_allowed = settings.allowed_origins.iter().any(|it| headers.get("origin") == Some(&it.0));
    // Reads count too, since they could use up an address's wrong codes.
    if request.uri().path().starts_with("/api/") && is_cross_site(headers) && !is_allowed {
        let message = "requests from other web sites are refused, unless the owner allows them";
        return Err(Kind::CrossSite.because(message));
    }
    Ok(())
}

fn names_this_computer(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']).to_ascii_lowercase();
        name.rsplit('.').next() == Some("localhost") || name.parse::<IpAddr>().is_ok()
    })
}

/// Browsers send `Sec-Fetch-Site` only to secure origins, and `Origin` with every write.
fn is_cross_site(headers: &HeaderMap) -> bool {
    match (header(headers, "sec-fetch-site"), header(headers, "origin")) {
        (Some(site), _) => !matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            let hosts = origin.split_once("://").zip(header(headers, "host"));
            !hosts.is_some_and(|((_, origin), host)| origin.eq_ignore_ascii_case(host))
        }
        (None, None) => false,
    }
}
