//! The formulas for Elo, LOS and the SPRT.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Hypothesis, Pentanomial, Rating, Sprt};

fn of_pairs(pairs: Pentanomial) -> Rating {
    Rating::of_counts(pairs.0.map(|count| count as f64))
}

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
    let games = Rating::of_counts([96.0, 111.0, 136.0]);
    let pairs = of_pairs(Pentanomial([332, 433, 498, 333, 334]));
    for (rating, [elo, error, los]) in
        [(games, [40.70, 30.43, 0.9960]), (pairs, [-8.64, 10.33, 0.0505])]
    {
        assert_near(rating.elo, elo);
        assert_near(rating.elo_error, error);
        assert_near(rating.los, los);
    }
    assert_near(sprt("0,2").llr(Pentanomial([365, 16618, 36229, 16974, 390]), 1.0), 2.25);
    assert_near(sprt("0,2").bounds()[0], -2.944);
    assert_near(sprt("0,2").bounds()[1], 2.944);
}

#[test]
fn all_draws_and_all_wins_give_sensible_figures() {
    let [few, many] = [5, 500].map(|pairs| of_pairs(Pentanomial([0, 0, pairs, 0, 0])));
    assert_eq!((few.elo, few.los, few.all_alike), (0.0, 0.5, true));
    assert!(few.elo_error > many.elo_error && many.elo_error > 0.0);
    let [few, many] = [5, 500].map(|pairs| of_pairs(Pentanomial([0, 0, 0, 0, pairs])));
    assert!(few.elo_interval[0] > 0.0 && many.elo > few.elo && few.los > 0.99);
}

#[test]
fn the_test_ends_on_all_draws_all_wins_and_all_losses() {
    for bounds in ["0,5", "0,10", "0,50", "0,200", "20,100"] {
        let verdict = |counts| sprt(bounds).verdict(sprt(bounds).llr(Pentanomial(counts), 1.0));
        assert_eq!(verdict([0, 0, 1, 0, 0]), None);
        assert_eq!(verdict([0, 0, 10_000, 0, 0]), Some(Hypothesis::H0), "{bounds}");
        assert_eq!(verdict([1000, 0, 0, 0, 0]), Some(Hypothesis::H0), "{bounds}");
        assert_eq!(verdict([0, 0, 0, 1000, 0]), Some(Hypothesis::H1), "{bounds}");
        assert_eq!(verdict([0, 0, 0, 0, 1000]), Some(Hypothesis::H1), "{bounds}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(57), failure_persistence: None, ..Default::default() })]

    #[test]
    fn figures_are_finite_and_mirror_for_the_opponent(
        counts in proptest::array::uniform5(prop_oneof![Just(0_u64), 0..4_u64, 0..1_000_000_u64]),
        elo0 in -200..100_i32, gap in 1..100,
    ) {
        let pairs = Pentanomial(counts);
        let (own, other) = (of_pairs(pairs), of_pairs(pairs.reversed()));
        prop_assert!(own.elo_interval[0] <= own.elo && own.elo <= own.elo_interval[1]);
        prop_assert!((own.elo + other.elo).abs() < 1e-5 && (own.los + other.los - 1.0).abs() < 1e-6);
        let llr = sprt(&format!("{elo0},{}", elo0 + gap)).llr(pairs, 1.0);
        let mirrored = sprt(&format!("{},{}", -elo0 - gap, -elo0)).llr(pairs.reversed(), 1.0);
        prop_assert!((llr + mirrored).abs() < 0.01 + 1e-3 * llr.abs(), "{llr} and {mirrored}");
    }
}
