//! Rules: described, drawn and edited.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use ponghauki_formats::phrase::Voice;
use ponghauki_formats::variant;
use ponghauki_render::{Drawing, presentation};
use ponghauki_rules::{Game, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use super::frame::Frame;
use super::input::{self, Input, NamedVariant};
use crate::app::{App, Shared};
use crate::refusal::Answer;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edits {
    variant: NamedVariant,
    cut: Option<[String; 2]>,
    join: Option<[String; 2]>,
    misere: Option<bool>,
    start: Option<String>,
    max_plies: Option<u32>,
    repetitions: Option<u32>,
}

impl Edits {
    fn apply(&self, base: &Variant) -> Answer<Variant> {
        let mut variant = base.clone();
        if let Some([a, b]) = &self.cut {
            variant = variant.cut(a, b)?;
        }
        if let Some([a, b]) = &self.join {
            variant = variant.join(a, b)?;
        }
        if let Some(start) = &self.start {
            variant = variant.with_start(start)?;
        }
        variant = self.misere.iter().fold(variant, |rules, &on| rules.with_misere(on));
        variant = self.max_plies.iter().fold(variant, |rules, &most| rules.with_max_plies(most));
        variant = self.repetitions.iter().fold(variant, |rules, &n| rules.with_repetitions(n));
        Ok(if variant == *base { variant } else { presentation::changed(base, &variant) })
    }
}

pub async fn describe(State(app): Shared, Input(edits): Input<Edits>) -> Answer<Json<Value>> {
    Ok(Json(view(&app, &edits.apply(&app.variant(&edits.variant)?)?)))
}

pub async fn read_file(State(app): Shared, body: Body) -> Answer<Json<Value>> {
    Ok(Json(view(&app, &variant::parse(&input::read_text(body).await?, input::UNNAMED)?)))
}

/// The shortest text that a request can name these rules by.
pub fn reference(variant: &Variant) -> String {
    if Variant::built_in(variant.name()).as_ref() == Some(variant) {
        return variant.name().to_owned();
    }
    variant::to_line(variant)
}

pub fn view(app: &App, variant: &Variant) -> Value {
    let story = presentation::story(variant);
    json!({
        "variant": reference(variant),
        "name": variant.name(),
        "title": presentation::title(variant),
        "origin": story.map(|story| &story.origin),
        "other_names": story.map_or(&[][..], |story| &story.other_names),
        "summary": Voice::Page.rules(variant),
        "drawing": Drawing::of(variant),
        "start": Frame::of(&Game::new(variant)),
        "misere": variant.is_misere(),
        "max_plies": variant.max_plies(),
        "repetitions": variant.repetitions(),
        "solvable": app.solver.can_solve(variant),
        "file": variant::to_file(variant),
    })
}
