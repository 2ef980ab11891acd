//! One rule change as a value.

use std::fmt;

use crate::{
    Blocked, Draft, Jumping, Side, Variant, VariantError, VariantErrorKind as Kind, excerpt,
};

/// One rule change. It displays as the flag that makes it, such as `--join a3-c3`.
///
/// Where a side is optional, `None` means both.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edit {
    /// Adds an edge between these points.
    Join(String, String),
    /// Removes the edge between these points.
    Cut(String, String),
    /// Makes the game misère.
    Misere,
    /// Starts from this position.
    Start(String),
    /// Draws the game after this many plies; 0 for never.
    MaxPlies(u32),
    /// Draws the game when a position has stood this many times; 0 for never.
    Repetitions(u32),
    /// Makes the game normal play.
    NoMisere,
    /// Adds an arrow from the first point to the second.
    Arrow(Option<Side>, String, String),
    /// Adds a goal.
    Goal(Side, Vec<String>),
    /// Lets both sides jump any stone: along the variant's jumps or, if it lists none, along every
    /// three points that two edges join in a straight line, as drawn.
    Jump,
    /// As [`Edit::Jump`], but over an enemy stone, which is captured.
    Capture,
    /// Sets the fewest stones that a side must keep; 0 for no such rule.
    Fewest(Option<Side>, usize),
    /// Sets what a side with no move does.
    Blocked(Blocked),
    /// Lets a side pass on any turn.
    MayPass,
    /// Puts the stones of the start in hand.
    Place,
    /// Sets the stones in hand at the start.
    Hand(Option<Side>, usize),
    /// Guards this point.
    Guard(String),
    /// Lifts the guard of this point.
    Unguard(String),
    /// Bans this first move.
    Ban(String),
}

impl Edit {
    /// Reads the edit of this name, such as `arrow`, with its value, such as `x:a3-c3`: the two
    /// words that it displays as. A switch has an empty value, and `_` may stand for `-` in a name.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Edit::parse("fewest", "x:4")?, Edit::Fewest(Some(Side::X), 4));
    /// assert_eq!(Edit::parse("may_pass", "")?.to_string(), "--may-pass");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such edit, or the value has not its form.
    pub fn parse(name: &str, value: &str) -> Result<Self, VariantError> {
        let value = value.trim();
        let fault = |cure: &str| VariantError::new(Kind::Malformed, cure);
        let word = |text: &str| text.trim().to_lowercase();
        let pair = |text: &str| {
            let ends = text.split_once('-').map(|(a, b)| (word(a), word(b)));
            ends.ok_or_else(|| fault("write two points with a dash between, such as a3-c3"))
        };
        let number = |text: &str| {
            let cure = |_| fault(&format!("write a whole number from 0 to {}", u32::MAX));
            text.trim().parse::<u32>().map_err(cure)
        };
        let for_side = || match value.split_once(':') {
            None => Ok((None, value)),
            Some((side, rest)) => Side::from_name(side.trim())
                .map(|side| (Some(side), rest))
                .ok_or_else(|| fault("the side before the colon must be x or o")),
        };
        let count = || for_side().and_then(|(side, text)| Ok((side, number(text)? as usize)));
        let switch =
            |edit| if value.is_empty() { Ok(edit) } else { Err(fault("it takes no value")) };
        match name.replace('_', "-").as_str() {
            "join" => pair(value).map(|(a, b)| Self::Join(a, b)),
            "cut" => pair(value).map(|(a, b)| Self::Cut(a, b)),
            "arrow" => {
                for_side().and_then(|(side, ends)| pair(ends).map(|(a, b)| Self::Arrow(side, a, b)))
            }
            "goal" => match for_side()? {
                (Some(side), points) => Ok(Self::Goal(side, points.split(',').map(word).collect())),
                (None, _) => Err(fault("write the side and its points, such as x:a1,c1")),
            },
            "jump" => switch(Self::Jump),
            "capture" => switch(Self::Capture),
            "fewest" => count().map(|(side, stones)| Self::Fewest(side, stones)),
            "blocked" => (Blocked::from_name(value).map(Self::Blocked))
                .ok_or_else(|| fault("write loses, draws or passes")),
            "may-pass" => switch(Self::MayPass),
            "place" => switch(Self::Place),
            "hand" => count().map(|(side, stones)| Self::Hand(side, stones)),
            "guard" => Ok(Self::Guard(word(value))),
            "unguard" => Ok(Self::Unguard(word(value))),
            "ban" => Ok(Self::Ban(word(value))),
            "misere" => switch(Self::Misere),
            "no-misere" => switch(Self::NoMisere),
            "start" => Ok(Self::Start(value.to_owned())),
            "max-plies" => number(value).map(Self::MaxPlies),
            "repetitions" => number(value).map(Self::Repetitions),
            _ => Err(fault(&format!("there is no edit {}", excerpt(name)))),
        }
    }

