//! The user's own conditions, such as `at("b2") != turn || value != "loss"`.
//!
//! Rhai parses and evaluates them. Only operators, names and `at` are let through, so there are no
//! loops, and the length of the text bounds the work.

mod engine;
mod types;

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use ponghauki_rules::{Point, Variant};
use rhai::{AST, Dynamic, Engine};
use rustc_hash::FxHashMap;

use engine::{Inputs, engine};
use types::TypeCheck;

const MOST_LETTERS: usize = 2000;
/// Ranges that have more cases than this prove nothing.
const MOST_SAMPLES: usize = 256;
const MOST_REMEMBERED: usize = 1 << 20;

/// What `at` gives.
const STONES: &[&str] = &["x", "o", "."];

/// A mistake in an expression.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {message}")]
#[non_exhaustive]
pub struct ExpressionError {
    /// Its place, counted in characters from 1.
    pub column: usize,
    /// The cause and the cure.
    pub message: String,
}

impl ExpressionError {
    fn at(place: rhai::Position, message: impl ToString) -> Self {
        Self { column: place.position().unwrap_or(1), message: message.to_string() }
    }
}

/// A name that an expression may use.
#[derive(Clone, Copy)]
pub(crate) struct Name<K> {
    pub text: &'static str,
    pub key: K,
    /// The texts that its values 0, 1… stand for; none for a number.
    pub words: &'static [&'static str],
}

/// Something that an expression reads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Input<K> {
    Name(K),
    At(Point),
}

struct Use<K> {
    input: Input<K>,
    /// The name, or that of the point.
    text: String,
    words: &'static [&'static str],
    /// Whether it is anywhere more than compared with a constant.
    is_computed_with: bool,
}

/// A node of the decision tree, and the value of its input.
type Branch = (usize, i64);
const ROOT: Branch = (0, 0);

#[derive(Clone, Copy)]
enum Next {
    Answer(bool),
    Ask { node: usize, input: usize },
}

pub(crate) struct Expression<K> {
    engine: Engine,
    syntax: AST,
    uses: Vec<Use<K>>,
    /// The whole numbers around its constants, where a comparison can change its answer.
    thresholds: Vec<i64>,
    shared: Rc<RefCell<Inputs>>,
    /// A decision tree of the answers so far. Positions share few paths in it, so evaluations are rare.
    decisions: FxHashMap<Branch, Next>,
    /// The values of the inputs on the path that is being followed.
    chosen: Vec<Option<i64>>,
}

impl<K: Copy + PartialEq> Expression<K> {
    /// With a `board`, it may use `at`.
    pub fn new(
        text: &str,
        names: &[Name<K>],
        board: Option<&Variant>,
    ) -> Result<Self, ExpressionError> {
        let mut check = TypeCheck { names, board, uses: Vec::new(), thresholds: Vec::new() };
        if text.chars().count() > MOST_LETTERS {
            let message = format!("an expression may have {MOST_LETTERS} characters; shorten it");
            return Err(ExpressionError { column: MOST_LETTERS + 1, message });
        }
        let shared = Rc::default();
        let engine = engine(&shared, text.contains('/'));
        let parsed = engine.compile_expression(text.replace(['\n', '\r'], " "));
        let syntax = parsed.map_err(|why| check.fault(why.position(), why.err_type()))?;
        check.condition(&syntax)?;
        let TypeCheck { uses, thresholds, .. } = check;
        let name = |used: &Use<K>| (matches!(used.input, Input::At(_)), used.text.clone());
        shared.borrow_mut().names = uses.iter().map(name).collect();
        let (decisions, chosen) = (FxHashMap::default(), vec![None; uses.len()]);
        Ok(Self { engine, syntax, uses, thresholds, shared, decisions, chosen })
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input<K>> {
        self.uses.iter().map(|used| used.input)
    }

    /// Whether it is proven true for all values in these ranges. For single values that is its value.
    pub fn is_true(
        &mut self,
        range_of: impl Fn(Input<K>) -> RangeInclusive<i64>,
    ) -> Result<bool, ExpressionError> {
        if self.decisions.len() >= MOST_REMEMBERED {
            self.decisions.clear();
        }
        self.chosen.fill(None);
        self.is_true_along(ROOT, MOST_SAMPLES, &range_of)
    }

    /// What it reads, such as `at("b2") is "x"`.
    pub fn readings(&self, value_of: impl Fn(Input<K>) -> i64) -> impl Iterator<Item = String> {
        self.uses.iter().map(move |used| {
            let value = used.value(value_of(used.input));
            match used.input {
                Input::At(_) => format!("at({:?}) is {value:?}", used.text),
                Input::Name(_) => format!("{} is {value:?}", used.text),
            }
        })
    }

    /// Follows `most` paths at most.
    fn is_true_along(
        &mut self,
        branch: Branch,
        most: usize,
        range_of: &impl Fn(Input<K>) -> RangeInclusive<i64>,
    ) -> Result<bool, ExpressionError> {
        let next = match self.decisions.get(&branch) {
            Some(&next) => next,
            None => self.evaluate(range_of).map(|()| self.decisions[&branch])?,
        };
        let (node, input) = match next {
            Next::Answer(answer) => return Ok(answer),
            Next::Ask { node, input } => (node, input),
        };
        let (low, high) = range_of(self.uses[input].input).into_inner();
        let others: Vec<i64> = if self.uses[input].is_computed_with || low == high {
            (low..high).take(most).collect()
        } else {
            self.thresholds
                .iter()
                .copied()
                .filter(|it| (low + 1..high).contains(it))
                .chain([low])
                .collect()
        };
        let share = most / (others.len() + 1);
        for sample in others.into_iter().chain([high]) {
            self.chosen[input] = Some(sample);
            if share == 0 || !self.is_true_along((node, sample), share, range_of)? {
                return Ok(false);
            }
        }
        self.chosen[input] = None;
        Ok(true)
    }

    /// Adds a path to the tree that begins with the values chosen.
    fn evaluate(
        &mut self,
        range_of: &impl Fn(Input<K>) -> RangeInclusive<i64>,
    ) -> Result<(), ExpressionError> {
        let number = |input: usize| {
            self.chosen[input].unwrap_or_else(|| *range_of(self.uses[input].input).start())
        };
        let values = self.uses.iter().enumerate().map(|(input, used)| used.value(number(input)));
        self.shared.borrow_mut().values = values.collect();
        let answer = self.engine.eval_ast(&self.syntax);
        let asked = std::mem::take(&mut self.shared.borrow_mut().asked);
        let answer = answer.map_err(|mut why| ExpressionError::at(why.take_position(), why))?;
        let mut branch = ROOT;
        for input in asked {
            let new = Next::Ask { node: self.decisions.len() + 1, input };
            if let Next::Ask { node, .. } = *self.decisions.entry(branch).or_insert(new) {
                branch = (node, number(input));
            }
        }
        self.decisions.insert(branch, Next::Answer(answer));
        Ok(())
    }
}

impl<K> Use<K> {
    fn value(&self, number: i64) -> Dynamic {
        if self.words.is_empty() { number.into() } else { self.words[number as usize].into() }
    }
}
