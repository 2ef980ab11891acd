//! The values of a variant file, in each of the ways that people write them.

use std::fmt;
use std::marker::PhantomData;

use ponghauki_rules::{Blocked, DraftPoint, Jumping, Side, excerpt};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::listed;

/// Reads a type by a visitor with these methods. A derived untagged enum would hide what is wrong
/// inside the value.
macro_rules! deserialize_any {
    ($type:ty, $expecting:expr, { $($method:item)* }) => {
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Spellings;

                impl<'de> Visitor<'de> for Spellings {
                    type Value = $type;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str($expecting)
                    }

                    $($method)*
                }

                deserializer.deserialize_any(Spellings)
            }
        }
    };
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Count(pub u32);

deserialize_any!(Count, &format!("a whole number from 0 to {}", u32::MAX), {
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Count, E> {
        self.visit_f64(number as f64)
    }

    // Spreadsheets and some languages write 50 as 50.0.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Count, E> {
        let fault = || E::invalid_value(Unexpected::Other(&number.to_string()), &self);
        (f64::from(number as u32) == number).then_some(Count(number as u32)).ok_or_else(fault)
    }
});

/// A point's name, or a move.
#[derive(Clone, PartialEq, Serialize)]
pub struct Name(pub String);

deserialize_any!(Name, r#"a name such as "a3" or 7"#, {
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Name, E> {
        Ok(Name(name.to_owned()))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Name, E> {
        Ok(Name(number.to_string()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Name, E> {
        Ok(Name(number.to_string()))
    }
});

/// The points of an edge, an arrow or a jump.
#[derive(PartialEq)]
pub struct Path<const POINTS: usize>(pub [String; POINTS]);

impl<const POINTS: usize> Serialize for Path<POINTS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

impl<'de, const POINTS: usize> Deserialize<'de> for Path<POINTS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stops(names) = Stops::deserialize(deserializer)?;
        names.try_into().map(Self).map_err(|names: Vec<_>| {
            let written = excerpt(&names.join("-"));
            de::Error::custom(format!("{written} needs {POINTS} points, not {}", names.len()))
        })
    }
}

struct Stops(Vec<String>);

deserialize_any!(Stops, r#"points such as ["a3", "c3"] or "a3-c3""#, {
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Stops, E> {
        Ok(Stops(text.split('-').map(str::to_owned).collect()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Stops, A::Error> {
        let names = Vec::<Name>::deserialize(SeqAccessDeserializer::new(list))?;
        Ok(Stops(names.into_iter().map(|name| name.0).collect()))
    }
});

#[derive(Serialize)]
#[serde(transparent)]
pub struct Edges {
    pub pairs: Vec<Path<2>>,
    /// The keys, in order, where the edges were written as each point's neighbours.
    #[serde(skip)]
    pub points: Option<Vec<String>>,
}

deserialize_any!(Edges, r#"edges such as [["a3", "c3"]], ["a3-c3"] or {"a3": ["c3"]}"#, {
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Edges, A::Error> {
        Ok(Edges { pairs: Vec::deserialize(SeqAccessDeserializer::new(list))?, points: None })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Edges, A::Error> {
        let (mut pairs, mut points) = (Vec::new(), Vec::new());
        while let Some((point, neighbours)) = map.next_entry::<String, Vec<Name>>()? {
            // The name is copied for each neighbour, and one this long is refused anyway.
            let point = point[..point.floor_char_boundary(100)].to_owned();
            pairs.extend(neighbours.into_iter().map(|other| Path([point.clone(), other.0])));
            points.push(point);
        }
        Ok(Edges { pairs, points: Some(points) })
    }
});

pub struct PointEntry(pub DraftPoint);

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct PlacedPoint {
    name: Name,
    at: Option<[f64; 2]>,
}

impl Serialize for PointEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.clone() {
            DraftPoint { name, at: None } => name.serialize(serializer),
            DraftPoint { name, at } => PlacedPoint { name: Name(name), at }.serialize(serializer),
        }
    }
}

deserialize_any!(PointEntry, r#"a point such as "a3", 7 or {"name": "a3", "at": [0, 2]}"#, {
    fn visit_str<E: de::Error>(self, name: &str) -> Result<PointEntry, E> {
        Ok(PointEntry(name.into()))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<PointEntry, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<PointEntry, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<PointEntry, A::Error> {
        let PlacedPoint { name, at } = PlacedPoint::deserialize(MapAccessDeserializer::new(map))?;
        Ok(PointEntry(DraftPoint { name: name.0, at }))
    }
});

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
        struct Choices<T: 'static>(&'static [T]);

        impl<T: Choice> Visitor<'_> for Choices<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&listed(self.0.iter(), "or"))
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<T, E> {
                let is_meant = |choice: &T| choice.to_string().eq_ignore_ascii_case(word.trim());
                let fault = || E::invalid_value(Unexpected::Other(&excerpt(word)), &self);
                self.0.iter().copied().find(is_meant).ok_or_else(fault)
            }
        }

        deserializer.deserialize_str(Choices(T::ALL)).map(Self)
    }
}

/// Reads a value for each side from an object only. A derived struct also takes a list, and would
/// give the first of two arrows to x and the second to o.
pub fn object<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    struct Object<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Object<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(r#"a value for each side, as in {"x": …, "o": …}"#)
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
            T::deserialize(MapAccessDeserializer::new(map))
        }
    }

    deserializer.deserialize_map(Object(PhantomData))
}
