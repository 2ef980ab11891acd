//! Alpha-beta search.

use std::time::Duration;

use ponghauki_lab::strategies::variant_games;
use ponghauki_rules::{BuiltIn, Draft, Edit, Game, Move, Variant};
use ponghauki_solver::{
    Clock, Judge, Level, Limits, Observer, Player, PositionIndex, Score, Search, Table, Value,
    benchmark,
};
use proptest::prelude::*;

use super::tables::board;
use crate::support::seeded;

/// Checks a search against the moves' true values, of which it can see those within its depth.
fn assert_search_finds(search: &mut Search, game: &Game, depth: u32, truth: &[(Move, Value)]) {
    let report = search.run(game, &Limits::to_depth(depth), &mut ());
    let Some(best) = truth.iter().map(|&(_, value)| value).max() else {
        return assert_eq!(report, None);
    };
    let report = report.unwrap();
    let visible = |value: Value| value.within(Some(depth));
    if visible(best) != Value::Draw {
        assert_eq!(report.score(), Score::Exact(best), "{game:?}");
        let equally_good = truth.iter().filter(|&&(_, value)| value == best).count();
        assert_eq!(report.best_moves.len(), equally_good, "{game:?}");
    } else if let Score::Exact(claimed) = report.score() {
        assert_eq!(claimed.sign(), best.sign(), "{game:?}");
    }
    for &(_, value) in truth.iter().filter(|(next, _)| report.best_moves.contains(next)) {
        assert!(visible(value).sign() >= visible(best).sign(), "{game:?}");
    }
    let mut expected_play = game.clone();
    report.lines[0].moves.iter().for_each(|&next| expected_play.play(next).unwrap());
}

