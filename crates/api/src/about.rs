//! The games and levels on offer, and invitations as QR codes.

use std::collections::BTreeMap;

use ponghauki_render::presentation;
use ponghauki_rules::BuiltIn;
use ponghauki_solver::{Budget, Level};
use qrcodegen::QrCodeEcc;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rules::Rules;
use crate::{Answer, Api, Kind, limits};

/// The level of a first visit, which a beginner can beat.
const FIRST_LEVEL: Level = Level::Easy;

/// What a page needs to know before its first request.
#[derive(Serialize, TS)]
pub struct Offer {
    version: &'static str,
    rules: Rules,
    menu: Vec<Group>,
    levels: Vec<&'static str>,
    level_notes: BTreeMap<&'static str, &'static str>,
    default_level: &'static str,
    first_level: &'static str,
}

#[derive(Serialize, TS)]
pub struct Group {
    group: &'static str,
    games: Vec<Listed>,
}

#[derive(Serialize, TS)]
pub struct Listed {
    name: &'static str,
    title: String,
}

/// Every built-in game under its heading, in the order in which the headings first come.
fn menu() -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for game in BuiltIn::every() {
        let group = presentation::group(game);
        let listed = Listed { name: game.name(), title: presentation::title(&game.variant()) };
        match groups.iter_mut().find(|known| known.group == group) {
            Some(known) => known.games.push(listed),
            None => groups.push(Group { group, games: vec![listed] }),
        }
    }
    groups
}

fn level_note(level: Level) -> &'static str {
    match level {
        Level::Random => "Random plays any move at all, and even misses a win.",
        Level::Easy => "Easy plays about one move in three by chance, so you can trap it.",
        Level::Medium => "Medium plays one move in ten by chance. Be patient.",
        Level::Hard => "Hard looks up to 14 moves ahead, and leaves nothing to chance.",
        Level::Perfect => "Perfect never makes a mistake in a game that is solved.",
        Level::Trapper => "Trapper is as safe as Perfect, and steers towards the traps.",
        _ => "",
    }
}

impl Offer {
    /// That of `api`.
    pub fn of(api: &Api) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            rules: Rules::of(api, &api.home),
            menu: menu(),
            levels: Level::ALL.iter().map(|level| level.name()).collect(),
            level_notes: Level::ALL
                .iter()
                .map(|&level| (level.name(), level_note(level)))
                .collect(),
            default_level: Level::default().name(),
            first_level: FIRST_LEVEL.name(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QrRequest {
    text: String,
}

#[derive(Serialize, TS)]
pub struct QrCode {
    size: i32,
    path: String,
}

pub fn qr_code(_: &Api, request: QrRequest, _: &Budget) -> Answer<QrCode> {
    let most = limits::QR_BYTES;
    let too_long = || Kind::TooLarge.because(format!("a QR code holds up to {most} bytes here"));
    let text = Some(request.text).filter(|text| text.len() <= most).ok_or_else(too_long)?;
    let code = qrcodegen::QrCode::encode_text(&text, QrCodeEcc::Medium).map_err(|_| too_long())?;
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark = modules.filter(|&(x, y)| code.get_module(x, y));
    let path = dark.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
    Ok(QrCode { size: code.size(), path })
}
