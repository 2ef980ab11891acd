//! The four characters that name a room.

use std::fmt::{self, Write};

use ponghauki_api::{Answer, Kind};
use ponghauki_rules::excerpt;
use rand::Rng;

/// No two of these look alike, and without vowels they spell no words.
const ALPHABET: &[u8] = b"23456789CDFHJKMNPRTVWXY";
/// What somebody who types the first has seen on a blackboard.
const MISREAD: [(char, char); 5] = [('B', '8'), ('G', '6'), ('S', '5'), ('U', 'V'), ('Z', '2')];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code([u8; 4]);

impl Code {
    pub const COUNT: usize = ALPHABET.len().pow(4);

    pub fn random() -> Self {
        Self(std::array::from_fn(|_| ALPHABET[rand::rng().random_range(..ALPHABET.len())]))
    }

    pub fn parse(typed: &str) -> Answer<Self> {
        let meant = |typed: char| {
            let upper = typed.to_ascii_uppercase();
            let meant = MISREAD.iter().find(|pair| pair.0 == upper).map_or(upper, |pair| pair.1);
            u8::try_from(meant).ok().filter(|byte| ALPHABET.contains(byte))
        };
        let kept = typed.chars().filter(|&typed| !typed.is_whitespace() && typed != '-');
        let bytes: Option<Vec<u8>> = kept.map(meant).collect();
        bytes.and_then(|bytes| bytes.try_into().ok()).map(Self).ok_or_else(|| {
            let typed = excerpt(typed);
            Kind::NotFound.because(format!(
                "{typed} is no table code; a code has four characters, and no vowel, L, Q, 0 or 1"
            ))
        })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| f.write_char(byte.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_read_as_people_type_them() {
        for typed in ["8K5V", " 8k 5v\n", "8k-5v", "bksu", "8\u{a0}K5V"] {
            assert_eq!(Code::parse(typed).unwrap().to_string(), "8K5V");
        }
        for typed in ["", "8K5", "8K5VV", "8K5O", "8K51", "8K5é"] {
            assert!(Code::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn the_alphabet_has_at_most_one_of_each_set_of_look_alikes() {
        for alike in ["0OQD", "1IL", "2Z", "5S", "6G", "8B", "UV"] {
            assert!(alike.bytes().filter(|byte| ALPHABET.contains(byte)).count() <= 1, "{alike}");
        }
    }
}
