//! The values of a variant file, in each of the ways that people write them.

use std::fmt;
use std::marker::PhantomData;

use ponghauki_rules::{Draft, DraftPoint, Side, Switch, Values, excerpt};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{
    DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor,
};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::json::{Whole, unexpected};

fn whole(value: &Value) -> Result<u32, String> {
    let number = Whole::try_from(value.clone()).ok().and_then(|it| it.0.try_into().ok());
    number.ok_or_else(|| unexpected(value, &Switch::Hand.choices()))
}

/// The value of a switch. `null` is its default.
pub fn setting(switch: Switch, value: &Value) -> Result<u32, String> {
    match (switch.values(), value) {
        (_, Value::Null) => Ok(0),
        (Values::Number, _) => whole(value),
        (Values::OnOff, Value::Bool(on)) => Ok((*on).into()),
        (Values::OnOff, _) => Err(unexpected(value, "true or false")),
        (Values::Words(_), _) => (value.as_str().and_then(|word| switch.read(word)))
            .ok_or_else(|| unexpected(value, &switch.choices())),
    }
}

/// A point's name, or a move.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Name(pub String);

impl TryFrom<Value> for Name {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::String(name) => Ok(Self(name)),
            Value::Number(number) => Ok(Self(number.to_string().trim_end_matches(".0").to_owned())),
            _ => Err(unexpected(&value, r#"a name such as "a3" or 7"#)),
        }
    }
}

/// Some points in order, as a list or with dashes between them.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Row(pub Vec<String>);

impl TryFrom<Value> for Row {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let name = |value| Name::try_from(value).map(|name| name.0);
        match value {
            Value::String(text) => Ok(Self(text.split('-').map(str::to_owned).collect())),
            Value::Array(names) => names.into_iter().map(name).collect::<Result<_, _>>().map(Self),
            _ => Err(unexpected(&value, r#"points such as ["a3", "c3"] or "a3-c3""#)),
        }
    }
}

/// The points of an edge, an arrow or a jump.
#[derive(Deserialize)]
#[serde(try_from = "Row")]
pub struct Path<const POINTS: usize>(pub [String; POINTS]);

impl<const POINTS: usize> TryFrom<Row> for Path<POINTS> {
    type Error = String;

    fn try_from(Row(names): Row) -> Result<Self, String> {
        names.try_into().map(Self).map_err(|names: Vec<_>| {
            format!("{} needs {POINTS} points, not {}", excerpt(&names.join("-")), names.len())
        })
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct PointEntry(pub DraftPoint);

impl TryFrom<Value> for PointEntry {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Placed {
            name: Name,
            at: Option<Value>,
        }

        if !value.is_object() {
            return Name::try_from(value).map(|Name(name)| Self(DraftPoint { name, at: None }));
        }
        let Placed { name, at } = Placed::deserialize(value).map_err(|why| why.to_string())?;
        let at = at.map(|at| Deserialize::deserialize(&at).map_err(|_| unexpected(&at, "[x, y]")));
        Ok(Self(DraftPoint { name: name.0, at: at.transpose()? }))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = r#"points such as {"x": ["a3"], "o": ["a1"]}"#)]
pub struct Start {
    x: Vec<Name>,
    o: Vec<Name>,
    turn: Option<String>,
    plies: Option<Value>,
}

impl Start {
    pub fn write_to(self, draft: &mut Draft) -> Result<(), String> {
        let turn = self.turn.as_deref().unwrap_or("x");
        draft.start_turn =
            Side::from_name(turn.trim()).ok_or_else(|| unexpected(&turn.into(), "x or o"))?;
        draft.start_plies = self.plies.as_ref().map_or(Ok(0), whole)?;
        draft.start = [self.x, self.o].map(|names| names.into_iter().map(|name| name.0).collect());
        Ok(())
    }
}

/// Reads the edges, and the points too if the edges are written as each point's neighbours.
pub struct Edges;

impl<'de> Visitor<'de> for Edges {
    type Value = (Vec<[String; 2]>, Vec<DraftPoint>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"edges such as [["a3", "c3"]], ["a3-c3"] or {"a3": ["c3"]}"#)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let edges = Vec::<Path<2>>::deserialize(SeqAccessDeserializer::new(list))?;
        Ok((edges.into_iter().map(|edge| edge.0).collect(), Vec::new()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut edges, mut points) = (Vec::new(), Vec::new());
        while let Some((point, neighbours)) = map.next_entry::<String, Vec<Name>>()? {
            // The name is copied for each neighbour, and one this long is refused anyway.
            let point = format!("{point:.100}");
            edges.extend(neighbours.into_iter().map(|other| [point.clone(), other.0]));
            points.push(point.as_str().into());
        }
        Ok((edges, points))
    }
}

/// Reads a `T` for x and one for o: from an object, or one word or number for both.
pub struct BySide<T> {
    /// Whether `[2, 2]` will do too. Of two arrows, that would give the first to x.
    takes_list: bool,
    of: PhantomData<T>,
}

impl<T> BySide<T> {
    pub fn new(takes_list: bool) -> Self {
        Self { takes_list, of: PhantomData }
    }
}

impl<'de, T: Deserialize<'de> + Default> Visitor<'de> for BySide<T> {
    type Value = [T; 2];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a value for each side, as in {"x": …, "o": …}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<[T; 2], A::Error> {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct Sides<T: Default> {
            x: T,
            o: T,
        }

        Sides::deserialize(MapAccessDeserializer::new(map)).map(|Sides { x, o }| [x, o])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<[T; 2], A::Error> {
        if !self.takes_list {
            return Err(Error::invalid_type(Unexpected::Seq, &self));
        }
        let values = Vec::<T>::deserialize(SeqAccessDeserializer::new(list))?;
        values.try_into().map_err(|all: Vec<T>| Error::invalid_length(all.len(), &self))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<[T; 2], E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<[T; 2], E> {
        let read = || T::deserialize(IntoDeserializer::<E>::into_deserializer(number));
        Ok([read()?, read()?])
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<[T; 2], E> {
        let read = || T::deserialize(IntoDeserializer::<E>::into_deserializer(word));
        Ok([read()?, read()?])
    }
}

/// Reads any value with this visitor.
pub struct Any<V>(pub V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Any<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        deserializer.deserialize_any(self.0)
    }
}

/// Reads a value and then checks it, so that a fault still gets the value's place.
pub struct Checked<S, F>(pub S, pub F);

impl<'de, S, F, T> DeserializeSeed<'de> for Checked<S, F>
where
    S: DeserializeSeed<'de>,
    F: FnOnce(S::Value) -> Result<T, String>,
{
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        self.1(self.0.deserialize(deserializer)?).map_err(Error::custom)
    }
}
