//! Elo, LOS and the SPRT.

use ponghauki_arena::{Hypothesis, Pentanomial, Rating, Sprt, Tally};
use proptest::prelude::*;

use super::{Desk, assert_holds};
use crate::support::seeded;

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 0.002, "{found} is not {expected}");
}

fn sprt(text: &str) -> Sprt {
    text.parse().unwrap()
}

/// The figures that fastchess publishes with its tests.
#[test]
fn published_figures_are_reproduced() {
    let games = Rating::of_games(Tally { wins: 136, draws: 111, losses: 96 });
    let pairs = Rating::of_pairs(Pentanomial([332, 433, 498, 333, 334]));
    for (rating, [elo, error, los]) in
        [(games, [40.70, 30.43, 0.9960]), (pairs, [-8.64, 10.33, 0.0505])]
    {
        assert_near(rating.elo, elo);
        assert_near(rating.elo_error, error);
        assert_near(rating.los, los);
    }
    assert_near(sprt("0,2").llr(Pentanomial([365, 16618, 36229, 16974, 390])), 2.25);
    assert_near(sprt("0,2").bounds()[0], -2.944);
    assert_near(sprt("0,2").bounds()[1], 2.944);
}

#[test]
fn all_draws_and_all_wins_give_sensible_figures() {
    let [few, many] = [5, 500].map(|pairs| Rating::of_pairs(Pentanomial([0, 0, pairs, 0, 0])));
    assert_eq!((few.elo, few.los, few.all_alike), (0.0, 0.5, true));
    assert!(few.elo_error > many.elo_error && many.elo_error > 0.0);
    let [few, many] = [5, 500].map(|pairs| Rating::of_pairs(Pentanomial([0, 0, 0, 0, pairs])));
    assert!(few.elo_interval[0] > 0.0 && many.elo > few.elo && few.los > 0.99);
}

#[test]
fn the_test_ends_on_all_draws_all_wins_and_all_losses() {
    for bounds in ["0,5", "0,10", "0,50", "0,200", "20,100"] {
        let verdict = |counts| sprt(bounds).verdict(Pentanomial(counts));
        assert_eq!(verdict([0, 0, 1, 0, 0]), None);
        assert_eq!(verdict([0, 0, 10_000, 0, 0]), Some(Hypothesis::H0), "{bounds}");
        assert_eq!(verdict([1000, 0, 0, 0, 0]), Some(Hypothesis::H0), "{bounds}");
        assert_eq!(verdict([0, 0, 0, 1000, 0]), Some(Hypothesis::H1), "{bounds}");
        assert_eq!(verdict([0, 0, 0, 0, 1000]), Some(Hypothesis::H1), "{bounds}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn figures_are_finite_and_mirror_for_the_opponent(
        counts in proptest::array::uniform5(prop_oneof![Just(0_u64), 0..4_u64, 0..1_000_000_u64]),
        elo0 in -200..100_i32, gap in 1..100,
    ) {
        let pairs = Pentanomial(counts);
        let (own, other) = (Rating::of_pairs(pairs), Rating::of_pairs(pairs.reversed()));
        prop_assert!(own.elo_interval[0] <= own.elo && own.elo <= own.elo_interval[1]);
        prop_assert!((own.elo + other.elo).abs() < 1e-5 && (own.los + other.los - 1.0).abs() < 1e-6);
        let llr = sprt(&format!("{elo0},{}", elo0 + gap)).llr(pairs);
        let mirrored = sprt(&format!("{},{}", -elo0 - gap, -elo0)).llr(pairs.reversed());
        prop_assert!((llr + mirrored).abs() < 0.01 + 1e-3 * llr.abs(), "{llr} and {mirrored}");
    }
}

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
