//! The strategies cover the whole rule model, and shrink to the smallest case.

use ponghauki_lab::strategies::*;
use ponghauki_rules::{Blocked, Game, Jumping, Reason, Side, Variant};
use ponghauki_solver::Table;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestError, TestRunner};

use crate::support;

fn sample<S: Strategy>(strategy: S, cases: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::new(support::seeded(1));
    (0..cases).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// What a case for which `is_bad` holds shrinks to.
fn smallest<S: Strategy>(seed: u64, strategy: S, is_bad: impl Fn(&S::Value) -> bool) -> S::Value {
    let config = ProptestConfig {
        max_shrink_iters: 100_000,
        rng_seed: RngSeed::Fixed(seed),
        ..support::seeded(2000)
    };
    let outcome = TestRunner::new(config).run(&strategy, |case| {
        prop_assert!(!is_bad(&case));
        Ok(())
    });
    let Err(TestError::Fail(_, case)) = outcome else { panic!("no case was bad") };
    case
}

type Rule = (&'static str, fn(&Variant) -> bool);

const NEW_RULES: [Rule; 11] = [
    ("arrows", |it| it.arrows(Side::X).next().is_some()),
    ("goals", |it| !it.goals(Side::O).is_empty()),
    ("jumps", |it| it.jumping(Side::X) == Some(Jumping::Over) && !it.jumps().is_empty()),
    ("captures", |it| it.has_captures() && !it.jumps().is_empty()),
    ("a fewest", |it| it.fewest(Side::X) > 0),
    ("blocked draws", |it| it.blocked() == Blocked::Draws),
    ("blocked passes", |it| it.blocked() == Blocked::Passes),
    ("blocked wins", |it| it.blocked() == Blocked::Wins),
    ("mills", |it| !it.mills().is_empty()),
    ("flights", |it| it.flying(Side::X) > 0),
    ("passes", Variant::may_pass),
];

#[test]
fn edits_are_of_every_kind() {
    let flags = sample(variants_with_edit(), 1000).into_iter().map(|(_, edit)| edit.to_string());
    let flags: Vec<_> = flags.map(|flag| flag.split(' ').next().unwrap().to_owned()).collect();
    let kinds = "join cut arrow goal jump capture fewest blocked may-pass place guard unguard ban \
                 misere no-misere start max-plies repetitions mill mills-protect flying chains \
                 must-capture";
    kinds.split(' ').for_each(|kind| assert!(flags.contains(&format!("--{kind}")), "{kind}"));
}

#[test]
fn variants_use_every_rule() {
    let variants = sample(variants(), 2000);
    let assert_share = |what: &str, least: usize, has: &dyn Fn(&Variant) -> bool| {
        let count = variants.iter().filter(|variant| has(variant)).count();
        assert!(count >= least, "only {count} variants have {what}");
    };
    (1..=8).for_each(|size| assert_share("that size", 1, &|it| it.points().len() == size));
    assert_share("a hand", 50, &|it| it.hand(it.start(), Side::O) > 0);
    assert_share("unequal sides", 50, &|it| it.stone_count(Side::X) != it.stone_count(Side::O));
    assert_share("lines", 50, &|it| !it.lines().is_empty());
    assert_share("guards", 50, &|it| !it.guarded().is_empty());
    assert_share("bans", 50, &|it| !it.banned_first_moves().is_empty());
    assert_share("misère", 50, &Variant::is_misere);
    assert_share("both draw rules", 50, &|it| it.max_plies().and(it.repetitions()).is_some());
    assert_share("o first", 50, &|it| it.start().turn() == Side::O);
    assert_share("a lone point", 50, &|it| it.points().iter().any(|p| it.neighbours(p).is_empty()));
    for rules in
        (0..NEW_RULES.len()).flat_map(|a| (0..=a).map(move |b| [NEW_RULES[a], NEW_RULES[b]]))
    {
        let [(first, has_first), (second, has_second)] = rules;
        if first == second || !(first.starts_with("blocked") && second.starts_with("blocked")) {
            assert_share(&format!("{first} and {second}"), 5, &|it| {
                has_first(it) && has_second(it)
            });
        }
    }
    assert_share("a capture and a hand", 20, &|it| it.has_captures() && it.has_hands());
    assert_share("a start with a move", 1200, &|it| Game::new(it).outcome().is_none());
    assert_share("long wins", 50, &|it| Table::solve(it).unwrap().counts().longest_win > Some(4));
}

#[test]
fn games_end_in_every_way() {
    let ends: Vec<_> = sample(variant_games(), 500).iter().map(Game::outcome).collect();
    let reasons = [Reason::Line(Side::O), Reason::Blocked(Side::X), Reason::MaxPlies];
    for reason in reasons.into_iter().chain([Reason::Repetition]) {
        assert!(ends.iter().flatten().any(|outcome| outcome.reason == reason), "{reason}");
    }
    let reasons: Vec<_> = ends.iter().flatten().map(|outcome| outcome.reason.name()).collect();
    assert!(reasons.contains(&"goal") && reasons.contains(&"captured") && ends.contains(&None));
}

#[test]
fn positions_cover_the_board() {
    let mut positions = sample(positions(&Variant::classic()), 1000);
    positions.sort();
    positions.dedup();
    assert_eq!(positions.len(), 60);
}

#[test]
fn a_variant_shrinks_together_with_its_position() {
    let slides = |(variant, position): &(Variant, _)| {
        variant.moves(*position).any(|next| next.from().is_some())
    };
    let shrunk: Vec<_> =
        (0..20).map(|seed| smallest(seed, variants_with_position(), slides).0).collect();
    for variant in &shrunk {
        assert!(
            variant.plays_like(&variant.endless().with_misere(false)) && variant.lines().is_empty()
        );
    }
    // Each choice shrinks once, so a point may stay that only a later choice made needless.
    let least = shrunk.iter().filter(|it| (it.points().len(), it.edges().count()) == (2, 1));
    assert!(least.count() > 10, "{shrunk:?}");
}

#[test]
fn a_game_shrinks_to_few_moves() {
    let game = smallest(1, games(&Variant::classic()), |game| game.played().len() >= 3);
    assert_eq!(game.played().len(), 3);
}

proptest! {
    #![proptest_config(support::seeded(500))]

    #[test]
    fn every_edit_applies((variant, edit) in variants_with_edit()) {
        prop_assert!(edit.apply(&variant).is_ok(), "{edit}");
    }
}
