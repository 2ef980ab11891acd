//! Checks against a brute force that plays every legal game and uses no table.

use ponghauki_lab::strategies::variants;
use ponghauki_lab::{Check, CheckOptions, Property, Statement};
use ponghauki_rules::{Edit, Game, Move, Reason, Side, Variant};
use ponghauki_solver::{Judge, Table, Value};
use proptest::prelude::*;
use proptest::sample::select;

use super::{after, built_in, cut_short};
use crate::support::{command, data, finish, seeded};

/// A position of one game, with the values that its history leaves.
struct Seen {
    game: Vec<Move>,
    ply: u32,
    value: Value,
    is_blocked: bool,
    is_over: bool,
    moves: usize,
    safe_moves: usize,
    holds_first_point: bool,
}

impl Seen {
    fn plies(&self) -> i64 {
        self.value.plies().map_or(-1, i64::from)
    }
}

/// Every position of every game, unless they are more than `most`.
fn every_game(variant: &Variant, most: usize) -> Option<Vec<Seen>> {
    fn visit(game: &mut Game, all: &mut Vec<Seen>, most: usize) -> Option<Value> {
        (all.len() < most && game.played().len() < 200).then_some(())?;
        let (position, outcome) = (game.position(), game.outcome());
        let mut values = Vec::new();
        for next in game.moves().collect::<Vec<_>>() {
            values.push(after(game, next, |game| visit(game, all, most))?.of_move());
        }
        let ended = outcome.map(|outcome| Value::of_outcome(outcome, position.turn()));
        let (value, moves) =
            (ended.or(values.iter().copied().max())?, game.variant().moves(position).count());
        all.push(Seen {
            game: game.played().to_vec(),
            ply: position.plies(),
            value,
            is_blocked: matches!(outcome.map(|it| it.reason), Some(Reason::Blocked(_))),
            is_over: outcome.is_some(),
            moves,
            safe_moves: moves - values.iter().filter(|value| value.sign() < 0).count(),
            holds_first_point: position.stones(Side::X).bits() & 1 == 1,
        });
        Some(value)
    }
    let mut all = Vec::new();
    visit(&mut Game::new(variant), &mut all, most).map(|_| all)
}

type Case = (Statement, fn(&Seen) -> bool);

