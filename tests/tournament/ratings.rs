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

#[test]
fn a_piped_match_says_now_and_then_how_it_stands() {
    use std::io::{BufRead, BufReader};

    // Equal players need millions of games to tell these bounds apart.
    let line = "match --engine level:random --engine level:random --variant achi --openings random:4 --sprt 0,0.001 --concurrency 1 --games 1000000000000";
    let desk = Desk::new();
    let mut run = desk.command(line).stderr(std::process::Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(run.stderr.take().unwrap())
        .lines()
        .map_while(Result::ok)
        .find(|it| it.starts_with("Score"));
    run.kill().unwrap();
    run.wait().unwrap();
    assert_holds(
        &first.unwrap(),
        &["Score +", ", Elo ", " to ", ", LLR ", "(-2.94, 2.94)", "against level:random #2"],
    );
}
