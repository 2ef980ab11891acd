//! How to test a rule change. Copy this file, and put your own edit in place of the joined corners.
//!
//! Run it with `cargo test --test rule_change`.

use ponghauki_lab::strategies::{games, positions, variants, variants_with_position};
use ponghauki_lab::{Check, CheckOptions, Property, Scope, Statement};
use ponghauki_rules::{Game, Point, PointSet, Side, Variant};
use ponghauki_solver::{Judge, Level, Player, PositionIndex, SolveOptions, Table, Value};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

/// The rule change: an edge between the two top corners.
fn joined() -> Variant {
    Variant::classic().join("a3", "c3").unwrap()
}

// On a small board, check every legal game. That is a proof.

#[test]
fn joining_the_top_corners_removes_the_trap() {
    let (statement, options) = (Statement::Named(Property::NeverBlocked), CheckOptions::default());
    let check = |rules: &Variant| Check::prove(&statement, rules, None, &options).unwrap();
    let proof = check(&joined());
    assert!(proof.holds(), "{proof:?}");

    let trap = check(&Variant::classic()).counterexample.unwrap();
    assert_eq!(trap.moves.unwrap().len(), 6);
}

#[test]
fn with_the_corners_joined_no_move_is_a_mistake() {
    let statement = Statement::That("safe_moves == moves".into());
    let check = |rules| Check::prove(&statement, rules, None, &CheckOptions::default()).unwrap();
    let (joined, classic) = (joined(), Variant::classic());
    let proof = check(&joined);
    assert!(proof.holds(), "{proof:?}");
    assert!(check(&classic).counterexample.is_some());
}

#[test]
fn with_the_corners_joined_a_player_still_has_two_moves_at_most() {
    let rules = joined();
    let check = Check::each_position(&rules, Scope::All, &SolveOptions::default(), |position| {
        let count = rules.moves(position).count();
        (count > 2).then(|| format!("there are {count} moves"))
    });
    assert_eq!(check.unwrap().counterexample, None);
}

// For games, and for statements about all rules, let proptest look for a counterexample. If it
// finds one, it shrinks it to a few points and moves.

proptest! {
    // Without the fixed seed, each run tries new cases.
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn with_the_corners_joined_nobody_wins(game in games(&joined())) {
        prop_assert_eq!(game.outcome().and_then(|outcome| outcome.winner), None);
    }

    #[test]
    fn with_the_corners_joined_every_position_is_drawn(position in positions(&joined())) {
        prop_assert_eq!(Table::solve(&joined())?.value(position)?, Value::Draw);
    }

    #[test]
    fn adding_an_edge_never_removes_a_move(
        (rules, position) in variants_with_position(),
        ends in any::<[Index; 2]>(),
    ) {
        let names: Vec<_> = rules.points().iter().map(|point| rules.point_name(point)).collect();
        let [a, b] = ends.map(|end| *end.get(&names));
        // Without this it fails: an edge can replace a jump, or end a forced pass.
        prop_assume!(a != b && rules.jumps().is_empty() && !rules.can_pass());
        let more = rules.join(a, b)?;
        for next in rules.moves(position) {
            let text = rules.move_text(next);
            prop_assert!(more.is_legal(position, next), "joining {a} and {b} forbids {text}");
        }
    }

    #[test]
    fn relabelling_points_changes_no_value(rules in variants(), places in any::<[u8; 8]>()) {
        // Listing the points in another order gives each of them another number.
        let mut draft = rules.to_draft();
        draft.points.sort_by_key(|point| rules.point(&point.name).map(|it| places[it.index()]));
        let shuffled = draft.build()?;
        let twin = |point: Point| shuffled.point(rules.point_name(point)).unwrap();

        let (before, after) = (Table::solve(&rules)?, Table::solve(&shuffled)?);
        for position in PositionIndex::new(&rules)?.positions() {
            let stones = |side| position.stones(side).iter().map(twin).collect::<PointSet>();
            let hands = Side::BOTH.map(|side| rules.hand(position, side));
            let image = shuffled.position_with_hands(Side::BOTH.map(stones), hands, position.turn())?;
            prop_assert_eq!(before.value(position)?, after.value(image)?);
        }
    }

    #[test]
    fn perfect_never_loses_a_drawn_position(
        (rules, position) in variants_with_position(),
        seed in any::<u64>(),
    ) {
        let (table, side) = (Table::solve(&rules)?, position.turn());
        let mut game = Game::from_position(&rules, position);
        if Judge::new(&table).value(&game)?.0 != Value::Draw {
            return Ok(());
        }
        // The opponent errs now and then, but takes what it is given.
        let mut opponent = Player::new(Level::Easy, Some(seed));
        let mut perfect = Player::new(Level::Perfect, Some(seed));
        perfect.set_table(Some(table));
        for _ in 0..40 {
            let player = if game.position().turn() == side { &mut perfect } else { &mut opponent };
            let Some(next) = player.pick(&game)? else { break };
            game.play(next)?;
        }
        prop_assert_ne!(game.outcome().and_then(|outcome| outcome.winner), Some(!side));
    }
}
