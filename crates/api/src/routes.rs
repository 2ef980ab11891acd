//! The routes, which docs/reference/web.md describes, and the types of their answers.

use ponghauki_formats::{json, text};
use ponghauki_lab::json as values;
use ponghauki_solver::Budget;
use serde::de::DeserializeOwned;
use ts_rs::{Config, TS};

use crate::{
    Answer, Api, about, frame, game, lesson, package, rules, step, study, teaching, tournament,
};

/// How heavy a request is, so that none need wait for a heavier kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    /// A move, or a description of rules.
    Move,
    /// One whole game, or a lesson.
    Review,
    /// An atlas or odds.
    Study,
    /// A file of game records.
    Records,
}

/// One kind of request.
pub struct Route {
    /// Its address below `/api/`.
    pub name: &'static str,
    /// How heavy it is.
    pub work: Work,
    /// From a request's body to the JSON of its answer.
    pub answer: fn(&Api, &[u8], &Budget) -> Answer<String>,
}

macro_rules! route {
    ($name:literal, $work:ident, $read:expr, $answer:path) => {
        Route {
            name: $name,
            work: Work::$work,
            answer: |api, body, budget| {
                Ok(serde_json::to_string(&$answer(api, $read(body)?, budget)?)?)
            },
        }
    };
}

/// Every route.
pub static ROUTES: &[Route] = &[
    route!("rules", Move, read_request, rules::edit),
    route!("rules/file", Move, text::read_from, rules::read_file),
    route!("game", Move, read_request, game::play),
    route!("qr", Move, read_request, about::qr_code),
    route!("review", Review, read_request, game::review),
    route!("explain", Review, read_request, teaching::explain),
    route!("lesson", Review, read_request, teaching::lesson),
    route!("atlas", Study, read_request, study::atlas),
    route!("odds", Study, read_request, study::odds),
    route!("tournament", Records, Answer::Ok, tournament::judge),
];

/// The further routes of the WebAssembly, for the npm package.
pub static PACKAGE_ROUTES: &[Route] = &[
    route!("package/variant", Move, read_request, package::variant),
    route!("package/frame", Move, read_request, package::frame),
    route!("package/svg", Move, read_request, package::svg),
    route!("package/level", Move, read_request, package::level),
    route!("package/choose", Move, read_request, package::choose),
    route!("package/policy", Move, read_request, package::policy),
    route!("package/counts", Study, read_request, package::counts),
    route!("package/summary", Study, read_request, package::summary),
    route!("package/values", Study, read_request, package::values),
];

/// Reads a JSON body. An empty one counts as `{}`.
pub fn read_request<T: DeserializeOwned>(body: &[u8]) -> Answer<T> {
    let text = text::read_from(body)?;
    Ok(json::parse(if text.trim().is_empty() { "{}" } else { &text })?)
}

/// The TypeScript declaration of each answer and its parts. They also name `Side` and `Drawing`.
pub fn typescript() -> Vec<String> {
    let config = &Config::new().with_large_int("number");
    macro_rules! declared {
        ($($module:ident: $($name:ty)*;)*) => { vec![$($({ use $module::*; <$name>::decl(config) },)*)*] };
    }
    let mut all = declared! {
        about: Offer Group Listed QrCode;
        frame: Pair<u32> Frame Outcome Judgement;
        game: Played Review;
        lesson: Task;
        rules: Rules Control;
        step: Way;
        study: Atlas Odds;
        values: ValueJson CountsJson ReachableJson SampleJson;
        teaching: Explanation Alternative Lesson Exercise;
        tournament: Tournament RecordedGame;
    };
    all.push(step::Step::decl(config).replace("};", "} & Partial<ValueJson>;"));
    all
}
