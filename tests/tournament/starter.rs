//! The starter bot of the docs.

use serde_json::json;

use super::{Desk, PATIENT, quoted, standing};
use crate::support::repository;

#[test]
#[ignore = "needs python3"]
fn the_starter_bot_passes_every_check_and_plays() {
    let (desk, file) = (Desk::new(), repository().join("docs/bot.py"));
    let bot = quoted(&["python3", file.to_str().unwrap()]);
    let report = desk.json(&format!("test-engine {bot} {PATIENT}"));
    assert!(
        report["checks"].as_array().unwrap().iter().all(|it| it["grade"] == "pass"),
        "{report}"
    );

    let line = format!("match --engine {bot} --engine level:random --openings drawn {PATIENT}");
    let results = desk.json(&format!("{line} --games 400 --concurrency 2"));
    let starter = standing(&results, "bot.py");
    assert_eq!((&starter["forfeits"], &starter["wins_missed"]), (&json!({}), &json!(0)));
    assert!(starter["wins"].as_u64() > Some(0) && starter["blunders"].as_u64() > Some(0));
}
