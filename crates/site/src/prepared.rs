//! Answers that are worked out now, so that a first move need not wait for the engine's download.

use anyhow::{Context, Result, anyhow};
use ponghauki_api::{Api, Offer, ROUTES};
use ponghauki_solver::Budget;
use serde_json::{Value, json};

/// The bytes of a variant file and of a file of records that the page opens.
const BODY_BYTES: usize = 1 << 20;
const RECORDS_BYTES: usize = 64 << 20;

/// The module that `prepared.d.ts` describes.
pub fn module(server: Option<&str>) -> Result<String> {
    let api = Api::for_one_user(drop);
    let mut about = json!(Offer::of(&api));
    for (key, value) in [
        ("program", Value::Null),
        ("private", json!(false)),
        ("outward_urls", json!([])),
        ("max_body_bytes", json!(BODY_BYTES)),
        ("max_records_bytes", json!(RECORDS_BYTES)),
    ] {
        about[key] = value;
    }
    let game = ROUTES.iter().find(|route| route.name == "game").context("no route for games")?;
    let first_moves = about["rules"]["start"]["legal"].as_array().into_iter().flatten();
    let mut answers = json!({"server": about});
    for moves in first_moves.map(|step| json!([step["move"]])).chain([json!([])]) {
        let body = json!({"variant": about["rules"]["variant"], "moves": moves}).to_string();
        let answer = (game.answer)(&api, body.as_bytes(), &Budget::new());
        let answer = answer.map_err(|refusal| anyhow!(refusal.message))?;
        answers[format!("game{body}")] = serde_json::from_str(&answer)?;
    }
    Ok(format!("export const SERVER = {};\nexport const ANSWERS = {answers};\n", json!(server)))
}
