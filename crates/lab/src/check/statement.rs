//! What a check is to prove, and whether given facts contradict it.

use std::fmt;
use std::ops::RangeInclusive;

use ponghauki_formats::{counted, listed};
use ponghauki_rules::{Outcome, PointSet, Position, Reason, Side, Variant};
use ponghauki_solver::Value;

use super::property::Property;
use crate::expression::{Expression, ExpressionError, Input, Kind, Name};

/// A statement about every position of every legal game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Statement {
    /// One that has a name.
    Named(Property),
    /// A condition such as `at("b2") != turn || value != "loss"`, made of
    /// `&& || ! == != < <= > >= + - * /`, brackets, numbers, text in double quotes and these names:
    ///
    /// | Name | Value |
    /// |---|---|
    /// | `at("b2")`, `turn` | `"x"` or `"o"`; `"."` for an empty point |
    /// | `ply` | The plies played |
    /// | `value`, `plies` | `"win"`, `"loss"` or `"draw"` for the side to move; the plies to the end, or −1 |
    /// | `moves`, `safe_moves` | The moves that the stones allow; those of them that do not lose |
    /// | `x_stones`, `o_stones`, `x_hand`, `o_hand` | The stones on the board and in hand |
    That(String),
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(property) => property.fmt(f),
            Self::That(text) => f.write_str(text),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Turn,
    Ply,
    Value,
    Plies,
    Moves,
    SafeMoves,
    Stones(Side),
    Hand(Side),
}

const NAMES: &[Name<Key>] = &[
    Name { text: "turn", key: Key::Turn, kind: Kind::Words(&["x", "o"]) },
    Name { text: "ply", key: Key::Ply, kind: Kind::Whole },
    Name { text: "value", key: Key::Value, kind: Kind::Words(&["loss", "draw", "win"]) },
    Name { text: "plies", key: Key::Plies, kind: Kind::Whole },
    Name { text: "moves", key: Key::Moves, kind: Kind::Whole },
    Name { text: "safe_moves", key: Key::SafeMoves, kind: Kind::Whole },
    Name { text: "x_stones", key: Key::Stones(Side::X), kind: Kind::Whole },
    Name { text: "o_stones", key: Key::Stones(Side::O), kind: Kind::Whole },
    Name { text: "x_hand", key: Key::Hand(Side::X), kind: Kind::Whole },
    Name { text: "o_hand", key: Key::Hand(Side::O), kind: Kind::Whole },
];

/// What is so in a position of one game, or what could be so there in any of several.
#[derive(Clone)]
pub(super) struct Facts {
    pub position: Position,
    /// The last ply on which it could stand, beside its own.
    pub last_ply: u32,
    pub outcome: Option<Outcome>,
    pub value: Value,
    /// The plies that a win or a loss could take instead of those of `value`, at most.
    pub longest: u32,
    pub safe_moves: RangeInclusive<usize>,
}

/// A statement that is ready to be tested.
pub(super) enum Claim<'a> {
    Named(Property),
    That(Box<Expression<Key>>),
    Function(&'a mut dyn FnMut(Position) -> Option<String>),
}

impl Claim<'_> {
    pub fn new(statement: &Statement, variant: &Variant) -> Result<Self, ExpressionError> {
        Ok(match statement {
            Statement::Named(property) => Self::Named(*property),
            Statement::That(text) => {
                Self::That(Expression::new(text, NAMES, Some(variant))?.into())
            }
        })
    }

    pub fn reads(&self, key: Key) -> bool {
        matches!(self, Self::That(that) if that.inputs().any(|input| input == Input::Name(key)))
    }

    pub fn needs_table(&self) -> bool {
        matches!(self, Self::Named(property) if property.needs_table())
            || [Key::Value, Key::Plies, Key::SafeMoves].into_iter().any(|key| self.reads(key))
    }

    /// The points that it names.
    pub fn points(&self) -> PointSet {
        let Self::That(that) = self else { return PointSet::EMPTY };
        that.inputs()
            .filter_map(|input| if let Input::At(point) = input { Some(point) } else { None })
            .collect()
    }

    /// Whether these facts leave a doubt. A mistake such as a division by 0 is one, and counts only
    /// once a real game meets it.
    pub fn could_fail(&mut self, variant: &Variant, facts: &Facts) -> bool {
        match self {
            Self::That(that) => that.is_true(|input| facts.range_of(variant, input)) != Ok(true),
            _ => self.objection(variant, facts) != Ok(None),
        }
    }

    /// What is wrong with these facts.
    pub fn objection(
        &mut self,
        variant: &Variant,
        facts: &Facts,
    ) -> Result<Option<String>, ExpressionError> {
        let (position, turn) = (facts.position, facts.position.turn());
        Ok(match self {
            Self::Function(objection) => objection(position),
            Self::Named(Property::NeverBlocked) => {
                let reason = facts.outcome.map(|outcome| outcome.reason);
                reason.filter(|it| matches!(it, Reason::Blocked(_))).map(|it| it.to_string())
            }
            Self::Named(Property::MaxMoves(most)) => {
                let count = variant.moves(position).count() as u64;
                let is_wrong = facts.outcome.is_none() && count > u64::from(*most);
                is_wrong.then(|| format!("{turn} has {}", counted(count, "move")))
            }
            Self::Named(property) => {
                let longest =
                    if facts.value.sign() > 0 { Value::Win(facts.longest) } else { facts.value };
                property.forbids(longest).then(|| format!("it is a {longest} for {turn}"))
            }
            Self::That(that) => {
                let is_true = that.is_true(|input| facts.range_of(variant, input))?;
                (!is_true).then(|| match that.inputs().next() {
                    Some(_) => listed(
                        that.readings(|input| *facts.range_of(variant, input).start()),
                        "and",
                    ),
                    None => "it is never true".to_owned(),
                })
            }
        })
    }
}

impl Facts {
    fn range_of(&self, variant: &Variant, input: Input<Key>) -> RangeInclusive<i64> {
        let (position, just) = (self.position, |number: usize| number as i64..=number as i64);
        match input {
            Input::At(point) => just(position.stone_at(point).map_or(2, Side::index)),
            Input::Name(Key::Turn) => just(position.turn().index()),
            Input::Name(Key::Ply) => position.plies().into()..=self.last_ply.into(),
            Input::Name(Key::Value) => just((self.value.sign() + 1) as usize),
            Input::Name(Key::Plies) => {
                self.value.plies().map_or(-1..=-1, |it| it.into()..=self.longest.into())
            }
            Input::Name(Key::Moves) => just(variant.moves(position).count()),
            Input::Name(Key::SafeMoves) => {
                *self.safe_moves.start() as i64..=*self.safe_moves.end() as i64
            }
            Input::Name(Key::Stones(side)) => just(position.stones(side).len()),
            Input::Name(Key::Hand(side)) => just(variant.hand(position, side)),
        }
    }
}