fn cases(variant: &Variant) -> Vec<Case> {
    let (named, that) = (Statement::Named, |text: &str| Statement::That(text.to_owned()));
    let first = variant.point_name(variant.points().iter().next().unwrap());
    vec![
        (named(Property::NeverBlocked), |it| !it.is_blocked),
        (named(Property::AllDrawn), |it| it.value == Value::Draw),
        (named(Property::NeverDrawn), |it| it.value != Value::Draw),
        (named(Property::StartDrawn), |it| !it.game.is_empty() || it.value == Value::Draw),
        (named(Property::MaxMoves(2)), |it| it.is_over || it.moves <= 2),
        (named(Property::MaxWin(3)), |it| !matches!(it.value, Value::Win(4..))),
        (named(Property::MaxWin(5)), |it| !matches!(it.value, Value::Win(6..))),
        (named(Property::LossesAvoidable), |it| !matches!(it.value, Value::Win(2..))),
        (that("plies != 4 && plies != 7"), |it| it.plies() != 4 && it.plies() != 7),
        (that("plies < 2 * moves + 1"), |it| it.plies() <= 2 * it.moves as i64),
        (that("ply != 6 || moves != 2"), |it| it.ply != 6 || it.moves != 2),
        (that(r#"ply < 5 || value != "win""#), |it| it.ply < 5 || it.value.sign() != 1),
        (that("ply + plies != 8"), |it| i64::from(it.ply) + it.plies() != 8),
        (that("safe_moves < 2"), |it| it.safe_moves < 2),
        (that(r#"value != "win" || safe_moves < moves || moves < 2"#), |it| {
            it.value.sign() != 1 || it.safe_moves < it.moves || it.moves < 2
        }),
        (that(r#"value != "draw" || safe_moves == moves"#), |it| {
            it.value != Value::Draw || it.safe_moves == it.moves
        }),
        (that(&format!(r#"at("{first}") != "x" || value != "draw""#)), |it| {
            !it.holds_first_point || it.value != Value::Draw
        }),
    ]
}

/// Returns for how many statements the draw rules change the shortest counterexample.
fn assert_agrees(variant: &Variant, all: &[Seen]) -> usize {
    let (table, mut changed) = (Table::solve(variant).unwrap(), 0);
    let prove = |statement: &Statement, rules: &Variant, work| {
        Check::prove(statement, rules, Some(&table), &CheckOptions::default().work(work)).unwrap()
    };
    let length = |check: &Check| Some(check.counterexample.as_ref()?.moves.as_ref()?.len() as u64);
    for (statement, is_true) in cases(variant) {
        let shortest = all.iter().filter(|it| !is_true(it)).map(|it| it.game.len() as u64).min();
        // With little work a check proves less, but still nothing false.
        for work in [CheckOptions::DEFAULT_WORK, 3000, 300, 0] {
            let check = prove(&statement, variant, work);
            let context = format!("{statement} with {work} steps: {check:?} under {variant:?}");
            match check.unproven_from {
                None => assert_eq!(length(&check), shortest, "{context}"),
                Some(plies) => {
                    assert!(work <= 3000 && shortest.is_none_or(|it| it >= plies), "{context}")
                }
            }
            if let Some(moves) = check.counterexample.and_then(|found| found.moves) {
                assert!(all.iter().any(|it| it.game == moves && !is_true(it)), "{context}");
            }
        }
        changed += usize::from(length(&prove(&statement, &variant.endless(), 0)) != shortest);
    }
    changed
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_check_agrees_with_every_game(variant in variants(), times in select(&[0, 1, 2, 2, 2, 3, 3][..])) {
        let variant = variant.with_repetitions(times);
        let rules = [12, 8, 5, 3].map(|plies| cut_short(&variant, plies));
        let mut listed = [variant].into_iter().chain(rules).filter_map(|it| Some((every_game(&it, 3000)?, it)));
        let (all, variant) = listed.next().unwrap();
        assert_agrees(&variant, &all);
    }
}

#[test]
fn checks_of_edited_boards_agree_with_every_game() {
    let mut changed = 0;
    for base in ["classic", "umul-gonu"].map(built_in) {
        for edit in Edit::each_edge(&base).into_iter().chain(Edit::each_switch(&base)) {
            for (times, plies) in [(2, 0), (3, 0), (0, 11), (2, 9), (3, 14)] {
                let rules =
                    edit.apply(&base).unwrap().with_repetitions(times).with_max_plies(plies);
                changed += every_game(&rules, 10_000).map_or(0, |all| assert_agrees(&rules, &all));
            }
        }
    }
    assert!(changed > 40, "only {changed} checks depended on the draw rules");
}

fn run(args: &[&str]) -> (Option<i32>, serde_json::Value) {
    let run = finish(command(&[&["check", "--json"], args].concat()), "");
    (run.status, serde_json::from_str(&run.stdout).unwrap())
}

fn replay(variant: &Variant, check: &serde_json::Value) -> Game {
    let mut game = Game::new(variant);
    for next in check["counterexample"]["moves"].as_array().unwrap() {
        game.play_text(next.as_str().unwrap()).unwrap();
    }
    game
}

#[test]
fn a_draw_by_either_rule_breaks_never_drawn() {
    let cut = Variant::classic().cut("a3", "a1").unwrap();
    for (flag, rules) in [
        (["--repetitions", "2"], cut.with_repetitions(2)),
        (["--max-plies", "12"], cut.with_max_plies(12)),
    ] {
        let (status, check) = run(&[&["never-drawn", "--cut", "a3-a1"], &flag[..]].concat());
        let (game, all) = (replay(&rules, &check), every_game(&rules, usize::MAX).unwrap());
        let drawn = || all.iter().filter(|it| it.value == Value::Draw);
        assert_eq!((status, &check["counterexample"]["shortest"]), (Some(1), &true.into()));
        assert_eq!(drawn().map(|it| it.game.len()).min(), Some(game.played().len()));
        assert!(drawn().any(|it| it.game == game.played()));
    }
}

#[test]
fn a_win_that_repetition_makes_longer_breaks_max_win() {
    let path = data("boards/ring-26-2.json");
    let ring = ponghauki_formats::variant::read(path.as_ref()).unwrap();
    let (status, check) = run(&["max-win=43", "--variant", &path]);
    let judged = Judge::new(&Table::solve(&ring).unwrap()).value(&replay(&ring, &check)).unwrap();
    assert!(status == Some(1) && matches!(judged, (Value::Win(44..), true)), "{check}: {judged:?}");
}

#[test]
fn a_counterexample_is_built_where_the_games_are_too_many() {
    let (status, check) =
        run(&["max-win=9", "--variant", "three-mens-morris", "--work", "2000000"]);
    let morris = built_in("three-mens-morris");
    let judged =
        Judge::new(&Table::solve(&morris).unwrap()).value(&replay(&morris, &check)).unwrap();
    assert!(status == Some(1) && matches!(judged, (Value::Win(10..), true)), "{check}: {judged:?}");
    assert!(
        check["counterexample"]["shortest"] == false && check["unproven_from"].is_u64(),
        "{check}"
    );
}

#[test]
fn what_is_not_proven_is_said() {
    let path = data("boards/ring-26-2.json");
    let args = ["max-win=1000", "--variant", &path, "--work", "20000"];
    let (status, check) = run(&args);
    assert_eq!(
        (status, &check["holds"], &check["counterexample"]),
        (Some(3), &().into(), &().into())
    );
    let shown = finish(command(&[&["check"], &args[..]].concat()), "");
    let tried = format!("No game of fewer than {} plies breaks it.", check["unproven_from"]);
    assert!(shown.stdout.contains("is not proven") && shown.stdout.contains(&tried), "{shown:?}");
    assert_eq!(
        (shown.status, run(&[&args[..], &["--repetitions", "0"]].concat()).0),
        (Some(3), Some(0))
    );
}

#[test]
fn a_far_ply_cap_takes_no_more_than_the_work_allowed() {
    let cut = ["never-drawn", "--cut", "a3-a1", "--max-plies"];
    let (status, check) = run(&[&cut[..], &["20000"]].concat());
    assert!(
        status == Some(1) && check["counterexample"]["moves"].as_array().unwrap().len() > 19_990
    );
    assert_eq!(run(&[&cut[..], &["4000000000", "--work", "100000"]].concat()).0, Some(3));
}
