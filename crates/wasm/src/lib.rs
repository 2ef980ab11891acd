//! The API as a WebAssembly module: a request's name and body go in, and JSON comes out.
//! `engine.js` is its other half.

mod host;

use std::sync::LazyLock;
use std::time::Duration;

use ponghauki_api::{Answer, Api, Kind, Offer, PACKAGE_ROUTES, ROUTES};
use ponghauki_solver::Budget;

/// The time that any request is worked on.
const WORKING: Duration = Duration::from_mins(5);

static API: LazyLock<Api> = LazyLock::new(|| Api::for_one_user(host::report));

fn answer(name: &str, body: &[u8]) -> Answer<String> {
    let budget = Budget::new().with_time(WORKING);
    match ROUTES.iter().chain(PACKAGE_ROUTES).find(|route| route.name == name) {
        Some(route) => (route.answer)(&API, body, &budget),
        None if name == "server" => Ok(serde_json::to_string(&Offer::of(&API))?),
        None => Err(Kind::NotFound.because("there is no such request")),
    }
}

/// Reads a request from the host, and writes its answer or refusal there. Says if it is an answer.
#[expect(unsafe_code, reason = "the host finds it by its name")]
#[unsafe(no_mangle)]
pub extern "C" fn call(name_bytes: usize, body_bytes: usize) -> bool {
    let (name, body) = (host::next_input(name_bytes), host::next_input(body_bytes));
    let answer = answer(&String::from_utf8_lossy(&name), &body);
    let is_answer = answer.is_ok();
    host::send(&answer.unwrap_or_else(|refusal| serde_json::json!(refusal).to_string()));
    is_answer
}
