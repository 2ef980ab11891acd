//! The SPRT in a match.

use super::{Desk, assert_holds};

#[test]
fn the_test_stops_a_match_at_the_same_pair_at_any_concurrency() {
    let desk = Desk::new();
    let line = "match --engine level:perfect --engine level:easy --sprt 0,20 --seed 3";
    let results = desk.json(&format!("{line} --concurrency 1 --out a"));
    assert_eq!(results, desk.json(&format!("{line} --concurrency 4 --out b")));
    assert_eq!(results, desk.json(&format!("{line} --out b --resume")));
    assert_eq!(results["sprt"]["accepted"], "H1");
    let records = desk.records("b");
    assert!(results["games"] == records.len() && records.len().is_multiple_of(2));
    let earlier = desk.json(&format!("{line} --games {}", records.len() - 2));
    assert!(earlier["sprt"]["accepted"].is_null(), "it stops at the first pair that decides");

    let level =
        desk.succeed("match --engine level:perfect --engine level:perfect --sprt -20,60").stdout;
    assert_holds(&level, &["level:perfect #2", "+0.0", "All pairs ended alike", "H0 accepted"]);
    assert!(!level.contains("NaN") && !level.contains("inf"));
}
