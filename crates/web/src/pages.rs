//! The pages. A release build holds them, and a debug build reads them from the checkout.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "pages"]
struct Pages;

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let styles = ponghauki_render::STYLES.iter().fold(Router::new(), |router, &(name, text)| {
        let sheet = async move || ([(CONTENT_TYPE, "text/css; charset=utf-8")], text);
        router.route(&format!("/styles/{name}"), get(sheet))
    });
    Pages::iter().fold(styles, |router, path| {
        let route = format!("/{}", path.trim_end_matches("index.html"));
        let page = async move || {
            let file = Pages::get(&path).ok_or(axum::http::StatusCode::NOT_FOUND);
            file.map(|file| ([(CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data))
        };
        router.route(&route, get(page))
    })
}
