//! The routes. docs/reference/web.md describes each.

mod input;
mod program;
mod tables;

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{Extension, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use ponghauki_api::{Kind, Offer, ROUTES, Route, Work};
use serde::Serialize;
use tokio::sync::OwnedSemaphorePermit;
use ts_rs::TS;

use crate::app::{App, Shared};
use crate::refused::{Refused, Reply};
use crate::{addresses, limits, pages};
pub use input::Peer;

pub fn router(app: &Arc<App>) -> Router {
    let stateless = ROUTES.iter().fold(Router::new(), |router, route| {
        let handler = move |State(app): Shared, body: Body| answer(app, route, body);
        router.route(&format!("/api/{}", route.name), post(handler))
    });
    let wrong_method =
        async || Refused(Kind::WrongMethod.because("this route takes another method"));
    stateless
        .route("/api/server", get(about))
        .route("/api/program", post(program::choose))
        .merge(tables::router())
        .merge(pages::router())
        .method_not_allowed_fallback(wrong_method)
        .fallback(async || Refused(Kind::NotFound.because("there is no such page; start from /")))
        .with_state(app.clone())
}

/// An answer can be as large as an upload, so it keeps the upload's turn until it has been sent.
struct Outgoing {
    json: String,
    _upload: Option<OwnedSemaphorePermit>,
}

impl AsRef<[u8]> for Outgoing {
    fn as_ref(&self) -> &[u8] {
        self.json.as_bytes()
    }
}

async fn answer(app: Arc<App>, route: &'static Route, body: Body) -> Reply<impl IntoResponse> {
    let (_upload, most) = match route.work {
        Work::Records => (Some(app.uploads.wait().await?), limits::RECORDS_BYTES),
        _ => (None, limits::BODY_BYTES),
    };
    let body = input::read_body(body, most).await?;
    let work = app.run(route.work, move |api, budget| {
        Ok(Outgoing { json: (route.answer)(api, &body, budget)?, _upload })
    });
    Ok(([(CONTENT_TYPE, "application/json")], Bytes::from_owner(work.await?)))
}

#[derive(Serialize, TS)]
struct About {
    #[serde(flatten)]
    offer: Offer,
    program: Option<String>,
    private: bool,
    outward_urls: Vec<String>,
    max_body_bytes: usize,
    max_records_bytes: usize,
}

async fn about(State(app): Shared, Extension(peer): Extension<Peer>) -> Json<About> {
    // Others have found an address already, and need not learn of this computer's networks.
    let is_owner = peer.0.to_canonical().is_loopback() && !app.settings.behind_proxy;
    Json(About {
        offer: Offer::of(&app.api),
        program: app.program.as_ref().map(|program| program.name.clone()),
        private: app.settings.is_private(),
        outward_urls: if is_owner {
            addresses::outward_urls(app.settings.address)
        } else {
            Vec::new()
        },
        max_body_bytes: limits::BODY_BYTES,
        max_records_bytes: limits::RECORDS_BYTES,
    })
}

#[test]
fn the_pages_have_the_types_of_the_answers() {
    let own =
        [About::decl, tables::Table::decl, tables::Seat::decl].map(|it| it(&Default::default()));
    let head = "// `cargo test -p ponghauki-web` writes this file.\n\n\
                import type { Drawing, Side } from \"./types.js\";\n";
    let all = ponghauki_api::typescript().into_iter().chain(own);
    let text = all.fold(head.to_owned(), |text, it| format!("{text}\nexport {it}\n"));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/pages/answers.d.ts");
    if std::fs::read_to_string(path).unwrap_or_default().replace('\r', "") != text {
        std::fs::write(path, text).unwrap();
        panic!("{path} was out of date, and has been written anew");
    }
}
