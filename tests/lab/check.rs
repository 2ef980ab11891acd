//! Exhaustive checks and their counterexamples.

use ponghauki_lab::strategies::variants;
use ponghauki_lab::{Check, CheckOptions, LabError, Property, Scope, Statement};
use ponghauki_rules::{Game, Reason, Side, Variant};
use ponghauki_solver::{
    Budget, Judge, Solution, SolveError, SolveOptions, Stopped, Table, TableError, Value,
};
use proptest::prelude::*;
use proptest::sample::select;

use super::{after, built_in, cut_short};
use crate::support::{assert_refused, command, data, finish, json, seeded, text};

const PROPERTIES: &[Property] = &[
    Property::NeverBlocked,
    Property::AllDrawn,
    Property::NeverDrawn,
    Property::MaxMoves(2),
    Property::MaxWin(2),
    Property::LossesAvoidable,
];

fn breaks(property: Property, table: &Table, game: &Game) -> bool {
    let value = Judge::new(table).value(game).unwrap().0;
    match property {
        Property::NeverBlocked => {
            matches!(game.outcome().map(|it| it.reason), Some(Reason::Blocked(_)))
        }
        Property::AllDrawn => value != Value::Draw,
        Property::NeverDrawn => value == Value::Draw,
        Property::MaxMoves(most) => game.moves().count() > most as usize,
        Property::MaxWin(most) => matches!(value, Value::Win(plies) if plies > most),
        _ => matches!(value, Value::Win(2..)),
    }
}

/// The fewest plies to a position that breaks `property`, by trying every game.
fn nearest(property: Property, table: &Table, game: &mut Game) -> Option<usize> {
    if breaks(property, table, game) {
        return Some(game.played().len());
    }
    let moves: Vec<_> = game.moves().collect();
    moves.into_iter().filter_map(|next| after(game, next, |it| nearest(property, table, it))).min()
}

fn prove(
    property: Property,
    rules: &Variant,
    table: Option<&Table>,
    limits: &SolveOptions,
) -> Result<Check, LabError> {
    Check::prove(
        &Statement::Named(property),
        rules,
        table,
        &CheckOptions::default().within(*limits),
    )
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_counterexample_is_a_shortest_game(variant in variants(), property in select(PROPERTIES)) {
        let variant = cut_short(&variant.with_repetitions(0), 5);
        let (table, mut game) = (Table::solve(&variant)?, Game::new(&variant));
        let options = SolveOptions::default();
        let check = prove(property, &variant, None, &options)?;
        let plies = check.counterexample.as_ref().map(|found| found.moves.as_ref().unwrap().len());
        prop_assert_eq!(plies, nearest(property, &table, &mut game));
        if let Some(found) = check.counterexample {
            found.moves.unwrap().into_iter().try_for_each(|next| game.play(next))?;
            prop_assert!(game.position() == found.position && breaks(property, &table, &game));
        }
    }

    #[test]
    fn the_general_solver_finds_as_short_a_counterexample(variant in variants(), property in select(PROPERTIES)) {
        let (variant, options) = (variant.endless(), SolveOptions::default());
        // A ruleset does not say why a side has no move.
        let can_end_otherwise = |side| variant.fewest(side) > 0 || !variant.goals(side).is_empty();
        let only_blocks = variant.lines().is_empty() && !Side::BOTH.into_iter().any(can_end_otherwise);
        prop_assume!(only_blocks || property != Property::NeverBlocked);
        let check = prove(property, &variant, None, &options)?;
        let expected = check.counterexample.map(|found| found.moves.unwrap().len());
        let solution = Solution::of(&variant, &options)?;
        prop_assert_eq!(property.counterexample(&variant, &solution).map(|(_, moves)| moves.len()), expected);
    }

    #[test]
    fn a_check_sees_each_reachable_position_once(variant in variants()) {
        let (variant, options) = (variant.endless(), SolveOptions::default());
        let check = Check::each_position(&variant, Scope::Reachable, &options, |_| None)?;
        let reachable = Table::solve(&variant)?.reachable_counts(&options)?;
        prop_assert_eq!(check.positions, reachable.total());
    }
}

#[test]
fn properties_read_back_from_their_names() {
    for &property in PROPERTIES.iter().chain([&Property::StartDrawn]) {
        let name = property.to_string();
        assert_eq!(name.to_uppercase().parse(), Ok(property));
        assert!(text(&["check", "--help"]).contains(&name.replace("=2", "=N")), "{name}");
    }
}

