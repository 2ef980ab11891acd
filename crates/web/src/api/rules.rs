//! Rules: described, drawn and edited.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use ponghauki_formats::phrase::Voice;
use ponghauki_formats::variant;
use ponghauki_render::{Drawing, presentation};
use ponghauki_rules::{Edit, Game, Variant, excerpt};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::frame::Frame;
use super::input::{self, Input, NamedVariant};
use crate::app::{App, Shared, Work};
use crate::refusal::{Answer, Kind};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Changes {
    variant: NamedVariant,
    cut: Option<[String; 2]>,
    join: Option<[String; 2]>,
    misere: Option<bool>,
    start: Option<String>,
    max_plies: Option<u32>,
    repetitions: Option<u32>,
    /// Any edits, each as its rule flag is written.
    #[serde(default)]
    edits: Vec<String>,
    /// Keys of the variant file that replace those of the edited rules.
    set: Option<Map<String, Value>>,
}

impl Changes {
    fn apply(self, base: &Variant) -> Answer<Variant> {
        let named = [
            self.cut.map(|[a, b]| Edit::Cut(a, b)),
            self.join.map(|[a, b]| Edit::Join(a, b)),
            self.misere.map(|on| if on { Edit::Misere } else { Edit::NoMisere }),
            self.start.map(Edit::Start),
            self.max_plies.map(Edit::MaxPlies),
            self.repetitions.map(Edit::Repetitions),
        ];
        let edits = named.into_iter().flatten().map(Ok).chain(self.edits.iter().map(parse_edit));
        let mut edited = Edit::apply_all(&edits.collect::<Answer<Vec<_>>>()?, base)?;
        if let Some(keys) = self.set {
            edited = with_keys(&edited, keys)?;
        }
        let keeps_name = edited == *base || edited.name() != base.name();
        Ok(if keeps_name { edited } else { presentation::changed(base, &edited) })
    }
}

fn parse_edit(flag: impl AsRef<str>) -> Answer<Edit> {
    let text = flag.as_ref().trim().trim_start_matches("--");
    let (name, value) = text.split_once(' ').unwrap_or((text, ""));
    Edit::parse(name, value)
        .map_err(|error| Kind::BadInput.because(format!("in the edit {}: {error}", excerpt(text))))
}

fn with_keys(rules: &Variant, keys: Map<String, Value>) -> Answer<Variant> {
    let file = serde_json::from_str::<Map<_, _>>(&variant::to_line(rules));
    let mut file = file.map_err(|error| Kind::Failed.because(error))?;
    file.extend(keys);
    file.retain(|_, value| !value.is_null());
    // A place in this text would mean nothing to the sender.
    variant::parse(&Value::Object(file).to_string(), input::UNNAMED)
        .map_err(|fault| Kind::BadInput.because(fault.message))
}

pub async fn describe(State(app): Shared, Input(changes): Input<Changes>) -> Answer<Json<Value>> {
    let work = app.run(Work::Move, move |app, _| {
        let base = app.variant(&changes.variant)?;
        Ok(view(app, &changes.apply(&base)?))
    });
    work.await.map(Json)
}

pub async fn read_file(State(app): Shared, body: Body) -> Answer<Json<Value>> {
    let text = input::read_text(body).await?;
    let work = move |app: &App, _: &_| Ok(view(app, &variant::parse(&text, input::UNNAMED)?));
    app.run(Work::Move, work).await.map(Json)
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
        "can_pass": variant.can_pass(),
        "solvable": app.tables.admit(variant).is_ok(),
        "file": variant::to_file(variant),
    })
}
