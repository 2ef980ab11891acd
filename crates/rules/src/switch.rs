//! The rules that are one word or number. Each is named in one row of the table here, and its
//! edit, flag, sweep, key in a variant file, Python keyword and control on a page follow from that.

use crate::{Blocked, Chains, Draft, Jumping, MillsProtect, MustCapture, Side, Variant};

/// The values of a [`Switch`]. Each is held as a number, and 0 is the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// 0 for off and 1 for on.
    OnOff,
    /// Any count.
    Number,
    /// The index of one of these words.
    Words(&'static [&'static str]),
}

struct Row {
    key: &'static str,
    label: &'static str,
    values: Values,
    is_by_side: bool,
    /// Whether a sweep tries each of its values.
    is_swept: bool,
    /// Whether the other rules leave it anything to change.
    applies_to: fn(&Variant) -> bool,
    get: fn(&Variant, Side) -> u32,
    set: fn(&mut Draft, Side, u32),
}

/// What a row leaves out.
const PLAIN: Row = Row {
    key: "",
    label: "",
    values: Values::Number,
    is_by_side: false,
    is_swept: false,
    applies_to: |_| true,
    get: |_, _| 0,
    set: |_, _, _| (),
};

macro_rules! switches {
    ($(#[doc = $help:literal] $name:ident { $($row:tt)* })*) => {
        /// A rule that is one word or number, for both sides or for each.
        ///
        /// ```
        /// use ponghauki_rules::{Edit, Side, Switch, Variant};
        ///
        /// let switch = Switch::find("blocked").unwrap();
        /// let rules = Edit::parse(switch.key(), "draws")?.apply(&Variant::classic())?;
        /// assert_eq!(switch.text(switch.value(&rules, Side::X)), "draws");
        /// # Ok::<(), ponghauki_rules::VariantError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Switch {
            $(#[doc = $help] $name,)*
        }

        impl Switch {
            /// Every switch, in the order of a variant file.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// What it does, in a line.
            pub const fn help(self) -> &'static str {
                [$($help),*][self as usize].trim_ascii()
            }
        }

        const TABLE: &[Row] = &[$(Row { $($row)* ..PLAIN }),*];
    };
}

switches! {
    /// Start with N stones in hand
    Hand {
        key: "hand", label: "Stones in hand", is_by_side: true,
        get: |rules, side| rules.hand(rules.start(), side) as u32,
        set: |draft, side, stones| draft.hand[side] = stones as usize,
    }
    /// How a side jumps
    Jumping {
        key: "jumping", label: "Jumps", is_by_side: true,
        values: Values::Words(&["none", Jumping::NAMES[0], Jumping::NAMES[1]]),
        get: |rules, side| rules.jumping(side).map_or(0, |jumping| jumping as u32 + 1),
        set: |draft, side, word| {
            draft.jumping[side] = word.checked_sub(1).map(|word| Jumping::ALL[word as usize]);
        },
    }
    /// A side with fewer than N stones has lost
    Fewest {
        key: "fewest", label: "Loses below", is_by_side: true,
        get: |rules, side| rules.fewest(side) as u32,
        set: |draft, side, stones| draft.fewest[side] = stones as usize,
    }
    /// What a side with no move does
    Blocked {
        key: "blocked", label: "A blocked side", values: Values::Words(Blocked::NAMES),
        get: |rules, _| rules.blocked() as u32,
        set: |draft, _, word| draft.blocked = Blocked::ALL[word as usize],
    }
    /// Let a side pass on any turn
    MayPass {
        key: "may_pass", label: "May pass", values: Values::OnOff, is_swept: true,
        get: |rules, _| rules.may_pass().into(),
        set: |draft, _, on| draft.may_pass = on > 0,
    }
    /// Whether a stone in a mill is safe from removal
    MillsProtect {
        key: "mills_protect", label: "Mills protect", values: Values::Words(MillsProtect::NAMES),
        is_swept: true, applies_to: |rules| !rules.mills().is_empty(),
        get: |rules, _| rules.mills_protect() as u32,
        set: |draft, _, word| draft.mills_protect = MillsProtect::ALL[word as usize],
    }
    /// With an empty hand and at most N stones, a side may move to any empty point
    Flying {
        key: "flying", label: "Flies with", is_by_side: true,
        get: |rules, side| rules.flying(side) as u32,
        set: |draft, side, stones| draft.flying[side] = stones as usize,
    }
    /// Whether a stone captures again after a capturing jump
    Chains {
        key: "chains", label: "Capture again", values: Values::Words(Chains::NAMES),
        is_swept: true, applies_to: has_capturing_jumps,
        get: |rules, _| rules.chains() as u32,
        set: |draft, _, word| draft.chains = Chains::ALL[word as usize],
    }
    /// Whether a side that can capture by a jump must
    MustCapture {
        key: "must_capture", label: "Must capture", values: Values::Words(MustCapture::NAMES),
        is_swept: true, applies_to: has_capturing_jumps,
        get: |rules, _| rules.must_capture() as u32,
        set: |draft, _, word| draft.must_capture = MustCapture::ALL[word as usize],
    }
    /// Swap winner and loser
    Misere {
        key: "misere", label: "Misère", values: Values::OnOff, is_swept: true,
        get: |rules, _| rules.is_misere().into(),
        set: |draft, _, on| draft.misere = on > 0,
    }
    /// Draw the game after N plies; 0 for never
    MaxPlies {
        key: "max_plies", label: "Draw after moves",
        get: |rules, _| rules.max_plies().unwrap_or(0),
        set: |draft, _, plies| draft.max_plies = plies,
    }
    /// Draw the game when a position has stood N times; 0 for never
    Repetitions {
        key: "repetitions", label: "Draw on repeats",
        get: |rules, _| rules.repetitions().unwrap_or(0),
        set: |draft, _, times| draft.repetitions = times,
    }
}

