//! The keys of a variant file, and their mapping to a draft.

use ponghauki_rules::{Blocked, Draft, Jumping, Side};
use serde::{Deserialize, Serialize};

use super::values::{Count, Edges, Name, Path, PointEntry, Word, object};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Document {
    name: Option<String>,
    points: Option<Vec<PointEntry>>,
    edges: Edges,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "object")]
    arrows: BySide<Vec<Path<2>>>,
    #[serde(default, skip_serializing_if = "is_default")]
    start: Start,
    #[serde(default, skip_serializing_if = "is_default")]
    hand: Hand,
    #[serde(default, skip_serializing_if = "is_default")]
    lines: Vec<Vec<Name>>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "object")]
    goals: BySide<Vec<Vec<Name>>>,
    #[serde(default, skip_serializing_if = "is_default")]
    jumps: Vec<Path<3>>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "object")]
    jumping: BySide<Option<Word<Jumping>>>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "object")]
    fewest: BySide<Count>,
    #[serde(default, skip_serializing_if = "is_default")]
    blocked: Word<Blocked>,
    #[serde(default, skip_serializing_if = "is_default")]
    may_pass: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    guarded: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    banned_first_moves: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    misere: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    max_plies: Option<Count>,
    #[serde(default, skip_serializing_if = "is_default")]
    repetitions: Option<Count>,
}

#[derive(Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = r#"points such as {"x": ["a3"], "o": ["a1"]}"#)]
struct Start {
    x: Vec<Name>,
    o: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    turn: Word<Side>,
    #[serde(skip_serializing_if = "is_default")]
    plies: Count,
}

#[derive(Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = r#"counts such as {"x": 2, "o": 2}"#)]
struct Hand {
    x: Count,
    o: Count,
}

#[derive(Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
struct BySide<T: Default + PartialEq> {
    #[serde(skip_serializing_if = "is_default")]
    x: T,
    #[serde(skip_serializing_if = "is_default")]
    o: T,
}

impl<T: Default + PartialEq> BySide<T> {
    fn read<U>(self, read: impl Fn(T) -> U) -> [U; 2] {
        [self.x, self.o].map(read)
    }

    fn write<U>(pair: [U; 2], write: impl Fn(U) -> T) -> Self {
        let [x, o] = pair.map(write);
        Self { x, o }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn each<T, U>(list: Vec<T>, convert: impl Fn(T) -> U) -> Vec<U> {
    list.into_iter().map(convert).collect()
}

impl Document {
    /// `None` where nothing says what the points are.
    pub fn into_draft(self, fallback_name: &str) -> Option<Draft> {
        let names = |names| each(names, |Name(name)| name);
        let mut draft = Draft::default();
        draft.name = self.name.unwrap_or_else(|| fallback_name.to_owned());
        draft.points = match self.points {
            Some(points) => each(points, |point| point.0),
            None => each(self.edges.points?, |name| name.as_str().into()),
        };
        draft.edges = each(self.edges.pairs, |edge| edge.0);
        draft.arrows = self.arrows.read(|arrows| each(arrows, |arrow| arrow.0));
        draft.start = [self.start.x, self.start.o].map(names);
        draft.start_turn = self.start.turn.0;
        draft.start_plies = self.start.plies.0;
        draft.hand = [self.hand.x, self.hand.o].map(|count| count.0 as usize);
        draft.lines = each(self.lines, names);
        draft.goals = self.goals.read(|goals| each(goals, names));
        draft.jumps = each(self.jumps, |jump| jump.0);
        draft.jumping = self.jumping.read(|jumping| jumping.map(|word| word.0));
        draft.fewest = self.fewest.read(|count| count.0 as usize);
        draft.blocked = self.blocked.0;
        draft.may_pass = self.may_pass;
        draft.guarded = names(self.guarded);
        draft.banned_first_moves = names(self.banned_first_moves);
        draft.misere = self.misere;
        draft.max_plies = self.max_plies.unwrap_or_default().0;
        draft.repetitions = self.repetitions.unwrap_or_default().0;
        Some(draft)
    }
}

impl From<Draft> for Document {
    fn from(draft: Draft) -> Self {
        let names = |names| each(names, Name);
        let count = |count: usize| Count(count.try_into().unwrap_or(u32::MAX));
        let rule = |count| (count > 0).then_some(Count(count));
        let [x, o] = draft.start.map(names);
        Self {
            name: Some(draft.name),
            points: Some(each(draft.points, PointEntry)),
            edges: Edges { pairs: each(draft.edges, Path), points: None },
            arrows: BySide::write(draft.arrows, |arrows| each(arrows, Path)),
            start: Start { x, o, turn: Word(draft.start_turn), plies: Count(draft.start_plies) },
            hand: Hand { x: count(draft.hand[Side::X]), o: count(draft.hand[Side::O]) },
            lines: each(draft.lines, names),
            goals: BySide::write(draft.goals, |goals| each(goals, names)),
            jumps: each(draft.jumps, Path),
            jumping: BySide::write(draft.jumping, |jumping| jumping.map(Word)),
            fewest: BySide::write(draft.fewest, count),
            blocked: Word(draft.blocked),
            may_pass: draft.may_pass,
            guarded: names(draft.guarded),
            banned_first_moves: names(draft.banned_first_moves),
            misere: draft.misere,
            max_plies: rule(draft.max_plies),
            repetitions: rule(draft.repetitions),
        }
    }
}
