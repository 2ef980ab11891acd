//! The values that an engine says one of its options takes.

use ponghauki_formats::listed;
use ponghauki_rules::excerpt;

use super::{first_word, split_at_word};

/// What follows `type` in an `option` line.
///
/// ```
/// use ponghauki_protocol::ugi::Declaration;
///
/// let hash = Declaration::parse("spin default 16 min 1 max 64").unwrap();
/// assert_eq!(hash.check("64"), Ok(()));
/// assert_eq!(hash.check("65").unwrap_err(), "takes a whole number from 1 to 64, not \"65\"");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Declaration {
    /// `true` or `false`.
    Check,
    /// A whole number. A bound that was not given is the widest.
    Spin {
        /// The least.
        min: i64,
        /// The most.
        max: i64,
    },
    /// One of these, which may hold spaces.
    Combo(Vec<String>),
    /// No value.
    Button,
    /// Any text.
    Text,
}

impl Declaration {
    /// Reads the details of a [`Reply::Option`](super::Reply::Option); `None` for an unknown type.
    pub fn parse(details: &str) -> Option<Self> {
        let (kind, mut rest) = first_word(details);
        let bound = |name| first_word(split_at_word(details, name)?.1).0.parse().ok();
        Some(match kind.to_ascii_lowercase().as_str() {
            "check" => Self::Check,
            "spin" => Self::Spin {
                min: bound("min").unwrap_or(i64::MIN),
                max: bound("max").unwrap_or(i64::MAX),
            },
            "combo" => {
                let mut choices = Vec::new();
                while let Some((_, after)) = split_at_word(rest, "var") {
                    let choice = split_at_word(after, "var").map_or(after, |(choice, _)| choice);
                    let choice = split_at_word(choice, "default").map_or(choice, |(it, _)| it);
                    choices.push(choice.to_owned());
                    rest = after;
                }
                Self::Combo(choices)
            }
            "button" => Self::Button,
            "string" => Self::Text,
            _ => return None,
        })
    }

    /// Checks a value for this option. Words ignore case.
    ///
    /// # Errors
    /// If it does not suit, with words that can follow the option's name.
    pub fn check(&self, value: &str) -> Result<(), String> {
        let is = |word: &str| word.eq_ignore_ascii_case(value);
        let wanted = match self {
            Self::Check if !is("true") && !is("false") => "true or false".to_owned(),
            Self::Spin { min, max } if !value.parse().is_ok_and(|n| (*min..=*max).contains(&n)) => {
                format!("a whole number from {min} to {max}")
            }
            Self::Combo(choices) if !choices.is_empty() && !choices.iter().any(|it| is(it)) => {
                listed(choices.iter(), "or")
            }
            Self::Button if !value.is_empty() => "no value".to_owned(),
            _ => return Ok(()),
        };
        Err(format!("takes {wanted}, not {}", excerpt(value)))
    }
}