fn has_capturing_jumps(rules: &Variant) -> bool {
    let captures = |side| rules.jumping(side) == Some(Jumping::Capture);
    Side::BOTH.into_iter().any(|side| captures(side) && !rules.jumps_of(side).is_empty())
}

impl Switch {
    const fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// The switch with this key, in which `-` may stand for `_`.
    pub fn find(key: &str) -> Option<Self> {
        let key = key.replace('-', "_");
        Self::ALL.iter().copied().find(|switch| switch.key() == key)
    }

    /// Its key in a variant file, such as `must_capture`.
    pub const fn key(self) -> &'static str {
        self.row().key
    }

    /// What a control for it is called.
    pub const fn label(self) -> &'static str {
        self.row().label
    }

    /// The values that it takes.
    pub const fn values(self) -> Values {
        self.row().values
    }

    /// Whether each side has a value of its own.
    pub const fn is_by_side(self) -> bool {
        self.row().is_by_side
    }

    /// Whether it can change play under the other rules of `variant`. Chains need captures.
    pub fn applies_to(self, variant: &Variant) -> bool {
        (self.row().applies_to)(variant)
    }

    /// Its value for `side` in `variant`.
    pub fn value(self, variant: &Variant, side: Side) -> u32 {
        (self.row().get)(variant, side)
    }

    /// Gives it this value for `side`, or for both. A value beyond its words counts as the last.
    pub fn set(self, draft: &mut Draft, side: Option<Side>, value: u32) {
        let value = self.words().map_or(value, |words| value.min(words.len() as u32 - 1));
        for side in side.map_or(Side::BOTH, |side| [side; 2]) {
            (self.row().set)(draft, side, value);
        }
    }

    /// The word for each of its values, unless it is a number.
    pub const fn words(self) -> Option<&'static [&'static str]> {
        match self.values() {
            Values::OnOff => Some(&["off", "on"]),
            Values::Number => None,
            Values::Words(words) => Some(words),
        }
    }

    /// A value as it is written: `on`, `3` or `never`.
    pub fn text(self, value: u32) -> String {
        let word = self.words().and_then(|words| words.get(value as usize));
        word.map_or_else(|| value.to_string(), |word| (*word).to_owned())
    }

    /// The value that `text` stands for, in either case.
    pub fn read(self, text: &str) -> Option<u32> {
        let is_meant = |word: &&str| word.eq_ignore_ascii_case(&text.trim().replace('_', "-"));
        match self.words() {
            Some(words) => words.iter().position(is_meant).map(|index| index as u32),
            None => text.trim().parse().ok(),
        }
    }

    /// All that [`Switch::read`] takes, for a message: `never, may or must`.
    pub fn choices(self) -> String {
        match self.words() {
            Some([rest @ .., last]) => format!("{} or {last}", rest.join(", ")),
            _ => format!("a whole number from 0 to {}", u32::MAX),
        }
    }

    /// The other values that a sweep of `variant` tries.
    pub(crate) fn swept_values(self, variant: &Variant) -> impl Iterator<Item = u32> {
        let words = self.words().filter(|_| self.row().is_swept && self.applies_to(variant));
        let now = self.value(variant, Side::X);
        (0..words.map_or(0, |words| words.len() as u32)).filter(move |&value| value != now)
    }
}
