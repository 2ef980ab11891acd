//! Rules: described, drawn and edited.

use ponghauki_formats::phrase::Voice;
use ponghauki_formats::variant;
use ponghauki_render::{Drawing, presentation};
use ponghauki_rules::{Edit, Game, Switch, Variant, VariantErrorKind, excerpt};
use ponghauki_solver::Budget;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::api::UNNAMED;
use crate::{Answer, Api, Frame, Kind, Pair};

const NO_STRAIGHT_LINES: &str = "this board was laid out automatically, so its straight lines mean \
                                 nothing; first add its jumps one by one";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Changes {
    variant: Option<Value>,
    /// Any edits, each as its rule flag is written.
    #[serde(default)]
    edits: Vec<String>,
    /// Keys of the variant file that replace those of the edited rules.
    set: Option<Map<String, Value>>,
}

pub fn edit(api: &Api, changes: Changes, _: &Budget) -> Answer<Rules> {
    let base = api.variant(&changes.variant)?;
    let edits: Answer<Vec<_>> = changes.edits.iter().map(parse_edit).collect();
    let mut edited = Edit::apply_all(&edits?, &base).map_err(|error| match error.kind() {
        VariantErrorKind::NoPlaces => Kind::BadInput.because(NO_STRAIGHT_LINES),
        _ => error.into(),
    })?;
    if let Some(keys) = changes.set {
        edited = with_keys(&edited, keys)?;
    }
    let keeps_name = edited == base || edited.name() != base.name();
    Ok(Rules::of(api, &if keeps_name { edited } else { presentation::changed(&base, &edited) }))
}

fn parse_edit(flag: impl AsRef<str>) -> Answer<Edit> {
    let text = flag.as_ref().trim().trim_start_matches("--");
    let (name, value) = text.split_once(' ').unwrap_or((text, ""));
    Edit::parse(name, value)
        .map_err(|error| Kind::BadInput.because(format!("in the edit {}: {error}", excerpt(text))))
}

fn with_keys(rules: &Variant, keys: Map<String, Value>) -> Answer<Variant> {
    let mut file: Map<_, _> = serde_json::from_value(variant::to_value(rules))?;
    file.extend(keys);
    file.retain(|_, value| !value.is_null());
    Ok(variant::from_value(&file.into(), UNNAMED)?)
}

pub fn read_file(api: &Api, text: String, _: &Budget) -> Answer<Rules> {
    Ok(Rules::of(api, &variant::parse(&text, UNNAMED)?))
}

/// The shortest text that a request can name these rules by.
pub fn reference(variant: &Variant) -> String {
    if Variant::built_in(variant.name()).as_ref() == Some(variant) {
        return variant.name().to_owned();
    }
    variant::to_line(variant)
}

#[derive(Serialize, TS)]
pub struct Rules {
    variant: String,
    name: String,
    title: String,
    origin: Option<&'static str>,
    roles: Option<&'static str>,
    other_names: &'static [String],
    summary: [String; 3],
    #[ts(type = "Drawing")]
    drawing: Drawing,
    start: Frame,
    misere: bool,
    max_plies: Option<u32>,
    repetitions: Option<u32>,
    switches: Vec<Control>,
    can_pass: bool,
    solvable: bool,
    studied: bool,
    placed: bool,
    file: String,
}

/// A [`Switch`] as it is set. Without `words` it is a number.
#[derive(Serialize, TS)]
pub struct Control {
    key: &'static str,
    label: &'static str,
    help: &'static str,
    words: Option<&'static [&'static str]>,
    by_side: bool,
    applies: bool,
    value: Pair<String>,
}

impl Rules {
    pub fn of(api: &Api, variant: &Variant) -> Self {
        let story = presentation::story(variant);
        let control = |&switch: &Switch| {
            let (key, label, help, words) =
                (switch.key(), switch.label(), switch.help(), switch.words());
            let (by_side, applies) = (switch.is_by_side(), switch.applies_to(variant));
            let value = Pair::from_fn(|side| switch.text(switch.value(variant, side)));
            Control { key, label, help, words, by_side, applies, value }
        };
        Self {
            variant: reference(variant),
            name: variant.name().to_owned(),
            title: presentation::title(variant),
            origin: story.map(|story| &*story.origin),
            roles: story.and_then(|story| story.roles.as_deref()),
            other_names: story.map_or(&[], |story| &story.other_names),
            summary: Voice::Page.rules(variant),
            drawing: Drawing::of(variant),
            start: Frame::of(&Game::new(variant)),
            misere: variant.is_misere(),
            max_plies: variant.max_plies(),
            repetitions: variant.repetitions(),
            switches: Switch::ALL.iter().map(control).collect(),
            can_pass: variant.can_pass(),
            solvable: api.tables.admit(variant).is_ok(),
            studied: api.studied.admit(variant).is_ok(),
            placed: variant.points().iter().all(|point| variant.has_place(point)),
            file: variant::to_file(variant),
        }
    }
}