    /// For each pair of points, the edit that joins or cuts it: the joins first.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Edit::each_edge(&Variant::classic())[0].to_string(), "--join a3-c3");
    /// ```
    pub fn each_edge(variant: &Variant) -> Vec<Self> {
        let name = |point| variant.point_name(point).to_owned();
        let mut edits = Vec::new();
        for a in variant.points() {
            let unjoined = (variant.points() - variant.neighbours(a)).iter().filter(|&b| a < b);
            edits.extend(unjoined.map(|b| Self::Join(name(a), name(b))));
        }
        edits.extend(variant.edges().map(|(a, b)| Self::Cut(name(a), name(b))));
        edits
    }

    /// Of passing, jumping, capturing, misère and placing, the edits that change these rules.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(!Edit::each_switch(&Variant::built_in("do-guti").unwrap()).contains(&Edit::Place));
    /// ```
    pub fn each_switch(variant: &Variant) -> Vec<Self> {
        let misere = if variant.is_misere() { Self::NoMisere } else { Self::Misere };
        let changes = |edit: &Self| edit.apply(variant).is_ok_and(|edited| edited != *variant);
        [Self::MayPass, Self::Jump, Self::Capture, misere, Self::Place]
            .into_iter()
            .filter(changes)
            .collect()
    }

    /// The rules after the change.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let passing = Edit::MayPass.apply(&Variant::classic())?;
    /// assert_eq!(passing.moves(passing.start()).last(), Some(Move::PASS));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the edit names a point, an edge or a position that the variant does not have, or the
    /// stones no longer fit.
    pub fn apply(&self, variant: &Variant) -> Result<Variant, VariantError> {
        let redraft = |change: &dyn Fn(&mut Draft)| {
            let mut draft = variant.to_draft();
            change(&mut draft);
            draft.build()
        };
        let for_sides = |only: &Option<Side>, change: &dyn Fn(&mut Draft, Side)| {
            let sides = Side::BOTH.into_iter().filter(|&side| only.is_none_or(|only| only == side));
            redraft(&|draft| sides.clone().for_each(|side| change(draft, side)))
        };
        match self {
            Self::Join(a, b) => variant.join(a, b),
            Self::Cut(a, b) => variant.cut(a, b),
            Self::Arrow(only, a, b) => {
                for_sides(only, &|draft, side| draft.arrows[side].push([a.clone(), b.clone()]))
            }
            Self::Goal(side, points) => redraft(&|draft| draft.goals[*side].push(points.clone())),
            Self::Jump => Ok(variant.with_jumping([Some(Jumping::Over); 2])),
            Self::Capture => Ok(variant.with_jumping([Some(Jumping::Capture); 2])),
            Self::Fewest(only, stones) => {
                for_sides(only, &|draft, side| draft.fewest[side] = *stones)
            }
            Self::Blocked(rule) => redraft(&|draft| draft.blocked = *rule),
            Self::MayPass => redraft(&|draft| draft.may_pass = true),
            Self::Place => for_sides(&None, &|draft, side| {
                draft.hand[side] += std::mem::take(&mut draft.start[side]).len();
            }),
            Self::Hand(only, stones) => for_sides(only, &|draft, side| draft.hand[side] = *stones),
            Self::Guard(name) => redraft(&|draft| draft.guarded.push(name.clone())),
            Self::Unguard(name) => {
                let point =
                    variant.0.names.known(name).map_err(|error| error.at("guarded", None))?;
                redraft(&|draft| draft.guarded = variant.names_of(variant.guarded() - point.into()))
            }
            Self::Ban(text) => redraft(&|draft| draft.banned_first_moves.push(text.clone())),
            Self::Misere => Ok(variant.with_misere(true)),
            Self::NoMisere => Ok(variant.with_misere(false)),
            Self::Start(position) => variant.with_start(position),
            Self::MaxPlies(plies) => Ok(variant.with_max_plies(*plies)),
            Self::Repetitions(times) => Ok(variant.with_repetitions(*times)),
        }
    }

