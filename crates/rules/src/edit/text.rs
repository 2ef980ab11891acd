//! Edits as they are written: a name and a value.

use std::fmt;

use crate::{Edit, Side, Switch, Values, VariantError, VariantErrorKind as Kind, excerpt};

/// How one kind of [`Edit`] is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EditForm {
    /// Its name for [`Edit::parse`], such as `may-pass`.
    pub name: String,
    /// What its value looks like, such as `A-B`. Empty if it takes none.
    pub value: &'static str,
    /// Whether several of its kind make sense together.
    pub is_repeatable: bool,
    /// What it does, in a line.
    pub help: String,
}

/// The edits that are no row of the table of switches: name, value and help.
const OTHER_FORMS: &[(&str, &str, &str)] = &[
    ("cut", "A-B", "Remove an edge, such as a1-c1"),
    ("join", "A-B", "Add an edge, such as a3-c3"),
    ("arrow", "[SIDE:]A-B", "Add a one-way edge, such as a3-c3 or x:a3-c3"),
    ("goal", "SIDE:POINTS", "Let one side win by holding points, such as x:a1,c1"),
    ("mill", "POINTS", "Let whoever completes these points remove a stone, such as a1,b1,c1"),
    ("guard", "POINT", "Let only a stone next to an enemy slide to this point"),
    ("unguard", "POINT", "Lift the guard of a point"),
    ("ban", "MOVE", "Ban a first move"),
    ("start", "POSITION", "Start from this position, such as \"xo.ox x\""),
    ("place", "", "Put the stones of the start in hand"),
    ("jump", "", "Let stones jump any stone, along straight lines unless jumps are listed"),
    ("capture", "", "Let stones jump an enemy stone, which is captured"),
];

impl Edit {
    /// Every kind of edit.
    pub fn forms() -> Vec<EditForm> {
        let form = |name: &str, value: &'static str, help: &str| {
            let is_repeatable = !["", "N", "WORD", "POSITION"].contains(&value);
            EditForm { name: name.replace('_', "-"), value, is_repeatable, help: help.to_owned() }
        };
        let mut forms: Vec<_> = OTHER_FORMS.iter().map(|it| form(it.0, it.1, it.2)).collect();
        for switch in Switch::ALL {
            let (key, help, sided) =
                (switch.key(), switch.help(), usize::from(switch.is_by_side()));
            match switch.values() {
                Values::Number => forms.push(form(key, ["N", "[SIDE:]N"][sided], help)),
                Values::Words(_) => {
                    let help = format!("{help}: {}", switch.choices());
                    forms.push(form(key, ["WORD", "[SIDE:]WORD"][sided], &help));
                }
                Values::OnOff => {
                    let off = format!("Turn the variant's {key} off");
                    forms.extend([form(key, "", help), form(&format!("no-{key}"), "", &off)]);
                }
            }
        }
        forms
    }

    /// Reads the edit of this name, such as `arrow`, with its value, such as `x:a3-c3`: the two
    /// words that it displays as. `_` may stand for `-` in a name. What is only on or off takes
    /// `on`, `off` or no value.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Edit::parse("fewest", "x:4")?, Edit::Set(Switch::Fewest, Some(Side::X), 4));
    /// assert_eq!(Edit::parse("may_pass", "")?.to_string(), "--may-pass");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such edit, or the value has not its form.
    pub fn parse(name: &str, value: &str) -> Result<Self, VariantError> {
        let (name, value) = (name.replace('_', "-"), value.trim());
        let fault = |cure: &str| VariantError::new(Kind::Malformed, cure);
        let word = |text: &str| text.trim().to_lowercase();
        let points = |text: &str| text.split([',', '-']).map(word).collect();
        let pair = |text: &str| {
            let ends = text.split_once('-').map(|(a, b)| (word(a), word(b)));
            ends.ok_or_else(|| fault("write two points with a dash between, such as a3-c3"))
        };
        let for_side = || match value.split_once(':') {
            None => Ok((None, value)),
            Some((side, rest)) => Side::from_name(side.trim())
                .map(|side| (Some(side), rest))
                .ok_or_else(|| fault("the side before the colon must be x or o")),
        };
        let bare = |edit| if value.is_empty() { Ok(edit) } else { Err(fault("it takes no value")) };
        let is_on_off = |switch: &Switch| switch.values() == Values::OnOff;
        if let Some(switch) = Switch::find(&name) {
            let (side, text) = if switch.is_by_side() { for_side()? } else { (None, value) };
            let read =
                if text.is_empty() && is_on_off(&switch) { Some(1) } else { switch.read(text) };
            let cure = || fault(&format!("write {}", switch.choices()));
            return read.map(|value| Self::Set(switch, side, value)).ok_or_else(cure);
        }
        if let Some(switch) = name.strip_prefix("no-").and_then(Switch::find).filter(is_on_off) {
            return bare(Self::Set(switch, None, 0));
        }
        match name.as_str() {
            "cut" => pair(value).map(|(a, b)| Self::Cut(a, b)),
            "join" => pair(value).map(|(a, b)| Self::Join(a, b)),
            "arrow" => {
                for_side().and_then(|(side, ends)| pair(ends).map(|(a, b)| Self::Arrow(side, a, b)))
            }
            "goal" => match for_side()? {
                (Some(side), goal) => Ok(Self::Goal(side, points(goal))),
                (None, _) => Err(fault("write the side and its points, such as x:a1,c1")),
            },
            "mill" => Ok(Self::Mill(points(value))),
            "guard" => Ok(Self::Guard(word(value))),
            "unguard" => Ok(Self::Unguard(word(value))),
            "ban" => Ok(Self::Ban(word(value))),
            "start" => Ok(Self::Start(value.to_owned())),
            "place" => bare(Self::Place),
            "jump" => bare(Self::Jump),
            "capture" => bare(Self::Capture),
            _ => Err(fault(&format!("there is no edit {}", excerpt(&name)))),
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = |side: &Option<Side>| side.map(|side| format!("{side}:")).unwrap_or_default();
        match self {
            Self::Cut(a, b) => write!(f, "--cut {a}-{b}"),
            Self::Join(a, b) => write!(f, "--join {a}-{b}"),
            Self::Arrow(side, a, b) => write!(f, "--arrow {}{a}-{b}", whose(side)),
            Self::Goal(side, points) => write!(f, "--goal {side}:{}", points.join(",")),
            Self::Mill(points) => write!(f, "--mill {}", points.join(",")),
            Self::Guard(point) => write!(f, "--guard {point}"),
            Self::Unguard(point) => write!(f, "--unguard {point}"),
            Self::Ban(text) => write!(f, "--ban {text}"),
            Self::Start(position) => write!(f, "--start '{position}'"),
            Self::Place => f.write_str("--place"),
            Self::Jump => f.write_str("--jump"),
            Self::Capture => f.write_str("--capture"),
            Self::Set(switch, side, value) => {
                let name = switch.key().replace('_', "-");
                match (switch.values(), value) {
                    (Values::OnOff, 0) => write!(f, "--no-{name}"),
                    (Values::OnOff, _) => write!(f, "--{name}"),
                    _ => write!(f, "--{name} {}{}", whose(side), switch.text(*value)),
                }
            }
        }
    }
}
