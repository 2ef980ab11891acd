//! The keys of a variant file, read into a draft and written from a variant.

use std::fmt;
use std::marker::PhantomData;
use std::sync::LazyLock;

use ponghauki_rules::{Draft, Side, Switch, Values, Variant};
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value, json};

use super::values::{Any, BySide, Checked, Edges, Name, Path, PointEntry, Row, Start, setting};

/// The keys that describe the board, and then the switches.
static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let board = "name points edges straights arrows start lines goals jumps mills guarded \
                 banned_first_moves";
    board.split(' ').chain(Switch::ALL.iter().map(|switch| switch.key())).collect()
});

#[derive(Default)]
pub(super) struct Document {
    /// The draft's own name stays empty.
    pub name: Option<String>,
    pub draft: Draft,
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Document {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the keys of a variant")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let (mut seen, mut points) = (Vec::new(), None);
        while let Some(key) = map.next_key::<String>()? {
            let known = KEYS.iter().find(|known| **known == key);
            let key = *known.ok_or_else(|| Error::unknown_field(&key, &KEYS))?;
            if seen.contains(&key) {
                return Err(Error::duplicate_field(key));
            }
            seen.push(key);
            match key {
                "name" => self.name = map.next_value()?,
                "points" => points = map.next_value::<Option<Vec<PointEntry>>>()?,
                _ => read_key(key, &mut map, &mut self.draft)?,
            }
        }
        if !seen.contains(&"edges") && !seen.contains(&"straights") {
            return Err(Error::missing_field("edges"));
        }
        match points {
            Some(points) => self.draft.points = each(points, |point| point.0),
            None if self.draft.points.is_empty() => return Err(Error::missing_field("points")),
            None => {}
        }
        Ok(self)
    }
}

fn each<T, U>(list: Vec<T>, convert: impl Fn(T) -> U) -> Vec<U> {
    list.into_iter().map(convert).collect()
}

fn read_key<'de, A: MapAccess<'de>>(
    key: &str,
    map: &mut A,
    draft: &mut Draft,
) -> Result<(), A::Error> {
    let names = |names: Vec<Name>| each(names, |name| name.0);
    let rows = |rows: Vec<Row>| each(rows, |row| row.0);
    match (key, Switch::find(key)) {
        (_, Some(switch)) if switch.is_by_side() => {
            let read = |[x, o]: [Value; 2]| Ok([setting(switch, &x)?, setting(switch, &o)?]);
            let values = map.next_value_seed(Checked(Any(BySide::new(true)), read))?;
            Side::BOTH.into_iter().for_each(|side| switch.set(draft, Some(side), values[side]));
        }
        (_, Some(switch)) => {
            let read = |value: Value| setting(switch, &value);
            switch.set(draft, None, map.next_value_seed(Checked(PhantomData, read))?);
        }
        ("edges", _) => (draft.edges, draft.points) = map.next_value_seed(Any(Edges))?,
        ("straights", _) => draft.straights = rows(map.next_value()?),
        ("arrows", _) => {
            let arrows: [Vec<Path<2>>; 2] = map.next_value_seed(Any(BySide::new(false)))?;
            draft.arrows = arrows.map(|arrows| each(arrows, |arrow| arrow.0));
        }
        ("start", _) => {
            map.next_value_seed(Checked(PhantomData, |it: Start| it.write_to(draft)))?
        }
        ("lines", _) => draft.lines = rows(map.next_value()?),
        ("goals", _) => draft.goals = map.next_value_seed(Any(BySide::new(false)))?.map(rows),
        ("jumps", _) => draft.jumps = each(map.next_value()?, |jump: Path<3>| jump.0),
        ("mills", _) => draft.mills = rows(map.next_value()?),
        ("guarded", _) => draft.guarded = names(map.next_value()?),
        ("banned_first_moves", _) => draft.banned_first_moves = names(map.next_value()?),
        _ => return Err(Error::unknown_field(key, &KEYS)),
    }
    Ok(())
}

/// The rules as a variant file, without the keys that are at their default.
pub fn to_value(variant: &Variant) -> Value {
    let draft = variant.to_draft();
    let points = each(draft.points, |point| match point.at {
        Some(at) => json!({"name": point.name, "at": at}),
        None => json!(point.name),
    });
    let [x, o] = &draft.start;
    let mut start = json!({"x": x, "o": o});
    if draft.start_turn != Side::X {
        start["turn"] = json!(draft.start_turn.name());
    }
    if draft.start_plies > 0 {
        start["plies"] = json!(draft.start_plies);
    }
    let mut file = json!({"name": draft.name, "points": points, "edges": draft.edges});
    let mut write = |key: &str, value: Value| {
        if !is_default(&value) {
            file[key] = value;
        }
    };
    write("arrows", by_side(draft.arrows.map(|arrows| json!(arrows))));
    write("start", start);
    for &switch in Switch::ALL {
        if switch == Switch::Jumping {
            write("lines", json!(draft.lines));
            write("goals", by_side(draft.goals.each_ref().map(|goals| json!(goals))));
            write("jumps", json!(draft.jumps));
            write("mills", json!(draft.mills));
        } else if switch == Switch::Misere {
            write("guarded", json!(draft.guarded));
            write("banned_first_moves", json!(draft.banned_first_moves));
        }
        let [x, o] = Side::BOTH.map(|side| match (switch.values(), switch.value(variant, side)) {
            (Values::OnOff, on) => json!(on > 0),
            (Values::Words(_), word @ 1..) => json!(switch.text(word)),
            (_, number) => json!(number),
        });
        write(
            switch.key(),
            match switch {
                Switch::Hand => json!({"x": x, "o": o}),
                _ if switch.is_by_side() => by_side([x, o]),
                _ => x,
            },
        );
    }
    file
}

fn by_side(values: [Value; 2]) -> Value {
    let given = Side::BOTH.into_iter().zip(values).filter(|(_, value)| !is_default(value));
    Value::Object(Map::from_iter(given.map(|(side, value)| (side.name().to_owned(), value))))
}

fn is_default(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(keys) => keys.values().all(is_default),
        _ => *value == 0 || *value == false,
    }
}
