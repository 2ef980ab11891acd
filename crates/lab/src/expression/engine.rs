//! Rhai, with nothing but the operators and `at`.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, OptimizationLevel};

const MOST_NESTING: usize = 64;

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

pub(super) fn engine(inputs: &Rc<RefCell<Inputs>>, divides: bool) -> Engine {
    // Shares such as `draw / total` must not be rounded down.
    let divide = |a: Dynamic, b: Dynamic| -> Result<f64, Box<EvalAltResult>> {
        let [a, b] =
            [a, b].map(|it| it.as_float().or(it.as_int().map(|it| it as f64)).unwrap_or_default());
        let refusal = "this divides by 0; rule that out first, as in `b > 0 && a / b > 1`";
        if b == 0.0 { Err(refusal.into()) } else { Ok(a / b) }
    };
    let (mut engine, names, points) = (Engine::new_raw(), Rc::clone(inputs), Rc::clone(inputs));
    #[expect(deprecated, reason = "it marks an API that may change, and the version is held")]
    engine.on_var(move |name, _, _| Ok(Some(names.borrow_mut().ask(false, name))));
    engine
        .set_optimization_level(OptimizationLevel::None)
        .set_max_expr_depths(MOST_NESTING, MOST_NESTING)
        .set_fast_operators(!divides)
        .register_fn("at", move |point: &str| points.borrow_mut().ask(true, point))
        .register_fn("/", divide)
        .register_fn("!", |truth: bool| !truth)
        .register_fn("-", |number: i64| number.saturating_neg())
        .register_fn("-", |number: f64| -number);
    engine
}
