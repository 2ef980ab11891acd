//! The values of a variant file, in each of the ways that people write them.

use std::fmt;

use ponghauki_rules::{Blocked, DraftPoint, Jumping, Side, excerpt};
use serde::de::{self, Error, MapAccess, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_untagged::UntaggedEnumVisitor as Spellings;

use crate::listed;

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Count(pub u32);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const WHOLE: &str = "a whole number from 0 to 4294967295";
        // Spreadsheets and some languages write 50 as 50.0.
        let whole = |number: f64| {
            let fault = || Error::invalid_value(Unexpected::Float(number), &WHOLE);
            (f64::from(number as u32) == number).then_some(Self(number as u32)).ok_or_else(fault)
        };
        Spellings::new()
            .expecting(WHOLE)
            .u32(|it| Ok(Self(it)))
            .f64(whole)
            .deserialize(deserializer)
    }
}

/// A point's name, or a move.
#[derive(Clone, PartialEq, Serialize)]
pub struct Name(pub String);

/// Reads a name as text or as a number, and makes a `T` of it.
fn named<'de, T>(make: fn(String) -> T) -> Spellings<'static, 'de, T>
where
    T: 'static,
{
    Spellings::new()
        .string(move |name| Ok(make(name.to_owned())))
        .u64(move |number| Ok(make(number.to_string())))
        .f64(move |number| Ok(make(number.to_string())))
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        named(Self).expecting(r#"a name such as "a3" or 7"#).deserialize(deserializer)
    }
}

/// Some points in order, as a list or with dashes between them.
#[derive(PartialEq, Serialize)]
pub struct Row(pub Vec<String>);

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Spellings::new()
            .expecting(r#"points such as ["a3", "c3"] or "a3-c3""#)
            .string(|text| Ok(Self(text.split('-').map(str::to_owned).collect())))
            .seq(|list| {
                Ok(Self(list.deserialize::<Vec<Name>>()?.into_iter().map(|it| it.0).collect()))
            })
            .deserialize(deserializer)
    }
}

/// The points of an edge, an arrow or a jump.
#[derive(PartialEq, Deserialize)]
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

impl<const POINTS: usize> Serialize for Path<POINTS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Edges {
    pub pairs: Vec<Path<2>>,
    /// The keys, in order, where the edges were written as each point's neighbours.
    #[serde(skip)]
    pub points: Option<Vec<String>>,
}

impl<'de> Deserialize<'de> for Edges {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Spellings::new()
            .expecting(r#"edges such as [["a3", "c3"]], ["a3-c3"] or {"a3": ["c3"]}"#)
            .seq(|list| Ok(Self { pairs: list.deserialize()?, points: None }))
            .map(|mut map| {
                let (mut pairs, mut points) = (Vec::new(), Vec::new());
                while let Some((point, neighbours)) = map.next_entry::<String, Vec<Name>>()? {
                    // The name is copied for each neighbour, and one this long is refused anyway.
                    let point = format!("{point:.100}");
                    pairs.extend(neighbours.into_iter().map(|it| Path([point.clone(), it.0])));
                    points.push(point);
                }
                Ok(Self { pairs, points: Some(points) })
            })
            .deserialize(deserializer)
    }
}

pub struct PointEntry(pub DraftPoint);

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct PlacedPoint {
    name: Name,
    at: Option<Vec<f64>>,
}

impl Serialize for PointEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.clone() {
            DraftPoint { name, at: None } => name.serialize(serializer),
            DraftPoint { name, at } => {
                PlacedPoint { name: Name(name), at: at.map(Vec::from) }.serialize(serializer)
            }
        }
    }
}

impl<'de> Deserialize<'de> for PointEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        named(|name| Self(DraftPoint { name, at: None }))
            .expecting(r#"a point such as "a3", 7 or {"name": "a3", "at": [0, 2]}"#)
            .map(|map| {
                let PlacedPoint { name: Name(name), at } = map.deserialize()?;
                let at = at.map(<[f64; 2]>::try_from).transpose();
                let at = at.map_err(|at| Error::invalid_length(at.len(), &"[x, y]"))?;
                Ok(Self(DraftPoint { name, at }))
            })
            .deserialize(deserializer)
    }
}

/// One of a few choices, each written as a word in either case.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Word<T>(pub T);

pub trait Choice: Copy + fmt::Display + 'static {
    const ALL: &[Self];
}

impl Choice for Side {
    const ALL: &[Self] = &Self::BOTH;
}

impl Choice for Jumping {
    const ALL: &[Self] = Self::ALL;
}

impl Choice for Blocked {
    const ALL: &[Self] = Self::ALL;
}

impl<T: Choice> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: Choice> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words = listed(T::ALL.iter(), "or");
        let find = |word: &str| {
            let is_meant = |choice: &T| choice.to_string().eq_ignore_ascii_case(word.trim());
            let fault = || Error::invalid_value(Unexpected::Other(&excerpt(word)), &words.as_str());
            T::ALL.iter().copied().find(is_meant).map(Self).ok_or_else(fault)
        };
        Spellings::new().expecting(&words).string(find).deserialize(deserializer)
    }
}

/// Reads a value for each side from an object only. A derived struct also takes a list, and would
/// give the first of two arrows to x and the second to o.
pub fn object<'de, T: de::DeserializeOwned, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    Spellings::new()
        .expecting(r#"a value for each side, as in {"x": …, "o": …}"#)
        .map(|map| map.deserialize())
        .deserialize(deserializer)
}
