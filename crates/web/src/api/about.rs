//! What the server offers, and how others reach it.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::{Extension, State};
use ponghauki_render::presentation;
use ponghauki_rules::BuiltIn;
use ponghauki_solver::Level;
use qrcodegen::{QrCode, QrCodeEcc};
use serde::Deserialize;
use serde_json::{Value, json};

use super::input::{Input, Peer};
use super::rules;
use crate::app::Shared;
use crate::refusal::{Answer, Kind};
use crate::{addresses, limits};

/// The level of a first visit, which a beginner can beat.
const FIRST_LEVEL: Level = Level::Easy;

fn listed(game: BuiltIn) -> Value {
    json!({"name": game.name(), "title": presentation::title(&game.variant())})
}

/// Every built-in game under its heading, in the order in which the headings first come.
fn menu() -> Vec<Value> {
    let mut groups: Vec<(&str, Vec<Value>)> = Vec::new();
    for game in BuiltIn::every() {
        let heading = presentation::group(game);
        match groups.iter_mut().find(|group| group.0 == heading) {
            Some(group) => group.1.push(listed(game)),
            None => groups.push((heading, vec![listed(game)])),
        }
    }
    groups.into_iter().map(|(group, games)| json!({"group": group, "games": games})).collect()
}

fn level_note(level: Level) -> Option<&'static str> {
    Some(match level {
        Level::Random => "Random plays any move at all, and even misses a win.",
        Level::Easy => "Easy plays about one move in three by chance, so you can trap it.",
        Level::Medium => "Medium plays one move in ten by chance. Be patient.",
        Level::Hard => "Hard looks up to 14 moves ahead, and leaves nothing to chance.",
        Level::Perfect => "Perfect never makes a mistake in a game that is solved.",
        Level::Trapper => "Trapper is as safe as Perfect, and steers towards the traps.",
        _ => return None,
    })
}

pub async fn server(State(app): Shared, Extension(peer): Extension<Peer>) -> Json<Value> {
    let note = |&level: &Level| Some((level.name(), level_note(level)?));
    // Others have found an address already, and need not learn of this computer's networks.
    let is_owner = peer.0.to_canonical().is_loopback() && !app.behind_proxy;
    Json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "rules": rules::view(&app, &app.home),
        "games": BuiltIn::ALL.iter().copied().map(listed).collect::<Vec<_>>(),
        "menu": menu(),
        "levels": Level::ALL.iter().map(|level| level.name()).collect::<Vec<_>>(),
        "default_level": Level::default().name(),
        "first_level": FIRST_LEVEL.name(),
        "level_notes": Level::ALL.iter().filter_map(note).collect::<BTreeMap<_, _>>(),
        "private": app.is_private,
        "outward_urls": if is_owner { addresses::outward_urls(app.address) } else { Vec::new() },
        "max_body_bytes": limits::BODY_BYTES,
        "max_records_bytes": limits::RECORDS_BYTES,
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QrRequest {
    text: String,
}

pub async fn qr_code(Input(request): Input<QrRequest>) -> Answer<Json<Value>> {
    let most = limits::QR_BYTES;
    let too_long = || Kind::TooLarge.because(format!("a QR code holds up to {most} bytes here"));
    let text = Some(request.text).filter(|text| text.len() <= most).ok_or_else(too_long)?;
    let code = QrCode::encode_text(&text, QrCodeEcc::Medium).map_err(|_| too_long())?;
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark = modules.filter(|&(x, y)| code.get_module(x, y));
    let path: String = dark.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
    Ok(Json(json!({"size": code.size(), "path": path})))
}
