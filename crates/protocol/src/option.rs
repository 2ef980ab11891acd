//! The values that an option takes, for this engine's options and for those of others.

use std::ops::RangeInclusive;

use ponghauki_formats::listed;
use ponghauki_rules::excerpt;

/// What an option can be set to.
///
/// ```
/// use ponghauki_protocol::OptionKind;
///
/// let hash = OptionKind::Number(1..=64);
/// assert_eq!(hash.check("64"), Ok(()));
/// assert_eq!(hash.check("65").unwrap_err(), "takes a whole number from 1 to 64, not \"65\"");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Check,
    /// A whole number in this range.
    Number(RangeInclusive<i64>),
    /// One of these, which may hold spaces.
    Choice(Vec<String>),
    /// No value.
    Button,
    /// Any text.
    Text,
}

impl OptionKind {
    /// Checks a value for this option. Words ignore case.
    ///
    /// # Errors
    /// If it does not suit, with words that can follow the option's name.
    pub fn check(&self, value: &str) -> Result<(), String> {
        let is = |word: &str| word.eq_ignore_ascii_case(value);
        let wanted = match self {
            Self::Check if !is("true") && !is("false") => "true or false".to_owned(),
            Self::Number(range) if !value.parse().is_ok_and(|n| range.contains(&n)) => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            Self::Choice(choices) if !choices.is_empty() && !choices.iter().any(|it| is(it)) => {
                listed(choices.iter(), "or")
            }
            Self::Button if !value.is_empty() => "no value".to_owned(),
            _ => return Ok(()),
        };
        Err(format!("takes {wanted}, not {}", excerpt(value)))
    }
}
