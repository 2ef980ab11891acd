//! The user's own conditions, such as `at("b2") != turn || value != "loss"`.
//!
//! Rhai parses and evaluates them. Only operators, names and `at` are let through, so there are no
//! loops, and the length of the text bounds the work.

mod types;

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use ponghauki_rules::{Point, Variant};
use rhai::{AST, Dynamic, Engine, EvalAltResult, OptimizationLevel, Scope};
use rustc_hash::FxHashMap;

use types::TypeCheck;

const MOST_LETTERS: usize = 2000;
const MOST_NESTING: usize = 64;
/// A number that takes part in arithmetic is tried with this many values at most.
const MOST_SAMPLES: i64 = 256;
const MOST_REMEMBERED: usize = 1 << 16;

/// What `at` gives.
pub(crate) const STONES: &[&str] = &["x", "o", "."];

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

pub(crate) struct Expression<K> {
    engine: Engine,
    tree: AST,
    uses: Vec<Use<K>>,
    /// The whole numbers around its constants, where a comparison can change its answer.
    thresholds: Vec<i64>,
    /// What `at` answers.
    stones: Rc<RefCell<FxHashMap<String, Dynamic>>>,
    answers: FxHashMap<Vec<RangeInclusive<i64>>, bool>,
    ranges: Vec<RangeInclusive<i64>>,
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
        let stones = Rc::default();
        let engine = engine(Rc::clone(&stones));
        let parsed = engine.compile_expression(text.replace(['\n', '\r'], " "));
        let tree = parsed.map_err(|why| check.fault(why.position(), why.err_type()))?;
        check.condition(&tree)?;
        let TypeCheck { uses, thresholds, .. } = check;
        Ok(Self {
            engine,
            tree,
            uses,
            thresholds,
            stones,
            answers: FxHashMap::default(),
            ranges: Vec::new(),
        })
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input<K>> {
        self.uses.iter().map(|used| used.input)
    }

    /// Whether it is proven true for all values in these ranges. For single values that is its value.
    pub fn is_true(
        &mut self,
        range_of: impl Fn(Input<K>) -> RangeInclusive<i64>,
    ) -> Result<bool, ExpressionError> {
        self.ranges.clear();
        self.ranges.extend(self.uses.iter().map(|used| range_of(used.input)));
        if let Some(&known) = self.answers.get(&self.ranges) {
            return Ok(known);
        }
        let answer = self.is_true_after(&mut Vec::new())?;
        if self.answers.len() == MOST_REMEMBERED {
            self.answers.clear();
        }
        self.answers.insert(self.ranges.clone(), answer);
        Ok(answer)
    }

    /// What it read when it was last asked, such as `at("b2") is "x"`.
    pub fn readings(&self) -> impl Iterator<Item = String> {
        self.uses.iter().zip(&self.ranges).map(|(used, range)| {
            let value = used.value(*range.start());
            match used.input {
                Input::At(_) => format!("at({:?}) is {value:?}", used.text),
                Input::Name(_) => format!("{} is {value:?}", used.text),
            }
        })
    }

    /// With the first inputs fixed at `values`.
    fn is_true_after(&self, values: &mut Vec<i64>) -> Result<bool, ExpressionError> {
        let Some(range) = self.ranges.get(values.len()) else { return self.evaluate(values) };
        let (&low, &high) = (range.start(), range.end());
        let samples: Vec<i64> = match self.uses[values.len()].is_computed_with {
            true if high - low >= MOST_SAMPLES => return Ok(false),
            false if high - low > 1 => {
                let within =
                    self.thresholds.iter().copied().filter(|it| (low + 1..high).contains(it));
                within.chain([low, high]).collect()
            }
            _ => range.clone().collect(),
        };
        for sample in samples {
            values.push(sample);
            if !self.is_true_after(values)? {
                return Ok(false);
            }
            values.pop();
        }
        Ok(true)
    }

    fn evaluate(&self, values: &[i64]) -> Result<bool, ExpressionError> {
        let mut scope = Scope::new();
        for (used, &value) in self.uses.iter().zip(values) {
            match used.input {
                Input::Name(_) => _ = scope.push_dynamic(&*used.text, used.value(value)),
                Input::At(_) => {
                    _ = self.stones.borrow_mut().insert(used.text.clone(), used.value(value))
                }
            }
        }
        let answer = self.engine.eval_ast_with_scope(&mut scope, &self.tree);
        answer.map_err(|mut why| ExpressionError::at(why.take_position(), why))
    }
}

impl<K> Use<K> {
    fn value(&self, number: i64) -> Dynamic {
        if self.words.is_empty() { number.into() } else { self.words[number as usize].into() }
    }
}

fn engine(stones: Rc<RefCell<FxHashMap<String, Dynamic>>>) -> Engine {
    // Shares such as `draw / total` must not be rounded down.
    let divide = |a: Dynamic, b: Dynamic| -> Result<f64, Box<EvalAltResult>> {
        let [a, b] =
            [a, b].map(|it| it.as_float().or(it.as_int().map(|it| it as f64)).unwrap_or_default());
        let refusal = "this divides by 0; rule that out first, as in `b > 0 && a / b > 1`";
        if b == 0.0 { Err(refusal.into()) } else { Ok(a / b) }
    };
    let mut engine = Engine::new_raw();
    engine
        .set_optimization_level(OptimizationLevel::None)
        .set_max_expr_depths(MOST_NESTING, MOST_NESTING)
        .set_fast_operators(false)
        .register_fn("at", move |point: &str| stones.borrow()[point].clone())
        .register_fn("/", divide)
        .register_fn("!", |truth: bool| !truth)
        .register_fn("-", |number: i64| number.saturating_neg())
        .register_fn("-", |number: f64| -number);
    engine
}
