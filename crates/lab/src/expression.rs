//! The user's own conditions, such as `at("b2") != turn || value != "loss"`.
//!
//! Rhai parses and evaluates them. Only operators, names and `at` are let through, so there are no
//! loops, and the length of the text bounds the work.

mod engine;
mod names;
mod types;

use std::ops::RangeInclusive;

use ponghauki_rules::Variant;
use rhai::{AST, Engine};
use rustc_hash::FxHashMap;

use engine::{SharedInputs, engine, too_deep};
pub use names::ExpressionError;
use names::Use;
pub(crate) use names::{Input, Kind, Name};
use types::TypeCheck;

const MOST_LETTERS: usize = 2000;
/// Ranges that have more cases than this prove nothing.
const MOST_SAMPLES: usize = 256;
const MOST_REMEMBERED: usize = 1 << 20;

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
    shared: SharedInputs,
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
        let shared = SharedInputs::default();
        let engine = engine(&shared, text);
        let text = text.replace(['\n', '\r'], " ");
        if let Some(place) = too_deep(&engine, &text) {
            return Err(check.fault(place, "this is nested too deeply"));
        }
        let parsed = engine.compile_expression(text);
        let syntax = parsed.map_err(|why| check.fault(why.position(), why.err_type()))?;
        check.condition(&syntax)?;
        let TypeCheck { uses, thresholds, .. } = check;
        let name = |used: &Use<K>| (matches!(used.input, Input::At(_)), used.text.clone());
        shared.lock().names = uses.iter().map(name).collect();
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
        self.shared.lock().values = values.collect();
        let answer = self.engine.eval_ast(&self.syntax);
        let asked = std::mem::take(&mut self.shared.lock().asked);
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
