//! Which key of a document does not fit a type.
//!
//! serde_json keeps only an English sentence of an unknown or missing key, so a refused document is
//! read once more, with an error type that is told the key and the known ones.

use std::fmt;

use ponghauki_rules::excerpt;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_json::value::RawValue;

use crate::suggestion;

/// The cause and the cure, if the first fault of `text` as a `T` is one of keys.
pub fn explain<'a, T: Deserialize<'a>>(text: &'a str) -> Option<String> {
    T::deserialize(Node(serde_json::from_str(text).ok()?)).err()?.0
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?}")]
struct Misfit(Option<String>);

impl de::Error for Misfit {
    fn custom<T>(_: T) -> Self {
        Self(None)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let cure = suggestion(key, known.iter().copied());
        Self(Some(format!("unknown key {}; {cure}", excerpt(key))))
    }

    fn missing_field(key: &'static str) -> Self {
        Self(Some(format!("missing key `{key}`; add it")))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self(Some(format!("duplicate key `{key}`; keep one of the two")))
    }
}

struct Node<'de>(&'de RawValue);

impl<'de> IntoDeserializer<'de, Misfit> for Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if let Ok(entries) = self.0.deserialize_map(Entries) {
            visitor.visit_map(MapDeserializer::new(entries.into_iter()))
        } else if let Ok(items) = Vec::deserialize(self.0) {
            visitor.visit_seq(SeqDeserializer::new(items.into_iter().map(Node)))
        } else {
            self.0.deserialize_any(visitor).map_err(de::Error::custom)
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.0.get() == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        self.0.deserialize_newtype_struct(name, visitor).map_err(de::Error::custom)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        self.0.deserialize_enum(name, variants, visitor).map_err(de::Error::custom)
    }

    // Skipped values may be nested without limit, so they are not entered.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map struct identifier
    }
}

/// An object's entries as written, doubles included.
struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(String, Node<'de>)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        entries.map(|entry| entry.map(|(key, value)| (key, Node(value)))).collect()
    }
}