#[test]
fn search_agrees_with_the_table_on_the_built_in_games() {
    let mut search = Search::default();
    for variant in BuiltIn::small().map(|game| game.variant().endless()) {
        let (table, index) =
            (Table::solve(&variant).unwrap(), PositionIndex::new(&variant).unwrap());
        let longest =
            index.positions().filter_map(|position| table.value(position).unwrap().plies()).max();
        // Deep searches of all positions take too long in games with the richer rules.
        let is_plain = !variant.can_pass()
            && variant.jumps().is_empty()
            && variant.sides_are_alike()
            && index.size() < 7000;
        let (step, depth) = match is_plain {
            true => (1, longest.unwrap() + 1),
            false => (index.size() as usize / 100 + 1, 8),
        };
        for position in index.positions().step_by(step) {
            let (game, truth) =
                (Game::from_position(&variant, position), table.move_values(position).unwrap());
            assert_search_finds(&mut search, &game, depth, &truth);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn search_agrees_with_the_table_under_the_draw_rules(mut game in variant_games(), depth in 1..16_u32) {
        let (table, mut search, mut truth) = (Table::solve(game.variant())?, Search::new(1), Vec::new());
        while game.undo().is_some() {
            Judge::new(&table).moves(&game, &mut truth)?;
            assert_search_finds(&mut search, &game, depth, &truth);
        }
    }
}

#[test]
fn a_search_does_not_depend_on_earlier_ones() {
    let (game, mut search) = (Game::new(&board("grid-7x7-20")), Search::default());
    let mut run = || {
        search.run(&game, &Limits::to_depth(8), &mut ()).map(|report| (report.nodes, report.lines))
    };
    assert_eq!(run(), run());
    assert!(benchmark::variants().last().unwrap().plays_like(game.variant()));
}

#[test]
fn every_limit_ends_a_search_with_a_move() {
    struct Impatient;
    impl Observer for Impatient {
        fn poll(&mut self, budget: &ponghauki_solver::Budget) {
            budget.cancel();
        }
    }
    let game = Game::new(&board("grid-7x7-20"));
    let run = |set: fn(&mut Limits), observer: &mut dyn Observer| {
        let mut limits = Limits::default();
        set(&mut limits);
        Search::default().run(&game, &limits, observer).unwrap()
    };
    assert_eq!(run(|limits| limits.depth = Some(0), &mut ()).depth, 1);
    assert_eq!(run(|limits| limits.nodes = Some(0), &mut ()).depth, 1);
    assert_eq!(run(|limits| limits.move_time = Some(Duration::ZERO), &mut ()).depth, 1);
    assert_eq!(run(|limits| limits.clock = Some(Clock::default()), &mut ()).depth, 1);
    assert!((50_000..50_100).contains(&run(|limits| limits.nodes = Some(50_000), &mut ()).nodes));
    assert!(run(|_| {}, &mut Impatient).nodes < 5000);
}

#[test]
fn a_clock_lasts_through_any_number_of_full_length_moves() {
    let (increment, lag) = (Duration::from_millis(10), Duration::from_millis(2));
    let mut limits = Limits::default();
    let mut remaining = Duration::from_secs(1);
    for _ in 0..10_000 {
        limits.clock = Some(Clock { remaining, increment, moves_to_go: None });
        remaining = remaining - limits.time_allowed().unwrap() - lag + increment;
    }
    assert!(remaining > 8 * increment, "{remaining:?}");
}

fn best_moves(variant: &Variant, position: &str, depth: u32) -> Vec<String> {
    let game = Game::from_position(variant, variant.parse_position(position).unwrap());
    let report = Search::new(1).run(&game, &Limits::to_depth(depth), &mut ()).unwrap();
    report.best_moves.iter().map(|&next| variant.move_text(next).to_string()).collect()
}

#[test]
fn a_search_values_a_stone_and_sees_the_recapture() {
    let row = |start: &str| {
        let mut draft = Draft::default();
        let names: Vec<String> =
            (0..start.len()).map(|file| format!("{}1", (b'a' + file as u8) as char)).collect();
        draft.points = names.iter().map(|name| name.as_str().into()).collect();
        draft.edges = names.array_windows().cloned().collect();
        let board = draft.build().unwrap().with_start(&format!("{start} x")).unwrap();
        let variant = Edit::Capture.apply(&board).unwrap();
        let game = Game::new(&variant);
        let report = Search::new(1).run(&game, &Limits::to_depth(1), &mut ()).unwrap();
        let Score::Estimate(score) = report.score() else { panic!("{report:?}") };
        (!report.best_moves[0].taken().is_empty(), score)
    };
    let (free, answered) = (row("x...xo...o..o"), row("x...xo.o....o"));
    assert!(free.0 && free.1 > 400, "{free:?}");
    assert!(answered.1.abs() < 300, "{answered:?}");
}

#[test]
fn one_ply_sees_a_line_in_the_making() {
    let noughts = Variant::built_in("tic-tac-toe").unwrap();
    assert_eq!(best_moves(&noughts, "xx..o.... o", 1), ["c3"]);
    // Either corner would force x to make two threats at once.
    assert!(best_moves(&noughts, "x...o...x o", 1).iter().all(|it| it.contains(['b', '2'])));
}

#[test]
fn hard_seldom_blunders_in_games_of_lines_goals_and_captures() {
    for name in ["achi", "three-mens-morris", "hare-and-hounds", "tsoro-yematatu", "kaooa"] {
        let variant = Variant::built_in(name).unwrap().endless();
        let (table, index) =
            (Table::solve(&variant).unwrap(), PositionIndex::new(&variant).unwrap());
        let mut limits = Limits::default();
        limits.nodes = Some(300);
        let [hard, random] = [Level::Hard, Level::Random].map(|level| {
            let mut player = Player::new(level, Some(1));
            player.set_hash(1);
            let sample = index.positions().step_by(index.size() as usize / 500 + 1);
            let blunders = sample.filter(|&position| {
                let game = Game::from_position(&variant, position);
                let Some(choice) = player.choose(&game, &limits, &mut ()).unwrap() else {
                    return false;
                };
                Judge::new(&table).judgement(&game, choice.chosen).unwrap().unwrap().is_blunder()
            });
            blunders.count()
        });
        assert!(4 * hard < random, "{name}: {hard} against {random}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_of_several_lines_has_its_own_true_score(mut game in variant_games(), wanted in 2..6_usize) {
        game.undo();
        let mut limits = Limits::to_depth(6);
        limits.multi_pv = wanted;
        let Some(report) = Search::new(1).run(&game, &limits, &mut ()) else { return Ok(()) };
        let mut truth = Vec::new();
        Judge::new(&Table::solve(game.variant())?).moves(&game, &mut truth)?;
        truth.sort_by_key(|&(_, value)| std::cmp::Reverse(value.within(Some(6))));
        prop_assert_eq!(report.lines.len(), wanted.min(truth.len()));
        for (line, &(_, ranked)) in report.lines.iter().zip(&truth) {
            let own = truth.iter().find(|it| it.0 == line.moves[0]).unwrap().1;
            prop_assert_eq!(own.within(Some(6)), ranked.within(Some(6)));
            if own.plies().is_some_and(|plies| plies <= 6) {
                prop_assert_eq!(line.score, Score::Exact(own));
            }
        }
    }
}
