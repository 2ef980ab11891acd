//! Rhai, with nothing but the operators and `at`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rhai::{Dynamic, Engine, EvalAltResult, OptimizationLevel, Position as Place, Token};

/// In operators, which keeps the parser and the evaluator within a small stack.
const MOST_NESTING: usize = 100;
const NESTING_OF_BRACKET: usize = 4;

/// What the engine can ask for, and what it has asked for.
#[derive(Default)]
pub(super) struct Inputs {
    /// For each, whether it is a point, and its name.
    pub names: Vec<(bool, String)>,
    pub values: Vec<Dynamic>,
    /// Their places, in the order in which they were first asked for.
    pub asked: Vec<usize>,
}

impl Inputs {
    fn ask(&mut self, is_point: bool, name: &str) -> Dynamic {
        let place = self.names.iter().position(|known| (known.0, &*known.1) == (is_point, name));
        let place = place.expect("the type check has noted each input");
        if !self.asked.contains(&place) {
            self.asked.push(place);
        }
        self.values[place].clone()
    }
}

/// With a lock, since Rhai asks for one if any crate of the program turns on its `sync`.
#[derive(Clone, Default)]
pub(super) struct SharedInputs(Arc<Mutex<Inputs>>);

impl SharedInputs {
    pub fn lock(&self) -> MutexGuard<'_, Inputs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn engine(inputs: &SharedInputs, text: &str) -> Engine {
    // Shares such as `draw / total` must not be rounded down.
    let divide = |a: Dynamic, b: Dynamic| -> Result<f64, Box<EvalAltResult>> {
        let [a, b] =
            [a, b].map(|it| it.as_float().or(it.as_int().map(|it| it as f64)).unwrap_or_default());
        let refusal = "this divides by 0; rule that out first, as in `b > 0 && a / b > 1`";
        if b == 0.0 { Err(refusal.into()) } else { Ok(a / b) }
    };
    let (mut engine, names, points) = (Engine::new_raw(), inputs.clone(), inputs.clone());
    #[expect(deprecated, reason = "it marks an API that may change, and the version is held")]
    engine.on_var(move |name, _, _| Ok(Some(names.lock().ask(false, name))));
    engine
        .set_optimization_level(OptimizationLevel::None)
        // Rhai would count each link of a chain of conditions as a level; see `too_deep`.
        .set_max_expr_depths(0, 0)
        .set_allow_if_expression(false)
        .set_allow_switch_expression(false)
        .set_fast_operators(!text.contains('/'))
        .register_fn("at", move |point: &str| points.lock().ask(true, point))
        .register_fn("/", divide)
        .register_fn("!", |truth: bool| !truth)
        .register_fn("-", |number: i64| number.saturating_neg())
        .register_fn("-", |number: f64| -number);
    engine
}

/// Where `text` is nested too deeply to parse, if anywhere. A chain of `&&` and `||` is flat.
pub(super) fn too_deep(engine: &Engine, text: &str) -> Option<Place> {
    let (texts, mut brackets, mut depth) = ([text], Vec::new(), 0);
    let mut tokens = engine.lex(&texts).0.take_while(|(token, _)| *token != Token::EOF);
    tokens.find_map(|(token, place)| {
        match token {
            Token::LeftParen | Token::LeftBracket | Token::MapStart => {
                depth += NESTING_OF_BRACKET;
                brackets.push(depth);
            }
            Token::RightParen => depth = brackets.pop().map_or(depth, |it| it - NESTING_OF_BRACKET),
            Token::And | Token::Or => depth = brackets.last().copied().unwrap_or(0),
            Token::Identifier(_) | Token::IntegerConstant(_) | Token::FloatConstant(_) => {}
            // Rhai would parse what it encloses.
            Token::InterpolatedString(_) => depth += MOST_NESTING + 1,
            _ => depth += 1,
        }
        (depth > MOST_NESTING).then_some(place)
    })
}