    /// Puts edits in the order in which they apply together, so that their own order rarely
    /// matters: the edges before the arrows and jumps that depend on them, and the start before
    /// its stones go in hand.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut edits = [Edit::Place, Edit::Misere];
    /// Edit::sort(&mut edits);
    /// assert_eq!(edits, [Edit::Misere, Edit::Place]);
    /// ```
    pub fn sort(edits: &mut [Self]) {
        edits.sort_by_key(|edit| match edit {
            Self::Cut(..) => 0,
            Self::Join(..) => 1,
            Self::Arrow(..) | Self::Goal(..) | Self::Guard(_) | Self::Unguard(_) | Self::Ban(_) => {
                2
            }
            Self::Jump | Self::Capture | Self::Fewest(..) | Self::Blocked(_) | Self::MayPass => 3,
            Self::Misere | Self::NoMisere => 4,
            Self::Start(_) => 5,
            Self::Hand(..) => 6,
            Self::Place => 7,
            Self::MaxPlies(_) | Self::Repetitions(_) => 8,
        });
    }

    /// The rules after all these changes, made in the order of [`Edit::sort`].
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let edits = [Edit::parse("arrow", "a1-c1")?, Edit::parse("cut", "a1-c1")?];
    /// assert_eq!(Edit::apply_all(&edits, &Variant::classic())?.arrows(Side::O).count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Edit::apply`].
    pub fn apply_all(edits: &[Self], variant: &Variant) -> Result<Variant, VariantError> {
        let mut edits = edits.to_vec();
        Self::sort(&mut edits);
        edits.iter().try_fold(variant.clone(), |variant, edit| edit.apply(&variant))
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = |side: &Option<Side>| side.map(|side| format!("{side}:")).unwrap_or_default();
        match self {
            Self::Join(a, b) => write!(f, "--join {a}-{b}"),
            Self::Cut(a, b) => write!(f, "--cut {a}-{b}"),
            Self::Arrow(side, a, b) => write!(f, "--arrow {}{a}-{b}", whose(side)),
            Self::Goal(side, points) => write!(f, "--goal {side}:{}", points.join(",")),
            Self::Jump => f.write_str("--jump"),
            Self::Capture => f.write_str("--capture"),
            Self::Fewest(side, stones) => write!(f, "--fewest {}{stones}", whose(side)),
            Self::Blocked(rule) => write!(f, "--blocked {rule}"),
            Self::MayPass => f.write_str("--may-pass"),
            Self::Place => f.write_str("--place"),
            Self::Hand(side, stones) => write!(f, "--hand {}{stones}", whose(side)),
            Self::Guard(point) => write!(f, "--guard {point}"),
            Self::Unguard(point) => write!(f, "--unguard {point}"),
            Self::Ban(text) => write!(f, "--ban {text}"),
            Self::Misere => f.write_str("--misere"),
            Self::NoMisere => f.write_str("--no-misere"),
            Self::Start(position) => write!(f, "--start '{position}'"),
            Self::MaxPlies(plies) => write!(f, "--max-plies {plies}"),
            Self::Repetitions(times) => write!(f, "--repetitions {times}"),
        }
    }
}