#[test]
fn the_exit_status_tells_whether_it_holds() {
    let cases: &[(&[&str], i32)] = &[
        (&["never-blocked", "--join", "a3-c3"], 0),
        (&["never-blocked"], 1),
        (&["never-blocked", "--max-plies", "5"], 0),
        (&["never-blocked", "--max-plies", "6"], 1),
        (&["all-drawn", "--join", "a3-c3", "--all"], 0),
        (&["all-drawn"], 1),
        (&["start-drawn"], 0),
        (&["start-drawn", "--variant", "umul-gonu"], 0),
        (&["start-drawn", "--start", "xo.xo x"], 1),
        (&["max-moves=2", "--all"], 0),
        (&["max-moves=1"], 1),
        (&["losses-avoidable"], 0),
        (&["losses-avoidable", "--variant", "mu-torere"], 1),
    ];
    for &(args, status) in cases {
        let run = finish(command(&[&["check", "--json"], args].concat()), "");
        let check: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!(
            (run.status, check["holds"].as_bool()),
            (Some(status), Some(status == 0)),
            "{args:?}"
        );
        assert_eq!(check["counterexample"]["moves"].is_array(), status == 1, "{args:?}");
    }
}

#[test]
fn it_prints_the_trap() {
    let shown = finish(command(&["check", "never-blocked"]), "").stdout;
    assert!(
        shown.starts_with("classic: never-blocked fails after 6 plies: x is blocked.\n"),
        "{shown}"
    );
    assert!(
        shown.ends_with("Position: .xoox x 6\nMoves: a3b2 a1a3 b2a1 c1b2 a1c1 a3a1\n"),
        "{shown}"
    );
}

#[test]
fn all_adds_the_positions_that_play_cannot_reach() {
    let args = ["check", "never-blocked", "--cut", "a1-c1"];
    assert_eq!(json(&args)["holds"], true);
    let run = finish(command(&[&args[..], &["--all"]].concat()), "");
    assert!(run.stdout.contains("fails in a position that play cannot reach"), "{run:?}");
    assert_eq!(json(&["check", "max-moves=2"])["positions_checked"], 56);
    assert_eq!(json(&["check", "max-moves=2", "--all"])["positions_checked"], 60);
}

#[test]
fn a_failed_test_prints_the_notation() {
    let check = prove(Property::NeverBlocked, &Variant::classic(), None, &SolveOptions::default());
    let shown = format!("{:?}", check.unwrap());
    assert!(
        shown.contains(".xoox x 6 after a3b2 a1a3 b2a1 c1b2 a1c1 a3a1: x is blocked"),
        "{shown}"
    );
}

#[test]
fn a_table_of_other_rules_is_refused_and_one_of_another_start_serves() {
    let check = |rules: &Variant, table_rules: &Variant| {
        let table = Table::solve(table_rules).unwrap();
        prove(Property::StartDrawn, rules, Some(&table), &SolveOptions::default())
    };
    let (classic, umul) = (Variant::classic(), built_in("umul-gonu"));
    let refusal = check(&classic, &classic.with_misere(true));
    assert!(
        matches!(refusal, Err(LabError::Solve(SolveError::Table(TableError::OtherRules)))),
        "{refusal:?}"
    );
    assert!(check(&umul, &classic).unwrap().holds());
    assert!(!check(&classic.with_start("xo.xo x").unwrap(), &umul).unwrap().holds());
}

#[test]
fn a_check_can_be_cancelled() {
    let budget = Budget::new();
    budget.cancel();
    let options = SolveOptions::default().budget(&budget);
    let check = prove(Property::NeverBlocked, &Variant::classic(), None, &options);
    assert!(
        matches!(check, Err(LabError::Solve(SolveError::Stopped(Stopped::Cancelled)))),
        "{check:?}"
    );
}

#[test]
fn a_counterexample_is_drawn_as_draw_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trap.svg");
    let run = finish(command(&["check", "never-blocked", "--out", path.to_str().unwrap()]), "");
    let strip = text(&["draw", "--moves", "a3b2 a1a3 b2a1 c1b2 a1c1 a3a1"]);
    assert_eq!((run.status, std::fs::read_to_string(path).unwrap()), (Some(1), strip));
}

#[test]
fn bad_input_is_refused() {
    assert_refused(&["check", "never-blokced"], &["nearest is never-blocked"]);
    assert_refused(&["check", "max-moves"], &["max-moves=2"]);
    assert_refused(&["check", "max-moves=-1"], &["whole number"]);
    assert_refused(&["check", "all-drawn=3"], &["takes no number"]);
    let huge = data("boards/grid-7x7-20.json");
    assert_refused(&["check", "never-blocked", "--variant", &huge], &["--memory"]);
}
